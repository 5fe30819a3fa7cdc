"""Text on a terminal's grid of cells: its spelling, its width, and blocks of it side by side."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from derive.rendering.formats.characters import visible

_ASCII = {
    "−": "-", "±": "+/-", "·": "*", "×": "x", "≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "→": "->",
    "↔": "<->", "⇒": "=>", "∈": "in", "∼": "~", "∑": "sum", "∏": "prod", "⋯": "...", "⋮": ":",
    "⋱": "...", "…": "...", "∂": "d", "∞": "inf", "′": "'", "‖": "||", "√": "sqrt", "–": "-",
    "—": "--", "‘": "'", "’": "'", "“": '"', "”": '"', "•": "-", "\xa0": " ", "λ": "lambda",
    "²": "^2", "³": "^3", "ᵀ": "^T", "ᴴ": "^H",
    "─": "-", "┄": ".", "═": "=", "│": "|", "├": "|", "└": "`",
}  # fmt: skip


def spelled(text: str, ascii: bool) -> str:
    """Text as a terminal can show it."""
    text = visible(text)
    return "".join(map(_in_ascii, text)) if ascii and not text.isascii() else text


def _in_ascii(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    if "α" <= character <= "ω" or "Α" <= character <= "Ω":
        name = unicodedata.name(character, "?").split()[-1]
        return name.lower() if character.islower() else name.title()
    if "₀" <= character <= "₉":
        return str(unicodedata.digit(character))
    return character.encode("ascii", "backslashreplace").decode()


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells_of, text))


@lru_cache(maxsize=4096)
def _cells_of(character: str) -> int:
    """None for an accent, two for a Chinese character."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 1 + (unicodedata.east_asian_width(character) in "WF")


def padded(text: str, width: int, align: str = "l") -> str:
    spare = width - cells(text)
    before = {"l": 0, "c": spare // 2, "r": spare}[align]
    return " " * before + text + " " * (spare - before)


def wrapped(words: Sequence[str], width: int) -> list[str]:
    """Words filled into lines. One that is longer than a line is cut."""
    lines, used = [""], 0
    for word in words:
        if lines[-1] and (used := used + 1 + cells(word)) <= width:
            lines[-1] += " " + word
        else:
            lines[-1:] = [lines[-1]] * bool(lines[-1]) + cut(word, width)
            used = cells(lines[-1])
    return lines


def cut(text: str, width: int) -> list[str]:
    if cells(text) <= width:
        return [text]
    lines, used = [""], 0
    for character in text:
        used += cells(character)
        if used > width:
            lines.append("")
            used = cells(character)
        lines[-1] += character
    return lines


class Drawing(NamedTuple):
    """Lines of equal width. Drawings side by side have their baselines level."""

    lines: list[str]
    baseline: int
    width: int


def written(text: str) -> Drawing:
    return Drawing([text], 0, cells(text))


def beside(parts: Sequence[Drawing]) -> Drawing:
    if all(len(part.lines) == 1 for part in parts):
        line = "".join([part.lines[0] for part in parts])
        return Drawing([line], 0, sum([part.width for part in parts]))
    above = max(part.baseline for part in parts)
    below = max(len(part.lines) - part.baseline for part in parts)
    lines = [""] * (above + below)
    for part in parts:
        top, blank = above - part.baseline, " " * part.width
        for index in range(len(lines)):
            lines[index] += part.lines[index - top] if 0 <= index - top < len(part.lines) else blank
    return Drawing(lines, above, sum(part.width for part in parts))
