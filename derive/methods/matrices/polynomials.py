"""Polynomials in one letter: their coefficients, their factors and their roots."""

from collections.abc import Iterable, Sequence
from math import prod

import gmpy2
import sympy

from derive.core import exact
from derive.core.exact import ONE, ZERO, Expr, Symbolic, Value
from derive.core.factoring import factors_over
from derive.core.rationals import to_qq
from derive.core.rings import letters_of
lazy from derive.core.modular import may_split


def letters_in(values: Iterable[Value]) -> list[str]:
    return sorted({s for a in values if type(a) is Symbolic for s in exact.letters(a)})


def is_complex(values: Iterable[Value]) -> bool:
    return any(sympy.I in a.generators for a in values if isinstance(a, Symbolic))


def coefficients(p: Value, letter: str) -> list[Value]:
    """From the constant up. The letter must not be in the denominator."""
    if not isinstance(p, Symbolic) or letter not in exact.letters(p):
        return [p]
    ring, below = p.numer.ring, exact.denominator(p)
    place = ring.symbols.index(sympy.Symbol(letter))
    parts = (p.numer.coeff_wrt(place, k) for k in range(p.numer.degree(place) + 1))
    return [exact.numerator(Symbolic(part, ring.one)) / below for part in parts]


def polynomial(coefficients: Sequence[Value], x: Value) -> Value:
    value: Value = ZERO
    for c in reversed(coefficients):
        value = value * x + c
    return value


def quotient(a: Value, b: Value, letter: str) -> Value:
    """The quotient of long division, without the remainder."""
    divisor = coefficients(b, letter)
    q: Value = ZERO
    while a and len(rest := coefficients(a, letter)) >= len(divisor):
        term = exact.symbol(letter) ** (len(rest) - len(divisor)) * (rest[-1] / divisor[-1])
        q, a = q + term, a - term * b
    return q


def conditions(values: Iterable[Value]) -> tuple[Value, ...]:
    """The distinct factors with letters that must not be zero, if none of the values is to be."""
    lettered = dict.fromkeys(exact.numerator(value) for value in values if exact.letters(value))
    found = (f for value in lettered for f, _ in exact.factors(value)[1] if exact.letters(f))
    return tuple(dict.fromkeys(found))


def poles(values: Iterable[Value]) -> tuple[Value, ...]:
    """The factors that must not be zero for the values to be defined."""
    return conditions(exact.denominator(a) for a in values if type(a) is Symbolic and a.denom != 1)


def provisos(non_zero: Iterable[Value], defined: Iterable[Value], real: bool) -> tuple[Value, ...]:
    """The `conditions` of some values and the `poles` of others, less those that cannot be zero."""

    def may_vanish(factor: Value) -> bool:
        letter, *others = exact.letters(factor)
        plain = isinstance(factor, Symbolic) and all(g.is_Symbol for g in factor.generators)
        return not real or bool(others) or not plain or bool(_poly(factor, letter).intervals())

    return tuple(filter(may_vanish, dict.fromkeys(conditions(non_zero) + poles(defined))))


def _poly(p: Value, letter: str) -> Expr:
    return sympy.Poly(map(exact.to_sympy, reversed(coefficients(p, letter))), sympy.Symbol("x"))


def radicals(values: Iterable[Value]) -> frozenset[Expr]:
    """The roots of numbers, and i, that the values are written with."""
    generators = {g for a in values if isinstance(a, Symbolic) for g in a.generators}
    return frozenset(g for g in generators if not letters_of(g) and g.is_algebraic)


