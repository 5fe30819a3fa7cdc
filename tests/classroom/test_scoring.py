"""The marking rule, on the cases that docs/classroom.md states."""

from decimal import Decimal

import pytest

import derive
from derive.classroom.scheme import Scheme
from derive.classroom.scoring import score
from derive.classroom.weighing import method_of

DET = derive.det("2 -3 1; 1 2 -1; 2 1 1")  # 3, -3, -3 along row 1, and 12
INVERSE = derive.inverse("4 7; 2 6")
GAUSS = derive.inverse("1 2; 3 4", method="gauss")
FIT = derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2)
LINE = derive.fit(x=[1, 2, 3], y=[2, 3, 7])
NORMAL = "X'X = [4 10 30; 10 30 100; 30 100 354]\nX'y = [31; 101; 355]\n"
REDUCED = "[1 2 | 1 0; 0 -2 | -3 1]\n[1 0 | -2 1; 0 -2 | -3 1]\n[1 0 | -2 1; 0 1 | 3/2 -1/2]"
SXX = derive.fit(x=[1, 2, 3], y=[2, 3, 7], method="sxx")
SUMS = "sum x = 6\nsum y = 12\nsum x^2 = 14\nsum xy = 29\nSxx = 2\nSxy = 5\na1 = 2.5\na0 = -1\n"
SYSTEM = derive.solve("1 2 1; 2 5 3; 1 3 4", "4; 10; 8")
EIGEN = derive.eigen("4 1; 2 3")
VECTORS = "det(A - λI) = λ^2 - 7λ + 10\nλ = 2, 5\nλ = 2: v = (1, -2)\nλ = 5: v = (1, 1)\n"
SPLITS = derive.tree(counts="9 5", split=["2 3; 4 0; 3 2", "3 4; 6 1"])


def mark(solution, work, **changes):
    report = solution.check(work).report
    method = method_of(solution.problem.runs[report.method])
    return score(report, method, Decimal(10), Scheme().changed(changes)).points


