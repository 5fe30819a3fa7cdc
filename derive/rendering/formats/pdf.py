"""PDF, set by Typst, so that no TeX is needed."""

import warnings
from typing import Any

import typst

from derive.core.errors import InputError, OutputWarning
from derive.rendering.document import Document
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.formats import Output, Page, frame
from derive.rendering.formats.pdf_fonts import choose
from derive.rendering.formats.typst_markup import blocks, inlines
from derive.rendering.scene import Caption


def write(document: Document, page: Page) -> Output:
    text = source(document, page)
    fonts, missing = choose(text)
    if missing:
        codes = {ord(character): f"[U+{ord(character):04X}]" for character in missing}
        text = source(_replace(document, codes), page).translate(codes)
        shown = ", ".join(list(codes.values())[:5]) + ", …" * (len(codes) > 5)
        warnings.warn(
            f"No installed font has some characters, so the PDF shows their codes: {shown}."
            " Install a font that has them, such as Noto, or write HTML.",
            OutputWarning,
            stacklevel=2,
        )
    # A compiler is cheap and cannot be shared between threads. The fonts are what stays warm.
    compiler = typst.Compiler(text.encode(), root=page.templates, font_paths=fonts)
    try:
        content = compiler.compile(format="pdf", timestamp=0)
    except typst.TypstError as error:
        if page.templates is None:
            raise
        raise InputError(f"Template {page.templates}/pages/page.typ: {error.message}") from None
    assert isinstance(content, bytes)
    return Output(content, {})


def source(document: Document, page: Page) -> str:
    """The document as Typst."""
    fitted = fit(document, printed(), page.templates)
    title = inlines(fitted.title) if fitted.title else ""
    return frame("page.typ", page, title=title, body=blocks(fitted.blocks))


def _replace(node: Any, codes: dict[int, str]) -> Any:
    """A copy of a tree with codes for some characters. A figure has room only for a box."""
    if isinstance(node, str):
        return node.translate(codes)
    if isinstance(node, Caption):
        return node._replace(text=node.text.translate(dict.fromkeys(codes, "□")))
    if not isinstance(node, tuple):
        return node
    return tuple.__new__(type(node), [_replace(part, codes) for part in node])
