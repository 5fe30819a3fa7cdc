import pytest
import sympy

from derive.core import exact, reals
from derive.core.exact import rational, to_sympy
from derive.core.matrix import Matrix

LN2, LN3, LN6 = (reals.ln(rational(n)) for n in (2, 3, 6))


def test_identities_give_rationals():
    assert LN2 + LN3 - LN6 == 0
    assert rational(1, 4) == (LN6 - LN3) / (LN2 * 4)
    assert reals.exp(LN6 * 2) == 36
    assert reals.sqrt(LN2) ** 2 == LN2
    assert Matrix([[LN2, LN3], [LN2 * LN6, LN3 * LN6]]).rank() == 1


def test_a_near_miss_is_not_an_identity():
    assert LN6 + rational(1, 10**90) - LN2 - LN3 != 0
    assert isinstance(reals.exp(LN2 * rational(1, 10**60)), reals.Real)


def test_the_expression_is_exact_until_it_is_too_long():
    assert to_sympy(LN6 / LN3) == (sympy.log(2) + sympy.log(3)) / sympy.log(3)
    total = to_sympy(sum(reals.ln(rational(n)) for n in range(2, 1001)))
    assert total.is_Float
    assert abs(total - sympy.log(sympy.factorial(1000)).evalf(40)) < 1e-24


def test_it_meets_other_exact_values():
    assert reals.sqrt(rational(8)) == 2 * exact.sqrt(rational(2))
    assert exact.log(rational(6)) - LN3 == LN2
    assert exact.letters(LN2 * exact.symbol("x")) == {"x"}


@pytest.mark.parametrize("function", [reals.ln, reals.sqrt])
def test_negative_arguments_are_refused(function):
    with pytest.raises(ArithmeticError):
        function(-LN2)
