"""Mathematics as it is set on the page. Every bracket and digit is decided; nothing has a value.

A plain `str` is a numeral, in ASCII: "-12", "2.25", "-3/4" (set as a fraction) or "1.25e-12" (set
as 1.25 × 10⁻¹²). Most of a page is matrix entries, and this keeps them cheap.
"""

from functools import cache
from typing import NamedTuple


class Letter(NamedTuple):
    """One letter, in italics."""

    text: str
    accent: str = ""  # "hat" or "bar"


class Word(NamedTuple):
    """One of our own upright names, in ASCII letters: det, adj, SSE, Entropy."""

    text: str
    is_ours: bool = True  # so that it does not equal a `Text`, and boxes can be keys


class Text(NamedTuple):
    """Any text, the user's included, upright and escaped. Its spaces count."""

    text: str


class Operator(NamedTuple):
    """A sign. Its kind decides the space around it, and whether a line may break before it."""

    symbol: str
    kind: str


# Every sign that a printer must know, with its usual kind. "−" is also used as a "prefix".
SIGNS = {
    **dict.fromkeys("+−±·×", "binary"),
    **dict.fromkeys("=≈≠<>≤≥→↔⇒∈∼", "relation"),
    **dict.fromkeys(",;:", "punctuation"),
    **dict.fromkeys("∑∏", "large"),  # scripts on these are limits
    **dict.fromkeys("⋯⋮⋱…/|∂%∞′", "plain"),
    " ": "space",  # a wide one, between two statements on a line
}


@cache
def sign(symbol: str) -> Operator:
    return Operator(symbol, SIGNS[symbol])


NEGATIVE = Operator("−", "prefix")


class Row(NamedTuple):
    items: tuple[Box, ...]


class Fraction(NamedTuple):
    numerator: Box
    denominator: Box


class Scripts(NamedTuple):
    base: Box
    sub: Box | None = None
    sup: Box | None = None


class Radical(NamedTuple):
    radicand: Box
    degree: int = 2


class Fenced(NamedTuple):
    """Between brackets that grow to fit: "()", "[]", "{}", "||" or "‖‖"."""

    body: Box
    brackets: str = "()"


class Array(NamedTuple):
    """A matrix "[]" or a determinant "||". Places are counted from 0."""

    rows: tuple[tuple[Box, ...], ...]
    brackets: str = "[]"
    bar: int = 0  # columns to the left of a vertical bar
    pivot: tuple[int, int] | None = None  # an entry to mark
    struck: tuple[int, int] | None = None  # a row and a column to strike out


class Blank(NamedTuple):
    """A place on a worksheet to write one number."""


type Box = (
    str | Letter | Word | Text | Operator | Row | Fraction | Scripts | Radical | Fenced | Array
    | Blank
)  # fmt: skip
