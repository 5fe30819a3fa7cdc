"""A student's work as it was read: what each line says, before anyone judges it."""

from typing import NamedTuple

from derive.core.exact import Value
from derive.core.formula import Formula


class Link(NamedTuple):
    """One side of an equals sign.

    In `formula` each number is a `Written`, each matrix a `Grid`, and each letter or name a
    `Name`, `Call` or `Series`. It is None when the text is not mathematics; `fault` says why.
    """

    text: str
    formula: Formula | None
    fault: str = ""


class Chain(NamedTuple):
    """`det = 4(620) - 10(540) + 30(100) = 80`. A matrix or number alone is a chain of one link."""

    line: int  # where it starts, counted from 1
    text: str
    links: tuple[Link, ...]


class RowMove(NamedTuple):
    """A row operation as written, legal or not. Rows are counted from 0."""

    target: int | None  # None when it is not named, as in `R3 + 4R2`
    terms: tuple[tuple[Value, int], ...]  # (coefficient, row), in the order written
    constant: Value | None = None  # the 3 of `R1 -> R1 + 3`
    swap: bool = False  # of `target` and the row of the one term


class RowMoves(NamedTuple):
    """The row operations of one line."""

    line: int
    text: str
    moves: tuple[RowMove, ...]


class Remark(NamedTuple):
    """Prose or a heading. It counts only if it is a known phrase or the title of a scope."""

    line: int
    text: str


type Claim = Chain | RowMoves | Remark
