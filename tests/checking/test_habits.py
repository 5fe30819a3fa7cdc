"""Lines that students write with the verdict due to each."""

from pathlib import Path

import pytest

import derive

EIGEN, TURN = ("eigen", "4 1; 2 3"), ("eigen", "1 -2; 2 1")
WITH_K, QR, LU = ("solve", "x + 2y = 3; 2x + ky = 5"), ("qr", "3 1; 4 2"), ("lu", "2 1; 6 8")
LU3, PAIR = ("lu", "2 1 1; 4 3 3; 8 7 9"), ("solve", "x + y = 5; x - y = 1")
TWO_LETTERS = ("solve", "x + y + z = 6; x + 2y + 3z = 10; x + 2y + λz = μ")
SPIN, TWICE = ("eigen", "1 0 0; 0 0 -2; 0 2 0"), ("eigen", "2 1 1; 1 2 1; 1 1 2")
LINE = ("fit", {"x": [1, 2, 3], "y": [2, 4, 5], "stats": True})
FERRY = ("tree", Path(__file__).parents[2] / "examples" / "ferry.csv")
GROWTH = ("fit", {"x": "1 2 3 4", "y": "3.1 5.2 8.9 15.3", "model": "exponential", "predict": 6})
POWER = ("fit", {"x": "1 2 4", "y": "2 5.6 16", "model": "power"})
AGES = ("tree", {"x": {"Age": [1, 2, 3, 4]}, "y": "a a b b"})
VERDICTS = {"+": "correct", "~": "rounded", ">": "follows", "x": "wrong", "?": "unreadable"}

