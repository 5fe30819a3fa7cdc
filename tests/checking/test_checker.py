"""Workings as people type them, with the verdict that each line deserves."""

import pytest

import derive

PROBLEMS = {
    "quadratic": lambda: derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2),
    "awkward": lambda: derive.fit(x=[1, 2, 3, 5], y=[2, 4, 9, 16], degree=2),
    "line": lambda: derive.fit(x=[0, -2, 1, 1, 2], y=[2, -2, 5, 4, 8]),
    "dependent": lambda: derive.fit(x=[[1, 2, 3, 4], [2, 4, 6, 8]], y=[1, 3, 2, 5]),
    "det": lambda: derive.det("0 1 5; 3 -6 9; 2 6 1"),
    "2x2": lambda: derive.inverse("1 2; 3 4"),
    "thirds": lambda: derive.inverse("3 1; 2 7"),
    "3x3": lambda: derive.inverse("1 3 0; -2 -5 2; 1 4 3"),
    "cofactors": lambda: derive.inverse("1 3 1; 2 1 1; -2 2 -1"),
    "rows": lambda: derive.inverse("2 -3 1; 1 2 -1; 2 1 1"),
    "letters": lambda: derive.inverse("1 x y; 0 1 z; 0 0 1"),
    "singular": lambda: derive.inverse("1 2; 2 4"),
    "system": lambda: derive.solve("2x + y = 5; x - y = 1"),
    "family": lambda: derive.solve("x + y + z = 3; x - y = 1"),
    "cases": lambda: derive.solve("k 1; 4 k", "1; 2"),
    "numbered": lambda: derive.solve("1 2 1; 2 5 3; 1 3 4", "4; 10; 8"),
    "eigen": lambda: derive.eigen("2 1; 1 2"),
    "surds": lambda: derive.eigen("1 2; 3 4"),
    "plane": lambda: derive.rref("1 2 3"),
    "qr": lambda: derive.qr("1 1; 1 0; 0 1"),
    "lu": lambda: derive.lu("2 1; 4 5"),
    "two": lambda: derive.inverse("1 2; 3 4"),
    "summed": lambda: derive.rref("1 2 3; 4 5 6; 5 7 9"),
    "entropy": lambda: derive.tree(counts="2 3"),
    "product": lambda: derive.multiply("1 2; 3 4", "5 6; 7 8"),
}


def checked(problem, work):
    """`work` has " / " between its lines."""
    result = PROBLEMS[problem]().check(work.replace(" / ", "\n"))
    result.render("tex")
    return result


