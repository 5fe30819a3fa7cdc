from math import prod
from random import Random

import pytest
import sympy

from derive.core import exact
from derive.core.budget import Exhausted, budget
from derive.core.exact import rational, root, sqrt, symbol
from derive.core.factoring import factor_list
from derive.core.gcd import cancelled
from derive.core.symbolic import plus_product
from tests.core.values import KINDS, draw_value, same
from tests.volume import many

k, m, i = symbol("k"), symbol("m"), exact.imaginary_unit()
ROOT2, CUBE2, CUBE3 = sqrt(rational(2)), root(rational(2), 3), root(rational(3), 3)


@pytest.mark.parametrize(
    ("common", "above", "below"),
    [
        (k - ROOT2, k + ROOT2, k + 1),
        (CUBE2 * k - CUBE3, CUBE2**2 * k + 1, k + CUBE3),
        ((CUBE2 + CUBE3) * k + ROOT2, k - CUBE2, k * k + ROOT2),
        (k * m - i, k * m + i, k + m * i),
        ((m + ROOT2) * (k - i), (m - ROOT2) * (k + i), m * k + 1),
    ],
    ids=str,
)
def test_a_factor_that_shows_only_over_the_roots_cancels(common, above, below):
    quotient = (common * above) / (common * below)
    assert quotient * below == above
    assert not exact.letters(exact.denominator(quotient) / below)


def test_long_coefficients_are_factored_within_the_budget():
    long = rational(10) ** 2000 + 7
    value = -3 * (m + 1) * (long * k * k + m * k + 1)
    with budget(50_000):
        constant, powers = exact.factors(value)
    assert (constant, {f for f, _ in powers}) == (-3, {m + 1, long * k * k + m * k + 1})


def test_long_coefficients_make_a_product_dearer():
    short, long = ((rational(n) + k) ** 9 for n in (2, 10**500))
    with budget(1_000):
        assert short * short
        with pytest.raises(Exhausted):
            assert long * long


def random_polynomial(rng, ring, letters):
    def term():
        c = sympy.QQ(rng.choice([-6, -1, 1, 2, 3]), rng.choice([1, 1, 2, 5]))
        return prod(rng.choices(letters, k=rng.randint(0, 2)), start=ring(c))

    return sum(term() for _ in range(rng.randint(1, 3))) or ring.one


@pytest.mark.parametrize("used", range(1, 6))
def test_cancelling_and_factoring_agree_with_sympy(used):
    rng = Random(used)
    ring, *letters = sympy.ring("a:e", sympy.QQ)
    for _ in range(many(60, 10)):
        some = rng.sample(letters, used)
        p, q, r = (random_polynomial(rng, ring, some) for _ in range(3))
        assert cancelled(p * q, r * q) == (p * q).cancel(r * q)
        ours, theirs = factor_list(p * q**2 * r), (p * q**2 * r).factor_list()
        assert (ours[0], dict(ours[1])) == (theirs[0], dict(theirs[1]))


@pytest.mark.parametrize("kind", KINDS)
def test_a_product_added_in_one_go_is_in_lowest_terms(kind):
    rng = Random(kind)
    for _ in range(many(150, 20)):
        (a, x), (c, y), (b, z) = (draw_value(rng, kind, 2) for _ in range(3))
        assert same(plus_product(a, c, b), x + y * z)
        assert str(plus_product(a, c, b)) == str(a + c * b)


@pytest.mark.parametrize("index", [3, 4])
def test_a_root_of_a_sum_of_roots_can_be_divided_by(index):
    nested = root(1 + ROOT2, index)
    assert (1 / nested) * nested == 1 and (1 / (nested + 1)) * (nested + 1) == 1
