"""Slips of the pen, which can happen to any number: a sign dropped, two digits swapped."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from derive.checking.figures import WHOLE, Figure, Place, cells, is_quantity, parts
from derive.core.exact import ZERO, Rational, Value, rational

SIGN_DROPPED, DIGITS_SWAPPED = "sign-dropped", "digits-swapped"


def slip(figure: Figure, expected: Any, faults: Iterable[Place]) -> str | None:
    """The slip of the pen that accounts for every fault in a figure, if one does."""
    if not is_quantity(expected) or (turned := figure.like(expected)) is None:
        return None
    if turned.fits(-expected):
        return SIGN_DROPPED
    mine, theirs = parts(turned.value), parts(expected)
    found = set()
    for place in faults:
        given, right = mine.get(place, ZERO), theirs.get(place, ZERO)
        unit = turned.units.get(place)
        units = {} if unit is None else {WHOLE: unit}
        ways = [name for name, value in slips(right) if Figure(given, units).fits(value)]
        if unit and isinstance(given, Rational):
            swapped = (n * unit for n in _swaps(int(given / unit)))
            ways += [DIGITS_SWAPPED for value in swapped if Figure(value, units).fits(right)]
        found.add(ways[0] if ways else None)
    return found.pop() if len(found) == 1 else None


def slips(value: Value) -> Iterator[tuple[str, Value]]:
    yield SIGN_DROPPED, -value
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        yield from ((DIGITS_SWAPPED, rational(n, bottom)) for n in _swaps(top))
        yield from ((DIGITS_SWAPPED, rational(top, n)) for n in _swaps(bottom))


def _swaps(number: int) -> Iterator[int]:
    """A whole number with two of its digits exchanged."""
    digits = str(abs(number)) if abs(number) < 10**12 else ""
    for i, j in combinations(range(len(digits)), 2):
        if digits[i] != digits[j]:
            swapped = digits[:i] + digits[j] + digits[i + 1 : j] + digits[i] + digits[j + 1 :]
            yield int(swapped) * (-1 if number < 0 else 1)


def is_telling(figure: Figure, faults: tuple[Place, ...]) -> bool:
    """Whether a value is too unusual for one of many suppositions to give it by chance."""
    values = [value for _, value in cells(figure.value)]
    heights = (abs(v.numerator * v.denominator) for v in values if isinstance(v, Rational))
    return len(faults) > 1 or max(heights, default=1000) >= 1000