def verdicts(problem, work):
    return " ".join(line.verdict for line in checked(problem, work).lines)


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        ("det", "165"),
        ("det", "The determinant is 165."),
        ("det", "det A = 0(-6-54) - 1(3-18) + 5(18+12) = 15 + 150 = 165"),
        ("det", "|0 1 5; 3 -6 9; 2 6 1| = -|3 -6 9; 0 1 5; 2 6 1| = 165"),
        ("det", "A = [0 1 5; 3 -6 9; 2 6 1] / det = a11 C11 + a12 C12 + a13 C13 = 165"),
        ("det", "R1 <-> R2 / R1 -> R1/3 / R3 -> R3 - 2R1 / [1 -2 3; 0 1 5; 0 10 -5] / det = 165"),
        ("det", "[3 -6 9; 0 1 5; 2 6 1] / [3 -6 9; 0 1 5; 0 0 -55] / det = -(3)(1)(-55) = 165"),
        ("2x2", "det = ad - bc = 4 - 6 = -2 / A^-1 = 1/det * [4 -2; -3 1] = [-2 1; 1.5 -0.5]"),
        ("2x2", "The adjugate is / 4 -2 / -3 1 /  / -2 1 / 3/2 -1/2 / Check: A A^-1 = I"),
        ("2x2", "[1 2|1 0; 3 4|0 1] ~ [1 2|1 0; 0 -2|-3 1] ~ [1 0|-2 1; 0 1|3/2 -1/2]"),
        ("2x2", "[1 2|1 0; 0 -2|-3 1] / R2 - 3R1 / [1 0|-2 1; 0 -2|-3 1] / inv = [-2 1; 1.5 -0.5]"),
        ("2x2", "R1 -> R2 & R2 -> R1 / [3 4|0 1; 1 2|1 0] / inv = [-2 1; 1.5 -0.5]"),
        ("letters", "inverse = [1 -x xz-y; 0 1 -z; 0 0 1]"),
        ("singular", "det = 4 - 4 = 0 / no inverse"),
        ("singular", "A^-1 = does not exist"),
        ("singular", "R2 -> R2 - 2R1 / 1 2 / 0 0 / A is not invertible"),
        ("product", "[1 2; 3 4][5 6; 7 8] = [19 22; 43 50]"),
        ("product", "c11 = 19 / c12 = 22 / c21 = 43 / c22 = 50"),
        (
            "quadratic",
            "y = a0 + a1 x + a2 x^2 / a = (X'X)^-1 X'y / Xa = y / a = [2.25, -1.55, 1.25]",
        ),
        ("quadratic", "(sum x)^2 = 100 / 1/det = 0.0125 / ŷ = 1.3x^2 - 1.6x + 2.3"),
        ("quadratic", "4a0 + 10a1 + 30a2 = 31 / y = 2.25 - 1.55X + 1.25X^2"),
        ("line", "a1 = 111/46 = 2.413 / a0 = (17 - 2.413*2)/5 = 2.435 / y = 2.435 + 2.413x"),
        ("quadratic", "y = a + bx + cx^2 / 4a + 10b + 30c = 31 / a = 2.25, b = -1.55, c = 1.25"),
        ("quadratic", "y = ax^2 + bx + c / a = 1.25, b = -1.55, c = 2.25"),
        (
            "quadratic",
            "[a0; a1; a2] = [2.25; -1.55; 1.25] / y(5) = 2.25 - 1.55(5) + 1.25(25) = 25.75",
        ),
        ("quadratic", "y = 2.25 - 1.55t + 1.25t^2"),
        ("det", "det = 0 C11 + 1 C12 + 5 C13 = 165 / C13 = (-1)^(1+3) M13 = 30"),
        ("det", "R1 <-> R2 / R3 -> R3 - 0.667R1 / [3 -6 9; 0 1 5; 0 10 -5] / det = 165"),
        (
            "det",
            "det = -|3 -6 9; 0 1 5; 2 6 1| / R3 -> 3R3 - 2R1 / "
            "= -1/3 |3 -6 9; 0 1 5; 0 30 -15| = 165",
        ),
        ("2x2", r"\det A = 1\cdot\begin{vmatrix}1&2\\3&4\end{vmatrix} = -2 / [-2 1; 1.5 -0.5]"),
        ("2x2", "cofactors / 4 -3 / -2 1 / transpose / 4 -2 / -3 1 / inv = [-2 1; 1.5 -0.5]"),
        ("thirds", "[1 0.333|0.333 0; 0 6.333|-0.667 1] / [1 0|0.368 -0.0526; 0 1|-0.105 0.158]"),
        ("system", "2x + y = 5 / 3x = 6 / x = 2 / y = 5 - 2(2) = 1"),
        ("family", "2y + z = 2 / x = (1,0,2) + t(1,1,-2)"),
        ("eigen", "det(A - λI) = λ^2 - 4λ + 3 = 0 / λ1 = 3, λ2 = 1 / v1 = [1;1] / v2 = [-1;1]"),
        ("qr", "Q = [-0.707 0.408; -0.707 -0.408; 0 0.816] / R = [-1.414 -0.707; 0 1.225]"),
        ("entropy", "H = -2/5log(2/5) - 3/5log(3/5) = 0.529 + 0.442 = 0.971"),
        ("line", "5a + 2b = 17 / 2a + 10b = 29 / a = 2.435, b = 2.413"),
        ("line", "5b + 2a = 17 / 2b + 10a = 29 / b = 2.435, a = 2.413"),
        (
            "quadratic",
            "A = [1 1 1; 1 2 4; 1 3 9; 1 4 16] / b = [2; 4; 9; 16] / "
            "A^T b = [31; 101; 355] / x = [2.25; -1.55; 1.25]",
        ),
        ("quadratic", "X'X = [354 100 30; 100 30 10; 30 10 4] / a = [1.25; -1.55; 2.25]"),
        ("dependent", "a0 = 0 / a1 = 0.1 / a2 = 0.5"),
        ("line", "17 = 5a + 2b / 29 = 2a + 10b / a = 2.435, b = 2.413"),
        ("line", "cov(x,y) = 5.55 / var(x) = 2.3 / m = cov(x,y)/var(x) = 2.413 / c = 2.435"),
        ("line", "cov = 4.44, var(x) = 1.84, σx = 1.356 / y = 2.435 + 2.413x"),
        ("system", "(1) 2x + y = 5 / (2) x - y = 1 / (1) + (2): 3x = 6 / x = 2, y = 1"),
        ("eigen", "trace = 4 / det = 3 / P = [1 1; -1 1] / D = diag(1, 3)"),
        ("eigen", "A = PDP^-1 = [1 1; -1 1][1 0; 0 3][0.5 -0.5; 0.5 0.5]"),
        ("lu", "A = LU = [1 0; 2 1][2 1; 0 3]"),
        ("line", "Σy = na + bΣx / Σxy = aΣx + bΣx² / Y = a + bX / Y = 2.435 + 2.413X"),
        ("plane", "rref = [1 2 3] / x1 = -2s - 3t / x2 = s / x3 = t"),
        ("two", "inverse = array([[-2., 1.], [1.5, -0.5]])"),
        (
            "eigen",
            "A - I = [1 1; 1 1] / x + y = 0 / x = -y / let y = 1 / v = (-1, 1) / "
            "λ = 3 / x = t, y = t / v = (1, 1)",
        ),
        ("two", "a = 1, b = 2, c = 3, d = 4 / ad - bc = -2 / inverse = [-2 1; 1.5 -0.5]"),
        ("summed", "R3 = R1 + R2 / rref = [1 0 -1; 0 1 2; 0 0 0]"),
    ],
)
def test_right_work_is_accepted(problem, work):
    result = checked(problem, work)
    assert result.ok, result.lines
    assert result.complete
    assert result.first_error is None


