"""The score of every cut of a sorted list of rows, in one pass.

Moving one row from the right branch to the left changes one class count, so each score follows
from the one before. A large tree spends its time here, which is why the loops are `map`s.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, cycle
from math import log2
from operator import mul, sub
from typing import Any

from derive.methods.trees.criteria import Criterion, Entropy, Gini, Tally, Variance, spread

# Takes what a list holds for each of a node's rows, in the order of one feature.
type Pick = Callable[[Sequence[Any]], Sequence[Any]]
# Gives `Criterion.score` for the cut after each row but the last.
type Sweep = Callable[[Pick], list[float]]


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
    ) -> Callable[[Pick], Iterator[Any]]:
        """Give the k-th row met of each class the k-th of that class's changes."""
        # A pass over all the rows brings each cycle back to its start, ready for the next.
        cycles, of_row, target = list(map(cycle, changes)), self._of_row, self._target
        for row in rows:
            of_row[row] = cycles[target[row]]
        return lambda pick: map(next, pick(of_row))

    def _entropy(self, rows: Sequence[int], tally: Tally) -> Sweep:
        rises = self._rises  # of k log₂ k, from k to k + 1
        rises += [_mass(k + 1) - _mass(k) for k in range(len(rises), len(rows))]

        def changes(count: int) -> list[float]:
            return list(map(sub, rises, reversed(rises[:count]), strict=False))

        of_classes, of_sizes = self._by_class(rows, map(changes, tally)), changes(len(rows))
        return lambda pick: _cuts(accumulate(map(sub, of_classes(pick), of_sizes, strict=False)))

    def _gini(self, rows: Sequence[int], tally: Tally) -> Sweep:
        # One complex number holds both Σ count²: the left branch's, and the right's times i.
        n, squares = len(rows), sum([count * count for count in tally])
        changes = self._by_class(rows, map(_square_changes, tally))
        weights, start, before = _reciprocals(n), complex(0, squares), squares / n

        def sweep(pick: Pick) -> list[float]:
            sums = accumulate(changes(pick), initial=start)
            next(sums)
            return _cuts([z.real - before for z in map(mul, sums, weights, strict=False)])

        return sweep

    def _error(self, rows: Sequence[int], tally: Tally) -> Sweep:
        counts, before = self._by_class(rows, (range(1, c + 1) for c in tally)), max(tally)

        def sweep(pick: Pick) -> list[float]:
            left = list(accumulate(counts(pick), max))
            right = list(accumulate(counts(lambda values: pick(values)[::-1]), max))
            return [a + b - before for a, b in zip(left, right[-2::-1], strict=False)]

        return sweep

    def _variance(self, rows: Sequence[int], tally: Tally) -> Sweep:
        n, total, whole = tally[0], tally[1], spread(tally) or 1
        # Deviations from the mean in standard deviations, which fit a float at any scale.
        deviations, target = self._of_row, self._target
        for row in rows:
            gap = n * target[row] - total
            size = (gap * gap / whole) ** 0.5
            deviations[row] = size if gap > 0 else -size
        weights = _balances(n)

        def sweep(pick: Pick) -> list[float]:
            sums = accumulate(pick(deviations))
            return [total * total * weight for weight, total in zip(weights, sums, strict=False)]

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
    return list(map(complex, range(1, 2 * count, 2), range(1 - 2 * count, 0, 2), strict=False))


@lru_cache(maxsize=64)
def _reciprocals(n: int) -> list[complex]:
    return [complex(1 / k, -1 / (n - k)) for k in range(1, n)] + [0j]
