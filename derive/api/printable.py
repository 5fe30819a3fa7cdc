"""Whatever can be rendered, saved or shown in a notebook: a solution, a report, a worksheet."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any
lazy import json

from derive.api import files
from derive.api.options import FORMAT, PRESENTATION, settle
from derive.core.errors import InputError, excerpt
from derive.rendering import formats
from derive.rendering.document import Document
from derive.rendering.formats import Output, Page
from derive.rendering.numbers import Style
from derive.rendering.wording import Voice
lazy from derive.rendering.formats.html import notebook

_EXTENSIONS = {"txt": "text", "markdown": "md", "latex": "tex", "htm": "html"}


def format_named(name: object) -> str:
    """A format, by its own name or by an extension of its files."""
    return str(settle([FORMAT], {"format": _EXTENSIONS.get(str(name), name)})["format"])


def format_of(path: Path) -> str:
    extension = path.suffix[1:].lower()
    format = _EXTENSIONS.get(extension, extension)
    if format not in FORMAT.choices:
        raise InputError(
            f"The name {excerpt(path, 200)} does not say which format to write: end it in .txt, "
            ".md, .tex, .html, .pdf or .json."
        )
    return format


class Printable(ABC):
    # The options of `render` and `save` where a call does not give them.
    presentation: Mapping[str, Any] = {}
    inputs: tuple[Path, ...] = ()  # files that `save` will not overwrite

    @abstractmethod
    def document(self, voice: Voice) -> Document: ...

    @abstractmethod
    def data(self, detail: str = "normal") -> dict[str, Any]:
        """What the JSON format holds."""

    def render(self, format: str = "text", **options: Any) -> Any:
        """The document as "text", "md", "tex", "html" or "json", or the bytes of a "pdf".

        The options are `detail`, `numbers`, `digits`, `paper`, `fragment` and `templates`.
        """
        return self.output(format, Page(), options).content

    def save(self, *paths: str | os.PathLike[str], **options: Any) -> None:
        """Write each file in the format of its extension. The options are those of `render`."""
        contents: dict[Path, str | bytes] = {}
        named = [files.path_of(path, "A file to write") for path in paths]
        for path, format in [(path, format_of(path)) for path in named]:
            content, beside = self.output(format, Page(figures=path.stem), options)
            contents |= {path: content, **{path.with_name(n): data for n, data in beside.items()}}
        files.write(contents.items(), self.inputs)

    def output(self, format: str, page: Page, options: Mapping[str, Any]) -> Output:
        format = format_named(format)
        voice, page = self._settings(page, options)
        if format == "json":
            return Output(json.dumps(self.data(voice.detail), indent=2) + "\n", {})
        pictures = format != "text" and (format != "md" or page.figures is not None)
        return formats.write(self.document(voice._replace(pictures=pictures)), format, page)

    def _settings(self, page: Page, options: Mapping[str, Any]) -> tuple[Voice, Page]:
        chosen = settle(PRESENTATION, {**self.presentation, **options})
        folder = chosen["templates"]
        if folder is not None:
            if not os.path.isdir(files.path_of(folder, "templates")):
                raise InputError(f"There is no folder of templates at {excerpt(folder, 200)}.")
            folder = Path(folder).resolve()
        voice = Voice(chosen["detail"], Style(chosen["numbers"], chosen["digits"]), folder)
        return voice, page._replace(
            fragment=chosen["fragment"], paper=chosen["paper"], templates=folder
        )

    def __str__(self) -> str:
        return str(self.render())

    def _repr_html_(self) -> str:
        voice, _ = self._settings(Page(), {})
        return notebook(self.document(voice), voice.templates)

    def _repr_markdown_(self) -> str:
        return str(self.render("md"))
