"""An axis with round ticks. It is worked out exactly, so no value is too large or too small."""

from typing import NamedTuple

from derive.core.exact import Rational, rational
from derive.rendering.numbers import magnitude

STEPS = 7  # at most, between the first tick and the last
LONGEST_TICK = 8  # characters
LONGEST_OFFSET = 30
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)


class Axis(NamedTuple):
    low: Rational
    high: Rational
    ticks: tuple[tuple[Rational, str], ...]
    note: str  # follows the name when ticks are shifted or scaled: " − 1000 (×10⁻⁶)"


def axis(low: Rational, high: Rational) -> Axis:
    """An axis that holds `low` and `high` with a little room to spare."""
    if low == high:
        spread = abs(low) / 5 or rational(1)
        low, high = low - spread, high + spread
    spare = (high - low) / 16
    low, high = low - spare, high + spare
    power = magnitude((high - low) / STEPS)
    step = next(n for n in (1, 2, 5, 10) if n * _ten(power) * STEPS >= high - low)
    if step == 10:
        step, power = 1, power + 1
    unit = _ten(power)
    first, last = -int(-low // (step * unit)), int(high // (step * unit))
    counts = range(first * step, last * step + 1, step)
    labels, note = _labels(counts, power)
    return Axis(low, high, tuple(zip((n * unit for n in counts), labels, strict=True)), note)


def _labels(counts: range, power: int) -> tuple[list[str], str]:
    """How to write each count × 10^power, and what the axis's name must add."""
    note = ""
    if max(-counts[0], counts[-1]) >= 10 ** (LONGEST_TICK - 1):  # only the last digits differ
        offset = counts[0] // 100 * 100 if counts[0] > 0 else -(-counts[-1] // 100 * 100)
        note = f" {'−' if offset > 0 else '+'} {_offset(abs(offset), power)}"
        counts = range(counts.start - offset, counts.stop - offset, counts.step)
    digits = len(str(max(-counts[0], counts[-1])))
    if power < -4 - (digits > 2) or (power > 0 and digits + power > 6):
        scale = (digits + power - 1) // 3 * 3
        note, power = f"{note} (×{_power_of_ten(scale)})", power - scale
    return [_decimal(count, power) for count in counts], note


def _offset(count: int, power: int) -> str:
    size = magnitude(rational(count)) + 1
    cut = max(size - LONGEST_OFFSET, 0)
    kept, rest = divmod(count, 10**cut)
    digits, more = str(kept).rstrip("0"), "…" if rest else ""
    if not rest and -6 < size + power <= max(15, len(digits)):
        return _decimal(int(digits), size + power - len(digits))
    return f"{_decimal(int(digits), 1 - len(digits))}{more} × {_power_of_ten(size + power - 1)}"


def _decimal(count: int, power: int) -> str:
    if power >= 0 or not count:
        return str(count * 10 ** max(power, 0)).replace("-", "−")
    digits = str(abs(count)).rjust(1 - power, "0")
    return f"{'−' * (count < 0)}{digits[:power]}.{digits[power:]}"


def _power_of_ten(power: int) -> str:
    return "10" + str(power).translate(_RAISE)


def _ten(power: int) -> Rational:
    return rational(10) ** power
