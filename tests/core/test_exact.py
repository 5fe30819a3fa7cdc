import math
from random import Random

import pytest
import sympy

from derive.core import exact
from derive.core.exact import ONE, Rational, log, rational, root, sqrt, symbol
from tests.core.values import KINDS, POINT, draw_value, number, same

k, i = symbol("k"), exact.imaginary_unit()
ROOT2, ROOT3 = sqrt(rational(2)), sqrt(rational(3))


@pytest.mark.parametrize("kind", KINDS)
def test_arithmetic_agrees_with_sympy(kind):
    rng = Random(kind)
    for _ in range(25):
        value, expression = draw_value(rng, kind, 2)
        assert same(value, expression), expression
        assert bool(value) == (abs(number(expression)) > 1e-20), expression
        assert exact.from_sympy(exact.to_sympy(value)) == value


@pytest.mark.parametrize("kind", KINDS)
def test_equal_values_reached_by_different_routes_are_equal_and_hash_alike(kind):
    rng = Random(kind)
    for _ in range(15):
        a, b, c = (draw_value(rng, kind)[0] for _ in range(3))
        routes = [(a * (b + c), a * b + a * c), ((a - b) * (a + b), a**2 - b**2), (a + b - b, a)]
        if b:
            routes += [(a / b * b, a), (b**-2 * b, 1 / b), (b / b, ONE)]
        for left, right in routes:
            assert left == right
            assert hash(left) == hash(right)
            assert isinstance(left - right, Rational)
            assert not left - right
            assert left != right + 1


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (ROOT2 * ROOT3, sqrt(rational(6))),
        (sqrt(rational(8, 9)), 2 * ROOT2 / 3),
        (sqrt(rational(-12)), 2 * ROOT3 * i),
        (sqrt(3 + 2 * ROOT2), 1 + ROOT2),
        (sqrt(5 - 2 * ROOT2 * ROOT3), ROOT3 - ROOT2),
        (sqrt(1 + ROOT2) ** 2, 1 + ROOT2),
        (sqrt(k**2 + 1) ** 2, k**2 + 1),
        (sqrt(rational(8 * 10**20)), 2 * 10**10 * ROOT2),
        (root(rational(12, 7**30), 3), root(rational(12), 3) / 7**10),
        (sqrt(k + ROOT2 * ROOT3) ** 2, k + sqrt(rational(6))),
        (root(rational(-8), 3), rational(-2)),
        (root(rational(2), 3) ** 3, rational(2)),
        (root(rational(4), 4), ROOT2),
        (root(rational(2), 4) ** 2, ROOT2),
        (root(rational(2), 6), ROOT2 / root(rational(2), 3)),
        ((k**2 - 2) / (k - ROOT2), k + ROOT2),
        ((k**2 + 1) / (k + i), k - i),
        (log(rational(12)), 2 * log(rational(2)) + log(rational(3))),
        (log(rational(1, 8), rational(2)), rational(-3)),
        (log(rational(1000), rational(10)), rational(3)),
        (exact.exp(log(rational(6))), rational(6)),
        (exact.power(rational(27, 8), rational(-2, 3)), rational(4, 9)),
    ],
    ids=str,
)
def test_hidden_equalities_are_seen(left, right):
    assert left == right
    assert not left - right


def test_roots_and_logarithms_agree_with_floats():
    rng = Random(1)
    for _ in range(30):
        value, index = rational(rng.randint(1, 500), rng.randint(1, 60)), rng.randint(2, 4)
        assert float(exact.real(root(value, index))) == pytest.approx(float(value) ** (1 / index))
        assert root(value, index) ** index == value
        assert float(exact.real(log(value, rational(2)))) == pytest.approx(math.log2(value))


@pytest.mark.parametrize("below", [ROOT2 - 1, ROOT2 + ROOT3 + 1, 2 + i, root(rational(2), 3) + 1])
def test_a_numerical_denominator_is_rationalised(below):
    assert exact.denominator(1 / below) == 1
    assert 1 / below * below == 1


def test_a_common_factor_cancels_over_a_field_of_high_degree():
    factor = k + root(rational(2), 6) + root(rational(3), 3)
    assert exact.denominator(factor * (k - ROOT2) / factor) == 1


def test_the_root_of_a_huge_number_is_not_factored():
    huge = rational(10**900 + 7, 3**500)
    assert sqrt(huge) ** 2 == huge
    assert abs(exact.real(sqrt(huge)) ** 2 / huge - 1) < rational(1, 10**60)


@pytest.mark.parametrize("digits", [20, 45, 99, 400])
def test_terms_that_nearly_cancel_leave_their_digits(digits):
    n = rational(10**digits)
    small = sqrt(n * n + 2) - n
    for part in (exact.real(small + i), exact.numerical(1 + small * i)[1]):
        assert abs(part * n - 1) < rational(1, 10**35)


@pytest.mark.parametrize("kind", KINDS)
def test_the_parts_of_a_value_make_it_up(kind):
    rng = Random(kind)
    point = {letter.name: exact.from_sympy(value) for letter, value in POINT.items()}
    for _ in range(15):
        value, expression = draw_value(rng, kind, 2)
        assert exact.numerator(value) / exact.denominator(value) == value
        constant, powers = exact.factors(value)
        assert math.prod((factor**n for factor, n in powers), start=constant) == value
        re, im = exact.numerical(exact.substitute(value, point))
        assert complex(re, im) == pytest.approx(number(expression))
        assert same(exact.conjugate(value), expression.xreplace(POINT).conjugate())
        assert exact.letters(value) <= {letter.name for letter in expression.free_symbols}


@pytest.mark.parametrize(
    "undefined",
    [
        lambda: ROOT2 / (ROOT2 * ROOT2 - 2),
        lambda: k / 0,
        lambda: exact.substitute(1 / (k - 2), {"k": rational(2)}),
        lambda: exact.substitute(1 / (k**2 - 2), {"k": ROOT2}),
        lambda: log(rational(0)),
        lambda: log(rational(5), ONE),
        lambda: exact.from_sympy(sympy.zoo),
    ],
)
def test_what_has_no_value_raises(undefined):
    with pytest.raises(ArithmeticError):
        undefined()


def test_a_high_power_of_a_high_root_has_its_digits():
    value = exact.power(rational(10), rational(719, 2500))
    assert float(exact.real(value)) == pytest.approx(10**0.2876, rel=1e-14)


def test_a_vast_power_of_a_sum_is_refused():
    total = sum(map(exact.symbol, "abcdef"), exact.ZERO)
    assert len(exact.terms(exact.power(total, exact.rational(4)))) == 126
    with pytest.raises(OverflowError):
        exact.power(total, exact.rational(-50))
