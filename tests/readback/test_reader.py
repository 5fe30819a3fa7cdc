"""The reader itself: it passes what is true, and nothing else."""

import re
from pathlib import Path

import pytest

from tests.readback import confirm


def page(text):
    """Displays from lines of shorthand, in which [1, 2; 3, 4] and |1, 2; 3, 4| are arrays."""

    def array(match):
        body = match[2].replace(",", " &").replace(";", r" \\")
        left, right = ("[", "]") if match[1] == "[" else (r"\lvert ", r"\rvert ")
        return rf"\left{left}\begin{{array}}{{rr}}{body}\end{{array}}\right{right}"

    text = re.sub(r"([\[|])([^\[\]|]*[,;][^\[\]|]*)[\]|]", array, text).replace("≈", r"\approx ")
    return "".join(rf"\begin{{align*}}{line}\end{{align*}}" for line in text.split(" ¶ "))


def block(body, columns, brackets):
    return (
        rf"\left{brackets[0]}\begin{{array}}{{r}}{body}\end{{array}}\right{brackets[1]} \quad "
        rf"\begin{{array}}{{c}}\text{{columns}} \\ \text{{{columns}}}\end{{array}}"
    )


A = "A = [1, 2; 3, 4] ¶ "
BLOCKS = block("1 & 2", "1–2", "[.") + r" \\ &\quad " + block("3", "3", ".]")

# A true page, and the change that makes it false.
CASES = [
    ("(-3)^{2} = 9", "(-3)", "-3"),
    ("-3^{2} = -9", "-9", "9"),
    ("4 - (2 - 5) = 7", "(2 - 5)", "2 - 5"),
    ("(2)(-3) = -6", "(-3)", "-3"),
    (r"\frac{1}{3} ≈ 0.3333", "≈", "="),
    (r"\frac{2}{3} ≈ 0.6666", "0.6666", "0.6665"),
    (r"\frac{2}{3} \times 10^{-9} ≈ 6.667 \times 10^{-10}", "6.667", "6.669"),
    (r"\frac{1000}{3} ≈ (0.33333)(1000) ≈ 333.3", "0.33333", "0.33"),
    (r"\frac{1}{3} + \frac{1}{7} ≈ 0.3333 + 0.1429 = 0.4762", "0.1429 = 0.4762", "0.1439 = 0.4772"),
    (r"1.004 ≈ 1.003 ≈ 1.004", "≈ 1.004", "≈ 1.002"),
    (r"x &= 1 + 2 \\ &\quad {}+ 3 \\ &= 6", "+ 3", "- 3"),
    (r"10^{8} &= 1000\cdots \\ &\quad 00000", " 00000", " 0000"),
    ("x = 2 + 2 ¶ = 4", "= 4", "= 5"),
    (r"\sqrt{8} = 2\sqrt{2} ≈ 2.828", "≈", "="),
    (r"\sqrt[3]{-27} = -3", "= -3", "= 3"),
    (r"\mathrm{log}_{2}\,12 = 2 + \mathrm{log}_{2}(3) ≈ 3.585", "log}_{2}(3)", "ln}(3)"),
    (r"e^{\mathrm{ln}\,6} = 6", "= 6", r"= 6.0000000000000000000001"),
    (r"\frac{1}{1 + 2i} = \frac{1 - 2i}{5}", "1 - 2i", "1 + 2i"),
    ("(k)(k) - (1)(4) = k^{2} - 4 = (k - 2)(k + 2) = 0", "(k + 2)", "(k - 2)"),
    ("(k)(1) - k + 3 = 3 = 1 + 2", "- k", "+ k"),
    ("D = |a, b; c, d| = ad - bc", "- bc", "+ bc"),
    ("[1, 2; 3, 4][5; 6] = [17; 39]", "39", "38"),
    ("[1, 2; 3, 4]^{T} = [1, 3; 2, 4]", "^{T}", ""),
    (r"[1, 2; 3, 4]^{-1} = -\frac{1}{2}[4, -2; -3, 1]", r"-\frac", r"\frac"),
    (r"\frac{1}{3}[1, 3] ≈ [0.3333, 1]", "0.3333", "0.3335"),
    ("|2, 0, 1, 3; 1, 1, 0, 0; 0, 2, 1, 1; 1, 0, 0, 5| = 18", "18", "-18"),
    (r"|\struckrowcolumn{1}, \struckrow{2}; \struckcolumn{3}, 4| = 4", "= 4", "= -2"),
    (BLOCKS + "[1; 1; 1] = 6", "= 6", "= 3"),
    (r"[1, \mathrm{entry}_{1}] = 2[0.5, 4] ¶ \mathrm{entry}_{1} = 8", "= 8", "= 9"),
    (r"2[1; 2; 3; 4] = [2; \vdots; 8]", "8", "6"),
    (A + r"\mathrm{det}(A) = -2", "-2", "2"),
    (A + "A^{T}A = [10, 14; 14, 20]", "A^{T}A", "AA^{T}"),
    (A + "C_{12} = (-1)^{1 + 2}M_{12} = -3", "C_{12}", "C_{21}"),
    (A + r"\mathrm{adj}(A) = [4, -2; -3, 1]", "-2; -3", "-3; -2"),
    (A + "AA^{-1} = I", "^{-1}", "^{T}"),
    (A + "A = [1, 2; 3, 4]", "¶ A = [1", "¶ A = [0"),
    (r"\mathrm{SSE} = 2 ¶ 1 - \mathrm{SSE} = -1", "= 2", "= 3"),
    (r"\sum xy = 7 ¶ \sum x = 2 ¶ 3\sum xy - \sum x\sum x = 17", "= 7", "= 8"),
    ("[a_{0}; a_{1}] = [2; 3] ¶ a_{1} = 3", "[2; 3]", "[3; 2]"),
    ("y = a_{0} + a_{1}x ¶ a_{0} = 2, a_{1} = -3 ¶ y = 2 - 3x", "2 - 3x", "-3 + 2x"),
    (A + "(A^{T})_{12} = 3", "{12}", "{21}"),
    (r"A = [k, 1; 4, k] ¶ k = 2 ¶ \mathrm{det}(A) = 4 - 4", "k = 2", "k = 3"),
    (r"[1, 2; 3, 4] ¶ \to [1, 2; 0, -2] \quad R_{2} \to R_{2} - 3R_{1}", "- 3R", "+ 3R"),
    (r"[1, 2; 3, 4] ¶ \to [3, 4; 1, 2] \quad R_{1} \leftrightarrow R_{2}", "[3, 4; 1", "[3, 4; 2"),
    (r"[1, 2; 2, 4] \sim [1, 2; 0, 0]", "0, 0", "0, 1"),
    (r"2 + 1 \neq 0, \quad 2 < 3", "2 <", "4 <"),
    (r"\frac{0}{1} = 0", "{0}{1}", "{1}{0}"),
]