CASES = [
    (EIGEN, "A - λI = [4-λ 1; 2 3-λ] / λI - A = [λ-4 -1; -2 λ-3] / A - λI = [2 1; 2 1]", "+++"),
    (EIGEN, "A - λI = [4-λ 1; 1 3-λ] / det(A - λI) = λ^2 - 7λ + 11", "x>"),
    (EIGEN, "(λ+5)(λ+2) = 0 / λ = -5 or λ = -2", "x>>"),
    (EIGEN, "λ^2 - 7λ + 10 = 0 / (λ-1)(λ-10) = 0 / λ = 1, 10", "+x>"),
    (EIGEN, "(4-λ)(3-λ) - 2 = λ^2 - 7λ + 6 / λ^2 - 7λ + 6 = 0", "x>"),
    (EIGEN, "λ1 = 5, λ2 = 2 / v1 = [1;1] / v2 = [1;2] / P = [1 1; 1 2] / D = diag(5,2)", "+++x>+"),
    (EIGEN, "eigenvectors: (1,7) and (3,1)", "x"),
    (EIGEN, "eigenvectors: (1,1) and (1,-2)", "+"),
    (("eigen", "2 1; 0 3"), "For λ = 2: / y = 0, x is free / x2 = 0, x1 free", "++"),
    (("eigen", "1 1; 1 0"), "λ = (1+√5)/2: v = ((1+√5)/2, 1) / λ = -0.618", "++~"),
    (TURN, "1 - λ = ±2i / λ = 1+2i: v = (i, 1)", "+++"),
    (("rref", "1 2 3; 2 4 6"), "[1 2 3; 0 0 1] / Nul A = span{(-2,1,0)}", "x>"),
    (("rref", "1 2 3; 2 5 7"), "[1 0 5; 0 1 1] / x1 = -5x3", "x>"),
    (("rref", "1 2; 2 4"), "rank = number of pivots = 1", "+"),
    (WITH_K, "2(3-2y) + ky = 5 / (k-4)y = -1 / (k-4)y = 1", "++x"),
    (WITH_K, "[1 2 3; 0 k-2 -1] / no solution if k = 2", "x>"),
    (PAIR, "sub x = 3 into (1) / plug y = 2 into eq 1", "++"),
    (("solve", "x + y = 5; 2x + 2y = 7"), "rank(A) = 1 < rank(A|b) = 2", "++"),
    (QR, "a2.q1 = 11/5 / ||u2|| = 2/5 / q2 = (-0.8, 0.6)", "+++"),
    (QR, "u2 = (-4, 3) / ||u2|| = 2/5", "+x"),
    (QR, "u2 = (-0.2, 0.4) / r22 = sqrt(0.2)", "x>"),
    (EIGEN, "λ = 5 and λ = 2 / v1 = (1,1) / v2 = (1,-2)", "++++"),
    (EIGEN, "Basis for λ = 5: v1 = (1,1) / Eigenspace for λ = 2: span{(1,2)}", "+++x"),
    (EIGEN, "x1 = (1,1) / Ax1 = (5,5) = 5x1 / Nul(A - 2I) = span{(1,-2)}", "+++"),
    (EIGEN, "characteristic polynomial: λ^2 - 8λ + 3", "x"),
    (EIGEN, "For λ = 5: / Let x2 = 1, so x1 = 1 / Let x2 = 2, so x1 = 3", "x"),
    (EIGEN, "λ = (7 ± 5)/2 / λ1 = 6, λ2 = 1", "x>>"),
    (EIGEN, "λ = 5 / [-1 1 | 0; 2 -2 | 0] / R2 -> R2 + 2R1 / [-1 1 0; 0 1 0]", "+++x"),
    (("eigen", "1 6; 5 2"), "λ = -4: / A + 4I = [-3 6; 5 -2] / x = 2y / v = (2,1)", "x>>"),
    (("eigen", "5 -1; 1 3"), "The eigenvalue is 4", "+"),
    (SPIN, "λ = 1, ±2i", "+"),
    (SPIN, "λ = 1 / λ = ±2i", "++"),
    (SPIN, "λ = ±2i", "x"),
    (TWICE, "λ = 1: / rank(A - I) = 1 / nullity = 2 / dim E(1) = 1", "++x"),
    (TWO_LETTERS, "No solution if λ = 3 and μ ≠ 10 / Unique solution if λ ≠ 3", "++"),
    (TWO_LETTERS, "No solution if λ = 3 and μ = 10", "x"),
    (("solve", "x + ky = 1; kx + y = 1", {"unknowns": "x y"}), "x = y = 1/(1+k)", "+"),
    (PAIR, "A1 = [5 1; 1 -1] / det A1(b) = -6 / x = det A1(b)/det A = 3", "+++"),
    (("rref", "1 2 3; 4 5 6; 7 8 9"), "pivot columns: 1, 3", "x"),
    (LINE, "CI: 5 < β1 < 9 / residuals: 5, 5, 5", "xx"),
    (LINE, "beta1_hat = 1.5 / y-hat = 0.667 + 1.5x (3 s.f.) / 95% CI: -2.17 < b1 < 5.17", "+~~"),
    (("fit", {"x": "0 1 2", "y": "10 100 1000", "model": "exponential"}), "log y = 1 + x", "~"),
    (FERRY, "Calm: [1+, 4-] / Rough: [1+, 4-]", "x+"),
    (GROWTH, "y = ae^(bx) / ln y = ln a + bx / A = ln a / 4A + 10b = 7.6941 / A = 0.5918", "~~"),
    (GROWTH, "y = ae^(bx) / b = 0.5327 / a = 0.5918 / y = 0.5918e^(0.5327x)", "~x>"),
    (GROWTH, "y = ab^x / B = ln b / B = 0.5327 / b = 1.704 / a = 1.807", "~~~"),
    (GROWTH, "y(6) = 1.807e^(0.5327*6) = 44.2 / y = e^x", "~x"),
    (GROWTH, "Predicted value at x = 6: 44.2 / The predicted value is 20", "~x"),
    (POWER, "Σ log x = 0.9031 / Σ log y = 2.2533 / Σ (log x)^2 = 0.4531", "x>>"),
    (POWER, "y = ax^b / Y = ln y, X = ln x, A = ln a / Y = A + bX / b = 1.5 / a = 1.99", "+~"),
    (LINE, "x = (A^T A)^-1 A^T b = [0.667; 1.5] / D = 6 / D1 = 4 / D2 = 9", "~+++"),
    (FERRY, "Calm: 5 Yes, 0 No / Rough: 2 Yes, 3 No", "+x"),
    (FERRY, "So we split on Sky first", "x"),
    (FERRY, "split = Sea / Calm -> Yes, Choppy -> No", "++x"),
    (FERRY, "Gain for Sea = 0.407", "~"),
    (AGES, "best threshold is 1.5", "x"),
    (AGES, "split at Age <= 1.5", "x"),
    (LU, "L = [1 0; 3 0] / U = [2 1; 0 3]", "xx"),
    (("lu", "2 4 -1 5; -4 -8 3 -8; 2 4 1 8"), "L = [1 0 0; -2 1 0; 1 3 1]", "+"),
    (("lu", "0 1 1; 2 3 1; 4 7 9"), "E1 = [0 1 0; 1 0 0; 0 0 1]", "+"),
    (WITH_K, "if 4 - k ≠ 0, unique solution / unique solution if k ≠ 3", "+x"),
    (WITH_K, "Case 1: k = 4 / unique solution / no solution: k = 4", "x+"),
    (("solve", "x + 2y = 3; 2x + 7y = 6"), "R2 - 2R1 / [1 2 | 3; 0 11 | 0]", "+x"),
    (("solve", "x + y = 2; x + y = 3"), "5 = 9 / The last row says 0 = 1", "x+"),
    (("solve", "x + y = 3; x - y = 1; 2x + y = 7"), "x = 9 / no solution", "x+"),
    (PAIR, "A1 = |5 1; 1 -1| = -6", "+"),
    (TWICE, "λ1 = 1 / eigenvectors = (-1,1,0), (-1,0,1)", "++"),
    (TWICE, "λ = 1 / x = -1, y = 1 / v1 = (-1,1,0) / z = 1, x = -1", "++"),
    (EIGEN, "λ = 5 / x1 = (1,1) / λ = 2 / 2x1 + x2 = 0", "++++"),
    (
        ("det", "1 2 0; 2 5 1; 0 1 3"),
        "det A = |1 2 0; 0 1 1; 0 1 3| / R3 = R3 - R2 / [1 2 0; 0 1 1; 0 0 2]",
        "+++",
    ),
    (("rref", "1 2; 2 4"), "rref(A) = [1 -2; 0 0] / x1 - 2x2 = 0", "x>"),
    (
        QR,
        "v1 = (3, 4), v2 = (1, 2) / u1 = v1 / u2 = v2 - (v2.u1)/(u1.u1) u1 = (-0.32, 0.24)",
        "++++",
    ),
    (GROWTH, "Prediction for x = 6 is y = 44.2", "~"),
    (("rref", "1 2 3; 2 5 7"), "[1 2 3; 0 1 1] / R2 -> R2 - 2R1 / [-2 -3 -5]", "+++"),
    (LU, "E1 = [1 0; 3 1] / U = E1 A = [2 1; 12 11]", "x>"),
    (LU3, "E1 = [1 0 0; -2 1 0; -4 0 1] / E2 = [1 0 0; 0 1 0; 0 -3 1]", "++"),
    (LU3, "E2 = [1 0 0; 0 1 0; -4 0 1] / E3 = [1 0 0; 0 1 0; 0 -3 1]", "++"),
]


