"""Seeded matrices of every sort, as SymPy matrices, and how to judge a page about one."""

import sympy
from sympy import I, Matrix, Rational, sqrt

from tests.readback import confirm

k = sympy.Symbol("k")

ENTRIES = {
    "whole": range(-5, 6),
    "sparse": [0, 0, 0, 1, -1, 2],
    "fractions": [Rational(p, q) for p in range(-3, 4) for q in (1, 2, 3, 10)],
    "radicals": [0, 1, -1, 2, sqrt(2), 1 - sqrt(2), sqrt(3)],
    "complex": [0, 1, -2, I, 1 + I, 2 - I],
    "parameter": [0, 1, 1, -1, 2, -2, 3, k, k, k + 1, 2 - k, 2 * k, k**2],
    "poles": [0, 1, 1, -1, 2, k, 1 / k, 1 / (k - 1)],
}
NUMERIC = ("whole", "sparse", "singular", "fractions", "radicals", "complex")


def matrix(rng, sort, rows, columns):
    if sort == "singular":
        rank = max(1, min(rows, columns) - rng.choice((1, 1, 2)))
        return matrix(rng, "whole", rows, rank) * matrix(rng, "sparse", rank, columns)
    return Matrix(rows, columns, lambda *_: rng.choice(ENTRIES[sort]))


def size(rng, sort):
    return rng.choice((1, 2, 2, 3, 3, 4) if sort in ("whole", "sparse", "singular") else (2, 2, 3))


def is_zero(expression):
    """By its digits at two values of k, so that nothing rests on the code under test."""
    entries = expression if isinstance(expression, sympy.MatrixBase) else [expression]
    return all(abs(_digits(a, at)) < 1e-20 for a in entries for at in ("17/7", "-29/11"))


def _digits(value, at):
    value = sympy.sympify(value)
    close = {r: r.eval_approx(40) for r in value.atoms(sympy.CRootOf)}
    return sympy.expand(value.xreplace({k: Rational(at), **close}).evalf(40, maxn=60))


def rank(M):
    field = M.subs(k, Rational(17, 7)).applyfunc(sympy.radsimp).to_DM(extension=True)
    return field.rank()


def columns(vectors, height):
    return Matrix.hstack(sympy.zeros(height, 0), *map(Matrix, vectors))


def read_back(solution, detail="normal", letters="k"):
    return confirm(solution.render("tex", detail=detail), letters=letters)
