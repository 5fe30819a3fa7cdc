from fractions import Fraction
from random import Random

import pytest

from derive.core import exact
from derive.core.evaluation import evaluate, stages
from derive.core.exact import rational
from derive.core.formula import (
    Grid,
    Name,
    Neg,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    Transpose,
    call,
    dot,
    minus,
    times,
)
from derive.core.matrix import Matrix
from derive.core.names import typed

A = Matrix.of_integers([[1, 2], [3, 4]])
V = Matrix.of_integers([[3], [-4]])


def draw_formula(rng, depth):
    """A formula, and its value by Python's fractions."""
    if not depth or rng.random() < 0.15:
        top, bottom = rng.randint(-9, 9), rng.choice([1, 1, 2, 7])
        return top if bottom == 1 else rational(top, bottom), Fraction(top, bottom)
    (f, x), (g, y) = draw_formula(rng, depth - 1), draw_formula(rng, depth - 1)
    choices = [
        (Sum((f, g)), x + y),
        (minus(f, g), x - y),
        (Product((f, g)), x * y),
        (Neg(f), -x),
        (Power(f, 2), x * x),
        (call("abs", f), abs(x)),
        (call("max", f, g), max(x, y)),
        (Grid(((f, 2), (3, g)), determinant=True), x * y - 6),
    ]
    if y:
        choices += [(Quotient(f, g), x / y), (Power(g, -1), 1 / y)]
    return rng.choice(choices)


def test_every_stage_has_the_value_that_fractions_give():
    rng = Random(1)
    for _ in range(400):
        formula, expected = draw_formula(rng, 4)
        for line in [formula, *stages(formula)]:
            assert evaluate(line) == expected


def test_each_stage_does_the_innermost_operations():
    formula = times(4, minus(times(5, 6), times(2, 3)))
    assert [typed(line) for line in stages(formula)] == ["4 (30 - 6)", "4 24"]
    assert stages(dot([1], [2])) == []


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        (Power(A, 2), Matrix.of_integers([[7, 10], [15, 22]])),
        (Power(A, 0), Matrix.identity(2)),
        (times(2, Power(A, -1)), Matrix.of_integers([[-4, 2], [3, -1]])),
        (times(Transpose(V), V), Matrix.of_integers([[25]])),
        (Quotient(times(A, 2), times(Transpose(V), V)), A.map(lambda a: a * rational(2, 25))),
        (call("det", A), -2),
        (call("norm", V), 5),
        (call("abs", 3 + 4 * exact.imaginary_unit()), 5),
        (call("log", 8)._replace(base=2), 3),
        (Root(-27, 3), -3),
    ],
)
def test_values_known_by_hand(formula, value):
    assert evaluate(formula) == value


@pytest.mark.parametrize(
    "formula",
    [
        Name("x"),
        Quotient(1, 0),
        Power(0, -1),
        Sum((A, V)),
        Sum((A, 1)),
        Product((V, A)),
        Power(V, 2),
        Power(A, rational(1, 2)),
        call("det", V),
        call("ln", -1),
        Root(A),
    ],
)
def test_a_formula_without_a_value_raises(formula):
    with pytest.raises(ArithmeticError):
        evaluate(formula)
