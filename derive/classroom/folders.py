"""Many documents at once. All are made in memory, and then written together."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from derive.api import files
from derive.api.options import FORMAT, settle
from derive.api.printable import Printable
from derive.core.errors import InputError
from derive.rendering.formats import Page


def formats_of(given: str | Iterable[str]) -> list[str]:
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    words = (word for name in names for word in str(name).split(","))
    chosen = [settle([FORMAT], {"format": "text" if w == "txt" else w})["format"] for w in words]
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
        contents[folder / f"{stem}.{'txt' if format == 'text' else format}"] = content
        contents |= {folder / name: data for name, data in beside.items()}
    return contents


def write(contents: Mapping[Path, str | bytes], inputs: Iterable[Path]) -> None:
    for folder in dict.fromkeys(path.parent for path in contents):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            raise files.failure("make the folder", folder, error) from None
    files.write(contents, inputs)
