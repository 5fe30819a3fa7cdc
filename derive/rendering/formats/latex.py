"""LaTeX that pdflatex and LuaLaTeX compile with the standard packages."""

import warnings
from collections.abc import Callable
from typing import Any

from derive.core.errors import OutputWarning, excerpt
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
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.fitting.tree import Aligned, Fitted, Framed, Grid
from derive.rendering.formats import Output, Page, frame
from derive.rendering.formats.tex_escaping import escape, escape_prose, missing
from derive.rendering.formats.tex_formulas import Formulas, full_size
from derive.rendering.memory import by_identity
lazy from derive.rendering.figures.tikz import tikz

# The text block in points: the template's, and for a fragment that of the plain article class.
_BLOCKS = {"a4": (452, 700), "letter": (468, 650), "fragment": (343, 540)}
_SECTIONS = {1: "subsection", 2: "subsubsection"}
_FORMULAS = Formulas()
_FRAMES: dict[object, list[tuple[dict[str, bool], str]]] = {}
_TITLE, _BODY = "\0", "\1"  # which escaped text never holds


def write(document: Document, page: Page) -> Output:
    metric = printed(*_BLOCKS["fragment" if page.fragment else page.paper])
    title, blocks = fit(document, metric, page.templates)
    heading, body = _prose(title, 12), _blocks(blocks)
    lost = missing(whole := heading + body)
    if lost is not None:
        what = excerpt(lost, 12) if lost else "control characters"
        warnings.warn(
            f"pdflatex cannot set {what} and will show a placeholder for each. "
            "Use the PDF format, or compile with LuaLaTeX.",
            OutputWarning,
            stacklevel=2,
        )
    return Output(_in_frame(page, heading, body, whole.__contains__), {})


def _in_frame(page: Page, title: str, body: str, uses: Callable[[str], bool]) -> str:
    """The built-in frame is rendered once for each set of answers to the questions that it asks."""
    if page.templates:
        return frame("page.tex", page, title=title, body=body, uses=uses)
    frames = _FRAMES.setdefault((page.fragment, page.paper, bool(title)), [])
    for answers, text in frames:
        if [*map(uses, answers)] == [*answers.values()]:
            return text.replace(_TITLE, title).replace(_BODY, body)
    asked: dict[str, bool] = {}

    def note(text: str) -> bool:
        return asked.setdefault(text, uses(text))

    frames.append((asked, frame("page.tex", page, title=title and _TITLE, body=_BODY, uses=note)))
    return _in_frame(page, title, body, uses)


@by_identity
def _prose(content: Inlines, longest: int = 18) -> str:
    parts = []
    for part in content:
        if type(part) is str:
            parts.append(escape_prose(part, longest))
        elif type(part) is Math:
            parts.append(f"${_FORMULAS.inline(part.box) or '{}'}$")
        elif isinstance(part, Strong):
            parts.append(rf"\textbf{{{_prose(part.content, longest)}}}")
        elif isinstance(part, Code):
            parts.append(_typed(part.text, longest))
    return "".join(parts)


def _typed(text: str, longest: int = 18) -> str:
    tex = escape_prose(text.expandtabs(4), longest)
    if len(text) <= min(longest, 18):  # a short name stays on one line
        tex = tex.replace(" ", "~")
    return r"\texttt{" + tex.replace("'", r"\textquotesingle{}").replace("  ", r"\ \ ") + "}"


def _blocks(blocks: tuple[Fitted, ...], titled: bool = False) -> str:
    parts: list[str] = []
    before: type | None = None
    for block in blocks:
        kind = type(block)
        if kind is Aligned and not block.size:  # type: ignore[union-attr]
            # A display belongs to the paragraph before it, so that no page ends between them.
            parts.append("\n" if before is Paragraph or before is Aligned else "\n\n\\noindent\n")
        else:
            led = before is Paragraph and kind in (Aligned, Grid, Items, Listing)
            led = led or (titled and len(parts) == 2)
            parts.append("\n\\par\\nopagebreak\n" if led else "\n\n")
            if kind is Aligned:
                kind = Grid  # like a table, it ends its paragraph
        parts.append(_PRINTERS[type(block)](block))
        before = kind
    return "".join(parts).lstrip()


