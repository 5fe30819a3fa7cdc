"""The type of an exact value that is not rational, with its arithmetic and its parts."""

from functools import lru_cache
from math import prod
from typing import Any

import gmpy2
import sympy
from sympy import QQ

from derive.core.approximation import approximate
from derive.core.budget import spend
from derive.core.cancelling import lowest_terms
from derive.core.factoring import factor_list
from derive.core.gcd import cancelled
from derive.core.rationals import ONE, ZERO, Rational, from_qq, to_qq
from derive.core.rings import (
    Expr,
    Monomial,
    Polynomial,
    gen,
    generators_of,
    is_huge_root,
    is_one,
    letters_of,
    multiplied,
    reduced,
    ring_of,
    terms_of,
)
lazy from derive.core.logarithms import in_base_two  # which returns a subclass of Symbolic


class Symbolic:
    """An exact value that is not rational. Build one with `symbol`, `sqrt`, `log` or `exp`."""

    __slots__ = ("denom", "numer")
    lazy = False  # whether it is a `reals.Real`, which has its own functions

    @property
    def close(self) -> Rational | None:
        """The `numerical` value, of a kind of real constant that has a quick way to it."""
        return None

    def __init__(self, numer: Polynomial, denom: Polynomial) -> None:
        self.numer, self.denom = numer, denom

    def __add__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            spend(10 + len(self.numer))
            return Symbolic(self.numer + self.denom * to_qq(other), self.denom)
        a, b, c, d = _unify(self, other)
        if b == d:
            return _quotient(a + c, b)
        p, q = (d, b) if is_one(b) or is_one(d) else cancelled(d, b)  # b·p is their lcm
        return _quotient(multiplied(a, p) + multiplied(c, q), multiplied(b, p))

    def __mul__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            spend(10 + len(self.numer))
            return Symbolic(self.numer * to_qq(other), self.denom) if other else ZERO
        a, b, c, d = _unify(self, other)
        return _quotient(multiplied(a, c), multiplied(b, d))

    def __truediv__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            return self * (ONE / other)
        a, b, c, d = _unify(self, other)
        return _quotient(multiplied(a, d), multiplied(b, c))

    def __rtruediv__(self, other: Rational | int) -> Value:
        return _quotient(self.denom * to_qq(other), self.numer)

    def __pow__(self, exponent: int) -> Value:
        top, bottom = (self.numer, self.denom) if exponent >= 0 else (self.denom, self.numer)
        return _quotient(top ** abs(int(exponent)), bottom ** abs(int(exponent)))

    def __neg__(self) -> Symbolic:
        return Symbolic(-self.numer, self.denom)

    def __sub__(self, other: Value | int) -> Value:
        return self + -other

    def __rsub__(self, other: Value | int) -> Value:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Symbolic):
            return False
        a, b, c, d = _unify(self, other)
        return not reduced(a - c if b == d else multiplied(a, d) - multiplied(c, b))

    def __hash__(self) -> int:
        # Equal values may be written with different generators, but have the same first digits.
        names = frozenset(letters(self))
        return hash(names or tuple(gmpy2.mpfr(part, 40) for part in numerical(self)))

    def __repr__(self) -> str:
        return str(to_sympy(self))

    @property
    def generators(self) -> frozenset[Expr]:
        return generators_of(self.numer) | generators_of(self.denom)


Value = Rational | Symbolic


def _unify(x: Symbolic, y: Symbolic) -> tuple[Polynomial, ...]:
    parts = x.numer, x.denom, y.numer, y.denom
    size = sum(map(len, parts))
    spend(10 + size + x.numer.ring.ngens)
    if x.numer.ring is y.numer.ring:
        return parts
    ring = ring_of(frozenset(x.numer.ring.symbols + y.numer.ring.symbols))
    spend(40 + size * (3 + ring.ngens))
    return tuple(part.set_ring(ring) for part in parts)


def _quotient(numer: Polynomial, denom: Polynomial) -> Value:
    """The value numer/denom, in lowest terms and of the simplest type that holds it."""
    numer, denom = lowest_terms(numer, denom)
    if denom.is_ground:
        return from_qq(numer.LC) if numer.is_ground else Symbolic(numer, denom)
    if len(denom) == 1 and any(isinstance(g, sympy.log) for g in denom.ring.symbols):
        return in_base_two(Symbolic(numer, denom))
    return Symbolic(numer, denom)


def plus_product(a: Value, c: Value, b: Value) -> Value:
    """a + c·b, cancelled once and not twice."""
    if type(a) is type(c) is type(b) is Symbolic:
        p, q, r, s = _unify(c, b)
        return a + Symbolic(reduced(multiplied(p, r)), reduced(multiplied(q, s)))
    return a + c * b


def generator(expr: Expr, *under: Value) -> Symbolic:
    """An expression taken as one quantity. `under` holds the values that its relation needs."""
    inner = (v.numer.ring.symbols for v in under if isinstance(v, Symbolic))
    ring = ring_of(frozenset({expr}).union(*inner))
    return Symbolic(gen(ring, expr), ring.one)


