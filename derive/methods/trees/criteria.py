"""How mixed a set of rows is: entropy, Gini, misclassification error and variance.

Each is a function of the rows' tally. Tallies add up, so a branch's is a difference of two others.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import log2

from derive.core import exact
from derive.core.evaluation import scalar
from derive.core.exact import ONE, ZERO, Rational, Value, rational
from derive.core.formula import Call, Formula, Neg, Power, Product, Quotient, add, minus
from derive.core.logarithms import log2_sum

# The count of each class; for a numeric target, (n, Σy, Σy²) in whole units.
type Tally = tuple[int, ...]
type Parts = tuple[Tally, ...]  # one for each branch of a split

TWO = rational(2)


class Criterion:
    """A measure of impurity over class counts."""

    word = ""  # its name in a formula
    spellings: tuple[str, ...] = ()

    def size(self, tally: Tally) -> int:
        return sum(tally)

    def is_pure(self, tally: Tally) -> bool:
        return max(tally) == sum(tally)

    def formula(self, shares: Sequence[Formula]) -> Formula:
        """The impurity, given the share of each class that is present."""
        raise NotImplementedError

    def substitution(self, tally: Tally) -> Formula:
        return self.formula([Quotient(count, sum(tally)) for count in tally if count])

    def working(self, tally: Tally) -> list[Formula]:
        """The substitution, and the lines between it and the value."""
        return [self.substitution(tally)]

    def impurity(self, tally: Tally) -> Value:
        return scalar(self.substitution(tally))

    def weighted(self, parts: Parts) -> Value:
        """The mean impurity of the branches, each counted once for every row in it."""
        sizes = [self.size(part) for part in parts]
        terms = (self.impurity(part) * n for part, n in zip(parts, sizes, strict=True) if n)
        return sum(terms, ZERO) / sum(sizes)

    def gain(self, tally: Tally, parts: Parts) -> Value:
        return self.impurity(tally) - self.weighted(parts)

    def shape(self, parts: Parts) -> Hashable:
        """Splits of one node that have the same shape have the same gain."""
        return tuple(sorted([tuple(sorted(part)) for part in parts if any(part)]))

    def score(self, tally: Tally, parts: Parts) -> float:
        """The gain times the number of rows, as a float to screen splits with."""
        return self._mass(tally) - sum([self._mass(part) for part in parts if any(part)])

    def _mass(self, tally: Tally) -> float:
        """The impurity times the number of rows."""
        raise NotImplementedError

    def mistakes(self, tally: Tally) -> Iterator[tuple[str, Value]]:
        return (("miscounted", self.impurity(other)) for other in miscounts(tally))


class Entropy(Criterion):
    """−Σ p log₂ p, where a class that is absent adds nothing."""

    word = "Entropy"
    spellings = ("H", "E", "Ent", "Info", "I")

    def formula(self, shares: Sequence[Formula]) -> Formula:
        return add(Neg(Product((p, Call("log", (p,), 2)))) for p in shares)

    def working(self, tally: Tally) -> list[Formula]:
        # Each minus sign goes into its logarithm, which is then positive.
        n, counts = sum(tally), [count for count in tally if count]
        if len(counts) == 1:
            return [self.substitution(tally)]
        logs = [Product((Quotient(c, n), log2_sum([(1, n), (-1, c)]))) for c in counts]
        terms = [log2_sum([(c, n), (-c, c)], n) for c in counts]
        return [self.substitution(tally), add(logs), add(terms)]

    def impurity(self, tally: Tally) -> Value:
        return _bits((tally,))

    def weighted(self, parts: Parts) -> Value:
        return _bits(parts)

    def _mass(self, tally: Tally) -> float:
        n = sum(tally)
        return sum([count * log2(n / count) for count in tally if count])

    def mistakes(self, tally: Tally) -> Iterator[tuple[str, Value]]:
        if self.is_pure(tally):
            yield "pure-entropy", ONE
            return
        nats = self.impurity(tally) * exact.log(TWO)
        yield "log-base-10", nats / exact.log(rational(10))
        yield "log-base-e", nats
        yield from super().mistakes(tally)


@lru_cache(maxsize=4096)
def _bits(parts: Parts) -> Value:
    """The weighted entropy of some tallies: Σ (n log₂ n − Σ count log₂ count), over all rows."""
    sizes = list(map(sum, parts))
    counts = [(-count, count) for part in parts for count in part]
    return log2_sum([*zip(sizes, sizes, strict=True), *counts], sum(sizes))


class Gini(Criterion):
    """1 − Σ p²"""

    word = "Gini"
    spellings = ("Gini index", "Gini impurity", "G", "GI")

    def formula(self, shares: Sequence[Formula]) -> Formula:
        return add([1, *(Neg(Power(p, 2)) for p in shares)])

    def working(self, tally: Tally) -> list[Formula]:
        squares = Quotient(add(count**2 for count in tally if count), sum(tally) ** 2)
        return [self.substitution(tally), *([] if self.is_pure(tally) else [minus(1, squares)])]

    def _mass(self, tally: Tally) -> float:
        n = sum(tally)
        return n - sum([count * count for count in tally]) / n

    def mistakes(self, tally: Tally) -> Iterator[tuple[str, Value]]:
        yield "gini-not-subtracted", ONE - self.impurity(tally)
        yield from super().mistakes(tally)


class Error(Criterion):
    """1 − max p"""

    word = "Error"
    spellings = ("Misclassification error", "Classification error", "Err", "E", "ME")

    def formula(self, shares: Sequence[Formula]) -> Formula:
        return minus(1, Call("max", tuple(shares)) if len(shares) > 1 else shares[0])

    def _mass(self, tally: Tally) -> float:
        return sum(tally) - max(tally)


class Variance(Criterion):
    """Σy²/n − (Σy/n)², the mean squared distance from the mean."""

    word = "Var"
    spellings = ("Variance", "MSE", "V")

    def __init__(self, scale: int) -> None:
        self.scale = scale  # whole units in 1

    def size(self, tally: Tally) -> int:
        return tally[0]

    def is_pure(self, tally: Tally) -> bool:
        return not spread(tally)

    def sums(self, tally: Tally) -> tuple[Rational, Rational]:
        """Σy and Σy²."""
        return rational(tally[1], self.scale), rational(tally[2], self.scale**2)

    def mean(self, tally: Tally) -> Rational:
        return rational(tally[1], self.scale * tally[0])

    def averaging(self, tally: Tally) -> Formula:
        return Quotient(self.sums(tally)[0], tally[0])

    def substitution(self, tally: Tally) -> Formula:
        return minus(Quotient(self.sums(tally)[1], tally[0]), Power(self.averaging(tally), 2))

    def working(self, tally: Tally) -> list[Formula]:
        mean_square = self.sums(tally)[1] / tally[0]
        return [self.substitution(tally), minus(mean_square, self.mean(tally) ** 2)]

    def impurity(self, tally: Tally) -> Rational:
        return rational(spread(tally), (self.scale * tally[0]) ** 2)

    def shape(self, parts: Parts) -> Hashable:
        return tuple(sorted(parts))

    def score(self, tally: Tally, parts: Parts) -> float:
        """In units of the node's own variance, so that no scale of y can overflow or vanish."""
        n, total, whole = tally[0], tally[1], spread(tally) or 1
        return sum([(n * part - k * total) ** 2 / (k * whole) for k, part, _ in parts if k])

    def mistakes(self, tally: Tally) -> Iterator[tuple[str, Value]]:
        if (n := tally[0]) > 1:
            yield "sample-variance", self.impurity(tally) * rational(n, n - 1)


ENTROPY = Entropy()
FOR_CLASSES = {"entropy": ENTROPY, "gain-ratio": ENTROPY, "gini": Gini(), "error": Error()}


def spread(tally: Tally) -> int:
    """n² times the variance, in whole units."""
    n, total, squares = tally
    return n * squares - total * total


def miscounts(tally: Tally) -> Iterator[Tally]:
    """The counts with one row put in the wrong class, missed, or counted twice."""
    classes = [None, *range(len(tally))] if len(tally) <= 6 else []
    for lost in classes:
        for gained in classes:
            other = tuple(c - (k == lost) + (k == gained) for k, c in enumerate(tally))
            if other != tally and min(other) >= 0 and any(other):
                yield other
