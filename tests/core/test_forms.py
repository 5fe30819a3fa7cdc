from math import prod
from random import Random

import pytest
import sympy

from derive.core import exact, forms
from derive.core.evaluation import evaluate
from derive.core.exact import Symbolic, rational, sqrt, symbol
from derive.core.formula import Name, Root, map_operands
from derive.core.names import typed
from tests.core.values import KINDS, draw_value

k, i = symbol("k"), exact.imaginary_unit()


def with_letters(formula):
    if isinstance(formula, Name):
        return i if formula.text == "i" else symbol(formula.text)
    return map_operands(formula, with_letters)


@pytest.mark.parametrize("kind", KINDS[1:])
def test_every_form_keeps_the_value(kind):
    rng = Random(kind)
    values = [draw_value(rng, kind, 2)[0] for _ in range(40)]
    values = [value for value in values if isinstance(value, Symbolic)]
    assert len(values) > 20
    for value in values:
        assert evaluate(with_letters(forms.expanded(value))) == value
        assert evaluate(with_letters(forms.factored(value))) == value
        assert not (forms.is_negative(value) and forms.is_negative(-value))
        parts = forms.by_letters(value).items()
        total = sum(c * exact.from_sympy(sympy.S(prod(g**n for g, n in m))) for m, c in parts)
        assert total == exact.numerator(value)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (3 * k**2 - k + 1, "3 k^2 - k + 1"),
        (1 - k, "1 - k"),
        ((1 + sqrt(rational(5))) / 2, "(1 + sqrt(5))/2"),
        (sqrt(rational(2)) * sqrt(rational(3)), "sqrt(6)"),
        (exact.root(rational(2), 6) ** 3, "sqrt(2)"),
        (sqrt((5 + sqrt(rational(5))) / 8), "sqrt(2*sqrt(5) + 10)/4"),
        (sqrt(rational(3)) * i - sqrt(rational(2)), "-sqrt(2) + sqrt(3) i"),
        (1 / (k - sqrt(rational(2))), "1/(k - sqrt(2))"),
        (2 + 3 * i, "2 + 3i"),
        (1 / (-k - 2) * -3, "3/(k + 2)"),
    ],
    ids=str,
)
def test_values_are_written_as_a_person_writes_them(value, written):
    assert typed(forms.expanded(value)) == written


def test_cube_roots_share_one_sign():
    assert forms.expanded(exact.root(rational(12), 3)) == Root(12, 3)


def test_a_polynomial_is_factored():
    assert typed(forms.factored(27 * k**2 - 54 * k - 81)) in (
        "27 (k - 3) (k + 1)",
        "27 (k + 1) (k - 3)",
    )


def test_a_combination_has_no_idle_signs_or_coefficients():
    pairs = zip([-1, 0, 3, -1], map(Name, "wxyz"), strict=True)
    assert typed(forms.combination(pairs)) == "-w + 3y - z"
    assert forms.combination([(0, Name("x"))]) == 0
