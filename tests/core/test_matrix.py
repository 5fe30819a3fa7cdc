from random import Random

import pytest

from derive.core.exact import ONE, rational, sqrt
from derive.core.matrix import Matrix
from tests.core.values import KINDS, draw_matrix, same, same_matrix
from tests.volume import THOROUGH, many


@pytest.mark.parametrize("kind", [k for k in KINDS if THOROUGH or k != "mixed"])
def test_algebra_agrees_with_sympy(kind):
    rng = Random(kind)
    for _ in range(many(6, 1)):
        m, n = rng.randint(1, 3), rng.randint(1, 3)
        (a, x), (b, y), (c, z) = (draw_matrix(rng, kind, *s) for s in [(m, n), (n, m), (m, n)])
        assert same_matrix(a @ b, x * y)
        assert same_matrix(a - c + b.T, x - z + y.T)
        assert same_matrix(a.beside(c).columns(n), z)
        square, twin = draw_matrix(rng, kind, 3, 3)
        assert same(square.det(), twin.det(method="berkowitz"))
        assert same_matrix(square.without(m - 1, n - 1), twin.minor_submatrix(m - 1, n - 1))
        if square.det():
            assert square @ square.inverse() == Matrix.identity(3)


@pytest.mark.parametrize("kind", KINDS)
def test_a_product_through_two_columns_has_rank_two(kind):
    rng = Random(kind)
    for _ in range(many(4, 2)):
        left, right = (Matrix.identity(2).beside(draw_matrix(rng, kind, 2, 1)[0]) for _ in "lr")
        a = left.T @ right
        assert a.rref() == (Matrix([*right.rows, [rational(0)] * 3]), (0, 1))
        assert not a.det()
        with pytest.raises(ZeroDivisionError):
            a.inverse()
        b = a @ draw_matrix(rng, kind, 3, 1)[0]
        assert a @ a.solve(b) == b
        assert a.solve(b + Matrix.of_integers([[0], [0], [1]])) is None


def test_the_rank_sees_through_radicals():
    root2 = sqrt(rational(2))
    assert Matrix([[1 / (1 + root2), root2 - 1], [ONE, ONE]]).rank() == 1


def test_a_matrix_that_is_not_square_has_no_inverse():
    with pytest.raises(ZeroDivisionError):
        Matrix.of_integers([[1, 0, 0], [0, 1, 0]]).inverse()
