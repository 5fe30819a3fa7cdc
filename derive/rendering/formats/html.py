"""HTML: one file that needs no network and no script, or its parts for a page of one's own."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from derive.rendering.boxes import Box, sign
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
from derive.rendering.figures.svg import escape, svg
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.fitting.tree import Aligned, Fitted, Framed, Grid
from derive.rendering.formats import Output, Page, frame
from derive.rendering.formats.mathml import formula, pieces
lazy from derive.rendering.formats.html_font import font_face

_BEFORE_PUNCTUATION = r"<math>(?:(?!</math>).)*</math>[,.;:)]+"


def write(document: Document, page: Page) -> Output:
    """A whole page, or with `page.fragment` one <article class="derive"> and no styles."""
    fitted = fit(document, printed(height=None, smallest=11), page.templates)
    title = _inlines(fitted.title)
    heading = f"<h1>{title}</h1>\n" if title else ""
    # MathJax, which Jupyter runs, would take a user's $x$ for a formula.
    body = (
        '<article class="derive tex2jax_ignore mathjax_ignore">\n'
        f"{heading}{''.join(_sections(fitted.blocks))}</article>\n"
    )
    if not page.fragment:
        style = _style(body, page.templates)
        body = frame("page.html", page, title=_without_tags(title), style=style, body=body)
    return Output(body, {})


def stylesheet(templates: Path | None = None) -> str:
    """The CSS of a fragment, all of it under the class "derive". See also `html_font`."""
    return frame("page.css", Page(templates=templates))


def notebook(document: Document, templates: Path | None = None) -> str:
    """A fragment that brings its own styles and font, for the output of a notebook's cell."""
    body = str(write(document, Page(fragment=True, templates=templates)).content)
    return f"<style>\n{_style(body, templates)}</style>\n{body}"


def _style(body: str, templates: Path | None) -> str:
    return stylesheet(templates) + font_face(body)


def _without_tags(markup: str) -> str:
    return re.sub("<[^>]*>", "", markup)


def _sections(blocks: Sequence[Fitted]) -> Iterator[str]:
    """Each step is a section. The answer and the next sheet end one."""
    end = ""
    for block in blocks:
        starts = isinstance(block, Heading) and block.level == 1
        answer = isinstance(block, Framed) and block.kind == "answer"
        if starts or answer or isinstance(block, PageBreak):
            yield end + '<section class="step">\n' * starts
            end = "</section>\n" * starts
        yield _block(block) + "\n"
    yield end


def _inlines(content: Inlines, display: bool = False) -> str:
    parts = []
    for inline in content:
        match inline:
            case str():
                parts.append(escape(inline))
            case Math(box):
                parts.append(pieces([box], display))
            case Strong(inner):
                parts.append(f"<strong>{_inlines(inner)}</strong>")
            case Code(text):
                parts.append(f"<code>{escape(text)}</code>")
    # A browser would break between a formula and the comma after it.
    return re.sub(_BEFORE_PUNCTUATION, r'<span class="tied">\g<0></span>', "".join(parts))


def _block(block: Fitted) -> str:
    match block:
        case Heading(level, content):
            return f"<h{level + 1}>{_inlines(content)}</h{level + 1}>"
        case Paragraph(content):
            return f"<p>{_inlines(content)}</p>"
        case Items(items):
            return f"<ul>{''.join(f'<li>{_inlines(item)}</li>' for item in items)}</ul>"
        case Aligned():
            return _chain(block)
        case Grid():
            return _table(block)
        case Figure(scene, caption):
            words = f"<figcaption>{_inlines(caption)}</figcaption>" if caption else ""
            return f"<figure>{svg(scene)}{words}</figure>"
        case Listing(text):
            return "\n".join(["<pre>", *map(escape, text.expandtabs(4).splitlines())]) + "</pre>"
        case Space(lines):
            return f'<div class="room">{"<br>" * lines}</div>'
        case PageBreak():
            return '<hr class="next-sheet">'
        case Framed(kind, title, blocks):
            body = "\n".join(map(_block, blocks))
            if kind == "fold":
                return f"<details open><summary>{_inlines(title)}</summary>\n{body}\n</details>"
            name = f'<p class="name">{_inlines(title)}</p>\n' if title else ""
            return f'<div class="{kind}">\n{name}{body}\n</div>'


def _chain(chain: Aligned) -> str:
    lines = []
    for i, line in enumerate(chain.lines):
        parts = []
        if line.left is not None:
            parts.append(f'<span class="left">{pieces([line.left], display=True)}</span>')
        items: list[Box] = [sign(line.relation), line.right] if line.relation else [line.right]
        right = pieces(items, display=True)
        if line.beside:
            rows = "".join(f"<mtr><mtd>{formula(box)}</mtd></mtr>" for box in line.beside)
            right += f'<math class="beside"><mtable>{rows}</mtable></math>'
        parts.append(f'<span class="right">{right}</span>')
        if chain.label and i == len(chain.lines) - 1:
            parts.append(f'<span class="label">({escape(chain.label)})</span>')
        lines.append(
            f'<div class="line{" onward" * (i > 0 and not line.relation)}">{"".join(parts)}</div>'
        )
    return '<div class="chain">' + "\n".join(lines) + "</div>"


def _table(grid: Grid) -> str:
    classes = [
        " ".join(["text"] * (side == "l") + ["wraps"] * bool(width))
        for side, width in zip(grid.align, grid.widths, strict=True)
    ]

    def part(name: str, cell: str, rows: Sequence[tuple[Inlines, ...]]) -> str:
        starts = [f'<{cell} class="{c}">' if c else f"<{cell}>" for c in classes]
        lines = (
            "".join(
                f"{start}{_inlines(c, True)}</{cell}>"
                for start, c in zip(starts, row, strict=False)
            )
            for row in rows
        )
        body = "".join(f"<tr>{line}</tr>\n" for line in lines if line)
        return f"<{name}>\n{body}</{name}>" if body else ""

    head, foot = part("thead", "th", [grid.header]), part("tfoot", "td", [grid.footer])
    return f'<div class="data"><table>{head}{part("tbody", "td", grid.rows)}{foot}</table></div>'
