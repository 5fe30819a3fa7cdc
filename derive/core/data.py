"""A table once it is read: the columns that a fit or a tree works on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from derive.core.exact import Value, rational


class Numbers(NamedTuple):
    """A numeric column. Row i holds `scaled[i] / scale`, so that sums run on integers.

    `scaled` holds ints, in an `array` when they fit one. A column with a root or a letter in it
    holds values instead, with a scale of 1.
    """

    name: str
    scaled: Sequence[Any]
    scale: int = 1

    def values(self, rows: slice = slice(None)) -> list[Value]:
        unit = rational(1, self.scale)
        return [unit * entry for entry in self.scaled[rows]]


class Labels(NamedTuple):
    """A categorical column. Row i holds `categories[codes[i]]`, in the order first seen."""

    name: str
    codes: Sequence[int]
    categories: tuple[str, ...]


type Column = Numbers | Labels


class Dataset(NamedTuple):
    features: tuple[Column, ...]
    target: Column
    weights: Numbers | None = None
    # What the solution must own up to.
    left_out: tuple[tuple[str, str], ...] = ()  # (column, identifier | text | working | unused)
    dropped: tuple[int, ...] = ()  # lines of the file with a missing cell
    totals: tuple[int, ...] = ()  # lines of the file that hold totals or means
    from_table: bool = False  # rather than from values given one by one

    @property
    def size(self) -> int:
        return len(self.target[1])

    def without_file(self) -> Dataset:
        return Dataset(self.features, self.target, self.weights)
