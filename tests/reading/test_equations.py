import pytest

from derive.core.errors import InputError
from derive.reading.equations import read_equations
from derive.reading.values import read_matrix


@pytest.mark.parametrize(
    ("text", "augmented", "unknowns"),
    [
        ("2x + y = 5; x - y = 1", "2 1 5; 1 -1 1", "x y"),
        ("x+y=1,2x-y=5", "1 1 1; 2 -1 5", "x y"),
        ("y = 2x - 1 and 3(x + 1) = y/2", "-2 1 -1; 3 -1/2 -3", "x y"),
        ("x1 + 2x_2 = 3\nx₁ = x10", "1 2 0 3; 1 0 -1 0", "x_1 x_2 x_10"),
        ("kx + y = 1; x + ky = k", "k 1 1; 1 k k", "x y"),
        ("ax + by = e; cx + dy = f", "a b e; c d f", "x y"),
        ("x + y = a; x - y = b", "1 1 a; 1 -1 b", "x y"),
        ("ka + b = 1; a - b = k", "k 1 1; 1 -1 k", "a b"),
        ("w + x + y + z + t = 0", "1 1 1 1 1 0", "x y z w t"),
        ("0,5x + y = 1", "1/2 1 1", "x y"),
        (r"\begin{cases} x + y &= 1 \\ x - y &= \frac12 \end{cases}", "1 1 1; 1 -1 1/2", "x y"),
    ],
)
def test_equations_become_a_matrix(text, augmented, unknowns):
    A, b, names = read_equations(text)
    assert A.beside(b) == read_matrix(augmented, "expected")
    assert names == tuple(unknowns.split())


def test_named_unknowns_set_the_columns_and_their_order():
    A, b, names = read_equations("ax + b = y", unknowns="b, a")
    assert (A.beside(b), names) == (read_matrix("1 x y", "expected"), ("b", "a"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1; xy = 1", "equation 2, the term 'xy' is not linear"),
        ("x^2 + y = 1", "'x\\^2' is not linear"),
        ("1/x = 2", "'1/x' is not linear"),
        ("x + y", "has no '='"),
        ("x = y = 2", "more than one '='"),
        ("1 = 2", "no unknowns"),
        ("9^9^9 x = 1", "too large"),
        ("x/0 = 1", "divides by zero"),
        ("x = 1;" * 21, "limit is 20"),
    ],
)
def test_bad_equations_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_equations(text)
