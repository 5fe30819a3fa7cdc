"""A rational as a numeral: an exact decimal, a fraction, or a decimal rounded half up."""

from typing import NamedTuple

from derive.core.exact import Rational

_TEN = Rational(10)
_WHOLE_DIGITS = 7  # rounding never drops a digit before the point of a number this short


class Style(NamedTuple):
    numbers: str = "auto"  # or "fraction", "decimal"
    digits: int = 4  # significant ones, where a value is rounded
    # Data and row operations are of no use unless exact, so they may run longer.
    exact: bool = False
    fractions: bool = False  # the problem was set in fractions, so 1/2 does not become 0.5

    @property
    def longest(self) -> tuple[int, int, int]:
        """The most digits of an integer, a decimal and a fraction (both parts) shown exactly."""
        if self.numbers == "fraction":
            return 40, 40, 80
        return (24, 20, 20) if self.exact else (max(15, self.digits), max(10, self.digits), 9)


class Rounded(NamedTuple):
    numeral: str
    value: Rational
    unit: Rational  # of the last digit


def decimal(value: Rational, most: int) -> str | None:
    """The terminating decimal, if it has no more than `most` significant digits."""
    p, q = value.numerator, value.denominator
    places = q.bit_length()
    if places > 1000 or p.bit_length() > 1000 or 10**places % q:
        return None
    digits = str(abs(p) * 10**places // q)
    significant = digits.rstrip("0")
    if len(significant) > most:
        return None
    return _numeral(p < 0, significant, len(digits) - len(significant) - places)


def fraction(value: Rational, most: int) -> str | None:
    if value.numerator.bit_length() + value.denominator.bit_length() > 4 * most:
        return None
    text = str(value)
    return text if len(text) - 1 - (text[0] == "-") <= most else None


def magnitude(value: Rational) -> int:
    """The largest n for which 10ⁿ is at most the size of the value, which is not zero."""
    p, q = abs(value.numerator), value.denominator
    lead: int = (p.bit_length() - q.bit_length()) * 30103 // 100000 + 1
    while (p < q * 10**lead) if lead >= 0 else (p * 10**-lead < q):
        lead -= 1
    return lead


def rounded(value: Rational, digits: int) -> Rounded:
    if not value:
        return Rounded("0", value, _TEN**-digits)
    p, q, lead = abs(value.numerator), value.denominator, magnitude(value)
    last = lead + 1 - digits
    if last > 0 and lead < _WHOLE_DIGITS:
        last = 0
    p, q = (p, q * 10**last) if last >= 0 else (p * 10**-last, q)
    whole = (2 * p + q) // (2 * q)
    if last and whole == 10**digits:  # 9.9996 has become 10.00
        whole, last = whole // 10, last + 1
    unit, negative = _TEN**last, value < 0
    return Rounded(
        _numeral(negative, str(whole), last), unit * (-whole if negative else whole), unit
    )


def last_place(value: Rational, digits: int, exact: bool) -> Rational:
    """The unit of the last digit of a printed value. An exact one may run past `digits`."""
    unit = rounded(value, digits).unit
    if exact and decimal(value, 40):
        while unit > 1 or (value / unit).denominator != 1:
            unit /= 10
    return unit


def _numeral(negative: bool, digits: str, last: int) -> str:
    """The number digits × 10^last."""
    lead = len(digits) - 1 + last
    if last > 0 or lead < -5:
        text = f"{digits[0]}.{digits[1:]}".rstrip(".") + f"e{lead}"
    elif last:
        digits = digits.zfill(1 - last)
        text = f"{digits[:last]}.{digits[last:]}"
    else:
        text = digits
    return "-" + text if negative else text
