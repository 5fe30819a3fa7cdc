"""A split, and how the best of several is found: screened by floats, decided exactly."""

from collections.abc import Callable, Hashable, Sequence
from math import log2
from typing import NamedTuple

from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.methods.trees.criteria import ENTROPY, Criterion, Parts, Tally

# Scores closer than this for each row are compared exactly. Floats are off by far less.
CLOSE = 1e-8


class Split(NamedTuple):
    """A numeric feature has `between`; a categorical one has `groups`."""

    feature: int
    parts: Parts
    score: float
    between: tuple[int, int] | None = None  # the values on either side of the cut
    groups: tuple[tuple[int, ...], ...] = ()  # the categories of each branch


def exceeds(a: Value, b: Value) -> bool:
    return a != b and exact.real(a) > exact.real(b)


def largest[T](items: Sequence[T], value: Callable[[T], Value]) -> list[T]:
    """The items whose exact value is greatest, in their order."""
    best, top = [items[0]], value(items[0])
    for item in items[1:]:
        if (mine := value(item)) == top:
            best.append(item)
        elif exceeds(mine, top):
            best, top = [item], mine
    return best


def best_by_gain(splits: Sequence[Split], criterion: Criterion, tally: Tally) -> list[Split]:
    """The split with the greatest gain, and any that tie with it."""
    if len(splits) < 2:
        return list(splits)
    floor = max([split.score for split in splits]) - CLOSE * criterion.size(tally)
    close = [split for split in splits if split.score >= floor]
    if _alike(close, criterion.shape):
        return close
    return largest(close, lambda split: -criterion.weighted(split.parts))


def best_by_ratio(splits: Sequence[Split], tally: Tally) -> list[Split]:
    """Quinlan's choice: the greatest gain ratio among the splits of at least average gain."""
    if _alike(splits, ENTROPY.shape):
        return list(splits)

    def gain(split: Split) -> Value:
        return ENTROPY.gain(tally, split.parts)

    n, average = sum(tally), sum([split.score for split in splits]) / len(splits)
    eligible = [
        split
        for split in splits
        if split.score > average + CLOSE * n
        or (
            split.score >= average - CLOSE * n
            and not exceeds(sum(map(gain, splits), ZERO), gain(split) * len(splits))
        )
    ]
    # Each ratio lies between two bounds. Only those that overlap the best need an exact value.
    masses = [sum([k * log2(n / k) for k in sizes(split) if k]) for split in eligible]
    pairs = list(zip(eligible, masses, strict=True))
    floor = max((split.score - CLOSE * n) / mass for split, mass in pairs)
    close = [split for split, mass in pairs if (split.score + CLOSE * n) / mass >= floor]
    if _alike(close, ENTROPY.shape):
        return close
    return largest(close, lambda split: gain(split) / ENTROPY.impurity(sizes(split)))


def sizes(split: Split) -> Tally:
    """The rows in each branch of a split of class counts."""
    return tuple(map(sum, split.parts))


def _alike(splits: Sequence[Split], shape: Callable[[Parts], Hashable]) -> bool:
    return len(splits) < 2 or len(set(map(shape, {split.parts for split in splits}))) == 1