@pytest.mark.parametrize(
    ("problem", "work", "mistake"),
    [
        ("quadratic", "C12 = 540", "sign-omitted"),
        ("letters", "1 x xz-y; 0 1 z; 0 0 1", "sign-omitted"),
        ("det", "|A| = 0(-6-54) + 1(3-18) + 5(18+12) = 135", "sign-omitted"),
        ("det", "C12 = 15 / C13 = 30 / det = -1(15) + 5(30) = 135", "sign-twice"),
        ("cofactors", "C31 = -4 / C32 = 2 / C33 = 5", "times-entry"),
        ("cofactors", "row 3 cofactors: −4, 2, 5", "times-entry"),
        ("cofactors", "C = [-3 0 6; 5 1 -8; -4 2 5]", "times-entry"),
        ("2x2", "det = 4 + 6 = 10", "ad-plus-bc"),
        ("2x2", "A^-1 = 1/10 [4 -2; -3 1]", "ad-plus-bc"),
        ("3x3", "M11 = -8", "wrong-deletion"),
        ("3x3", "inverse = [-23 8 -3; -9 3 -1; 6 -2 1]", "not-transposed"),
        ("2x2", "A^-1 = [4 -2; -3 1]", "not-divided"),
        # The adjugate has lost its signs, and the determinant has not.
        ("quadratic", "A^-1 = 1/80 [620 540 100; 540 516 100; 100 100 20]", "sign-omitted"),
        ("product", "AB = [5 12; 21 32]", "entrywise-product"),
        ("product", "[23 34; 31 46]", "reversed-product"),
        ("quadratic", "sum x^2 = 100", "square-of-sum"),
        ("quadratic", "y = 1.25 - 1.55x + 2.25x^2", "reversed-coefficients"),
        ("quadratic", "a1 = 1.55", "sign-dropped"),
        ("quadratic", "y = 2.25 - 1.55x + 1.52x^2", "digits-swapped"),
        ("det", "det = 156", "digits-swapped"),
        ("det", "R3 = R2 - 1.5R3 / [0 1 5; 3 -6 9; 0 -15 7.5] / det = -247.5", "scaling-ignored"),
        ("det", "R1 -> R1 + 3", "number-added-to-row"),
        ("det", "R1 -> 0R1", "row-times-zero"),
        ("det", "R1 -> R2 + R3", "row-lost"),
        ("2x2", "R2 - 3R1 / [1 2|1 0; 0 -2|0 1]", "row-partly-changed"),
        ("2x2", "R2 -> R2 - 3R1 / [1 2|1 0; 6 10|3 1]", "operation-sign"),
        ("det", "det = 171", None),
    ],
)
def test_a_mistake_is_named_when_it_gives_the_value(problem, work, mistake):
    first = checked(problem, work).report.first
    assert (first.verdict, first.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    ("problem", "work", "expected"),
    [
        ("2x2", "det = 10 / A^-1 = 1/10 [4 -2; -3 1]", "wrong follows"),
        ("2x2", "det = 10 / A^-1 = 1/10 [4 -2; -3 2]", "wrong wrong"),
        ("2x2", "det = 10 / det = 10 / A^-1 = [-2 1; 1.5 -0.5]", "wrong follows correct"),
        ("2x2", "det = 0 / So A has no inverse", "wrong follows"),
        ("thirds", "1/det = 0.05 / A^-1 = [0.35 -0.05; -0.1 0.15]", "rounded imprecise"),
        ("quadratic", "SSEE = 1", "unreadable"),
        ("quadratic", "X'y = 31", "wrong"),
        ("singular", "A^-1 = none / A^-1 = DNE / A^-1 = there is none", "correct correct correct"),
        ("2x2", "A^-1 = none", "wrong"),
        ("system", "x = no solution", "wrong"),
        ("system", "3x = 4 / x = 4/3 / y = 5 - 2(4/3) = 7/3", "wrong follows follows"),
        ("family", "2y + z = 3", "wrong"),
        ("eigen", "For λ = 1: / x + y = 0 / For λ = 3: / x + y = 0", "correct wrong"),
        ("eigen", "p(λ) = λ^2 - 4λ + 5 / λ = 2 ± i", "wrong follows"),
        ("surds", "λ1 = 5.37 / λ2 = -0.372 / v1 = (0.416, 0.909)", "rounded rounded rounded"),
        ("surds", "λ1 = 5.37 / v1 = (0.416, 0.909)^T", "rounded rounded"),
        ("surds", "λ = 5.37, -0.372 / v1 = (0.516, 0.909)", "rounded wrong"),
        ("eigen", "λ^2 - 4λ + 3 = 0 / eigenvalues are 3 and 1 / λ = 3", "correct correct correct"),
        ("eigen", "λ^2 - 4λ - 5 = 0 / λ = 5, -1", "wrong follows"),
        ("eigen", "l^2 - 4l + 3 = 0 / l1 = 3, l2 = 1", "correct correct correct"),
        (
            "eigen",
            "For lam = 3: / v = (1, 1) / For lam = 1: / v = (1, 1)",
            "correct " * 3 + "wrong",
        ),
        ("numbered", "2x3 = 2 / 2x3 = 6 / x2 + x3 = 5", "correct correct wrong"),
        ("det", "answer = 165 / final answer = 3*50 = 150", "correct wrong"),
        ("system", "0 = 1", "wrong"),
        ("cases", "no solution when k = -2 / Otherwise x = (1/(k+2), 2/(k+2))", "correct correct"),
        ("cases", "no solution when k = -2 / unique solution for k != 2, -2", "correct correct"),
        ("plane", "Nul(A) = span{(-2,1,0), (-3,0,1)}", "correct"),
        ("plane", "Nul(A) = span{[-2;1;0], [-4;2;0]}", "wrong"),
        (
            "det",
            "R1 <-> R2 / R3 - 2/3 R1 / R3 - 10R2 / [3 -6 9; 0 1 5; 0 0 55]",
            "correct " * 3 + "wrong",
        ),
        ("2x2", "det = 4 - 5 = -2", "wrong"),
        ("singular", "det = 8 / inv = 1/8 [4 -2; -2 1]", "wrong follows"),
        ("singular", "inv = [4 -2; -2 1]", "wrong"),
        ("det", "3*1 - 9*2 = -16 / det = -1(-16) + 5(30) = 166", "wrong follows"),
        ("det", "3*1 - 9*2 = -16 / det = 166", "wrong follows"),
        ("det", "C31 = 40 / det = 3(29) + 2(40) = 167", "wrong follows"),
        ("det", "R1 -> R1 + 3 / [3 4 8; 3 -6 9; 2 6 1]", "wrong follows"),
        ("quadratic", "C12 = 540 / C21 = 540", "wrong wrong"),
        ("quadratic", "X'X = [4 10; 10 30]", "wrong"),
        ("quadratic", "X'y = [31; 101; 350] / 30a0 + 100a1 + 354a2 = 350", "wrong follows"),
        (
            "quadratic",
            "dett = 80 / det = 8O / C12 = 1/0 / C11 = 620",
            "unreadable " * 3 + "correct",
        ),
        ("quadratic", "det = 9^det", "unreadable"),
        ("det", "R4 -> R4 + R3", "unreadable"),
        ("product", "R1 <-> R2", "unreadable"),
    ],
)
def test_verdicts(problem, work, expected):
    assert verdicts(problem, work) == expected


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("-69/55", "correct"),
        *[(text, "rounded") for text in ("-1.255", "-1.254", "-1.3", "-1.2", "-1,25", "−1.25e0")],
        *[(text, "wrong") for text in ("-1", "-1.256", "-1.4", "1.255", "-1.2550", "-5/4")],
    ],
)
def test_what_counts_as_rounding(written, verdict):
    assert verdicts("awkward", f"a0 = {written}") == verdict


