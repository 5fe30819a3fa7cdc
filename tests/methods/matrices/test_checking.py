"""Hand work on the matrix problems: slips are found, and every valid answer is accepted."""

import pytest

import derive
from tests.checking.trials import locate_slips, raise_no_alarm
from tests.methods.matrices.drawn import matrix


def some(rng, rows=None, columns=None):
    sort = rng.choice(("whole", "whole", "sparse", "singular"))
    rows = rows or rng.choice((2, 3))
    A = matrix(rng, sort, rows, columns or rows)
    return some(rng, rows, columns) if A.is_zero_matrix else A


def system(rng):
    A = some(rng, 3, rng.choice((3, 3, 4)))
    b = rng.choice([A * matrix(rng, "whole", A.cols, 1), matrix(rng, "whole", 3, 1)])
    return derive.solve(A, b)


def similar(rng):
    """A matrix with whole eigenvalues."""
    n = rng.choice((2, 3))
    P = matrix(rng, "sparse", n, n).upper_triangular(1) + matrix(rng, "whole", n, n) ** 0
    P = P * P.T
    return derive.eigen(P * matrix(rng, "sparse", n, n).upper_triangular() * P.inv())


DRAWS = {
    "rref": lambda rng: derive.rref(some(rng, 3, 4)),
    "solve": system,
    "lstsq": lambda rng: derive.lstsq(some(rng, 3, 2), matrix(rng, "whole", 3, 1)),
    "lu": lambda rng: derive.lu(some(rng, 3)),
    "qr": lambda rng: derive.qr(some(rng, 3, rng.choice((2, 3)))),
    "eigen": similar,
}


@pytest.mark.parametrize("kind", DRAWS)
def test_a_slip_is_located(kind):
    assert locate_slips(DRAWS[kind], range(12)) >= 8


@pytest.mark.parametrize("kind", DRAWS)
def test_right_work_raises_no_alarm(kind):
    assert raise_no_alarm(DRAWS[kind], range(12)) >= 9
