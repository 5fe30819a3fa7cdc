"""How much room a caption takes. No font is at hand, so widths are estimates on the safe side."""

from unicodedata import combining, east_asian_width


def _ems(character: str) -> float:
    if combining(character):
        return 0.0
    if character in " .,:;'!|()[]fijlt":
        return 0.36
    if character in "MWmw@%—…ЖШЩЮМФЫжшщю" or east_asian_width(character) in "WF":
        return 1.05
    return 0.78 if character.isupper() or character in "+−=<>≤≥×&#_" else 0.55


def width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def wrap(text: str, room: float, size: float, most: int) -> list[str]:
    """At most so many lines, broken at spaces where that is possible. What is left over is "…"."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while width(rest, size) > room:
        end, used = 0, width("…", size)
        while (used := used + width(rest[end], size)) <= room:
            end += 1
        if len(lines) == most - 1:
            return [*lines, rest[:end] + "…"]
        space = rest.rfind(" ", end // 2, end + 1)
        end = space if space > 0 else max(end, 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, rest]
