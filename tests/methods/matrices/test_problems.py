"""Problems that other tools get wrong, the choices of a skilled person, and the limits."""

import json
from random import Random

import pytest
import sympy
from sympy import Matrix, Rational, eye

import derive
from tests.methods.matrices.drawn import k, matrix, read_back


def operations(solution):
    """The row operations, a list for each displayed matrix."""
    steps = json.loads(solution.render("json"))["steps"]
    [reduction] = [step for step in steps if step["rule"] == "reduction"]
    return [stage["operations"] for stage in reduction["steps"][1:]]


def test_decimals_are_exact():
    assert derive.rref("0.1 0.2 0.3; 0.4 0.5 0.6; 0.7 0.8 0.9").result.rank == 2


@pytest.mark.parametrize("method", ["adjugate", "gauss"])
def test_inverses(method):
    swapped = derive.inverse("0 2; 3 1", method=method).result.inverse
    assert swapped == Matrix([[-1, 2], [3, 0]]) / 6
    asymmetric = derive.inverse("1 3 0; -2 -5 2; 1 4 3", method=method).result.inverse
    assert asymmetric == Matrix([[-23, -9, 6], [8, 3, -2], [-3, -1, 1]])


def test_a_row_operation_is_not_rounded():
    solution = derive.solve("70001 1; 0 1", "2; 1")
    assert solution.result.cases[0].x == [Rational(1, 70001), 1]
    assert "R₁ → (1/70001)R₁" in solution.render()


def test_a_determinant_is_given_in_factors():
    solution = derive.det("3 0 3; -6 3 3k; -3 6 3k^2")
    assert solution.result.det == 27 * sympy.Mul(k - 3, k + 1)
    assert "27(k − 3)(k + 1)" in solution.render(detail="answer")
    assert solution.render().count("27(k − 3)(k + 1)") == 2  # the working reaches them too


@pytest.mark.parametrize("method", ["adjugate", "gauss", "qr"])
def test_least_squares_that_are_not_unique(method):
    result = derive.lstsq("1 0 1; 1 1 -1; 1 2 -3", "6; 0; 0", method=method).result
    assert (result.x, result.null_space, result.unique) == ([5, -3, 0], [[-1, 2, 1]], False)


def test_a_pivot_of_one_is_preferred_and_fractions_are_put_off():
    assert operations(derive.rref("3 1 2; 1 4 5")) == [
        ["R1 ↔ R2"],
        ["R2 → R2 - 3 R1"],
        ["R1 → 11 R1 + 4 R2"],
        ["R1 → 1/11 R1", "R2 → -1/11 R2"],
    ]


def test_a_small_whole_matrix_has_every_stage_shown():
    solution = derive.inverse(matrix(Random(1), "whole", 12, 12))
    assert solution.render("tex").count(r"\sim") == len(operations(solution)) + 1


def test_a_pivot_with_a_letter_is_not_divided_by_in_silence():
    for solution in (derive.lu("k 1; k^2+1 2"), derive.det("a b; c d", method="gauss")):
        assert "This needs" in solution.render()


def test_the_general_matrix():
    a, b, c, d = sympy.symbols("a b c d")
    A = Matrix([[a, b], [c, d]])
    assert sympy.simplify(derive.inverse(A).result.inverse - A.inv()).is_zero_matrix
    solution = derive.eigen(A)
    assert (A * solution.result.P - solution.result.P * solution.result.D).expand().is_zero_matrix
    read_back(solution, letters="abcd")


@pytest.mark.parametrize(
    ("A", "shown"),
    [
        ("1e99 1; 1 2", "λ ≈ 2.000 "),
        ("1e40 1 0; 1 1 1; 0 1 3", " 1.000×10⁻⁸⁰ "),
        ("1 1e-50 0; 1e-50 1 1e-50; 1e-50 2e-50 1", " −0.3473 "),
    ],
)
def test_eigenvalues_far_apart_or_close_together_have_true_digits(A, shown):
    assert shown in derive.eigen(A).render(detail="answer")


@pytest.mark.parametrize("diagonal", ["k", "k+m", "2k-m", "2^(1/6)+3^(1/3)"])
def test_eigenvalues_that_split_only_over_the_roots_of_the_matrix(diagonal):
    low, high = derive.eigen(f"{diagonal} sqrt(2); sqrt(2) {diagonal}").result.eigenvalues
    assert abs(high.value - low.value) == 2 * sympy.sqrt(2)


