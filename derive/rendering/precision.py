"""How many digits the numbers of a fit need to be of use, where those asked for are too few."""

from collections.abc import Hashable, Mapping, Sequence
from operator import mul
from typing import Any

import gmpy2

from derive.core import limits
from derive.core.exact import ZERO, Rational, Value, rational, real
from derive.rendering.numbers import Style, magnitude, rounded
from derive.rendering.typesetting import typeset

_TOLERATED = rational(1, 100)  # of the variation, in an equation with the digits asked for
_BITS = 2000  # well over twice the most digits that are tried


def faithful_digits[Key: Hashable](
    layout: Sequence[Sequence[Key]],
    sums: Mapping[Key, Value],
    coefficients: Sequence[Value],
    digits: int,
    multiplier: Value | None = None,
) -> int:
    """`digits`, or more where terms cancel and the rounded equation would miss the fitted values.

    `layout` names the sum in each entry of [XᵀX | Xᵀy]. Rounding the coefficients by δ moves the
    fitted values by a sum of squares δᵀXᵀXδ, which is held against their own variation. A curve
    is also printed with its `multiplier` rounded, in place of the logarithm a₀.
    """
    gram = [[real(sums[key]) for key in row[:-1]] for row in layout]
    a = list(map(real, coefficients))

    def misses(count: int, tolerance: Rational) -> bool:
        # Exact numbers may have thousands of digits, which this comparison does not need.
        with gmpy2.context(precision=_BITS):
            moves = [gmpy2.mpfr(rounded(c, count).value - c) for c in a]
            ways = [moves]
            if multiplier is not None:
                k = real(multiplier)
                ways.append([gmpy2.log(rounded(k, count).value / k), *moves[1:]])
            worst = max(_dot(way, [_dot(row, way) for row in gram]) for way in ways)
            return bool(worst > tolerance**2 * variation)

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


def resolving_digits(values: Sequence[Value], digits: int, gaps: Sequence[Value] = ()) -> int:
    """Enough digits to tell values apart, such as the ends of a narrow interval.

    They then show two digits of their range, or of the largest of `gaps` if there is one.
    """
    numbers = [real(ZERO + value) for value in values] or [ZERO]
    gap = max((abs(real(gap)) for gap in gaps), default=ZERO) or max(numbers) - min(numbers)
    if not gap or not any(numbers):
        return digits
    needed = magnitude(max(map(abs, numbers))) - magnitude(gap) + min(digits, 2)
    return min(max(digits, needed), limits.DIGITS)


def interval_digits(centre: Value, margin: Value, shown: int, digits: int) -> tuple[int, int]:
    """Digits of a centre and of a margin whose sum and difference round to the printed ends.

    The ends have `shown` digits. The centre has at least as many, and the margin at least `digits`.
    """
    ends = [rounded(real(centre + side * margin), shown) for side in (-1, 1)]
    finest = magnitude(min(end.unit for end in ends))
    for place in range(finest + 1, finest - limits.SHOWN_DIGITS, -1):
        first, second = _reaching(centre, place, shown), _reaching(margin, place, digits)
        middle, reach = _as_printed(centre, first), _as_printed(margin, second)
        if [rounded(middle + side * reach, shown) for side in (-1, 1)] == ends:
            break
    return first, second


def _reaching(value: Value, place: int, least: int) -> int:
    """How many digits a value has down to that of 10^place, or `least` if that is more."""
    number = real(value)
    return max(least, magnitude(number) + 1 - place) if number else least


def _as_printed(value: Value, digits: int) -> Rational:
    return real(typeset(value, Style("decimal", digits)).printed.get(value, value))


def column_digits(
    rows: Sequence[Sequence[Value]], digits: int, difference: int | None = None
) -> list[int]:
    """The same for each column of a table. The column `difference` is that of the two before it."""
    columns = list(zip(*rows, strict=True))
    counts = [resolving_digits(column, digits) for column in columns]
    if difference is not None:
        both = [*columns[difference - 2], *columns[difference - 1]]
        counts[difference - 2 : difference] = [
            resolving_digits(both, digits, columns[difference])
        ] * 2
    return counts


def exponent_digits(exponents: Sequence[Value], digits: int) -> int:
    """Enough digits of each exponent to give so many of its power of e."""
    largest = max(abs(real(exponent)) for exponent in exponents)
    return digits + (magnitude(largest) + 1 if largest >= 1 else 0)
