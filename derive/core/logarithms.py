"""Logarithms, taken apart into those of primes. These are independent, so equal sums compare equal.

A tree needs sums of binary logarithms by the thousand, so each is held as just a rational multiple
of log₂ p for each prime p. Any other arithmetic is that of `Symbolic`.

>>> log2(rational(6)) - log2(rational(3)) == 1
True
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import gmpy2
import sympy

from derive.core.rationals import FACTORED_BELOW, ZERO, Rational, rational, to_qq
from derive.core.rings import Expr, Monomial, gen, ring_of
from derive.core.symbolic import Symbolic, Value, denominator, generator, terms, to_sympy

_CONTEXT = gmpy2.context(precision=280)  # bits, for the 80 digits of any other constant


class Deferred(Symbolic):
    """A value whose polynomials are built only when something asks for them."""

    def _built(self) -> Symbolic:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        if name not in Symbolic.__slots__:
            raise AttributeError(name)
        built = self._built()
        self.numer, self.denom = built.numer, built.denom
        return getattr(built, name)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Deferred) and abs(self.close - other.close) > 1e-60:  # type: ignore[operator]
            return False
        return super().__eq__(other)

    __hash__ = Symbolic.__hash__


class LogSum(Deferred):
    """Σ multiple·log₂ prime, with at least one odd prime."""

    def __init__(self, multiples: dict[int, Rational]) -> None:
        self.multiples = multiples

    def __add__(self, other: Value | int) -> Value:
        if isinstance(other, LogSum):
            return _summed([*self.multiples.items(), *other.multiples.items()])
        if isinstance(other, Symbolic):
            return super().__add__(other)
        return _summed([*self.multiples.items(), (2, ZERO + other)]) if other else self

    def __mul__(self, other: Value | int) -> Value:
        if isinstance(other, Symbolic):
            return super().__mul__(other)
        return LogSum({p: c * other for p, c in self.multiples.items()}) if other else ZERO

    def __truediv__(self, other: Value | int) -> Value:
        if not isinstance(other, LogSum):
            return super().__truediv__(other)
        prime, multiple = next(iter(other.multiples.items()))
        ratio = self.multiples.get(prime, ZERO) / multiple
        return ratio if other * ratio == self else LogRatio(self, other)

    def __neg__(self) -> Symbolic:
        return LogSum({p: -c for p, c in self.multiples.items()})

    __radd__, __rmul__ = __add__, __mul__

    def __repr__(self) -> str:
        """In SymPy's syntax."""
        pairs = sorted(self.multiples.items())
        text = " + ".join(f"{c}" if p == 2 else f"{c}*log({p})/log(2)" for p, c in pairs)
        return f" {text}".replace("+ -", "- ").replace(" 1*", " ").replace("-1*", "-").strip()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LogSum):
            return self.multiples == other.multiples
        return super().__eq__(other)

    __hash__ = Symbolic.__hash__

    @cached_property
    def close(self) -> Rational:
        return sum([c * _digits(p) for p, c in self.multiples.items()], ZERO)

    @cached_property
    def generators(self) -> frozenset[Expr]:
        return frozenset(map(_natural, {2, *self.multiples}))

    def _built(self) -> Symbolic:
        """As natural logarithms over ln 2, the form that any other logarithm is in."""
        ring = ring_of(self.generators)
        parts = (gen(ring, _natural(p)) * to_qq(c) for p, c in self.multiples.items())
        return Symbolic(sum(parts), gen(ring, _natural(2)))


class LogRatio(Deferred):
    """One sum over another that it is no multiple of, such as a gain ratio."""

    def __init__(self, top: LogSum, bottom: LogSum) -> None:
        self.top, self.bottom = top, bottom

    def __repr__(self) -> str:
        return f"({self.top})/({self.bottom})"

    @cached_property
    def close(self) -> Rational:
        return self.top.close / self.bottom.close

    @cached_property
    def generators(self) -> frozenset[Expr]:
        return self.top.generators | self.bottom.generators

    def _built(self) -> Symbolic:
        return Symbolic.__truediv__(self.top, self.bottom)  # type: ignore[return-value]


def logarithm(value: Value, binary: bool = False) -> Value:
    """The natural or the binary logarithm of a positive value."""
    if isinstance(value, Rational) and value <= 0:
        raise ArithmeticError("logarithm of a number that is not positive")
    if isinstance(value, Symbolic) or max(value.numerator, value.denominator) >= FACTORED_BELOW:
        return _unfactored(to_sympy(value), binary)
    if binary:
        return log2(value)
    powers = sympy.factorrat(to_sympy(value)).items()
    return sum((generator(_natural(p)) * int(k) for p, k in powers), ZERO)


@lru_cache(maxsize=4096)
def _unfactored(argument: Expr, binary: bool) -> Value:
    expr = sympy.log(argument, 2) if binary else sympy.log(argument)
    return rational(expr.p, expr.q) if expr.is_Rational else generator(expr)


def log2(value: Rational) -> Value:
    return log2_sum([(1, int(value.numerator)), (-1, int(value.denominator))])


def log2_sum(pairs: Iterable[tuple[int, int]], divisor: int = 1) -> Value:
    """Σ weight·log₂ number over (weight, number), divided by a whole number. 0·log₂ 0 is 0."""
    exponents: dict[int, int] = {}
    for weight, number in pairs:
        for prime, count in _factors(number) if weight else ():
            exponents[prime] = exponents.get(prime, 0) + weight * count
    return _reduced({p: rational(k, divisor) for p, k in exponents.items() if k})


def in_base_two(quotient: Symbolic) -> Value:
    """A sum of natural logarithms over ln 2 as the sum that it is. Anything else is left alone."""
    below = {_prime(m): c for m, c in terms(denominator(quotient)).items()}
    above = {_prime(m): c for m, c in terms(quotient).items()}
    if below.keys() != {2} or 0 in above:
        return quotient
    return _reduced({prime: c / below[2] for prime, c in above.items()})


def _prime(monomial: Monomial) -> int:
    """The p of a monomial that is ln p, or else 0."""
    if len(monomial) != 1 or monomial[0][1] != 1 or not isinstance(monomial[0][0], sympy.log):
        return 0
    number = monomial[0][0].args[0]
    return int(number) if number.is_prime and number.is_Integer else 0


def _summed(pairs: Iterable[tuple[int, Rational]]) -> Value:
    multiples: dict[int, Rational] = {}
    for prime, multiple in pairs:
        multiples[prime] = multiples.get(prime, ZERO) + multiple
    return _reduced({p: c for p, c in multiples.items() if c})


def _reduced(multiples: dict[int, Rational]) -> Value:
    return LogSum(multiples) if multiples.keys() - {2} else multiples.get(2, ZERO)


@lru_cache(maxsize=4096)
def _factors(number: int) -> tuple[tuple[int, int], ...]:
    return tuple((int(p), int(k)) for p, k in sympy.factorint(number).items())


@lru_cache(maxsize=4096)
def _digits(prime: int) -> Rational:
    return rational(*_CONTEXT.log2(prime).as_integer_ratio())


@lru_cache(maxsize=4096)
def _natural(prime: int) -> Expr:
    return sympy.log(prime)
