"""Real constants whose exact forms are too long to compute with, such as a slope in logarithms.

Each is a SymPy expression that is built only when it is asked for, and a ball of about 120 digits
around its value. Arithmetic runs on the balls. A result whose ball holds zero or a short fraction
is taken to be that fraction, so a perfect fit has an error of exactly 0.

>>> (ln(rational(8)) - ln(rational(2))) / ln(rational(2)) == 2
True
>>> sqrt(rational(1, 20))
sqrt(5)/10
"""

import operator
from collections.abc import Callable
from functools import cached_property
from typing import Any

import gmpy2
import sympy

from derive.core import limits
from derive.core.approximation import SURE_DIGITS, WORKING_DIGITS
from derive.core.errors import InputError
from derive.core.logarithms import Deferred, logarithm
from derive.core.rationals import ZERO, Rational, rational
from derive.core.rings import Expr
from derive.core.symbolic import Symbolic, Value, generator, letters, numerical, to_sympy

LONGEST = 800  # numbers in an expression; a longer one is given by its digits
DIGITS = 30  # of such a value

_PRECISE = gmpy2.context(precision=400)
_ROUNDING = gmpy2.exp2(-390)  # of one operation, relative to its result
_COINCIDENCE = 1e-30  # the chance allowed that a ball holds a short fraction by luck
_LOST = 1e6  # radii from zero. A sum this small has too few sure digits to print or to go on with
_TIDIED = 20  # numbers under a root. SymPy takes seconds to find that a longer one stays as it is
_LARGEST_RADICAND = 10**300  # SymPy tries to factor a radicand, and fails on a larger one

Float = Any  # gmpy2's mpfr
type Recipe = Callable[[], Expr]


class TooLarge(InputError, ArithmeticError):
    """A power of e with more digits than can be handled."""


class Real(Deferred):
    """`middle` ± `radius`. `length` counts the numbers in what `recipe` builds."""

    lazy = True

    def __init__(self, middle: Float, radius: Float, recipe: Recipe | None, length: int) -> None:
        self.middle, self.radius, self.length = middle, radius, length
        self.recipe = recipe if length <= LONGEST else None

    @cached_property
    def close(self) -> Rational:
        return rational(*self.middle.as_integer_ratio())

    @cached_property
    def expression(self) -> Expr:
        return self.recipe() if self.recipe else self._digits(DIGITS)

    def _digits(self, count: int) -> Expr:
        mantissa, exponent = map(int, self.middle.as_mantissa_exp())
        return sympy.Float(
            sympy.Float(mantissa, 2 * count) * sympy.Float(2, 2 * count) ** exponent, count
        )

    def _built(self) -> Symbolic:
        """Beside a letter, only the digits are kept."""
        return generator(self._digits(WORKING_DIGITS))

    def _scaled(self, factor: Rational) -> Real:
        """A rational multiple is no short fraction either, which saves looking for one."""
        if factor == 1:
            return self
        middle = _PRECISE.mul(self.middle, factor)
        recipe = self.recipe and (lambda: self.expression * to_sympy(factor))
        radius = self.radius * abs(factor) + abs(middle) * _ROUNDING
        return Real(middle, radius, recipe, self.length + 1)

    def __add__(self, other: Value | int) -> Value:
        if not other:
            return self
        if (b := _ball(other)) is None:
            return super().__add__(other)
        total = _PRECISE.add(self.middle, b.middle)
        radius = self.radius + b.radius
        if abs(total) <= _LOST * radius:
            return ZERO
        return _result(total, radius, operator.add, self, b)

    def __mul__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            return self._scaled(ZERO + other) if other else ZERO
        if (b := _ball(other)) is None:
            return super().__mul__(other)
        radius = abs(self.middle) * b.radius + abs(b.middle) * self.radius
        return _result(_PRECISE.mul(self.middle, b.middle), radius, operator.mul, self, b)

    def __truediv__(self, other: Value | int) -> Value:
        return super().__truediv__(other) if (b := _ball(other)) is None else _divide(self, b)

    def __rtruediv__(self, other: Value | int) -> Value:
        return other / self._built() if (a := _ball(other)) is None else _divide(a, self)

    def __pow__(self, exponent: int) -> Value:
        power = _PRECISE.pow(self.middle, int(exponent))
        radius = abs(power * exponent / self.middle) * self.radius
        return _result(power, radius, lambda base: base ** int(exponent), self)

    def __neg__(self) -> Symbolic:
        recipe = self.recipe and (lambda: -self.expression)
        return Real(_PRECISE.minus(self.middle), self.radius, recipe, self.length)

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Symbolic) or (b := _ball(other)) is None:
            return False
        return bool(abs(_PRECISE.sub(self.middle, b.middle)) <= _LOST * (self.radius + b.radius))

    __hash__ = Symbolic.__hash__


