"""Roots, logarithms and powers of exact values, and the value of any SymPy expression."""

from collections.abc import Iterable
from math import comb, lcm, prod

import sympy

from derive.core.budget import spend
from derive.core.rationals import FACTORED_BELOW, ONE, ZERO, Rational, rational
from derive.core.rings import Expr
from derive.core.symbolic import (
    Symbolic,
    Value,
    denominator,
    generator,
    letters,
    numerator,
    replace,
    terms,
    to_sympy,
)
lazy from derive.core import reals
lazy from derive.core.logarithms import logarithm

_POWER_BITS = 10**7
_POWER_TERMS = 2_000


def _on_balls(*values: Value) -> bool:
    """Whether one of the values is a `reals.Real` and none has letters."""
    return any(isinstance(v, Symbolic) and v.lazy for v in values) and not any(map(letters, values))


def _clearing(numbers: Iterable[Rational], index: int) -> int:
    """A small number whose power clears these fractions, so that none is left under a root."""
    common = lcm(*(int(c.denominator) for c in numbers))
    if common >= FACTORED_BELOW:
        return 1
    return prod(int(prime) ** -(-k // index) for prime, k in sympy.factorint(common).items())


def root(value: Value, index: int = 2) -> Value:
    """The principal root, or the real one of a negative rational when the index is odd."""
    if _on_balls(value):
        return reals.root(value, index)
    exponent = sympy.Rational(1, index)
    if isinstance(value, Symbolic):
        if not value.denom.is_ground:
            return root(numerator(value), index) / root(denominator(value), index)
        numbers = terms(value).values()
        if (scale := _clearing(numbers, index)) > 1:
            return root(value * scale**index, index) / scale
        is_short = len(numbers) <= 4 and all(
            abs(c.numerator) * c.denominator < 10**9 for c in numbers
        )
        if index == 2 and is_short and not letters(value):
            spend(20_000)
            simpler = sympy.sqrtdenest(sympy.sqrt(to_sympy(value)))
            if all(power.base.is_Rational for power in simpler.atoms(sympy.Pow)):
                return from_sympy(simpler)
        spend(450 * len(numbers))
        return generator(sympy.Pow(to_sympy(value), exponent, evaluate=False), value)
    if value < 0:
        unit = -ONE if index % 2 else from_sympy(sympy.expand_complex((-1) ** exponent))
        return unit * root(-value, index)
    (top, top_exact), (bottom, bottom_exact) = (
        sympy.integer_nthroot(n, index) for n in (value.numerator, value.denominator)
    )
    if top_exact and bottom_exact:
        return rational(top, bottom)
    if max(value.numerator, value.denominator) >= FACTORED_BELOW:
        return generator(sympy.Pow(to_sympy(value), exponent, evaluate=False))
    result: Value = ONE
    for prime, count in sympy.factorrat(to_sympy(value)).items():
        whole, rest = divmod(count, index)
        part = sympy.Rational(rest, index)
        result *= rational(int(prime)) ** whole
        if rest:
            result *= generator(prime ** sympy.Rational(1, part.q)) ** part.p
    return result


def sqrt(value: Value) -> Value:
    return root(value, 2)


def log(value: Value, base: Value | None = None) -> Value:
    """The logarithm of a positive value, natural unless a base is given."""
    if _on_balls(value):
        return reals.ln(value) / (ONE if base is None else reals.ln(base))
    if base is not None and base != 2:
        return log(value) / log(base)
    return logarithm(value, binary=base is not None)


def exp(value: Value) -> Value:
    if _on_balls(value):
        return reals.exp(value)
    return from_sympy(sympy.exp(to_sympy(value)))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Symbolic):
        if _on_balls(base, exponent):
            return reals.exp(exponent * reals.ln(base))
        return from_sympy(to_sympy(base) ** to_sympy(exponent))
    if exponent.denominator != 1:
        base = root(base, int(exponent.denominator))
    if _is_vast(base, abs(int(exponent.numerator))):
        raise OverflowError("a power in it is too large")
    return base ** int(exponent.numerator)


def _is_vast(base: Value, n: int) -> bool:
    """The checker may try a student's wild value as an exponent."""
    if isinstance(base, Rational):
        return n * max(base.numerator.bit_length(), base.denominator.bit_length()) > _POWER_BITS
    if n <= 3 or base.lazy:
        return False
    count = max(len(base.numer), len(base.denom))
    return comb(n + count - 1, count - 1) > _POWER_TERMS


def from_sympy(expr: Expr) -> Value:
    if expr.is_Rational:
        return rational(expr.p, expr.q)
    if expr.is_Add:
        return sum(map(from_sympy, expr.args), ZERO)
    if expr.is_Mul:
        return prod(map(from_sympy, expr.args), start=ONE)
    if expr.is_Pow and expr.exp.is_Rational:
        return power(from_sympy(expr.base), from_sympy(expr.exp))
    if isinstance(expr, sympy.log) and expr.args[0].is_Rational:
        return log(from_sympy(expr.args[0]))
    if expr in (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
        raise ZeroDivisionError("undefined value")
    return generator(expr)


def substitute(value: Value, values: dict[str, Value]) -> Value:
    """Give letters values."""
    if not isinstance(value, Symbolic):
        return value
    given = {sympy.Symbol(name): to_sympy(v) for name, v in values.items()}
    affected = (g for g in value.generators if g.free_symbols & given.keys())
    return replace(value, {g: from_sympy(g.xreplace(given)) for g in affected})
