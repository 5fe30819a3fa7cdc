"""What the page says about its own fitting. The words are in templates/pages/notes.txt."""

from pathlib import Path

from derive.rendering.environment import blame, environment

_BUILT_IN: dict[tuple[str, object], str] = {}  # these words never change, unlike a user's


class Notes:
    def __init__(self, templates: Path | None) -> None:
        self._templates = templates
        self._words = _BUILT_IN if templates is None else {}
        self._said: set[str] = set()
        self.due: list[str] = []  # explanations that are yet to be put on the page

    def words(self, name: str, *values: object) -> str:
        if (name, values) not in self._words:
            with blame(self._templates):
                module = environment(self._templates).get_template("pages/notes.txt").module
                self._words[name, values] = " ".join(getattr(module, name)(*values).split())
        return self._words[name, values]

    def explain(self, name: str) -> None:
        """Ask for an explanation before the block in hand, unless it has been given already."""
        if name not in self._said:
            self._said.add(name)
            self.due.append(self.words(name))
