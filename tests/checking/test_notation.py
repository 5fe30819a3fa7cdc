"""Work that leans on its headings, or on equations, where the solution has a named step."""

import pytest

import derive

SKY = {"Sky": ["Sun", "Sun", "Fog", "Fog", "Hail"], "Tempo": ["Fast", "Slow"] * 2 + ["Fast"]}
PROBLEMS = {
    "one split": lambda: derive.tree(counts="7 5", split=["5 1; 2 4"]),
    "two splits": lambda: derive.tree(counts="6 6", split=["4 3; 2 3", "1 4; 5 2"]),
    "node": lambda: derive.tree(counts="3 5"),
    "table": lambda: derive.tree(SKY | {"Sail": ["Yes", "No", "Yes", "Yes", "No"]}),
    "line": lambda: derive.fit(x=[2, 3, 5, 7, 9], y=[4, 5, 7, 10, 15]),
    "growth": lambda: derive.fit(x=[0, 1, 2], y=[2, 5, 15], model="exponential"),
    "system": lambda: derive.solve("2x + 3y = 12; x - y = 1"),
    "family": lambda: derive.solve("1 1 1; 1 2 3", "6; 14"),
    "absurd": lambda: derive.solve("1 2; 2 4", "3; 7"),
    "triangle": lambda: derive.solve("x + y = 2; x - y = 0; x + 2y = 5"),
    "prism": lambda: derive.solve("x + y + z = 1; x + 2y + 3z = 2; 2x + 3y + 4z = 7"),
    "lu": lambda: derive.lu("2 1 1; 4 3 3; 8 7 9"),
    "sevenths": lambda: derive.solve("7 0; 0 13", "8; 20"),
    "wide": lambda: derive.rref("1 2 -1; 2 4 1"),
    "tall": lambda: derive.qr("1 1; 1 0; 0 1"),
    "product": lambda: derive.multiply("1 2; 3 4", "5 6; 7 8"),
    "eigen": lambda: derive.eigen("4 1; 2 3"),
    "qr": lambda: derive.qr("3 1; 4 2"),
    "inverse": lambda: derive.inverse("2 4; 3 5"),
}