def _font(size: int) -> str:
    return rf"\fontsize{{{size}}}{{{1.24 * size:.1f}}}\selectfont" if size else ""


def _heading(block: Heading) -> str:
    if block.level == 0:  # the title of the next sheet of a pile
        return rf"\section*{{\LARGE {_prose(block.content, 12)}}}"
    if block.level in _SECTIONS:
        return rf"\{_SECTIONS[block.level]}*{{{_prose(block.content)}}}"
    return rf"\subsubsection*{{\mdseries\itshape {_prose(block.content)}}}"


def _aligned(block: Aligned) -> str:
    lines, label, size = block
    name = "equation*" if len(lines) == 1 else "align*"
    tag = rf" \tag{{{escape(label)}}}" if label else ""
    tex = f"\\begin{{{name}}}\n{_FORMULAS.lines(lines)}{tag}\n\\end{{{name}}}"
    return f"{{{_font(size)}\\arraycolsep=0.45em\\noindent\n{tex}\\par}}" if size else tex


def _items(block: Items) -> str:
    items = "".join(f"\\item {_guarded(_prose(item))}\n" for item in block.items)
    return f"\\begin{{itemize}}\n{items}\\end{{itemize}}" if items else ""


def _guarded(tex: str) -> str:
    r"""After \\ or \item, a bracket or a star would be read as part of the command."""
    return "{}" + tex if tex.lstrip().startswith(("[", "*")) else tex


def _grid(block: Grid) -> str:
    def row(cells: tuple[Inlines, ...], anchor: str = "t") -> str:
        parts = []
        for cell, align, width in zip(cells, block.align, block.widths, strict=True):
            # No character is wider than 1.1 em.
            tex = full_size(_prose(cell, int(width / 1.1) if width else 1 << 20))
            if width:
                ragged = r"\raggedright" if align == "l" else r"\raggedleft"
                tex = rf"\parbox[{anchor}]{{{width:.2f}em}}{{{ragged}\strut {tex}\strut}}"
            parts.append(tex)
        tex = _guarded(" & ".join(parts))
        return tex + (r"\rule[-1em]{0pt}{2.65em} \\" if "frac{" in tex else r" \\")

    lines = [rf"\begin{{tabular}}{{{block.align}}}", r"\hline"]
    if block.header:
        lines += [row(block.header, "b"), r"\hline"]
    lines += map(row, block.rows)
    if block.footer:
        lines += [r"\hline", row(block.footer)]
    size = _font(block.size)
    body = "\n".join([*lines, r"\hline", r"\end{tabular}"])
    return f"\\begin{{workedtable}}{size}\\tabcolsep=0.55em\n{body}\n\\end{{workedtable}}"


def _figure(block: Figure) -> str:
    picture, caption = tikz(block.scene, escape), _prose(block.caption)
    return f"\\begin{{workedfigure}}{{{caption}}}\n{picture}\n\\end{{workedfigure}}"


def _listing(block: Listing) -> str:
    lines = (rf"\noindent\strut{_typed(line)}\par" for line in block.text.splitlines())
    return "\n".join([r"{\smallskip\parskip=0pt\small", *lines, "}"])


def _framed(block: Framed) -> str:
    title = _prose(block.title)
    if block.kind == "fold":
        return _blocks((Paragraph(block.title),) * bool(title) + block.blocks, bool(title))
    name = f"worked{block.kind}"
    return f"\\begin{{{name}}}{{{title}}}\n{_blocks(block.blocks)}\n\\end{{{name}}}"


_PRINTERS: dict[type, Callable[[Any], str]] = {
    Heading: _heading,
    Paragraph: lambda block: _prose(block.content),
    Items: _items,
    Aligned: _aligned,
    Grid: _grid,
    Figure: _figure,
    Listing: _listing,
    # Line by line, so that the room carries over to the next page.
    Space: lambda block: "\\noindent\\strut\\par\n" * block.lines,
    PageBreak: lambda block: r"\clearpage" + r"\setcounter{page}{1}" * (block.starts != "page"),
    Framed: _framed,
}