@pytest.mark.parametrize(
    ("problem", "work", "mistake"),
    [
        ("summed", "R3 = R1 - R2", "row-lost"),
        ("summed", "R3 -> R1 + R2", "row-lost"),
        ("plane", "x1 = -2s + 3t / x2 = s / x3 = t", None),
        ("eigen", "λ = 1 / x = t / y = t", None),
        ("lu", "A = LU = [1 0; -2 1][2 1; 0 3]", "multiplier-sign"),
        ("quadratic", "X'X = [4 10 30; 10 100 100; 30 100 354]", "square-of-sum"),
        ("eigen", "P = [1 1; -1 1] / D = diag(3, 1)", "order-of-d"),
    ],
)
def test_the_looser_forms_are_still_judged(problem, work, mistake):
    lines = checked(problem, work).lines
    assert [line.mistake for line in lines if line.verdict == "wrong"] == [mistake]


def test_early_rounding_is_blamed_on_its_line():
    inverse = "inverse = [5.17 -3.80 0.57; -3.80 3.12 -0.49; 0.57 -0.49 0.08]"
    result = checked("awkward", f"det = 440 / {inverse} / a0 = 0.10")
    assert [line.verdict for line in result.lines] == ["correct", "rounded", "imprecise"]
    assert (result.ok, result.first_error, result.report.first.source) == (False, 3, 2)