def test_a_letter_among_cube_roots():
    solution = derive.inverse("k 1; 3^(1/3) 2^(1/3)")
    assert solution.result.cases[1].when["k"] ** 3 == Rational(3, 2)
    assert r"2k - \sqrt[3]{12}" in solution.render("tex")


def test_a_polynomial_that_cannot_split_needs_no_field_of_roots():
    A = "sqrt(2) 1 sqrt(3); 1 sqrt(5) 0; sqrt(7) 2 2^(1/3)"
    assert len(derive.eigen(A).result.eigenvalues) == 3


def test_a_markov_matrix_is_diagonalised_even_where_a_pivot_is_zero():
    solution = derive.eigen("1-p q; p 1-q")
    assert solution.result.assuming == [sympy.sympify("p + q")]
    assert "1 − p − q" in solution.render(detail="answer")


def test_a_multiplier_of_zero_does_not_divide_by_a_letter():
    assert "l₂₁ = 0\n" in derive.lu("k 1; 0 2").render()


def test_roots_with_no_closed_form_are_printed_by_their_digits():
    solution = derive.eigen("1 2 3; 4 5 6; 7 8 10")
    assert "λ₃ ≈ 16.71" in solution.render()
    assert all(space.value.has(sympy.CRootOf) for space in solution.result.eigenvalues)


def test_a_repeated_factor_with_no_closed_form():
    C = Matrix([[0, 0, 1], [1, 0, 1], [0, 1, 0]])
    for corner, count in ((sympy.zeros(3), 2), (eye(3), 1)):
        A = Matrix(sympy.BlockMatrix([[C, corner], [sympy.zeros(3), C]]))
        spaces = derive.eigen(A).result.eigenvalues
        assert [(space.multiplicity, len(space.vectors)) for space in spaces] == [(2, count)] * 3


def test_the_largest_size():
    A, b = (matrix(Random(20), "whole", 20, columns) for columns in (20, 1))
    D = A.to_DM()
    assert derive.det(A).result.det == D.det()
    assert (D * derive.inverse(A).result.inverse.to_DM()).to_Matrix() == eye(20)
    assert A * Matrix(derive.solve(A, b).result.cases[0].x) == b
    Q = derive.qr(A).result.Q[:, 19].evalf()
    assert abs(Q.dot(A[:, 0])) < 1e-9 < Q.dot(A[:, 19])
    space = derive.eigen(A).result.eigenvalues[-1]
    v = Matrix(space.vectors[0])
    assert (A * v - space.value * v).expand().norm() < 1e-25 < v.norm()


GENERAL = Matrix(4, 4, sympy.symbols("a:h m:t"))


@pytest.mark.parametrize(
    ("kind", "given", "options", "advice"),
    [
        ("det", [sympy.ones(7) + eye(7)], {"method": "cofactor"}, "Use --method gauss"),
        ("inverse", [eye(6)], {"method": "adjugate"}, "Use --method gauss"),
        ("solve", [eye(6), [1] * 6], {"method": "cramer"}, "Use --method gauss"),
        ("solve", [GENERAL, "u v 1 2"], {}, "Use --method cramer"),
        ("qr", [GENERAL], {}, "Give some of the letters values"),
        ("eigen", ["k 1 2; 1 0 3; 2 3 1"], {}, "Give the letters values"),
        ("eigen", ["i -1; 1 i"], {}, "--complex"),
        ("eigen", ["1 2 3"], {}, "Only a square matrix has eigenvalues"),
        ("qr", [Matrix(20, 20, lambda i, j: 10**90 // (7 + i * j + i**3))], {}, "4,000 digits"),
        ("qr", ["0 0; 0 0"], {}, "Matrix A is zero"),
        ("solve", ["1 2; 3 4"], {}, "b is missing"),
        ("solve", ["1 2; 3 4", "1 2 3"], {}, "A is 2×2 and b has 3"),
        ("solve", ["1 2; 3 4", "1 2; 3 4"], {}, "one column or one row"),
        ("solve", ["x + y = 1"], {"method": "cramer"}, "as many equations as unknowns"),
        ("solve", ["1 2; 3 4", "1 2"], {"unknowns": "x y z"}, "3 letters, but A has 2"),
        ("solve", ["1 y; 3 4", "1 2"], {"unknowns": "x y"}, "'y' is an unknown"),
    ],
)
def test_a_refusal_says_what_to_do(kind, given, options, advice):
    with pytest.raises(derive.InputError, match=advice):
        getattr(derive, kind)(*given, **options)
