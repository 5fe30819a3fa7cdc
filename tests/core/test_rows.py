from random import Random

import pytest
from sympy import eye, zeros

from derive.core.evaluation import evaluate
from derive.core.exact import ONE, rational
from derive.core.formula import Name, map_operands
from derive.core.matrix import Matrix
from derive.core.rows import Replace, Swap, apply
from tests.core.values import KINDS, draw_matrix, draw_value, same_matrix


def draw_replacement(rng, kind):
    """An operation on three rows, and the elementary matrix that does the same in SymPy."""
    target = rng.randrange(3)
    sources = [target, *rng.sample(sorted({0, 1, 2} - {target}), rng.randint(0, 2))]
    divisor = rng.choice([1, 1, -2, 3])
    terms, elementary = [], eye(3)
    elementary[target, :] = zeros(1, 3)
    for source in sources:
        value, expression = draw_value(rng, kind, 0)
        terms.append((value or ONE, source))
        elementary[target, source] = (expression or elementary.one) / divisor
    return Replace(target, tuple(terms), rational(divisor)), elementary


def with_rows(formula, matrix):
    if isinstance(formula, Name):
        return Matrix([matrix.rows[int(formula.sub) - 1]])
    return map_operands(formula, lambda part: with_rows(part, matrix))


@pytest.mark.parametrize("kind", KINDS)
def test_an_operation_does_what_its_formula_and_its_elementary_matrix_say(kind):
    rng = Random(kind)
    for _ in range(10):
        matrix, twin = draw_matrix(rng, kind, 3, 3)
        operation, elementary = draw_replacement(rng, kind)
        after = apply([operation], matrix)
        assert same_matrix(after, elementary * twin)
        assert after.det() == operation.determinant * matrix.det()
        left, _, right = operation.formula()
        assert evaluate(with_rows(right, matrix)) == with_rows(left, after)


def test_operations_are_done_in_order():
    matrix = Matrix.of_integers([[1, 2], [3, 4]])
    operations = [Swap(0, 1), Replace(1, ((ONE, 1), (rational(2), 0)))]
    assert apply(operations, matrix) == Matrix.of_integers([[3, 4], [7, 10]])
    assert apply(operations[:1], matrix).det() == Swap(0, 1).determinant * matrix.det() == 2