def checked(problem, work):
    """`work` has " / " between its lines."""
    return PROBLEMS[problem]().check(work.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        ("one split", "H(left) = 0.65 / H(child 2) = 0.918 / entropy after = 0.784 / IG = 0.196"),
        ("two splits", "Split 2 / left: H = 0.722 / gain = 0.196 / B is the better split"),
        ("node", "p1 = 3/8 / H(3/8, 5/8) = 0.375 log(8/3) + 0.625 log 1.6 = 0.954"),
        ("node", "H = (3/8)1.415 + (5/8).678 = 0.954"),
        ("table", "Sky: / fog: H = 0 / gain = 0.571 / Choose Sky / Sun branch: / split on Tempo"),
        ("table", "IG(Temp) = 0.02 / Sky is best / split = Sky / Sun -> Tempo / Fast -> Yes"),
        ("table", "if Sky = Sun and Tempo = Slow then No"),
        ("line", "y - 8.2 = 1.52(x - 5.2)"),
        ("line", "249x - 164y + 50 = 0 / x = 10 => y = 15.49"),
        ("line", "A = [1 2; 1 3; 1 5; 1 7; 1 9] / A^T b = [41; 263] / y = 0.305 + 1.518x"),
        ("line", "y = 4, 5, 7, 10, 15 / Sxx = 32.8 / y = 0.305 + 1.518x"),
        ("growth", "y = 2, 5, 15 / log y = 0.288 + 0.438x / y = 1.94 * 2.74^x"),
        (
            "product",
            "row 1 · col 1 = 19 / R1C2 = 22 / entry (2,1) = 43 / Row 2, column 2: 18+32 = 50",
        ),
        (
            "eigen",
            "λ = 2, 5 / λ = 2 (simple root) / λ = 2 → (1, -2) / the eigenvector for 5 is (1, 1)",
        ),
        ("qr", "a2·q1 = 2.2 / Q = [0.6 -0.8; 0.8 0.6] / R = [5 2.2; 0 0.4]"),
        ("family", "y + 2z = 8 / z = s, s ∈ ℝ / y = 8 - 2s / x = 6 - y - z = s - 2"),
        ("family", "x_p = (1, 2, 3) / (x, y, z)^T = <1, 2, 3> + t<1, -2, 1>"),
        ("absurd", "rank A = 1, rank(A|b) = 2 / 0x + 0y = 1"),
        ("absurd", "x = 3 - 2y / 2(3 - 2y) + 4y = 7 / 6 = 7"),
        ("absurd", "2x1 + 4x2 = 6 / 2x1 + 4x2 = 7 / so there is no solution"),
        ("triangle", "2x = 2 / x = 1 / y = 1 / 1 + 2(1) = 3 / 3 = 5 / inconsistent"),
        ("prism", "y + 2z = 1 / y + 2z = 5 / 0 = 4"),
        ("family", "x = (1, 2, 3) + span{(1, -2, 1)}"),
        ("family", "x = [-2; 8; 0] + Span([2; -4; 2])"),
        ("line", "SSE = 3.189 / RMSE = 0.799 / RMSE = 1.031 / y = 0.305 + 1.518x"),
        (
            "lu",
            "E21 = [1 0 0; -2 1 0; 0 0 1] / L = [1 0 0; 2 1 0; 4 3 1] / U = [2 1 1; 0 1 1; 0 0 2]",
        ),
        ("sevenths", r"x = -(-1.1, -1.5) / x = 0.1 [11; 15] / x = (8/7 20/13) = \binom{1.1}{1.5}"),
        ("sevenths", "x = 1/91 [13 0; 0 7] (8, 20) = (1.14, 1.54) / Ax - b = 0"),
        ("wide", "[1 2 0; 0 0 1] / Row(A) = <(1,2,-1), (0,0,1)> / Nul(A) = {(2,-1,0)^T}"),
        ("inverse", "if det = 0 then singular / A^-1 = -1/2 [5 -4; -3 2]"),
    ],
)
def test_right_work_is_right_and_complete(problem, work):
    result = checked(problem, work)
    assert result.ok and result.complete


