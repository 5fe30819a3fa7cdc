"""Refusing a fit whose numbers would take too long to work with, or need too many digits."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import gmpy2

from derive.core import limits
from derive.core.budget import Exhausted, budget
from derive.core.data import Numbers
from derive.core.errors import InputError, excerpt
from derive.core.exact import Rational, Symbolic, Value, real
from derive.methods.regression.model import Model
from derive.methods.regression.terms import Term


def has_roots(columns: Sequence[Numbers]) -> bool:
    exact = (column.scaled for column in columns if type(column.scaled[0]) is not int)
    return any(isinstance(value, Symbolic) for values in exact for value in values)


@contextmanager
def bounded_algebra() -> Iterator[None]:
    try:
        with budget(limits.ALGEBRA):
            yield
    except Exhausted:
        raise InputError(
            "With these roots, the working would be far too long. Give the roots as decimals."
        ) from None


def refuse_long_denominators(model: Model, columns: Sequence[Numbers]) -> None:
    """Sums of unlike fractions are slow to add up, so their length is foreseen.

    `columns` are the features, the target, and the weights if there are any.
    """
    diagonal = [(*row[i], 1) for i, row in enumerate(model.layout)]
    for j, column in enumerate(columns):
        common, powers = gmpy2.mpz(1), 2 * max(1, sum(term[j] for term in diagonal))
        for value in column.scaled if type(column.scaled[0]) is not int else ():
            if isinstance(value, Rational) and common % value.denominator:
                common = gmpy2.lcm(common, value.denominator)
                _refuse(powers * common.num_digits())


def refuse_close_logarithms(name: str, low: Value, high: Value) -> None:
    """A column whose logarithms cannot be told apart would be taken for a constant one."""
    if 0 < real(high - low) * 10**limits.SHARED_DIGITS < real(high):
        raise InputError(
            f"The values of {excerpt(name)} agree to {limits.SHARED_DIGITS} digits, which "
            "leaves too few to tell their logarithms apart. Over so short a range, fit a "
            "straight line."
        )


def refuse_long_sums(model: Model, sums: Mapping[Term, Value]) -> None:
    diagonal = (sums[row[i]] for i, row in enumerate(model.layout))
    parts = (n for s in diagonal if isinstance(s, Rational) for n in (s.numerator, s.denominator))
    _refuse(sum(map(gmpy2.num_digits, parts)))


def _refuse(digits: int) -> None:
    if digits > limits.FIT_DIGITS:
        raise InputError(
            f"The exact sums of this fit would have over {limits.FIT_DIGITS:,} digits. Give the "
            "data as decimals with fewer digits, or take a lower degree."
        )
