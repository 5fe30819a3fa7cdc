"""A document as the files of a folder, made in memory so that all can be written together."""

from collections.abc import Iterable
from pathlib import Path

from derive.api.files import encoded
from derive.api.options import FORMAT
from derive.api.printable import Printable, format_named
from derive.core.errors import InputError
from derive.rendering.formats import Page


def formats_of(given: str | Iterable[str]) -> list[str]:
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    chosen = [format_named(word) for name in names for word in str(name).split(",")]
    if not chosen:
        raise InputError(f"Give a format: {', '.join(FORMAT.choices)}.")
    return list(dict.fromkeys(chosen))


def printed(
    paper: Printable, folder: Path, stem: str, formats: Iterable[str]
) -> dict[Path, str | bytes]:
    """A document in each format, with its figures."""
    contents: dict[Path, str | bytes] = {}
    for format in formats:
        content, beside = paper.output(format, Page(figures=stem), {})
        # As text, one letter such as 𝑥 would make a whole page take four times the memory.
        content = encoded(content)
        contents[folder / f"{stem}.{'txt' if format == 'text' else format}"] = content
        contents |= {folder / name: data for name, data in beside.items()}
    return contents