def checked(problem, work):
    kind, *given = problem
    options = given.pop() if isinstance(given[-1], dict) else {}
    return getattr(derive, kind)(*given, **options).check(work.replace(" / ", "\n"))


@pytest.mark.parametrize(("problem", "work", "marks"), CASES)
def test_each_line_gets_its_verdict(problem, work, marks):
    result = checked(problem, work)
    assert [line.verdict for line in result.lines] == [VERDICTS[mark] for mark in marks]
    assert result.render()


def test_work_by_substitution_is_not_blamed_on_a_determinant():
    result = checked(("solve", "y = 2x + 1; y = -x + 7"), "2x + 1 = -x + 7 / x = 6")
    assert [line.mistake for line in result.lines] == [None, None]


def test_neither_side_of_a_wrong_equation_is_singled_out():
    page = checked(("solve", "2x + 3y = 12; x - y = 1"), "2y + 1 + 3y = 12").render()
    assert "does not follow" in page and "11" not in page


def test_a_branch_is_that_of_the_last_split_though_the_root_has_not_been_written():
    table = {"A": "p p q q q q", "B": "u v u v u v", "C": "m m m m n n"}
    solution = derive.tree(x=table, y="s s t s t s")
    assert solution.check("B = u:\nSplit on A\np -> s, q -> t").ok
