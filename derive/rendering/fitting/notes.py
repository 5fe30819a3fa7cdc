"""What the page says about its own fitting. The words are in templates/pages/notes.txt."""

from functools import cache
from pathlib import Path

from derive.rendering.environment import blame, page_template


def _words(templates: Path | None, name: str, *values: object) -> str:
    with blame(templates):
        macro = getattr(page_template(templates, "notes.txt").module, name)
        return " ".join(macro(*values).split())


_built_in = cache(_words)


class Notes:
    def __init__(self, templates: Path | None) -> None:
        self._templates = templates
        self._words = cache(_words) if templates else _built_in  # a user's may change
        self._said: set[str] = set()
        self.due: list[str] = []  # explanations that are yet to be put on the page

    def words(self, name: str, *values: object) -> str:
        return self._words(self._templates, name, *values)

    def explain(self, name: str) -> None:
        """Ask for an explanation before the block in hand, unless it has been given already."""
        if name not in self._said:
            self._said.add(name)
            self.due.append(self.words(name))
