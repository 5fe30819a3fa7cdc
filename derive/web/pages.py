"""The page itself and the files that it loads. Whatever is put into it is escaped."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2

from derive.api.registry import KINDS
from derive.core import limits
from derive.rendering.environment import BUILT_IN
from derive.web import forms
lazy from derive.rendering.formats import html, html_font

_FOLDER = BUILT_IN / "web"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def fill(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context, labels=forms.labels())


def home(opening: forms.Opening, reply: Mapping[str, Any]) -> str:
    """`reply` is the answer to the opening problem."""
    every = [(forms.form(kind), forms.form(kind, True)) for kind in KINDS]
    return fill("page.html", forms=every, opening=opening, reply=reply, limits=limits)


def assets() -> dict[str, tuple[bytes, str]]:
    """The content and type of each, by name. They are read once, so no request names a file."""
    solution = html.stylesheet() + html_font.font_face(address="/font.ttf")
    found = (_FOLDER / "static").iterdir()
    return {
        **{p.name: (p.read_bytes(), _TYPES[p.suffix]) for p in found if p.suffix in _TYPES},
        "solution.css": (solution.encode(), _TYPES[".css"]),
        "font.ttf": (html_font.font(), "font/ttf"),
    }
