"""Markdown that renders on GitHub and in Jupyter.

GitHub reads the Markdown first and the mathematics after, so a formula holds nothing that Markdown
would change: no backslash before punctuation, no angle bracket, no underscore that starts emphasis.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from derive.rendering.boxes import Array, Box, Operator, Row, Scripts, Text, sign
from derive.rendering.document import (
    Code,
    Document,
    Figure,
    Heading,
    Inline,
    Inlines,
    Items,
    Listing,
    Math,
    PageBreak,
    Paragraph,
    Space,
    Strong,
)
from derive.rendering.fitting.breaking import linear
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.fitting.tree import Aligned, Fitted, Framed, Grid, Line
from derive.rendering.formats import Output, Page, frame
from derive.rendering.formats.characters import visible
from derive.rendering.formats.tex_formulas import Formulas
lazy from derive.rendering.figures.svg import svg

_WIDTH = 500  # points at 11 to the em: about a column on GitHub, which scrolls what is wider
# Jupyter pairs up dollar signs even after a backslash, unless they are in different elements.
_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "\\`*_[]|~#"}
    | {"$": r"<span>\$</span>", "<": "&lt;", ">": "&gt;", "&": "&amp;"}
)
_PLAIN = frozenset(" .,:;!?'()+-=/–")


class _NotMathematics(Exception):
    """Text that no spelling inside a formula would bring through both GitHub and KaTeX."""


class _Formulas(Formulas):
    thin = r"\thinspace "
    blank = r"\boxed{\phantom{0000}}"
    signs = Formulas.signs | {"<": r"\lt", ">": r"\gt"}

    def text(self, box: Text) -> str:
        text = box.text
        if "--" in text or not all(c in _PLAIN or (c.isalnum() and c < "\x7f") for c in text):
            raise _NotMathematics
        return rf"\text{{{text}}}"

    def foreign(self, letter: str) -> str:
        return letter

    def operator(self, box: Operator) -> str:
        if box.symbol == "%":
            raise _NotMathematics
        return super().operator(box)

    def lowered(self, base: str) -> str:
        return "_" if base[-1:].isalnum() else " _ "

    def struck(self, cell: str, across: bool, down: bool) -> str:
        return rf"\cancel{{{cell}}}"

    # GitHub keeps a double backslash only at the very end of a line.
    def joined(self, lines: list[str]) -> str:
        return " \\\\\n".join(lines)

    def spaced(self, body: str) -> str:
        return body


_FORMULAS = _Formulas()


def write(document: Document, page: Page) -> Output:
    title, blocks = fit(document, printed(_WIDTH, None, smallest=11), page.templates)
    printer = _Printer(page.figures)
    body = printer.blocks(blocks)
    return Output(frame("page.md", page, title=_prose(title), body=body), printer.files)


def _escape(text: str) -> str:
    return visible(text).translate(_ESCAPES)


def _prose(content: Inlines, style: str = "") -> str:
    text, formula = "", False
    for part in content:
        if isinstance(part, Math):
            piece = _inline(part.box, style)
        elif isinstance(part, Strong):
            piece = f"**{inner}**" if (inner := _prose(part.content).strip()) else ""
        else:
            piece = _code(part.text) if isinstance(part, Code) else _escape(part)
        # A dollar sign counts only at the edge of a word.
        opens = piece.startswith("$") and text and text[-1] not in " ("
        text += " " + piece if opens or (formula and piece[:1].isalnum()) else piece
        formula = piece.endswith("$")
    return text


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence = _fence(text, 1)
    margin = " " * (len(fence) > 1)
    return f"{fence}{margin}{visible(text)}{margin}{fence}" if text else ""


def _inline(box: Box, style: str = "") -> str:
    try:
        tex = _FORMULAS.inline(box)
    except _NotMathematics:
        return _prose(tuple(_mixed(box)), style)
    if "\n" in tex:
        tex = tex.replace("\\\\", r"\cr").replace("\n", " ")
    return f"${style * ('frac' in tex)}{tex}$" if tex else ""


def _is_mathematics(box: Box) -> bool:
    try:
        _FORMULAS.tex(box)
    except _NotMathematics:
        return False
    return True


def _mixed(box: Box) -> Iterator[Inline]:
    """A formula as runs of mathematics, with its awkward text between them as ordinary text."""
    run: list[Box] = []
    for atom in (*_atoms(box), None):
        if atom is not None and _is_mathematics(atom):
            run.append(atom)
            continue
        if run:
            yield Math(Row(tuple(run)))
            run = []
        if isinstance(atom, Text | Operator):
            yield atom[0]


def _atoms(box: Box) -> Iterator[Box]:
    if isinstance(box, Text | Operator) or _is_mathematics(box):
        yield box
    elif isinstance(box, Array):
        yield Operator("[", "open")
        for i, row in enumerate(box.rows):
            for j, entry in enumerate(row):
                if i or j:
                    yield sign("," if j else ";")
                yield from _atoms(entry)
        yield Operator("]", "close")
    elif isinstance(box, Scripts) and _is_mathematics(rest := box._replace(base=Row(()))):
        yield from _atoms(box.base)
        yield rest._replace(base=Text(""))
    else:
        for item in linear(box) or ():
            yield from _atoms(item)


def _paragraph(content: Inlines) -> str:
    """Text that cannot be taken for a list or a rule."""
    text = _prose(content).strip()
    if text[:1] in ("-", "+", "="):
        return "\\" + text
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text) if text[:1].isdigit() else text


def _aligned(block: Aligned, boxed: bool) -> str:
    try:
        tex = _FORMULAS.lines(block.lines)
    except _NotMathematics:
        lines = ["&emsp; " + _inline(_whole(line), r"\displaystyle ") for line in block.lines]
        return "\\\n".join(lines) + (f" &emsp;({block.label})" if block.label else "")
    if len(block.lines) > 1:
        tex = f"\\begin{{aligned}}\n{tex}\n\\end{{aligned}}"
    if boxed:
        tex = rf"\boxed{{{tex}}}"
    if block.label:
        tex += rf" \qquad\text{{({block.label})}}"
    return f"$$\n{tex}\n$$"


def _whole(line: Line) -> Row:
    items = [] if line.left is None else [line.left]
    items += [sign(line.relation), line.right] if line.relation else [line.right]
    return Row((*items, *(item for box in line.beside for item in (sign(" "), box))))


def _grid(block: Grid) -> str:
    def row(cells: tuple[Inlines, ...]) -> str:
        # A bar ends a cell even inside code or a formula.
        texts = (re.sub(r"(?<!\\)\|", r"\\|", _prose(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    rule = "|".join(":--" if align == "l" else "--:" for align in block.align)
    footer = [tuple((Strong(cell),) if _is_text(cell) else cell for cell in block.footer)]
    rows = (*block.rows, *(footer if block.footer else ()))
    return "\n".join([row(block.header or ((),) * len(block.align)), f"|{rule}|", *map(row, rows)])


def _is_text(content: Inlines) -> bool:
    return all(isinstance(part, str) for part in content)


def _listing(text: str) -> str:
    fence = _fence(text, 3)
    return "\n".join([fence + "text", *map(visible, text.expandtabs(4).splitlines()), fence])


class _Printer:
    def __init__(self, stem: str | None) -> None:
        self.stem = stem
        self.files: dict[str, bytes] = {}

    def blocks(self, blocks: tuple[Fitted, ...], boxed: bool = False) -> str:
        return "\n\n".join(filter(None, [self._block(block, boxed) for block in blocks]))

    def _block(self, block: Fitted, boxed: bool) -> str:
        match block:
            case Aligned():
                return _aligned(block, boxed)
            case Paragraph(content):
                return _paragraph(content)
            case Heading(level, content):
                return f"{'#' * (level + 1)} {_prose(content)}"
            case Items(items):
                return "\n".join(f"- {_paragraph(item)}" for item in items)
            case Grid():
                return _grid(block)
            case Figure():
                return self._figure(block)
            case Listing(text):
                return _listing(text)
            case Space(lines):
                return "<br>" * lines
            case PageBreak():
                return "---"
            case Framed("fold", title, blocks):
                return self.blocks((Paragraph(title), *blocks), boxed)
            case Framed(kind, title, blocks):
                inside = self.blocks((Paragraph((Strong(title),)), *blocks), kind == "answer")
                return f"---\n\n{inside}" if kind == "answer" else f"{inside}\n\n---"

    def _figure(self, block: Figure) -> str:
        caption = _paragraph(block.caption)
        if self.stem is None:
            return f"{_listing(block.sketch)}\n\n{caption}".rstrip() if block.sketch else ""
        name = f"{self.stem}-{len(self.files) + 1}.svg"
        self.files[name] = svg(block.scene).encode()
        words = _escape("".join(part for part in block.caption if isinstance(part, str)))
        return f"![{words}]({quote(name)})\n\n{caption}".rstrip()
