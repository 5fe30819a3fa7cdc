"""Hand work on the matrix problems: slips are found, and every valid answer is accepted."""

import pytest

import derive
from tests.checking.trials import locate_slips, raise_no_alarm
from tests.methods.matrices.drawn import k, matrix
from tests.volume import many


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


def with_parameter(rng):
    A = some(rng, 2)
    A[rng.randrange(4)] += k
    return A


DRAWS = {
    "rref": lambda rng: derive.rref(some(rng, 3, 4)),
    "solve": system,
    "lstsq": lambda rng: derive.lstsq(some(rng, 3, 2), matrix(rng, "whole", 3, 1)),
    "lu": lambda rng: derive.lu(some(rng, 3)),
    "qr": lambda rng: derive.qr(some(rng, 3, rng.choice((2, 3)))),
    "eigen": similar,
    "cases": lambda rng: rng.choice((derive.rref, derive.inverse))(with_parameter(rng)),
}


@pytest.mark.parametrize("kind", DRAWS)
def test_a_slip_is_located(kind):
    assert locate_slips(DRAWS[kind], range(many(12, 6))) >= many(8, 3)


@pytest.mark.parametrize("kind", DRAWS)
def test_right_work_raises_no_alarm(kind):
    assert raise_no_alarm(DRAWS[kind], range(many(12, 6))) >= many(9, 4)


LINE = ("x + y + z = 6; x - y = 0",)
PLANE = ("1 2 3; 2 4 6", "1 2")
CONTRADICTION = ("1 2; 2 4", "1 3")
PARAMETER = ("k 1; 4 k", "1; 2")
DISTINCT, REPEATED = ("4 1; 2 3",), ("2 1 1; 1 2 1; 1 1 2",)
WIDE = ("1 2 1 3; 2 4 0 4; 3 6 1 7",)
DEPENDENT = ("1 0 1; 1 1 -1; 1 2 -3", "6; 0; 0")
SWAPPED = ("0 1 1; 2 1 1; 4 -6 0",)
PIVOTED = "L = [1 0 0; 1/2 1 0; 0 1/4 1]\nU = [4 -6 0; 0 4 1; 0 0 3/4]"


@pytest.mark.parametrize(
    ("kind", "given", "work"),
    [
        ("solve", ("2 1; 1 -1", "5 1"), "x = 2\ny = 1"),
        ("solve", ("2x + y = 5; x - y = 1",), "D = -3\nDx = -6\nDy = -3\nx = Dx/D = 2\ny = 1"),
        ("solve", LINE, "x = s\ny = s\nz = 6 - 2s"),
        ("solve", LINE, "y = x\nz = 6 - 2x"),
        ("solve", LINE, "(x, y, z) = (1, 1, 4) + λ(1, 1, -2)"),
        ("solve", PLANE, "x = [1; 0; 0] + s[2; -1; 0] + t[0; 3; -2]"),
        ("solve", PLANE, "x1 = 1 - 2x2 - 3x3"),
        ("solve", CONTRADICTION, "The system is inconsistent."),
        ("solve", CONTRADICTION, "R2 -> R2 - 2R1\n[1 2 1; 0 0 1]\n0 = 1, so there is no solution"),
        (
            "solve",
            PARAMETER,
            "k = 2: x = (0, 1) + t(1, -2)\nk = -2: no solution\notherwise x = (1/(k+2), 2/(k+2))",
        ),
        ("eigen", DISTINCT, "lambda1 = 5\nlambda2 = 2\nv1 = (2, 2)\nv2 = (-0.5, 1)"),
        ("eigen", DISTINCT, "λ = 5, 2\nv1 = (0.7071, 0.7071)\nv2 = (0.4472, -0.8944)"),
        ("eigen", DISTINCT, "D = [5 0; 0 2]\nP = [3 1; 3 -2]"),
        ("eigen", REPEATED, "λ = 1:\nE = span{(1,-1,0), (0,1,-1)}\nλ = 4:\nE = span{(1,1,1)}"),
        ("eigen", ("2 1; 0 2",), "λ = 2\nv = (1, 0)\nA is not diagonalizable"),
        ("eigen", ("0 -1; 1 0",), "λ = ±i\nv1 = (1, -i)\nv2 = (1, i)"),
        ("rref", WIDE, "rref = [1 2 0 2; 0 0 1 1; 0 0 0 0]\nN(A) = span{(2,-1,0,0), (0,1,1,-1)}"),
        ("rref", WIDE, "[1 2 0 2; 0 0 1 1; 0 0 0 0]\nCol(A) = {(1,2,3), (0,1,1)}"),
        ("lstsq", DEPENDENT, "x = (4, -1, 1)\np = (5, 2, -1)"),
        ("lu", SWAPPED, f"P = [0 0 1; 0 1 0; 1 0 0]\n{PIVOTED}"),
        ("lu", SWAPPED, f"{PIVOTED}\nP = [0 0 1; 0 1 0; 1 0 0]"),
        ("qr", ("3 1; 4 2",), "R = [-5 -2.2; 0 -0.4]\nQ = [-0.6 0.8; -0.8 -0.6]"),
    ],
)
def test_another_valid_answer_is_accepted(kind, given, work):
    checked = getattr(derive, kind)(*given).check(work)
    assert (checked.ok, checked.complete) == (True, True)


