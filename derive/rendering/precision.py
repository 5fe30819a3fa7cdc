"""How many digits the coefficients of a fit need for its printed equation to be of use."""

from collections.abc import Hashable, Mapping, Sequence
from operator import mul
from typing import Any

import gmpy2

from derive.core import limits
from derive.core.exact import ZERO, Rational, Value, rational, real
from derive.rendering.numbers import rounded

_TOLERATED = rational(1, 100)  # of the variation, in an equation with the digits asked for
_BITS = 2000  # well over twice the most digits that are tried


def faithful_digits[Key: Hashable](
    layout: Sequence[Sequence[Key]],
    sums: Mapping[Key, Value],
    coefficients: Sequence[Value],
    digits: int,
) -> int:
    """`digits`, or more where terms cancel and the rounded equation would miss the fitted values.

    `layout` names the sum in each entry of [XᵀX | Xᵀy]. Rounding the coefficients by δ moves the
    fitted values by a sum of squares δᵀXᵀXδ, which is held against their own variation.
    """
    gram = [[real(sums[key]) for key in row[:-1]] for row in layout]
    a = list(map(real, coefficients))

    def misses(count: int, tolerance: Rational) -> bool:
        # Exact numbers may have thousands of digits, which this comparison does not need.
        with gmpy2.context(precision=_BITS):
            moves = [gmpy2.mpfr(rounded(c, count).value - c) for c in a]
            return bool(_dot(moves, [_dot(row, moves) for row in gram]) > tolerance**2 * variation)

    # What the first column, which is the constant if there is one, does not account for.
    fitted = [_dot(row, a) for row in gram]
    first = fitted[0] ** 2 / gram[0][0] if gram[0][0] else ZERO
    variation, unit = _dot(a, fitted) - first, rational(1, 10**digits)
    if not variation or not misses(digits, max(100 * unit, _TOLERATED)):
        return digits
    more = range(digits + 1, limits.DIGITS)
    return next((count for count in more if not misses(count, 10 * unit)), limits.DIGITS)


def _dot(u: Sequence[Any], v: Sequence[Any]) -> Any:
    return sum(map(mul, u, v, strict=True), ZERO)


def share_digits(share: Value, digits: int) -> int:
    """Enough digits to show that a share such as R² falls short of 1."""
    gap = 1 - abs(real(share))
    nines = (count for count in range(limits.SHOWN_DIGITS) if gap * 10 ** (count + 1) > 1)
    count = next(nines, 0) if gap > 0 else 0
    return count + 2 if count >= digits else digits
