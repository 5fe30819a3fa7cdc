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
        self._names = {**environment.globals, **context}
        self.values: list[Any] = []  # what each token in the rendered wording stands for
        self.step_number = 0
        self.said: set[str] = set()

    def text(self, template: str, **more: Any) -> str:
        found = self.environment.get_template(template)
        try:  # as `render` does, but without copying the names twice for every step
            return "".join(found.root_render_func(found.new_context(self._names | more, True)))
        except Exception:
            self.environment.handle_exception()


TELLING: ContextVar[Telling] = ContextVar("telling")
