"""The score of every cut of a sorted list of rows, in one pass.

Moving one row from the right branch to the left changes one class count, so each score follows
from the one before. A large tree spends its time here, which is why each loop is one expression.
"""

# ruff: noqa: B905, B912 (naming `strict` costs as much as sweeping a small node)

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, cycle
from math import isqrt, log2, sqrt
from operator import itemgetter, mul, sub
from typing import Any

from derive.methods.trees.criteria import Criterion, Entropy, Gini, Tally, Variance, spread

type Order = list[int]  # a node's rows, sorted by one feature
# Gives `Criterion.score` for the cut after each row but the last.
type Sweep = Callable[[Order], list[float]]


class Sweeper:
    def __init__(self, criterion: Criterion, target: Sequence[int]) -> None:
        self._target = target
        self._of_row: list[Any] = [None] * len(target)
        self._rises: list[float] = []
        ways = {Entropy: self._entropy, Gini: self._gini, Variance: self._variance}
        # The sweep of one node, which holds until that of another is made.
        self.at: Callable[[Sequence[int], Tally], Sweep] = ways.get(type(criterion), self._error)

    def _by_class(
        self, rows: Sequence[int], changes: Iterable[Iterable[Any]]
    ) -> Callable[[Order], Iterator[Any]]:
        """Give the k-th row met of each class the k-th of that class's changes."""
        # A pass over all the rows brings each cycle back to its start, ready for the next.
        cycles, of_row, target = list(map(cycle, changes)), self._of_row, self._target
        for row in rows:
            of_row[row] = cycles[target[row]]
        return lambda order: map(next, itemgetter(*order)(of_row))

    def _entropy(self, rows: Sequence[int], tally: Tally) -> Sweep:
        rises = self._rises  # of k log₂ k, from k to k + 1
        rises += [_mass(k + 1) - _mass(k) for k in range(len(rises), len(rows))]

        def changes(count: int) -> list[float]:
            return list(map(sub, rises, reversed(rises[:count])))

        of_classes, of_sizes = self._by_class(rows, map(changes, tally)), changes(len(rows))
        return lambda order: _cuts(accumulate(map(sub, of_classes(order), of_sizes)))

    def _gini(self, rows: Sequence[int], tally: Tally) -> Sweep:
        # One complex number holds both Σ count²: the left branch's, and the right's times i.
        n, squares = len(rows), sum([count * count for count in tally])
        changes = self._by_class(rows, map(_square_changes, tally))
        weights, start, before = _reciprocals(n), complex(0, squares), squares / n

        def sweep(order: Order) -> list[float]:
            sums = accumulate(changes(order), initial=start)
            next(sums)
            return _cuts([z.real - before for z in map(mul, sums, weights)])

        return sweep

    def _error(self, rows: Sequence[int], tally: Tally) -> Sweep:
        counts, before = self._by_class(rows, (range(1, c + 1) for c in tally)), max(tally)

        def sweep(order: Order) -> list[float]:
            left = list(accumulate(counts(order), max))
            right = list(accumulate(counts(order[::-1]), max))
            return [a + b - before for a, b in zip(left, right[-2::-1])]

        return sweep

    def _variance(self, rows: Sequence[int], tally: Tally) -> Sweep:
        n, total, whole = tally[0], tally[1], spread(tally) or 1
        # Deviations from the mean in standard deviations, which fit a float at any scale.
        deviations, target, unit = self._of_row, self._target, isqrt(whole)
        correction = sqrt(unit * unit / whole)  # for the digits that the whole root lacks
        for row in rows:
            deviations[row] = (n * target[row] - total) / unit * correction
        weights = _balances(n)

        def sweep(order: Order) -> list[float]:
            left = 0.0
            return [(left := left + deviations[row]) * left * w for w, row in zip(weights, order)]

        return sweep


def _cuts(scores: Iterable[float]) -> list[float]:
    """There is no cut after the last row."""
    cuts = list(scores)
    cuts.pop()
    return cuts


def _mass(count: int) -> float:
    return count * log2(count) if count else 0.0


@lru_cache(maxsize=64)
def _balances(n: int) -> list[float]:
    return [n / (k * (n - k)) for k in range(1, n)]


@lru_cache(maxsize=64)
def _square_changes(count: int) -> list[complex]:
    return list(map(complex, range(1, 2 * count, 2), range(1 - 2 * count, 0, 2)))


@lru_cache(maxsize=64)
def _reciprocals(n: int) -> list[complex]:
    return [complex(1 / k, -1 / (n - k)) for k in range(1, n)] + [0j]
