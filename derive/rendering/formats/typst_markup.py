"""A fitted document as Typst, in terms of the functions that pages/page.typ defines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from derive.rendering.boxes import Row, sign
from derive.rendering.document import (
    Code,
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
from derive.rendering.figures.svg import svg
from derive.rendering.fitting.measuring import LINE, height, printed
from derive.rendering.fitting.tree import Aligned, Fitted, Framed, Grid, Line
from derive.rendering.formats.characters import visible
from derive.rendering.formats.typst_math import formula, string

LONG_WORD = 20.0  # ems; a shorter one fits any line, even of the title
SHORT_FORMULA = 9.0  # ems; a shorter one stays whole in a sentence
SHORT = 26  # lines; a longer panel or table may run over pages
TAIL = 4  # lines; so few do not start a page without what leads to them
MOST_OPERATIONS = 6  # lines of them that stay with their matrix


def blocks(fitted: Sequence[Fitted]) -> str:
    return "\n".join(_block(block, *fitted[k : k + 2]) for k, block in enumerate(fitted, 1))


def inlines(content: Inlines, longest: float = LONG_WORD, display: bool = False) -> str:
    """Text and formulas. A word of over `longest` ems breaks if it must."""
    parts = []
    for inline in content:
        match inline:
            case str():
                parts.append(_text(inline, longest))
            case Math(box):
                maths = f"${formula(box)}$"
                if display and "frac(" in maths:
                    maths = f"#tall({maths});"
                elif isinstance(box, Row) and printed().width(box) < min(longest, SHORT_FORMULA):
                    maths = f"#box({maths});"
                parts.append(maths)
            case Strong(inner):
                parts.append(f"#stress{inlines(inner, longest)};")
            case Code(text):
                parts.append(f"#typed[{_text(text, longest)}];")
    return f"[{''.join(parts)}]"


def _text(text: str, longest: float) -> str:
    width = printed().text
    runs = groupby(re.split("( )", visible(text)), lambda word: width(word) > longest)
    return "".join(f"#{'long' * long}({string(''.join(words))});" for long, words in runs)


def _block(block: Fitted, after: Fitted | None = None, beyond: Fitted | None = None) -> str:
    match block:
        case Heading(0, content):
            return f"#title{inlines(content)}"
        case Heading(level, content):
            return f"#heading(level: {level}){inlines(content)}"
        case Paragraph(content):
            leads = isinstance(after, Aligned | Grid | Items | Listing | Space)
            return f"#{'lead-in' if leads else 'block'}{inlines(content)}"
        case Items(items):
            return f"#list({', '.join(map(inlines, items))})"
        case Aligned(lines, label, size):
            options = f"label: {string(label)}, " if label else ""
            if len(lines) <= 2 and after is not None and _is_tail(after, beyond):
                options += "sticky: true, "
            return f"#chain({options}{_size(size)}{', '.join(_lines(lines))})"
        case Grid():
            return _table(block)
        case Figure(scene, caption):
            drawing = string(svg(scene, "New Computer Modern").replace("\n", ""))
            return f"#drawing(bytes({drawing}), {inlines(caption) if caption else 'none'})"
        case Listing(text):
            typed = (f"[{_text(line, LONG_WORD)}]" for line in text.expandtabs(4).splitlines())
            return f"#listing({', '.join(typed)})"
        case Space(count):
            return f"#room({count})"
        case PageBreak(starts):
            return f"#next-{starts}()"
        case Framed(kind, title, inner):
            name = inlines(title) if title else "none"
            return f"#{kind}({name}, {_whole(inner)})[\n{blocks(inner)}\n]"


def _is_tail(block: Fitted, after: Fitted | None) -> bool:
    """Would it look stranded at the top of a page? A short answer would, or a last equation."""
    if isinstance(block, Framed):
        return block.kind == "answer" and sum(map(_length, block.blocks)) <= TAIL
    return isinstance(block, Aligned) and not isinstance(after, Aligned) and _length(block) <= TAIL


def _whole(fitted: Sequence[Fitted]) -> str:
    return f"whole: {str(sum(map(_length, fitted)) <= SHORT).lower()}"


def _size(size: int) -> str:
    return f"size: {size}pt, " if size else ""


def _equations(lines: tuple[Line, ...]) -> Iterator[str]:
    """Each line is an equation of its own, lined up by an unseen copy of the left side."""
    left = "" if lines[0].left is None else formula(lines[0].left)
    for i, line in enumerate(lines):
        parts = [f"unseen({left})" if i and left else left]
        if line.relation:
            parts.append(formula(sign(line.relation)))
        elif i:
            parts.append("onward")  # an indent, after which a minus sign still subtracts
        parts.append(formula(line.right))
        if line.beside:
            parts.append(f"beside({', '.join(map(formula, line.beside))})")
        yield f"$ {' '.join(parts)} $"


def _lines(lines: tuple[Line, ...]) -> Iterator[str]:
    """A page may end within a chain, but not so as to leave one short line by itself, or row
    operations without their matrix."""
    equations = list(_equations(lines))
    matrices = ["bracket-height" in equation for equation in equations]
    opening = matrices.index(True) if any(matrices[: MOST_OPERATIONS + 1]) else 1
    last = len(lines) - 1
    for i, (equation, matrix) in enumerate(zip(equations, matrices, strict=True)):
        stays = i < last and not matrix and (i < opening or i == last - 1)
        yield f"({equation}, {'matrix' if matrix else 'line'}-gap, {str(stays).lower()})"


def _table(grid: Grid) -> str:
    def cells(row: tuple[Inlines, ...]) -> str:
        longest = (width or inf for width in grid.widths)
        return (
            f"({''.join(inlines(c, n, True) + ', ' for c, n in zip(row, longest, strict=False))})"
        )

    columns = "".join(f"{width:.2f}em, " if width else "auto, " for width in grid.widths)
    align = "".join("left, " if side == "l" else "right, " for side in grid.align)
    return (
        f"#data({_whole([grid])}, {_size(grid.size)}({columns}), ({align}), {cells(grid.header)},"
        f" {cells(grid.footer)}, {', '.join(map(cells, grid.rows))})"
    )


def _length(block: Fitted) -> float:
    """Roughly how many lines of a page a block takes."""
    metric = printed()

    def lines(content: Inlines, room: float = metric.rooms[0]) -> float:
        tallest = max((height(part.box) for part in content if type(part) is Math), default=LINE)
        return (1 + metric.prose(content) // room) * tallest / LINE

    match block:
        case Aligned():
            return sum(height(line.right) for line in block.lines) / LINE
        case Grid(header, rows, footer, _, widths):
            rooms = [width or inf for width in widths]
            return sum(
                max(map(lines, row, rooms, strict=False), default=0)
                for row in (header, *rows, footer)
            )
        case Items(items):
            return sum(map(lines, items))
        case Paragraph(content) | Heading(_, content):
            return lines(content)
        case Figure(scene):
            return scene.height / 14
        case _:
            return inf
