"""What nodes, branches and splits are called on the page."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from derive.core.data import Column, Labels, Numbers
from derive.core.exact import ONE, Rational, rational
from derive.core.formula import Formula, Label, Listing, Name, Relation, Written, subscript
from derive.methods.trees.splits import Split


@lru_cache(maxsize=1024)
def numeral(value: Rational) -> str:
    """A number with all of its digits: a decimal if that ends, or else a fraction."""
    top, bottom = int(value.numerator), int(value.denominator)
    places = bottom.bit_length()
    if 10**places % bottom:
        return str(value)
    digits = str(abs(top) * 10**places // bottom).zfill(places + 1)
    return f"{'-' * (top < 0)}{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def unrounded(value: Rational) -> Written:
    return Written(value, ONE)


class Heads(NamedTuple):
    """What the columns and classes of a problem are called."""

    features: Sequence[Column]
    target: str
    classes: tuple[str, ...]


class Condition(NamedTuple):
    """What the rows of one branch have in common."""

    feature: str
    sign: str  # ≤ or > with a threshold; = or ∈ with categories
    threshold: Rational | None = None
    categories: tuple[str, ...] = ()

    @property
    def branch(self) -> str:
        """Sunny, {Single, Divorced} or ≤ 97.5."""
        if self.threshold is not None:
            return f"{self.sign} {numeral(self.threshold)}"
        return self.categories[0] if self.sign == "=" else f"{{{', '.join(self.categories)}}}"

    @property
    def text(self) -> str:
        sign = f" {self.sign}" if self.categories else ""
        return f"{self.feature}{sign} {self.branch}"

    @property
    def formula(self) -> Relation:
        labels = tuple(map(Label, self.categories))
        right: Formula
        if self.threshold is not None:
            right = unrounded(self.threshold)
        else:
            right = labels[0] if self.sign == "=" else Listing(labels, "{}")
        return Relation(Label(self.feature), self.sign, right)


def merged(path: Sequence[Condition]) -> list[list[Condition]]:
    """What a path says of each feature: one condition, or the two ends of a range."""
    found: dict[str, dict[bool, Condition]] = {}
    for condition in path:  # a later one implies an earlier one of its kind
        found.setdefault(condition.feature, {})[condition.sign == "≤"] = condition
    return [[ends[upper] for upper in sorted(ends)] for ends in found.values()]


def midpoint(column: Column, split: Split) -> Rational | None:
    if split.between is None or not isinstance(column, Numbers):
        return None
    return rational(sum(split.between), 2 * column.scale)


def conditions(column: Column, split: Split) -> list[Condition]:
    if not isinstance(column, Labels):
        threshold = midpoint(column, split)
        return [Condition(column.name, "≤", threshold), Condition(column.name, ">", threshold)]
    groups = (tuple([column.categories[c] for c in group]) for group in split.groups)
    return [Condition(column.name, "∈" if len(g) > 1 else "=", None, g) for g in groups]


def question(column: Column, split: Split) -> Condition | None:
    """The test that tells a split from the feature's others; None if each category has a branch."""
    if isinstance(column, Labels) and len(split.groups) == len(column.categories):
        return None
    return min(conditions(column, split), key=lambda condition: len(condition.categories))


def title(column: Column, split: Split) -> str:
    """Outlook, or Humidity ≤ 82.5."""
    test = question(column, split)
    return test.text if test else column.name


class Place(NamedTuple):
    """Where a node is: the branch taken at each level, counted from 1, and its condition."""

    path: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()

    @property
    def name(self) -> Name:
        return Name("S", subscript(*self.path) if self.path else "")

    def below(self, branch: int, condition: Condition) -> Place:
        return Place((*self.path, branch), (*self.conditions, condition))
