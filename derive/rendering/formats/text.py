"""Plain text for a terminal."""

from itertools import pairwise, zip_longest

from derive.rendering.boxes import Array, Box, Fraction, Row, Scripts, Word, sign
from derive.rendering.document import (
    Code,
    Document,
    Figure,
    Heading,
    Inlines,
    Items,
    Listing,
    Math,
    PageBreak,
    Paragraph,
    Space,
    Strong,
)
from derive.rendering.fitting.measuring import Metric
from derive.rendering.fitting.pages import fit
from derive.rendering.fitting.tree import Aligned, Fitted, Framed, Grid
from derive.rendering.formats import Output, Page, frame
from derive.rendering.formats.text_cells import (
    beside,
    cells,
    cut,
    padded,
    spelled,
    wrapped,
    written,
)
from derive.rendering.formats.text_formulas import Pen

_WIDTH, _NARROWEST, _PROSE = 80, 40, 100  # prose is no easier to read for being wider
_TIE = "\0"  # stands for a space that a line should not break at; spelled text never holds one


class _Terminal(Metric):
    indent, gap, inset = 2, 3, 4
    matrix_gap, table_gap, narrowest = 2, 2, 10

    def __init__(self, width: int, pen: Pen) -> None:
        self.rooms, self.heights, self._pen = {0: width}, {}, pen

    def width(self, box: Box) -> float:
        # Next to another, it may be given brackets or a space.
        slashed = isinstance(box, Fraction) or (isinstance(box, str) and "/" in box)
        spaced = isinstance(box, Word | Scripts | Array | Row)
        return self._pen.draw(box).width + 2 * slashed + spaced

    def columns(self, array: Array) -> list[float]:
        return [max(map(cells, column)) for column in zip(*self._pen.entries(array), strict=True)]

    def text(self, text: str) -> float:
        return cells(spelled(text, self._pen.ascii))

    def prose(self, content: Inlines) -> float:
        return cells(_inline(content, self._pen))


def write(document: Document, page: Page) -> Output:
    width, pen = max(page.width or _WIDTH, _NARROWEST), Pen(page.ascii)
    title, blocks = fit(document, _Terminal(width, pen), page.templates)
    printer = _Printer(pen, width)
    heading = "\n".join(printer.underlined(title, "═")) if title else ""
    body = "\n".join(line.rstrip() for line in printer.blocks(blocks))
    return Output(frame("page.txt", page, title=heading, body=body), {})


def _inline(content: Inlines, pen: Pen) -> str:
    parts = []
    for part in content:
        if isinstance(part, Math):
            parts.append(pen.line(part.box).replace(" ", _TIE))
        elif isinstance(part, Strong):
            parts.append(_inline(part.content, pen))
        elif isinstance(part, Code):
            parts.append(spelled(part.text, pen.ascii).replace(" ", _TIE))
        else:
            parts.append(spelled(part, pen.ascii))
    return "".join(parts)


