"""Seeded problems, worked by a made-up student by every method."""

from random import Random

import pytest
import sympy

import derive
from tests.checking.trials import locate_slips, raise_no_alarm
from tests.volume import many


def matrix(rng, rows, columns=None):
    return [[rng.randint(-6, 9) for _ in range(columns or rows)] for _ in range(rows)]


def points(rng, count):
    return {"x": rng.sample(range(-3, 8), count), "y": [rng.randint(-9, 20) for _ in range(count)]}


def decimals(rng, count):
    return {name: [v / 4 for v in values] for name, values in points(rng, count).items()}


# Each draws a problem, and says how many are tried.
PROBLEMS = {
    "det": (lambda rng: derive.det(matrix(rng, rng.randint(2, 4))), many(330, 40)),
    "inverse": (lambda rng: derive.inverse(matrix(rng, rng.randint(2, 3))), many(330, 40)),
    "multiply": (lambda rng: derive.multiply(matrix(rng, 2, 3), matrix(rng, 3)), many(260, 40)),
    "line": (lambda rng: derive.fit(**decimals(rng, 5)), many(70, 12)),
    "quadratic": (lambda rng: derive.fit(**points(rng, 4), degree=2), many(50, 8)),
}


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_slip_is_located_and_nothing_after_it_is_blamed(kind):
    draw, count = PROBLEMS[kind]
    assert locate_slips(draw, range(count)) > 0.9 * count


@pytest.mark.parametrize("kind", PROBLEMS)
def test_right_work_raises_no_alarm(kind):
    draw, count = PROBLEMS[kind]
    assert raise_no_alarm(draw, range(count)) > 0.85 * count


def _inverse_with(mistake, A, rng):
    """The inverse of a 3×3 matrix as a student with one habit gets it, worked out in SymPy."""
    i, j = rng.randrange(3), rng.randrange(3)
    signs = sympy.Matrix(3, 3, lambda i, j: (-1) ** (i + j))
    M = sympy.Matrix(3, 3, A.minor)
    if mistake == "ad-plus-bc":
        M = sympy.Matrix(3, 3, lambda i, j: A.minor_submatrix(i, j).per())
    elif mistake == "wrong-deletion":
        M[i, j] = A.minor(i, (j + 1) % 3)
    C = M if mistake == "sign-omitted" else M.multiply_elementwise(signs)
    C = C.multiply_elementwise(A) if mistake == "times-entry" else C
    return (C if mistake == "not-transposed" else C.T) / (
        1 if mistake == "not-divided" else A.det()
    )


@pytest.mark.parametrize(
    "mistake",
    [
        "sign-omitted",
        "times-entry",
        "ad-plus-bc",
        "wrong-deletion",
        "not-transposed",
        "not-divided",
    ],
)
def test_a_mistake_is_named_from_the_answer_alone(mistake):
    rng, tried = Random(mistake), 0
    while tried < many(6, 2):
        A = sympy.Matrix(matrix(rng, 3))
        if A.det() and (given := _inverse_with(mistake, A, rng)) != A.inv():
            first = derive.inverse(A).check(f"A^-1 = {given.tolist()}").report.first
            assert mistake in (first.mistake, *first.others), (A, given)
            tried += 1
