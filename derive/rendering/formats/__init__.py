"""The formats. Each is a module with `write(document, page)`, imported when it is asked for."""

from functools import cache
from importlib import import_module
from typing import NamedTuple
lazy from pathlib import Path

from derive.core.errors import InputError, excerpt
lazy from derive.rendering.document import Document
lazy from derive.rendering.environment import blame, page_template

MODULES = {"text": "text", "md": "markdown", "tex": "latex", "html": "html", "pdf": "pdf"}
_module = cache(import_module)


class Page(NamedTuple):
    """How a document is to be laid out."""

    fragment: bool = False  # the body alone
    paper: str = "a4"  # or "letter"
    templates: Path | None = None  # the user's own, which take precedence
    figures: str | None = None  # the stem of figure files beside Markdown; None for no figures
    ascii: bool = False  # for a terminal that cannot show more
    width: int | None = None  # of a terminal, in characters


class Output(NamedTuple):
    content: str | bytes
    files: dict[str, bytes]  # to be written beside it, by name


def write(document: Document, format: str, page: Page) -> Output:
    """Print a document as "text", "md", "tex", "html" or "pdf"."""
    if format not in MODULES:
        raise InputError(f"Unknown format {excerpt(format)}: choose from {', '.join(MODULES)}.")
    output: Output = _module(f"{__name__}.{MODULES[format]}").write(document, page)
    return output


def frame(name: str, page: Page, **parts: object) -> str:
    """Fill in one of the page templates."""
    with blame(page.templates):
        template = page_template(page.templates, name)
        return template.render(parts, fragment=page.fragment, paper=page.paper)
