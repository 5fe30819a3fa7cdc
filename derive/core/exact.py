"""Exact values, with ordinary arithmetic and a zero test that can be trusted.

A value is a `Rational` or a `Symbolic`: a quotient of two SymPy polynomials whose generators are
letters, roots of primes, i, logarithms of primes and the like. Every operation reduces by the
generators' relations (√2² = 2) and cancels, and a result that is rational is a rational again. So
methods write `a * d - b * c` and `if pivot:` for both.

This module gathers what the rest of the program uses. Behind it, each building on those before:
`rationals`, `rings`, `modular`, `gcd`, `cancelling`, `factoring`, `approximation`, `symbolic`,
`logarithms`, `reals`, `elementary`.

>>> 1 / (1 + sqrt(rational(2))) == sqrt(rational(2)) - 1
True
"""

from derive.core.elementary import exp, from_sympy, log, power, root, sqrt, substitute
from derive.core.rationals import ONE, ZERO, Rational, rational
from derive.core.rings import Expr, Monomial
from derive.core.symbolic import (
    Symbolic,
    Value,
    approximately,
    conjugate,
    denominator,
    factors,
    generator,
    imaginary_unit,
    is_whole,
    letters,
    numerator,
    numerical,
    real,
    symbol,
    terms,
    to_sympy,
)

__all__ = [
    "ONE", "ZERO", "Expr", "Monomial", "Rational", "Symbolic", "Value", "approximately",
    "conjugate", "denominator", "exp", "factors", "from_sympy", "generator", "imaginary_unit",
    "is_whole", "letters", "log", "numerator", "numerical", "power", "rational", "real", "root",
    "sqrt", "substitute", "symbol", "terms", "to_sympy",
]  # fmt: skip
