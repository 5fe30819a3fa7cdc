"""Random exact values, each made twice: by derive and, independently, as a SymPy expression."""

import operator

import sympy

from derive.core import exact
from derive.core.matrix import Matrix

POINT = {sympy.Symbol("k"): sympy.Rational(137, 59), sympy.Symbol("m"): sympy.Rational(-211, 83)}
KINDS = ("rational", "radical", "complex", "letter", "mixed")


def draw_rational(rng):
    top, bottom = rng.randint(-9, 9), rng.choice([1, 1, 2, 3, 10])
    return exact.rational(top, bottom), sympy.Rational(top, bottom)


def draw_atom(rng, kind):
    if kind == "mixed":
        kind = rng.choice(KINDS[:-1])
    if kind == "radical":
        n = rng.choice([2, 3, 6, 8, 12])
        return exact.sqrt(exact.rational(n)), sympy.sqrt(n)
    if kind == "complex":
        return exact.imaginary_unit(), sympy.I
    if kind == "letter":
        name = rng.choice("kkm")
        return exact.symbol(name), sympy.Symbol(name)
    return draw_rational(rng)


def draw_value(rng, kind, depth=1):
    if not depth:
        return draw_atom(rng, kind) if rng.random() < 0.6 else draw_rational(rng)
    (a, x), (b, y) = draw_value(rng, kind, depth - 1), draw_value(rng, kind, depth - 1)
    divide = [operator.truediv] if abs(number(y)) > 1e-20 else []
    operation = rng.choice([operator.add, operator.sub, operator.mul, *divide])
    return operation(a, b), operation(x, y)


def draw_matrix(rng, kind, rows, columns):
    pairs = [[draw_value(rng, kind, 0) for _ in range(columns)] for _ in range(rows)]
    ours, theirs = ([[pair[side] for pair in row] for row in pairs] for side in (0, 1))
    return Matrix(ours), sympy.Matrix(theirs)


def number(expression):
    """The value at a point where nothing special happens."""
    return complex(expression.xreplace(POINT).evalf(30, chop=1e-25))


def same(value, expression):
    expected = number(expression)
    return abs(number(exact.to_sympy(value)) - expected) <= 1e-12 * (1 + abs(expected))


def same_matrix(ours, theirs):
    return ours.shape == theirs.shape and all(map(same, ours, theirs, strict=True))
