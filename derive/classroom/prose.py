r"""A lecturer's own words: paragraphs, "- " lists, and simple mathematics between dollar signs.

Anything else, and any formula that is not understood, is printed as it was typed.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from derive.reading.plain import GREEK
from derive.rendering import notation
from derive.rendering.document import Block, Inline, Inlines, Items, Math, Paragraph

# As in pandoc, so that "$5 or $10" is text.
_MATH = r"(?<![\\$])\$([^\s$](?:[^$]{0,200}[^\s$\\])?)\$(?![\d$])"
_SIGNS = {
    "times": "×", "cdot": "·", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠",
    "approx": "≈", "pm": "±", "in": "∈", "to": "→", "sum": "∑", "top": "T", "cdots": "⋯",
    "dots": "⋯", "ldots": "⋯", "left": "", "right": "", "mathbf": "", "vec": "", "|": "‖", ",": "",
}  # fmt: skip
_COMMANDS = ("frac", "sqrt", "hat", "bar", "det", "adj", "rank", "ln", "log", "exp", "min", "max")


def blocks(text: str) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", text):
        runs = re.split(r"(?m)^\s*(?=- )", paragraph)
        for listed, group in groupby(filter(str.strip, runs), lambda run: run.startswith("- ")):
            if listed:
                yield Items(tuple(_inlines(item[2:]) for item in group))
            else:
                yield Paragraph(_inlines(" ".join(group)))


def _inlines(text: str) -> Inlines:
    pieces = re.split(_MATH, " ".join(text.split()))
    parts = (_math(piece) if k % 2 else piece for k, piece in enumerate(pieces))
    return tuple(filter(None, parts))


def _math(source: str) -> Inline:
    def command(found: re.Match[str]) -> str:
        name = found[1]
        return found[0] if name in _COMMANDS else f" {({**GREEK, **_SIGNS})[name]} "

    try:
        if not re.fullmatch(r"[ -~α-ωΑ-Ω×·≤≥≠≈±−]+", source):
            raise ValueError(source)
        return Math(notation.inline(re.sub(r"\\([A-Za-z]+|.)", command, source), [].__getitem__))
    except ValueError, LookupError, RecursionError:
        return f"${source}$"