@pytest.mark.parametrize(
    ("kind", "given", "work", "mistake"),
    [
        ("solve", LINE, "(x, y, z) = (1, 1, 4)", None),
        ("solve", PLANE, "x = [1; 0; 0] + s[2; -1; 0]", None),
        ("solve", LINE, "no solution", None),
        ("solve", PARAMETER, "k = 2: no solution", None),
        ("eigen", DISTINCT, "λ1 = 2\nλ2 = 2", None),
        ("eigen", DISTINCT, "λ1 = 5\nλ2 = 2\nv1 = (1, -2)", None),
        ("eigen", DISTINCT, "v1 = (0, 0)", None),
        ("eigen", DISTINCT, "P = [-1 1; 2 1]\nD = [5 0; 0 2]", None),
        ("eigen", DISTINCT, "λ = -2, -5", "roots-negated"),
        ("eigen", DISTINCT, "P = [-1 2; 1 1]", "vectors-in-rows"),
        ("eigen", DISTINCT, "P = [-1 1; 2 1]\nD = [5 0; 0 2]", "order-of-d"),
        ("eigen", DISTINCT, "A - 5I = [9 1; 2 8]", "shift-added"),
        ("eigen", REPEATED, "v1 = (-1, 1, 0)\nv2 = (2, -2, 0)", None),
        ("rref", WIDE, "null space = {(2,-1,0,0)}", None),
        ("rref", WIDE, "Col(A) = [1 0; 0 1; 0 0]", "reduced-columns"),
        ("lu", ("2 1; 4 5",), "L = [1 0; -2 1]", "multiplier-sign"),
        ("qr", ("3 1; 4 2",), "Q = [0.6 -0.8; 0.8 0.6]\nR = [5 2.2; 0 -0.4]", None),
        ("qr", ("1 1; 1 0; 0 1",), "u2 = (3/2, 1/2, 1)", "projection-added"),
        ("qr", ("1 1; 1 0; 0 1",), "Q = [1 1; 1 -1; 0 2]", "not-normalised"),
    ],
)
def test_an_answer_that_only_looks_valid_is_not(kind, given, work, mistake):
    checked = getattr(derive, kind)(*given).check(work)
    assert checked.first_error == len(work.splitlines())
    assert mistake in (None, checked.lines[-1].mistake)


@pytest.mark.parametrize(
    ("kind", "options", "problems"),
    [
        *(
            ("solve", {"method": method}, [("1 2; 3 4", "1 3"), CONTRADICTION, ("1 2; 2 4", "1 2")])
            for method in ("gauss", "cramer", "inverse")
        ),
        *(
            ("lstsq", {"method": method}, [("1 0; 1 1; 1 2", "6 0 0"), ("1 2; 1 2; 1 2", "6 0 0")])
            for method in ("adjugate", "gauss", "qr")
        ),
        ("solve", {}, [PARAMETER, ("k 1; -4 k", "1; 2")]),
        ("inverse", {}, [("1 2; 3 4",), ("1 2; 2 4",)]),
        ("rref", {}, [("1 2; 3 4",), ("1 2; 2 4",)]),
        ("lu", {}, [("1 2; 3 4",), ("0 2; 3 4",)]),
        ("qr", {}, [("1 2; 3 4",), ("1 2; 2 4",)]),
        ("eigen", {}, [DISTINCT, ("2 1; 0 2",), ("1 1; 1 0",)]),
    ],
)
def test_a_worksheet_is_the_same_whatever_the_outcome(kind, options, problems):
    sheets = (getattr(derive, kind)(*given, **options).worksheet() for given in problems)
    after_the_problem = {sheet.render("md").partition("**1.**")[2] for sheet in sheets}
    assert len(after_the_problem) == 1
    assert "" not in after_the_problem
