"""One document in the making: what the engine and the templates' vocabulary share."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import jinja2

from derive.rendering.numbers import Style


class Telling:
    def __init__(
        self, environment: jinja2.Environment, context: Mapping[str, Any], style: Style
    ) -> None:
        self.environment, self.context, self.style = environment, context, style
        self.values: list[Any] = []  # what each token in the rendered wording stands for
        self.step_number = 0
        self.said: set[str] = set()

    def text(self, template: str, **more: Any) -> str:
        return self.environment.get_template(template).render(self.context, **more)


TELLING: ContextVar[Telling] = ContextVar("telling")