@lru_cache(maxsize=256)
def symbol(name: str) -> Symbolic:
    """A real letter. A subscript follows an underscore, as in "x_1"."""
    return generator(sympy.Symbol(name))


def imaginary_unit() -> Symbolic:
    return generator(sympy.I)


def approximately(number: Any, digits: int) -> Value:
    """A real number known only to many digits, such as a root. It is always shown after ≈."""
    return generator(sympy.Float(number, digits)) if number else ZERO


def to_sympy(value: Value) -> Expr:
    if not isinstance(value, Symbolic):
        return QQ.to_sympy(value)
    if value.lazy:
        return value.expression  # type: ignore[attr-defined]
    if any(is_huge_root(g) for g in value.generators):
        # Multiplying would make SymPy try to factor the radicand.
        def product(monomial: Monomial, c: Rational) -> Expr:
            factors = [g if k == 1 else g**k for g, k in monomial]
            return sympy.Mul(*([to_sympy(c)] if c != 1 else []), *factors, evaluate=False)

        top = sympy.Add(*(product(m, c) for m, c in terms(value).items()), evaluate=False)
        return top if value.denom.is_ground else top / value.denom.as_expr()
    return value.numer.as_expr() / value.denom.as_expr()


def terms(value: Value) -> dict[Monomial, Rational]:
    """The terms of a value's numerator."""
    if isinstance(value, Symbolic):
        return terms_of(value.numer)
    return {(): value} if value else {}


def numerator(value: Value) -> Value:
    """The value times its `denominator`."""
    return _quotient(value.numer, value.denom.ring.one) if isinstance(value, Symbolic) else value


def denominator(value: Value) -> Value:
    """The polynomial that a value is divided by; 1 when that is only a rational."""
    return _quotient(value.denom, value.denom.ring.one) if isinstance(value, Symbolic) else ONE


def is_whole(value: Value) -> bool:
    """Whether a value is written with no fraction in it."""
    if isinstance(value, Rational):
        return value.denominator == 1
    return denominator(value) == 1 and all(c.denominator == 1 for c in terms(value).values())


def factors(value: Value) -> tuple[Rational, list[tuple[Symbolic, int]]]:
    """A rational, and the irreducible factors over QQ with their powers (negative if below)."""
    if not isinstance(value, Symbolic):
        return value, []
    (top, above), (bottom, below) = map(factor_list, (value.numer, value.denom))
    powers = above + [(factor, -k) for factor, k in below]
    signed = [(factor, _sign(factor), k) for factor, k in powers]
    constant = from_qq(top / bottom) * prod(sign for _, sign, k in signed if k % 2)
    return constant, [(Symbolic(f * sign, f.ring.one), k) for f, sign, k in signed]


def _sign(factor: Polynomial) -> int:
    """That of the term with the highest power of a letter, so that √2 − k is given as k − √2."""
    places = [j for j, g in enumerate(factor.ring.symbols) if g.is_Symbol]
    return 1 if factor[max(factor, key=lambda m: ([m[j] for j in places], m))] > 0 else -1


def letters(value: Value) -> set[str]:
    """The names of the symbols in a value. A value with none is a constant."""
    if not isinstance(value, Symbolic) or value.close is not None:
        return set()
    return {letter for g in value.generators for letter in letters_of(g)}


def replace(value: Value, images: dict[Expr, Value]) -> Value:
    """Put values in place of some generators."""
    if not isinstance(value, Symbolic):
        return value
    ring = value.numer.ring
    gens = [
        images[g] if g in images else Symbolic(x, ring.one)
        for g, x in zip(ring.symbols, ring.gens, strict=True)
    ]

    def image(polynomial: Polynomial) -> Value:
        products = (
            prod((g**k for g, k in zip(gens, exponents, strict=True) if k), start=from_qq(c))
            for exponents, c in polynomial.items()
        )
        return sum(products, ZERO)

    return image(value.numer) / image(value.denom)


def conjugate(value: Value) -> Value:
    """The complex conjugate, with every letter taken as real."""
    if not isinstance(value, Symbolic) or sympy.I not in value.generators:
        return value
    place = value.numer.ring.symbols.index(sympy.I)
    parts = value.numer, value.denom
    return Symbolic(*(p.new((m, -c if m[place] else c) for m, c in p.items()) for p in parts))


def numerical(value: Value) -> tuple[Rational, Rational]:
    """The real and imaginary parts of a constant, to far more digits than are ever shown."""
    if not isinstance(value, Symbolic):
        return value, ZERO
    if value.close is not None:
        return value.close, ZERO
    return approximate(value.numer, value.denom)


def real(value: Value) -> Rational:
    """A real constant as a rational to compare or round: itself, or `numerical`."""
    return numerical(value)[0]