@pytest.mark.parametrize(("true", "old", "new"), CASES)
def test_a_true_page_passes_and_its_false_twin_fails(true, old, new):
    confirm(page(true), letters="k")
    false = true.replace(old, new)
    with pytest.raises(AssertionError, match=r"^(false|no value)"):
        confirm(page(false), letters="k")


@pytest.mark.parametrize(
    "formula",
    [
        "1 + -3 = -2",
        r"2\frac{1}{2} = 1",
        r"\frac{1}{2}2 = 1",
        r"\frac{1}{2}^{2} = 0.25",
        r"2 \cdot -3 = -6",
        "2^10 = 1024",
        "(1 + 2 = 3",
        r"\int 1 = 1",
        "[1, 2; 3] = 1",
        BLOCKS.replace("{3}", "{4}"),
    ],
)
def test_what_is_unknown_or_ambiguous_is_refused(formula):
    with pytest.raises(AssertionError, match=r"^unreadable"):
        confirm(page("1 = 1 ¶ " + formula))


def test_a_page_with_nothing_to_confirm_fails():
    with pytest.raises(AssertionError, match="only 0 links"):
        confirm(page("y = a_{0} + a_{1}x ¶ n = 4"))
    with pytest.raises(AssertionError, match="unknown form"):
        confirm(r"$1 = 1$ \[1 = 2\]")


def test_mathematics_in_a_sentence_counts():
    assert confirm(r"It costs \$5, as $2 + 3 = 5$ and $n = 4$, so $2n = 8$.").confirmed == 2


def test_the_reader_imports_nothing_of_derive():
    for path in Path(__file__).parent.glob("*.py"):
        if not path.name.startswith("test_"):
            assert not re.search(r"(import|from) derive", path.read_text(encoding="utf-8"))
