import re
from collections import Counter

import pytest

from derive.rendering.boxes import (
    Array,
    Fenced,
    Fraction,
    Letter,
    Radical,
    Row,
    Scripts,
    Word,
    sign,
)
from derive.rendering.document import Equation, Math, Paragraph, Table
from derive.rendering.formats import Page, write
from derive.rendering.formats.text_cells import cells
from tests.rendering.pages import (
    NAMES,
    A,
    X,
    crowded,
    equals,
    joined,
    named,
    operation,
    ordinary,
    page,
    tangled,
)
from tests.rendering.specimen import specimen


def text(*blocks, **options):
    return write(page(*blocks), "text", Page(fragment=True, **options)).content


@pytest.mark.parametrize(
    ("box", "unicode", "ascii"),
    [
        (Row(("3/4", X)), "(3/4)x", "(3/4)x"),
        (Row(("-3/4", X)), "−(3/4)x", "-(3/4)x"),
        (Row(("2", sign("/"), "3/4")), "2/(3/4)", "2/(3/4)"),
        (Fraction("1", Row(("2", X))), "1/(2x)", "1/(2x)"),
        (Fraction(joined("+", [X, "1"]), "1/2"), "(x + 1)/(1/2)", "(x + 1)/(1/2)"),
        (Row((Radical("2"), X)), "√2 x", "sqrt(2) x"),
        (Radical(Row(("2", X))), "√(2x)", "sqrt(2x)"),
        (Scripts(Fenced("-3"), sup="2"), "(−3)²", "(-3)^2"),
        (Scripts(X, sup="1/2"), "x^(1/2)", "x^(1/2)"),
        (Row((Scripts(A, sup=Letter("T")), A)), "AᵀA", "A^T A"),
        (Row((Scripts(Word("log"), "2"), "8")), "log₂ 8", "log_2 8"),
        (Row((Letter("λ"), X)), "λx", "lambda x"),
        (Row(("2", sign("×"), X)), "2 × x", "2*x"),
        ("-1.25e-12", "−1.25×10⁻¹²", "-1.25e-12"),
        (Array((("1", "2"), ("3", "4"))), "[1, 2; 3, 4]", "[1, 2; 3, 4]"),
    ],
)
def test_a_formula_on_one_line_can_be_read_only_one_way(box, unicode, ascii):
    assert text(Paragraph((Math(box),))) == unicode + "\n"
    assert text(Paragraph((Math(box),)), ascii=True) == ascii + "\n"


def test_a_row_operation_stands_beside_its_matrix_and_the_pivot_is_marked():
    matrix = Array((("1", "-1/2", "1"), ("0", "14", "-3"), ("0", "0", "2")), bar=2, pivot=(0, 0))
    assert text(Equation(None, (("→", matrix),), beside=(operation(2, "3"),))).splitlines() == [
        "    ⎡ [1]  −1/2 │  1 ⎤",
        "  → ⎢   0    14 │ −3 ⎥   R₂ → R₂ − 3R₁",
        "    ⎣   0     0 │  2 ⎦",
    ]


def test_a_minor_has_its_row_and_column_struck_out():
    matrix = Array((("1", "2", "3"), ("4", "5", "6"), ("7", "8", "9")), "||", struck=(0, 1))
    assert text(Equation(matrix), ascii=True) == "  |----+----|\n  | 4  |  6 |\n  | 7  |  9 |\n"


def test_a_chain_is_aligned_at_its_relations():
    side = joined("+", ["1000"] * 7)
    lines = text(equals(X, side, side, side, label="i")).splitlines()
    assert [line.index("=") for line in lines] == [4, 4, 4]
    assert len(lines[-1]) == 80 and lines[-1].endswith("(i)")


@pytest.mark.parametrize(("width", "ascii"), [(80, False), (50, True), (132, False)])
def test_nothing_is_wider_than_the_terminal(width, ascii):
    for document in (ordinary(), specimen(), named([*NAMES, "温度" * 30]), crowded(1), tangled(1)):
        content = write(document, "text", Page(width=width, ascii=ascii)).content
        assert [line for line in content.splitlines() if cells(line) > width] == []
        assert content.isascii() or not ascii


def test_a_split_matrix_keeps_every_entry():
    rows = tuple(tuple(str(10**11 + 40 * i + j) for j in range(40)) for i in range(20))
    found = re.findall(r"\d{12}", text(equals(A, Array(rows, bar=20))))
    assert Counter(found) == Counter(entry for row in rows for entry in row)


def test_control_characters_are_shown_and_not_obeyed():
    content = write(named(["a\x1b[2J\x07\r\u202e\0b"]), "text", Page()).content
    assert r"a\x1b[2J\x07\r\u202e\x00b" in content
    assert content.replace("\n", "").isprintable()


def test_columns_line_up_under_wide_and_combining_characters():
    table = Table((("温度",), ("n",)), ((("e\u0301",), ("1",)),), align="lr")
    assert text(table).splitlines() == ["  温度  n", "  ────  ─", "  e\u0301     1"]