@pytest.mark.parametrize(
    ("problem", "work", "verdicts"),
    [
        ("two splits", "Split A / H(left) = 0.722 / gain = 0.174", "wrong follows"),
        ("table", "Sky = Fog: Yes / Sky = Hail: Yes", "correct wrong"),
        ("table", "Tempo = Fast: Yes", "wrong"),
        ("line", "Sxy = 65.6 / y - 8.2 = 2(x - 5.2)", "wrong follows"),
        ("line", "y - 5.2 = 1.52(x - 8.2)", "wrong"),
        ("system", "3x - 3y = 1 / 5x = 13 / x = 2.6 / y = 1.6", "wrong follows follows follows"),
        ("system", "x = y - 1 / 5y = 14 / 5y = 16", "wrong follows wrong"),
        ("product", "row 2, col 1: 3*5 + 4*6 = 39 / AB = [19 22; 39 50]", "wrong follows"),
        ("family", "z = t / y = 8 + 2t / x = 6 - y - z = -2 - 3t", "correct wrong follows"),
        ("family", "y = 8 + 2z / x = -2 - 3z / x = -2 - 4z", "wrong follows wrong"),
        (
            "family",
            "x = s / z = s + 2 / y = 4 + 2s / x = (s, 4 + 2s, s + 2)",
            "correct correct wrong follows",
        ),
        ("family", "[1 1 1 6; 0 1 2 9] / z = s / x = s - 3", "wrong correct follows"),
        ("eigen", "λ = 2 / y = 2x / v = (1, 2)", "correct wrong follows"),
        ("one split", "H(S) = 0.295 / H(left) = 0.196 / gain = 0.059", "wrong follows follows"),
        ("one split", "H(S) = 0.679 / gain = 0.136 / H(left) = 0.196", "wrong follows wrong"),
        ("table", "S = [3+, 2-] / S_Fog = [1+, 1-] / H(Fog) = 1", "correct wrong follows"),
        ("table", "Tempo: / Slow: / S = [1+, 1-] / H = 1", "correct correct"),
        ("line", "Var(x) = 8.2 / Var(b1) = 1/5 = 0.25 / SE(b1) = 0.5", "correct wrong follows"),
        ("tall", "<a2, q1> = √2 / u2 = (0, -1, 1)", "wrong follows"),
        ("tall", "proj_u1(a2) = (1, 1, 0) / u2 = (0, -1, 1)", "wrong follows"),
        ("tall", "<u1, u1> = 4 / u2 = (3/4, -1/4, 1)", "wrong follows"),
        (
            "tall",
            "u2 = a2 - (1, 0, 1)·(1, 1, 0)/2 u1 = (0.5, -0.5, 1) / v2' = (1, -1, 2)",
            "correct correct",
        ),
        ("tall", "q1 = -0.707(1, 1, 0) / |u1| = |(1, 1, 0)| = √2", "rounded correct"),
        ("one split", "H(A) = 1/2 I(5,1) + 1/2 I(2,4) = 0.784 / B(7/12) = 0.98", "rounded rounded"),
        ("eigen", "λ = 5: / v1 = (1, 1) / λ = 2: / v2 = (1, -2) / Av1 = (5, 5)", "correct " * 3),
        ("eigen", "λ² - tr(A)λ + det(A) = 0 / λ1,2 = (7 ± 3)/2", "correct correct"),
        ("eigen", "λ = 2: / 2v1 + v2 = 0 / v2 = -2v1 / X = (1, -2)", "correct " * 3),
        ("eigen", "For λ1 = 5: / (A - 5I)x = 0 / [-1 1; 2 -2][a; b] = 0", "correct correct"),
        ("eigen", "λ = 5: / v1 = col(1, 1) / u1 = (0.707, 0.707)", "correct correct"),
        ("tall", "|u1| = √2 / |u2| = √6", "correct correct"),
        ("triangle", "x = 1 / y = 1", "wrong wrong"),
        ("absurd", "x = 3 + 2y / x - 2y = 3 / no solution", "wrong follows correct"),
        ("prism", "y + 2z = 2 / 1 + 1 = 3", "unreadable wrong"),
        ("family", "x = (1, 2, 3) + span{(1, 2, 1)}", "wrong"),
        ("line", "SSE = 5 / RMSE = 1 / RMSE = 2", "wrong follows wrong"),
        ("lu", "l21 = 1/2 / u22 = 5/2 / l32 = 6/5 / u33 = 3", "wrong follows follows wrong"),
        ("lu", "u12 = 2 / u22 = -1 / l32 = 1", "wrong follows follows"),
        ("lu", "E21 = [1 0 0; 2 1 0; 0 0 1] / L = [1 0 0; -2 1 0; 4 3 1]", "wrong follows"),
        ("eigen", "λ = 3 → (1, 1)", "wrong correct"),
    ],
)
def test_a_slip_is_blamed_once(problem, work, verdicts):
    assert [line.verdict for line in checked(problem, work).lines] == verdicts.split()


def test_no_mistake_is_named_for_a_last_digit():
    split = ["2 2; 4 2; 3 1"]  # unweighted, it would come to 0.4398
    [line] = derive.tree(counts="9 5", split=split, criterion="gini").check("Gini(A) = 0.439").lines
    assert (line.verdict, line.mistake) == ("wrong", None)


def test_a_mistaken_value_may_be_used_with_more_digits_than_were_written():
    solution = derive.tree(counts="9 5", split=["6 2; 3 3"])
    lines = solution.check("H(S) = 0.283\nH(A) = 0.26857\ngain = 0.01448").lines
    assert (lines[0].mistake, lines[2].verdict) == ("log-base-10", "follows")
