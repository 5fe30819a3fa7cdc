"""Runs the wording templates over a trace, to give a document."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from derive.core.steps import Step
from derive.rendering import vocabulary
from derive.rendering.document import Document
from derive.rendering.environment import blame, environment
from derive.rendering.markup import Reader
from derive.rendering.notation import CLOSE, OPEN
from derive.rendering.numbers import Style
from derive.rendering.telling import TELLING, Telling


class Voice(NamedTuple):
    """How a solution is told."""

    detail: str = "normal"
    style: Style = Style()
    templates: Path | None = None
    pictures: bool = True  # whether the format can show a figure that has no sketch


def compose(template: str, context: Mapping[str, Any], voice: Voice) -> Document:
    """The document that a template, such as "problems/fit.j2", gives."""
    told = {
        "detail": voice.detail,
        "brief": voice.detail in ("answer", "brief"),
        "full": voice.detail == "full",
        "pictures": voice.pictures,
        "digits": voice.style.digits,
        "layout": "layouts/solution.j2",
        **context,
    }
    templates = _environment(voice.templates) if voice.templates else _built_in()
    telling = Telling(templates, told, voice.style)
    with TELLING.set(telling), blame(voice.templates):
        text = telling.text(template)
        return Reader(telling.values, voice.style).document(text)


@jinja2.pass_context  # which keeps Jinja from calling it on constants while it compiles
def _finalize(_: object, value: Any) -> str:
    """Wording passes. Any other value is set aside, and a token takes its place."""
    if type(value) is Markup:
        return value
    if type(value) is int and 0 <= value < 100:
        return str(value)  # which reads the same as wording, and leaves its sentence fixed
    if isinstance(value, jinja2.Undefined):
        value._fail_with_undefined_error()
    if type(value) is Step:
        value = vocabulary.inline(value.name, value.value) if value.name else value.value
    values = TELLING.get().values
    values.append(value)
    return f"{OPEN}{len(values) - 1}{CLOSE}"


def _environment(folder: Path | None) -> jinja2.Environment:
    # Escaping marks what a macro gives as wording, not as a value.
    wording = environment(folder, finalize=_finalize, autoescape=True)
    wording.globals |= vocabulary.FUNCTIONS
    wording.filters |= vocabulary.FILTERS
    wording.tests |= vocabulary.TESTS
    return wording


@cache
def _built_in() -> jinja2.Environment:
    return _environment(None)
