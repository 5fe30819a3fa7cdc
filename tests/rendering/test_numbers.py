import random
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from derive.core.exact import rational
from derive.rendering import numbers


@pytest.mark.parametrize(
    ("p", "q", "digits", "numeral"),
    [
        (1, 8, 2, "0.13"),
        (-69, 55, 4, "-1.255"),
        (99996, 10000, 4, "10.00"),
        (97, 100, 4, "0.9700"),
        (123456, 10, 4, "12346"),
        (10**9, 3, 4, "3.333e8"),
        (1, 3 * 10**12, 4, "3.333e-13"),
        (2, 3, 1, "0.7"),
    ],
)
def test_rounding_is_half_up_and_keeps_its_zeros(p, q, digits, numeral):
    assert numbers.rounded(rational(p, q), digits).numeral == numeral


def test_rounding_agrees_with_the_decimal_module():
    rng = random.Random(1)
    for _ in range(2000):
        p, q = rng.randint(-(10**30), 10**30), rng.randint(1, 10 ** rng.randint(1, 60))
        digits = rng.randint(7, 20)
        expected = Context(digits, ROUND_HALF_UP).divide(Decimal(p), Decimal(q))
        found = numbers.rounded(rational(p, q), digits)
        assert Decimal(found.numeral) == expected
        assert found.value == Fraction(expected)


@pytest.mark.parametrize(
    ("p", "q", "numeral"),
    [(9, 4, "2.25"), (-31, 20, "-1.55"), (3, 10**12, "3e-12"), (1, 3, None), (1, 2**40, None)],
)
def test_only_short_terminating_decimals_are_exact(p, q, numeral):
    assert numbers.decimal(rational(p, q), 10) == numeral