def _ball(value: Value | int) -> Real | None:
    """Any real constant as a ball. A value with letters, or a complex one, has none."""
    if isinstance(value, Real):
        return value
    number, slack = ZERO + value, _ROUNDING
    close = number
    if isinstance(number, Symbolic):
        if letters(number) or (parts := numerical(number))[1]:
            return None
        close, slack = parts[0], 10.0**-SURE_DIGITS
    middle = gmpy2.mpfr(close, _PRECISE.precision)
    return Real(middle, abs(middle) * slack, lambda: to_sympy(number), 1)


def _constant(value: Value) -> Real:
    if (ball := _ball(value)) is None:
        raise ArithmeticError("a real number is needed")
    return ball


def _divide(a: Real, b: Real) -> Value:
    if not b.middle:
        raise ZeroDivisionError("division by zero")
    quotient = _PRECISE.div(a.middle, b.middle)
    radius = (a.radius + abs(quotient) * b.radius) / abs(b.middle)
    return _result(quotient, radius, operator.truediv, a, b)


def _result(middle: Float, radius: Float, operation: Callable[..., Expr], *parts: Real) -> Value:
    def recipe() -> Expr:
        return operation(*(part.expression for part in parts))

    known = all(part.recipe for part in parts)
    return _settled(middle, radius, recipe if known else None, sum(part.length for part in parts))


def _settled(middle: Float, radius: Float, recipe: Recipe | None, length: int) -> Value:
    radius += abs(middle) * _ROUNDING
    if abs(middle) <= radius:
        return ZERO
    if 1e-20 < abs(middle) < 1e20:
        near = ZERO + gmpy2.f2q(middle, _COINCIDENCE)
        is_short = radius * near.denominator**2 < _COINCIDENCE
        if is_short and abs(_PRECISE.sub(middle, near)) <= radius:
            return near  # type: ignore[no-any-return]
    return Real(middle, radius, recipe, length)


def about(middle: Rational | Float, radius: Rational | Float) -> Value:
    """A number that is known only by its digits, such as a quantile."""
    return _settled(gmpy2.mpfr(middle, _PRECISE.precision), gmpy2.mpfr(radius), None, 1)


def digits_of(value: Value) -> Value:
    """The same number without its expression."""
    return Real(value.middle, value.radius, None, 1) if isinstance(value, Real) else value


def root(value: Value, index: int = 2) -> Value:
    x = _constant(value)
    if x.middle < 0:
        raise ArithmeticError("root of a negative number")
    if not value:
        return ZERO
    middle = _PRECISE.rootn(x.middle, index)
    radius = middle * x.radius / x.middle
    if isinstance(value, Rational) and abs(value.numerator) * value.denominator > _LARGEST_RADICAND:
        return _settled(middle, radius, None, 1)
    tidy = x.length <= _TIDIED
    return _result(middle, radius, lambda under: sympy.root(under, index, evaluate=tidy), x)


def sqrt(value: Value) -> Value:
    return root(value, 2)


def ln(value: Value) -> Value:
    x = _constant(value)
    if x.middle <= 0:
        raise ArithmeticError("logarithm of a number that is not positive")
    middle, radius = _PRECISE.log(x.middle), x.radius / x.middle
    if isinstance(value, Rational):  # by its primes, so that like terms gather
        return _result(middle, radius, lambda _: to_sympy(logarithm(value)), x)
    return _result(middle, radius, sympy.log, x)


def exp(value: Value, advice: str = "") -> Value:
    """`advice` tells the user what to do if the power is too large."""
    x = _constant(value)
    if abs(x.middle) > limits.POWER_OF_E:
        message = f"e to the power {x.middle:.3g} has too many digits to work with. {advice}"
        raise TooLarge(message.rstrip())
    middle = _PRECISE.exp(x.middle)
    return _result(middle, middle * x.radius, lambda u: sympy.exp(u, evaluate=u.is_Atom), x)