class _Printer:
    def __init__(self, pen: Pen, width: int) -> None:
        self.pen, self.width = pen, width

    def blocks(self, blocks: tuple[Fitted, ...]) -> list[str]:
        lines: list[str] = []
        low = False  # equations of one line each need no space between them
        for block in blocks:
            new = self._block(block)
            was_low, low = low, isinstance(block, Aligned) and len(new) == 1
            if lines and new and not (low and was_low):
                lines.append("")
            lines += new
        return lines

    def underlined(self, content: Inlines, rule: str) -> list[str]:
        lines = self._prose(content)
        return [*lines, self._spelled(rule) * max(map(cells, lines))]

    def _spelled(self, text: str) -> str:
        return spelled(text, self.pen.ascii)

    def _prose(self, content: Inlines, width: int = 0) -> list[str]:
        width = width or min(self.width, _PROSE)
        words = []
        for word in _inline(content, self.pen).split(" "):
            words += word.split(_TIE) if cells(word) > width else [word.replace(_TIE, " ")]
        return wrapped([word for word in words if word], width)

    def _block(self, block: Fitted) -> list[str]:
        match block:
            case Aligned():
                return self._aligned(block)
            case Heading(level, content):
                return self.underlined(content, "═─┄"[min(level, 2)])
            case Paragraph(content):
                return self._prose(content)
            case Items(items):
                bullet, width = self._spelled("• "), min(self.width, _PROSE) - 2
                return [
                    ("  " if index else bullet) + line
                    for item in items
                    for index, line in enumerate(self._prose(item, width))
                ]
            case Grid():
                return self._grid(block)
            case Figure(_, caption, sketch):
                return self.blocks((Listing(sketch), Paragraph(caption))) if sketch else []
            case Listing(text):
                lines = map(self._spelled, text.expandtabs(4).splitlines())
                return ["  " + part for line in lines for part in cut(line, self.width - 2)]
            case Space(count):
                return [""] * count
            case PageBreak():
                return [self._spelled("═") * self.width]
            case Framed():
                return self._framed(block)

    def _aligned(self, block: Aligned) -> list[str]:
        pen, left = self.pen, block.lines[0].left
        lead = written("") if left is None else pen.draw(left)
        drawings = []
        for index, line in enumerate(block.lines):
            parts = [written("  "), written(" " * lead.width) if index else lead]
            if line.relation:
                relation = pen.draw(sign(line.relation)).lines[0]
                parts.append(written(relation.lstrip() if left is None else relation))
            elif index:
                parts.append(written("  "))
            parts.append(pen.draw(line.right))
            if line.beside:
                parts += [written("   "), pen.stack(line.beside)]
            drawings.append(beside(parts))
        last = drawings[-1]
        if block.label:
            label = f"({self._spelled(block.label)})"
            margin = max(min(self.width, _PROSE) - len(label), last.width + 1)
            last.lines[last.baseline] = padded(last.lines[last.baseline], margin) + label
        lines = drawings[0].lines.copy()
        for above, below in pairwise(drawings):
            lines += [""] * (len(above.lines) > 1 or len(below.lines) > 1) + below.lines
        return lines

    def _grid(self, block: Grid) -> list[str]:
        parts = [
            [row for row in rows if row] for rows in ([block.header], block.rows, [block.footer])
        ]
        sections = [
            [
                line
                for row in rows
                for line in zip_longest(
                    *(
                        self._prose(c, int(w) or 1 << 20)
                        for c, w in zip(row, block.widths, strict=True)
                    ),
                    fillvalue="",
                )
            ]
            for rows in parts
            if rows
        ]
        every = [line for section in sections for line in section]
        widths = [max(map(cells, column)) for column in zip(*every, strict=True)]
        rule = "  " + "  ".join(self._spelled("─") * width for width in widths)
        lines = []
        for section in sections:
            lines.append(rule)
            lines += [
                "  " + "  ".join(map(padded, line, widths, block.align, strict=False))
                for line in section
            ]
        return lines[1:]

    def _framed(self, block: Framed) -> list[str]:
        blocks = (Paragraph(block.title), *block.blocks) if block.title else block.blocks
        if block.kind == "fold":
            if [type(part) for part in block.title] == [Strong]:  # a terminal has no bold
                blocks = (Heading(3, block.title), *block.blocks)
            return self.blocks(blocks)
        inner = _Printer(self.pen, self.width - int(_Terminal.inset))
        lines = [line.rstrip() for line in inner.blocks(blocks)]
        side, rule = self._spelled("│"), self._spelled("─")
        if block.kind == "problem":
            return [f"{side} {line}" for line in lines]
        width = max(map(cells, lines), default=0)
        a, b, c, d = "++++" if self.pen.ascii else "┌┐└┘"
        boxed = (f"{side} {padded(line, width)} {side}" for line in lines)
        return [a + rule * (width + 2) + b, *boxed, c + rule * (width + 2) + d]