@pytest.mark.parametrize(
    ("solution", "work", "points"),
    [
        # Full working, however it is laid out.
        (DET, "C11 = 3\nC12 = -3\nC13 = -3\ndet = 12", "10"),
        (DET, "M11 = 3\nM12 = 3\nM13 = -3\ndet = 12", "10"),
        (DET, "det = 2(3) + 3(3) + 1(-3) = 12", "10"),
        (INVERSE, "det = 4*6 - 7*2 = 10\ninverse = 1/10 [6 -7; -2 4]", "10"),
        (GAUSS, REDUCED, "10"),
        (derive.inverse("1 2; 3 4"), REDUCED, "10"),
        (FIT, NORMAL + "det = 80\nadj = [620 -540 100; -540 516 -100; 100 -100 20]\n"
         "y = 2.25 - 1.55x + 1.25x^2", "10"),
        (LINE, "sum x = 6\nsum y = 12\nsum x^2 = 14\nsum xy = 29\na1 = 2.5\na0 = -1", "10"),
        (derive.multiply("1 2; 3 4", "0 1; 1 0"), "AB = [2 1; 4 3]", "10"),
        (derive.inverse("1 2; 2 4"), "det = 1*4 - 2*2 = 0\nno inverse", "10"),
        (SPLITS, "Entropy(S) = 0.940\nGain(A) = 0.247\nGain(B) = 0.152\nsplit = A", "10"),
        (derive.det("1 2; 3 5"), "det = 5 - 6 = -1", "10"),
        (SXX, SUMS, "10"),
        (LINE, "3a + 6b = 12\n6a + 14b = 29\nb = 2.5\na = -1", "10"),
        (LINE, "slope = (3*29 - 6*12)/(3*14 - 36) = 2.5\nintercept = 4 - 2.5*2 = -1", "10"),
        (SYSTEM, "x2 + x3 = 2\nx2 + 3x3 = 4\nx = (1, 1, 1)", "10"),
        (EIGEN, VECTORS + "P = [1 1; -2 1]\nD = [2 0; 0 5]", "10"),
        (derive.eigen("2 1; 0 2"), "det(A - λI) = (2 - λ)^2\nv = (1, 0)\nnot diagonalisable", "10"),
        # Further results.
        (EIGEN, VECTORS, "8"),
        (derive.fit(x=[1, 2, 3], y=[2, 3, 7], stats=True), SUMS, "5"),
        (derive.fit(x=[1, 2, 3], y=[2, 3, 7], predict=[4]), SUMS, "9"),
        (derive.fit(x=[1, 2, 3], y=[2, 3, 7], predict=[4]), "y = 2.5x - 1\ny(4) = 9", "3"),
        (derive.fit(x=[1, 2, 3], y=[2, 3, 7], predict=[4]), SUMS + "y(4) = 31", "9"),
        # Bare answers and missing steps.
        (DET, "det = 12", "3"),
        (DET, "det = 12 + 0 = 12", "3"),
        (DET, "A = [2 -3 1; 1 2 -1; 2 1 1]\ndet = 12", "3"),
        (GAUSS, "[1 0 | -2 1; 0 1 | 3/2 -1/2]", "3"),
        (derive.qr("3 1; 4 3"), "Q = [3/5 -4/5; 4/5 3/5]\nR = [5 3; 0 1]", "3"),
        (DET, "C11 = 3\ndet = 12", "7.7"),
        (DET, "C11 = 3\nC12 = -3\nC13 = -3", "7"),
        (FIT, NORMAL, "2"),
        (DET, "", "0"),
        # A slip costs once, and what follows from it earns credit.
        (DET, "C11 = 3\nC12 = 3\nC13 = -3\ndet = -6", "8"),
        (DET, "det = 2(3) + 3(3) + 1(-3) = 18", "8"),
        (DET, "A = [2 -3 1; 1 2 -1; 2 1 2]\ndet = 2(5) + 3(4) + 1(-3) = 19", "8"),
        (DET, "C11 = 17\nC12 = -3\nC13 = -3\ndet = 40", "8"),
        (DET, "C11 = 17\nC12 = 3\nC13 = -3\ndet = 22", "6"),
        (INVERSE, "C11 = 6\nC12 = 2\nC21 = 7\nC22 = 4\ndet = 10\nadj = [6 7; 2 4]\n"
         "inverse = 1/10 [6 7; 2 4]", "8"),
        (INVERSE, "det = 13\nadj = [6 -7; -2 4]\ninverse = 1/13 [6 -7; -2 4]", "8"),
        (derive.multiply("1 2; 3 4", "0 1; 1 0"), "AB = [2 1; 4 9]", "8"),
        # Unless it makes the rest easy.
        (INVERSE, "det = 1\nadj = [6 -7; -2 4]\ninverse = [6 -7; -2 4]", "2.3"),
        (INVERSE, "det = 0\nno inverse", "0"),
        (LINE, "X'X = [1 0; 0 1]\nX'y = [12; 29]\ndet = 1\na0 = 12\na1 = 29", "1"),
        (LINE, "X'X = [3 6; 6 14]\nX'y = [0; 0]\na0 = 0\na1 = 0", "1"),
        (LINE, "sum x = 0\nsum y = 0\nsum x^2 = 1\nsum xy = 0\nslope = 0\nintercept = 0", "0"),
        (LINE, "mean x = 2\nmean y = 4\nSxx = 2\nSxy = 0\nslope = 0\nintercept = 4", "3.5"),
        (GAUSS, "[1 2 | 1 0; 3 4 | 0 1]\n[1 0 | 1 0; 0 1 | 0 1]\ninverse = [1 0; 0 1]", "0"),
        # Nothing is gained by guessing or padding.
        (DET, "det = 77", "0"),
        (INVERSE, "A = [3 2; 5 9]\ndet = 17\ninverse = 1/17 [9 -2; -5 3]", "0"),
        (SYSTEM, "x1 + 2x2 + x3 = 4\n2x1 + 5x2 + 3x3 = 10\nx = (1, 1, 1)", "3"),
        (INVERSE, "det = 77\ninverse = [5 6; 7 8]", "0"),
        (DET, "det = 171\ndet = 181\ndet = 191\ndet = 12", "3"),
        (GAUSS, "R1 <-> R2\n[3 4 | 0 1; 1 2 | 1 0]\nR1 -> 2R1\n[6 8 | 0 2; 1 2 | 1 0]", "0"),
    ],
)  # fmt: skip
def test_the_rule(solution, work, points):
    assert mark(solution, work) == Decimal(points)


def test_rounding_too_early_costs_once():
    fit = derive.fit(x=[1, 2, 4], y=[20, 30, 45])
    work = "X'X = [3 7; 7 21]\nX'y = [95; 260]\ndet = 14\ninverse = [1.5 -0.5; -0.5 0.21]\n"
    assert mark(fit, work + "a0 = 12.5\na1 = 7.1") == 9


def test_the_lecturer_can_change_it():
    assert mark(DET, "det = 12", answer=0) == 0
    assert mark(DET, "det = 12", enough=0) == 10
    assert mark(DET, "C11 = 3\ndet = 12", enough=1, round_to=0.5) == Decimal("5.5")
    assert mark(DET, "C11 = 3\nC12 = 3\nC13 = -3\ndet = -6", slip=0.5) == 5
