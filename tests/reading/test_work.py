import random
from contextlib import suppress
from fractions import Fraction

import pytest

from derive.core.claims import Chain, Remark, RowMove, RowMoves
from derive.core.errors import InputError
from derive.core.evaluation import evaluate
from derive.core.names import typed
from derive.reading.equations import read_equations
from derive.reading.values import read_assignments, read_list, read_matrix
from derive.reading.work import read_work


def said(text):
    """Each claim in short: its line, then its sides by value or by name, "?" where unreadable."""

    def side(link):
        if link.formula is None:
            return "?"
        try:
            return str(evaluate(link.formula))
        except ArithmeticError:
            return typed(link.formula)

    return [
        f"{c.line}: " + (" = ".join(map(side, c.links)) if isinstance(c, Chain) else "moves")
        for c in read_work(text)
        if not isinstance(c, Remark)
    ]


LINES = [
    ("Step 2: det = 4(620) - 10(540) + 30(100) = 80 ≠ 0, so it has an inverse.", ["det = 80 = 80"]),
    ("⇒ det(A) = 4[10620 – 10000] …..(vi)", ["det(A) = 2480"]),
    ("det = |1 2; 3 4| = 1x4 - 2x3 -> -2", ["det = -2 = -2 = -2"]),
    ("The coefficients are a₀ = 2.25, a₁ = -1.5 and a₂ = 1", ["a0 = 9/4", "a1 = -3/2", "a2 = 1"]),
    ("a0 = 2,25, a1 = -1,5", ["a0 = 9/4", "a1 = -3/2"]),
    ("x = 1 y = 2", ["x = 1", "y = 2"]),
    (r"\[ \boxed{\hat{\beta}_1 = \frac{S_{xy}}{S_{xx}}} \]", ["βhat1 = Sxy/Sxx"]),
    ("b = (nΣxy - ΣxΣy)/2 ≈ 2.5 (1 d.p.)", ["b = (n sum xy - sum x sum y)/2 = 5/2"]),
    ("x̄ = 1 1/2  # the mean", ["xbar = 3/2"]),
    ("Gain(Sunny, Humidity) = -1/2log2(1/4) bits", ["Gain(Sunny, Humidity) = 1"]),
    ("inverse = 1/2 [2 4; 6 8]", ["inverse = [1, 2; 3, 4]"]),
    ("X^T y = [[16], [16], [8]]", ["X^T y = [16; 16; 8]"]),
    ("λ = 2 or 3", ["λ = [2, 3]"]),
    ("R2 = 0.5", ["R2 = 1/2"]),
    ("The determinant is 80.", ["determinant = 80"]),
    ("For the slope, b = 2, so the line is:", ["b = 2"]),
    ("split = AnnualIncome <= 97.5", ["split = ?"]),
    ("det = 9^9^9", ["det = ?"]),
    ("det = 1,250", ["det = ?"]),
    ("R2 = R1*R2", ["?"]),
    ("C2 -> C2 - C1", ["?"]),
    *((blank, []) for blank in ("C12 =", "C12 = ?", "y = ___ + ___x^2", "adj = [_ _; _ _]")),
    *((prose, []) for prose in ("Student ID: 12345", "Divide row 2 by its pivot", "When k = 2:")),
]


@pytest.mark.parametrize(("line", "claims"), LINES)
def test_one_line(line, claims):
    assert said(line) == [f"1: {claim}" for claim in claims]


LAYOUTS = [
    "A =\n1 2\n3 4\n5 6",
    "A =\n\n   1   2\n   3   4\n   5   6",
    "A = 1 2\n    3 4\n    5 6",
    "A = [1 2\n3 4\n5 6]",
    "A = [[1, 2],\n [3, 4],\n [5, 6]]",
    "A = [1 2]\n    [3 4]\n    [5 6]",
    "    [1 2]\nA = [3 4]\n    [5 6]",
    "A = | 1 2 |\n    | 3 4 |\n    | 5 6 |",
    "    ⎡ [1]  2 ⎤\nA = ⎢   3  4 ⎥    (ii)\n    ⎣   5  6 ⎦",
    "A &= \\begin{bmatrix} 1 & 2 \\\\\n3 & 4 \\\\ 5 & 6\n\\end{bmatrix} \\\\",
]


