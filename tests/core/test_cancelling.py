import pytest

from derive.core import exact
from derive.core.budget import Exhausted, budget
from derive.core.exact import rational, root, sqrt, symbol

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