def irreducible(
    p: Value, letter: str, over: frozenset[Expr] = frozenset()
) -> list[tuple[Value, int]]:
    """The factors that have the letter, with their powers, allowing the radicals `over` in them."""
    over |= radicals([p])
    found: dict[Value, int] = {}
    for factor, power in exact.factors(exact.numerator(p))[1]:
        parts: list[tuple[Value, int]] = [(factor, 1)]
        is_linear = len(coefficients(factor, letter)) <= 2
        if over and not is_linear and may_split(over, factor.numer, sympy.Symbol(letter)):
            parts = [(exact.from_sympy(part), k) for part, k in factors_over(over, factor.numer)]
        for part, k in parts:
            if letter in exact.letters(part):
                part = part / coefficients(part, letter)[-1] if over else part
                found[part] = found.get(part, 0) + k * power
    return list(found.items())


def square_root(value: Value) -> Value:
    """One of the two square roots, with every square factor taken outside."""
    if not exact.letters(value):
        real, imaginary = exact.numerical(value)
        negative = real < 0 and not imaginary
        return exact.sqrt(-value) * exact.imaginary_unit() if negative else exact.sqrt(value)
    constant, powers = exact.factors(value)
    outside = prod((f ** (k // 2) for f, k in powers), start=ONE)
    inside = prod((f for f, k in powers if k % 2), start=ONE)
    if inside == 1:
        return outside * exact.sqrt(constant)
    return outside * exact.sqrt(abs(constant)) * exact.sqrt(inside if constant > 0 else -inside)


def cube_roots_of_one() -> list[Value]:
    turn = (exact.sqrt(-3 * ONE) - 1) / 2
    return [ONE, turn, turn * turn]


def closed_roots(factor: Value, letter: str) -> list[Value] | None:
    """All the roots of an irreducible factor, if they have a simple closed form."""
    match coefficients(factor, letter):
        case [b, a]:
            return [-b / a]
        case [c, b, a]:
            root = square_root(b * b - 4 * a * c)
            return [(-b - root) / (2 * a), (-b + root) / (2 * a)]
        case [exact.Rational() as d, 0, 0, exact.Rational() as a]:
            return [exact.root(-d / a, 3) * unit for unit in cube_roots_of_one()]
        case [exact.Rational() as c, 0, exact.Rational() as b, 0, exact.Rational() as a]:
            if b * b > 4 * a * c:
                squares = closed_roots(polynomial([c, b, a], exact.symbol(letter)), letter) or []
                return [square_root(square) * sign for square in squares for sign in (-1, 1)]
    return None


def numbered_roots(factor: Value, letter: str, real: bool = False) -> list[Value] | None:
    """The roots of an irreducible factor over the rationals, by number, the real ones first."""
    if any(isinstance(c, Symbolic) for c in coefficients(factor, letter)):
        return None
    p = _poly(factor, letter)
    count = len(p.intervals()) if real else p.degree()
    return [exact.from_sympy(sympy.CRootOf(p, k)) for k in range(count)]


def is_simple(root: Value) -> bool:
    """Whether a root is pleasant to divide by: its only root signs are √ of whole numbers."""
    generators = root.generators if isinstance(root, Symbolic) else ()
    return all(not g.is_Pow or (g.base.is_Rational and g.exp.q == 2) for g in generators)


def at_root(p: Value, letter: str, root: Value) -> Value:
    """A polynomial's value at a root."""
    numbers = coefficients(p, letter)
    if not isinstance(root, Symbolic) or root.denom != 1 or Symbolic in map(type, numbers):
        return polynomial(numbers, root)
    ring, value = root.numer.ring, root.numer.ring.zero
    for c in reversed(numbers):  # reducing once at the end is much quicker
        value = value * root.numer + to_qq(c)  # type: ignore[arg-type]
    return exact.numerator(Symbolic(value, ring.one))


def in_order(values: Iterable[Value]) -> list[Value]:
    """Real numbers upwards, then complex ones, then those with letters as they come."""

    def place(value: Value) -> tuple[int, Expr, Expr]:
        if exact.letters(value):
            return 2, 0, 0
        real, imaginary = exact.numerical(value)
        # The real parts of two conjugates may differ far out in their digits.
        return int(imaginary != 0), gmpy2.mpfr(real, 100), -imaginary

    return sorted(values, key=place)