@pytest.mark.parametrize("text", LAYOUTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_matrix_over_several_lines(text, newline):
    text += "\ndet = 7"
    last = text.count("\n") + 1
    assert said(text.replace("\n", newline)) == ["1: A = [1, 2; 3, 4; 5, 6]", f"{last}: det = 7"]


def test_bars_are_a_determinant_where_a_number_is_meant():
    assert said("M11 = |1 2|\n      |3 4| = -2") == ["1: M11 = -2 = -2"]


def test_a_chain_carries_on_but_a_blank_does_not():
    text = "det = 4(6)\n  - 2\n  = 22\nC11 =\nC12 = 3"
    assert said(text) == ["1: det = 22 = 22", "5: C12 = 3"]


def test_a_bad_line_spoils_only_itself():
    assert said("C11 = 4(620\nC12 = 5)\nC13 = 1") == ["1: C11 = ?", "2: C12 = ?", "3: C13 = 1"]


def test_a_number_keeps_the_worth_of_its_last_digit():
    [claim] = read_work("H = 0.970", first_line=7)
    assert (claim.line, claim.links[1].formula.unit) == (7, Fraction(1, 1000))


def test_a_table_of_data_claims_nothing():
    assert said("x y xy\n1 2 2\n2 4 8\n3 9 27\nsum x = 6") == ["5: sum x = 6"]


def test_a_case_is_named_before_what_holds_in_it():
    assert [c.text for c in read_work("no solution when k = 2")] == ["when k = 2", "no solution"]


CLEAR = RowMove(1, ((1, 1), (-2, 0)))
SWAP = RowMove(0, ((1, 1),), swap=True)
MOVES = [
    *((text, [CLEAR]) for text in (
        "R2 <- R2 - 2R1", "R₂ → R₂ − 2R₁ (to clear column 1)", "R2 - 2*R1 = R2", "r2 -= 2r1",
        r"R_2 \to R_2 - 2R_{1}", "Subtract 2 times row 1 from row 2", "Do R2' = R2 - 2R1 to get",
    )),
    *((text, [SWAP]) for text in ("R1 <-> R2", "Swap rows 1 and 2", "R1 -> R2, R2 -> R1")),
    ("R2 = -1R2+R1", [RowMove(1, ((-1, 1), (1, 0)))]),
    ("4[2] - 7[3] → [3]", [RowMove(2, ((4, 1), (-7, 2)))]),
    ("R3+4R2 & R1-R2", [RowMove(None, ((1, 2), (4, 1))), RowMove(None, ((1, 0), (-1, 1)))]),
    ("R2 - 1,5R3 -> R3", [RowMove(2, ((1, 1), (Fraction(-3, 2), 2)))]),
    ("R1 -> R1 + 3", [RowMove(0, ((1, 0),), 3)]),
    ("R1 -> 0R1", [RowMove(0, ((0, 0),))]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "moves"), MOVES)
def test_row_operations(text, moves):
    assert read_work(text) == [RowMoves(1, text, tuple(moves))]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 5\nR2 - 2R1\n1 2\n0 1",
        "1 2\n2 5   R2 - 2R1\n\n1 2\n0 1",
        "1 2\n2 5\n\n1 2\n0 1   R2 - 2R1",
        "1 2\n2 5\n1 2\n0 1  (R2 - 2R1)",
        "1 2\n2 5\n\n         1 2\nR2-2R1   0 1",
        "[1 2; 2 5] -> R2 - 2R1 -> [1 2; 0 1]",
        r"\begin{pmatrix}1&2\\2&5\end{pmatrix} \xrightarrow{R_2-2R_1} [1 2; 0 1]",
    ],
)
def test_an_operation_comes_between_its_matrices_wherever_it_is_written(text):
    assert [claim.split(": ")[1] for claim in said(text)] == [
        "[1, 2; 2, 5]",
        "moves",
        "[1, 2; 0, 1]",
    ]


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="more than 500 claims"):
        read_work("det = 1\n" * 501)


def test_mangled_text_raises_nothing_but_input_errors():
    rng = random.Random(3)
    texts = [*(line for line, _ in LINES + MOVES), *LAYOUTS]
    pieces = [*"019 ,;\n()[]{}|+-*/^=.'_kxR√½²Σ&\\⎡⎦", "", "", "log2", r"\frac", "1/0", "^-1", "R1"]
    for _ in range(1500):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.randint(0, 2) :]
        assert all(1 <= claim.line <= text.count("\n") + 1 for claim in read_work(text)), text
        for read in (read_matrix, read_list, read_assignments):
            with suppress(InputError):
                read(text.partition("=")[2], "it")
        with suppress(InputError):
            read_equations(text)
