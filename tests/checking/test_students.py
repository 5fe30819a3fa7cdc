"""Seeded problems, worked by a made-up student by every method."""

import pytest

import derive
from tests.checking.trials import locate_slips, raise_no_alarm


def matrix(rng, rows, columns=None):
    return [[rng.randint(-6, 9) for _ in range(columns or rows)] for _ in range(rows)]


def points(rng, count):
    return {"x": rng.sample(range(-3, 8), count), "y": [rng.randint(-9, 20) for _ in range(count)]}


def decimals(rng, count):
    return {name: [v / 4 for v in values] for name, values in points(rng, count).items()}


# Each draws a problem, and says how many are tried.
PROBLEMS = {
    "det": (lambda rng: derive.det(matrix(rng, rng.randint(2, 4))), 330),
    "inverse": (lambda rng: derive.inverse(matrix(rng, rng.randint(2, 3))), 330),
    "multiply": (lambda rng: derive.multiply(matrix(rng, 2, 3), matrix(rng, 3)), 260),
    "line": (lambda rng: derive.fit(**decimals(rng, 5)), 70),
    "quadratic": (lambda rng: derive.fit(**points(rng, 4), degree=2), 50),
}


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_slip_is_located_and_nothing_after_it_is_blamed(kind):
    draw, count = PROBLEMS[kind]
    assert locate_slips(draw, range(count)) > 0.9 * count


@pytest.mark.parametrize("kind", PROBLEMS)
def test_right_work_raises_no_alarm(kind):
    draw, count = PROBLEMS[kind]
    assert raise_no_alarm(draw, range(count)) > 0.85 * count
