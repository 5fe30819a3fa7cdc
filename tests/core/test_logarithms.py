"""Sums of binary logarithms, against SymPy and against the general arithmetic that they shorten."""

from random import Random

import sympy

from derive.core import exact
from derive.core.exact import Symbolic, rational
from derive.core.logarithms import log2, log2_sum


def draw(rng):
    return [(rng.randint(-5, 9), rng.randint(1, 40)) for _ in range(3)] + [(1, 43)]


def test_arithmetic_agrees_with_sympy():
    for seed in range(6):
        rng = Random(seed)
        first, second = draw(rng), draw(rng)
        a, b = log2_sum(first, 3), log2_sum(second)
        x, y = (sum(w * sympy.log(n, 2) for w, n in terms).evalf(70) for terms in (first, second))
        x /= 3
        for mine, theirs in [
            (a - b + 2, x - y + 2),
            (a / b, x / y),
            (a * b, x * y),
            (1 / a, 1 / x),
        ]:
            assert abs(exact.to_sympy(exact.real(mine)) - theirs) < 1e-50
            assert abs(exact.to_sympy(mine).evalf(70) - theirs) < 1e-50
            assert abs(sympy.sympify(str(mine)).evalf(70) - theirs) < 1e-50


def test_equal_values_are_equal_however_they_are_held():
    a, b = log2(rational(9, 10)), log2(rational(7, 5))
    general = Symbolic(a.numer, a.denom)
    assert a == general and general == a and hash(a) == hash(general)
    assert a == 2 * log2(rational(3)) - log2(rational(5)) - 1 != b
    assert (a * 3) / a == 3 and (a * 2) / (b * 2) == a / b == general / b
    assert a == exact.log(rational(9, 10)) / exact.log(rational(2))
    assert 1 / a == exact.log(rational(2)) / exact.log(rational(9, 10))
    assert a - a == 0 and log2(rational(1, 8)) == -3
