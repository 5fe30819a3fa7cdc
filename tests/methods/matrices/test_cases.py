"""Cases on a parameter, confirmed by putting values in."""

from random import Random

import pytest
import sympy
from sympy import I, Matrix, Rational, eye, sqrt

import derive
from tests.methods.matrices.drawn import columns, is_zero, k, matrix, rank, read_back

SAMPLES = [Rational(n, 2) for n in range(-6, 7)]


def at(thing, value):
    return Matrix(thing).subs(k, value).applyfunc(lambda a: sympy.expand(sympy.radsimp(a)))


def points(cases, M):
    """Each value to try where the matrix is defined, with the one case that claims it."""
    named = [case.when["k"] for case in cases if case.when]
    for value in dict.fromkeys(SAMPLES + [v for v in named if not v.has(sympy.CRootOf)]):
        general = all(sympy.expand(a.subs(k, value)) != 0 for a in cases[0].assuming)
        if at(M, value).has(sympy.zoo, sympy.nan):
            assert not general
            assert value not in named
        else:
            assert general != (value in named)
            yield value, cases[0] if general else cases[1 + named.index(value)]


def draws(count, square):
    for seed in range(count):
        rng = Random(seed)
        rows, sort = rng.choice((2, 2, 3)), "poles" if seed % 4 == 3 else "parameter"
        A = matrix(rng, sort, rows, rows if square else rng.choice((2, 3)))
        if A.has(k):
            yield A, matrix(rng, sort, rows, 1)


@pytest.mark.parametrize("method", ["gauss", "cramer", "inverse"])
def test_the_cases_of_a_system(method):
    for A, b in draws(14 if method == "gauss" else 4, square=method != "gauss"):
        solution = derive.solve(A, b, method=method)
        for value, case in points(solution.result.cases, A.row_join(b)):
            M, right = at(A, value), at(b, value)
            free = M.cols - rank(M)
            if rank(M.row_join(right)) > rank(M):
                assert case.solutions == "none"
            else:
                assert case.solutions == ("infinite" if free else "unique")
                assert is_zero(M * at(case.x, value) - right)
                N = at(columns(case.null_space, M.cols), value)
                assert is_zero(M * N)
                assert free == N.cols
                assert not free or rank(N) == free
        read_back(solution)


def test_the_cases_of_a_reduced_form():
    for A, _ in draws(8, square=False):
        cases = derive.rref(A).result.cases
        for value, case in points(cases, A):
            reduced, pivots = at(A, value).to_DM(extension=True).rref()
            assert is_zero(at(case.rref, value) - reduced.to_Matrix())
            assert case.rank == len(pivots)
            assert case is cases[0] or at(cases[0].rref, value) != case.rref


@pytest.mark.parametrize("method", ["adjugate", "gauss"])
def test_the_cases_of_an_inverse(method):
    for A, _ in draws(5, square=True):
        for value, case in points(derive.inverse(A, method=method).result.cases, A):
            M = at(A, value)
            if case.inverse is None:
                assert rank(M) < M.rows
            else:
                assert is_zero(at(case.inverse, value) * M - eye(M.rows))


def outcomes(*given, **options):
    cases = derive.solve(*given, **options).result.cases
    return [(*case.when.values(), case.solutions) for case in cases]


@pytest.mark.parametrize("method", ["gauss", "cramer", "inverse"])
@pytest.mark.parametrize(
    ("A", "b", "expected"),
    [
        ("k 1; 4 k", "1; 2", [("unique",), (-2, "none"), (2, "infinite")]),
        ("2 2 0; 0 k 1; 1 2 k", "2; 1; 2", [("unique",), (-1, "none"), (1, "infinite")]),
        ("k 1; 2 k", "1; 0", [("unique",), (-sqrt(2), "none"), (sqrt(2), "none")]),
        ("k -1; 1 k", "1; 0", [("unique",)]),
        ("k k+1; k-1 k", "1; 0", [("unique",)]),
        ("k^3 k^3+1; k^3-1 k^3", "1; 0", [("unique",)]),
        ("1 2; 2 4", "k; k^2", [("none",), (0, "infinite"), (2, "infinite")]),
        ("1/k 1; 1 k^2", "1; 1", [("unique",), (1, "infinite")]),
        ("k √2; √2 1", "2; √2", [("unique",), (2, "infinite")]),
    ],
)
def test_which_values_are_special(A, b, expected, method):
    assert outcomes(A, b, method=method) == expected


def test_cancelling_does_not_hide_a_case():
    general = derive.solve("k 1; 4 k", "1; 2").result.cases[0]
    assert general.x == [1 / (k + 2), 2 / (k + 2)]
    assert set(general.assuming) == {k - 2, k + 2}


def test_a_parameter_is_complex_when_the_problem_is():
    assert outcomes("k -1; 1 k", "1; 0", complex=True) == [("unique",), (I, "none"), (-I, "none")]


def test_a_special_value_may_have_no_closed_form():
    solution = derive.solve("k^3 1; k+1 1", "1; 0")
    value = solution.result.cases[1].when["k"]
    assert abs(value.evalf() - 1.324717957244746) < 1e-12
    assert "k \\approx 1.325" in solution.render("tex")


def test_a_free_unknown_is_chosen_so_that_one_formula_serves():
    [case] = derive.solve("kx + y = 1").result.cases
    assert (case.x, case.null_space, case.assuming) == ([0, 1], [[1, -k]], [])


def test_several_letters_give_the_conditions():
    a, b, c, d = sympy.symbols("a b c d")
    for method in ("gauss", "cramer"):
        [case] = derive.solve("a b; c d", "1; 0", method=method).result.cases
        assert case.assuming == [a * d - b * c]
    assert derive.inverse("a b; c d", method="gauss").result.assuming == [a * d - b * c]


def test_one_parameter_after_another():
    equations = "x + y + z = 6; x + 2y + 3z = 10; x + 2y + λz = μ"
    assert outcomes(equations) == [("unique",), (3, "none"), (3, 10, "infinite")]


def test_the_right_sides_for_which_there_is_a_solution():
    p, q = sympy.symbols("p q")
    general, consistent = derive.solve("1 2; 3 4; 5 6", "p; q; r").result.cases
    assert (general.solutions, consistent.solutions) == ("none", "unique")
    assert consistent.when == {"r": 2 * q - p}