def test_a_slip_after_a_legal_operation_is_placed_and_later_rows_follow():
    work = "[1] - 2[2] -> [2] / 0 -7 2 | 1 -2 0 / R3 -> R3 - R1 / "
    work += "[2 -3 1|1 0 0; 0 -7 2|1 -2 0; 0 4 0|-1 0 1]"
    assert verdicts("rows", work) == "correct wrong correct follows"
    assert checked("rows", work).report.first.entries == (((2, 3), 2, 3),)


def test_an_unexplained_error_is_placed_among_the_unwritten_steps():
    first = checked("det", "C12 = 15 / det = 171").report.first
    assert [step.id for step in first.stretch] == ["cofactor[1,3]"]


def test_a_wrong_number_in_a_substitution_is_traced_to_its_step():
    work = "det = 4(620) - 10(530) + 30(100) = 180 / C12 = -530"
    assert verdicts("quadratic", work) == "wrong follows"
    text = " ".join(checked("quadratic", work).render().split())
    assert "The 530 in this line is wrong: it stands for M₁₂" in text
    first = checked("2x2", "A^-1 = 1/7 [4 -2; -3 1]").report.first
    assert ([step.id for step in first.slipped], first.mistake) == (["det"], None)


def test_a_zero_determinant_stops_the_follow_through():
    result = checked("2x2", "det = 0 / A^-1 = [1 0; 0 1]")
    assert result.report.stop[:1] == (1,)
    assert "cannot be carried forward" in " ".join(result.render().split())


def test_work_with_no_step_is_not_ok_and_work_with_no_answer_is_not_complete():
    assert not checked("det", "2 + 2 = 4").ok
    assert not checked("det", "").ok
    result = checked("2x2", "det = -2 / A^-1 = adj(A)/det(A)")
    assert (result.ok, result.complete) == (True, False)


def test_the_method_is_recognised_from_the_work():
    assert checked("det", "R1 <-> R2").report.method == "gauss"
    assert derive.det("1 2; 3 4", method="gauss").check("C11 = 4").report.method == "cofactor"
