"""The rows that a tree learns from, and the settings that it is grown under."""

from collections import Counter
from collections.abc import Sequence
from math import sumprod
from typing import NamedTuple

from derive.core import limits
from derive.core.data import Column, Dataset, Labels, Numbers
from derive.core.errors import InputError, excerpt
from derive.core.exact import ZERO, Rational, rational
from derive.methods.trees.criteria import FOR_CLASSES, Criterion, Tally, Variance
from derive.methods.trees.naming import numeral
from derive.methods.trees.splits import Split

MOST_CLASSES = 10  # whole numbers in a target that are taken as classes unless told otherwise


class Settings(NamedTuple):
    criterion: str = "entropy"
    binary: bool = False
    max_depth: int | None = None
    min_samples_leaf: int = 1
    min_impurity_decrease: Rational = ZERO


class Sample(NamedTuple):
    """The rows at a node: in the table's order, and sorted by each numeric feature."""

    rows: list[int]
    tally: Tally
    orders: dict[int, list[int]]


def default_criterion(target: Column) -> str:
    if isinstance(target, Labels):
        return "entropy"
    values = set(target.scaled)
    measured = len(values) > MOST_CLASSES or any(value % target.scale for value in values)
    return "variance" if measured else "entropy"


class Table:
    """A dataset as plain lists: `cells[feature][row]`, and `target[row]`."""

    def __init__(self, data: Dataset, criterion: str) -> None:
        self.features = data.features
        self.cells = [_whole_numbers(column) for column in data.features]
        self.criterion: Criterion
        self.classes: tuple[str, ...] = ()
        target = data.target
        if criterion != "variance":
            target = _as_classes(target)
            self.criterion, self.classes = FOR_CLASSES[criterion], target.categories
        elif isinstance(target, Numbers):
            self.criterion = Variance(target.scale)
        else:
            raise InputError(
                f"The variance needs a numeric target, but {excerpt(target.name)} holds labels."
            )
        self.target = _whole_numbers(target)
        self._is_left = [False] * len(self.target)

    def sample(self, rows: Sequence[int] | None = None) -> Sample:
        """Some of the rows, or all."""
        rows = list(range(len(self.target)) if rows is None else rows)
        orders = {
            feature: sorted(rows, key=self.cells[feature].__getitem__)
            for feature, column in enumerate(self.features)
            if isinstance(column, Numbers)
        }
        return Sample(rows, self.tally(rows), orders)

    def tally(self, rows: Sequence[int]) -> Tally:
        target = self.target
        values = [target[row] for row in rows]
        if not self.classes:
            return len(values), sum(values), int(sumprod(values, values))
        if len(self.classes) < 8:
            return tuple(map(values.count, range(len(self.classes))))
        return tuple(map(Counter(values).__getitem__, range(len(self.classes))))

    def varies(self, feature: int, rows: Sequence[int]) -> bool:
        return len(set(map(self.cells[feature].__getitem__, rows))) > 1

    def branch_rows(self, rows: Sequence[int], split: Split) -> list[list[int]]:
        cells = self.cells[split.feature]
        if split.between:
            low = split.between[0]
            return [[r for r in rows if cells[r] <= low], [r for r in rows if cells[r] > low]]
        return [[r for r in rows if cells[r] in group] for group in map(set, split.groups)]

    def divide(self, sample: Sample, split: Split, wanted: Sequence[bool]) -> list[Sample]:
        """A sample for each branch. Those that are `wanted` for splitting are kept sorted."""
        branches = self.branch_rows(sample.rows, split)
        samples = [Sample(branches[k], part, {}) for k, part in enumerate(split.parts)]
        if len(samples) > 2:
            return [self.sample(s.rows) if w else s for s, w in zip(samples, wanted, strict=True)]
        if any(wanted):
            is_left = self._is_left
            for row in branches[0]:
                is_left[row] = True
            for row in branches[1]:
                is_left[row] = False
            lefts, rights = samples[0].orders, samples[1].orders
            for feature, order in sample.orders.items():
                left, right = lefts[feature], rights[feature] = [], []
                for row in order:
                    if is_left[row]:
                        left.append(row)
                    else:
                        right.append(row)
        return samples


def _whole_numbers(column: Column) -> list[int]:
    cells = list(column[1])
    if isinstance(column[1], list | tuple) and not all(type(cell) is int for cell in cells):
        raise InputError(f"A tree needs plain numbers, which {excerpt(column.name)} does not hold.")
    return cells


def _as_classes(target: Column) -> Labels:
    if isinstance(target, Labels):
        return target
    cells = _whole_numbers(target)
    codes = {value: code for code, value in enumerate(dict.fromkeys(cells))}
    what = f"classes in {excerpt(target.name)} (a measured target needs --criterion variance)"
    limits.within(len(codes), limits.CATEGORIES, what)
    names = tuple(numeral(rational(value, target.scale)) for value in codes)
    return Labels(target.name, [codes[value] for value in cells], names)
