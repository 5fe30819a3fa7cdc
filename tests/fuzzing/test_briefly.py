"""A few of the fuzzer's cases, and each that has found a fault."""

from random import Random

import pytest

import derive
from tests.fuzzing.cases import PARSERS
from tests.volume import many


@pytest.mark.parametrize(
    ("parser", "cases"), [("typed", 600), ("table", 300), ("work", 25), ("handout", 60)]
)
def test_damaged_input_gives_a_page_or_an_input_error(parser, cases):
    accepted, cases = 0, many(cases, cases // 3)
    for seed in range(cases):
        try:
            PARSERS[parser](Random(seed))()
        except derive.InputError:
            continue
        accepted += 1
    assert accepted > cases / 20


def test_a_narrow_column_deep_in_a_long_formula_is_printed():
    assert "Answer" in derive.lstsq("1e99R 0; 1 1; 1½ 2λ", "6; 0; 0").render()


def test_a_letter_set_equal_to_nonsense_is_unreadable():
    [line] = derive.rref("1 2; 3 4").check("b = (nΣxy - ΣxΣy)∞").lines
    assert line.verdict == "unreadable"


@pytest.mark.parametrize("matrix", ["[[16], [:]]", "[[:], [:]]", ":"])
def test_a_row_of_a_bar_alone_is_refused(matrix):
    with pytest.raises(derive.InputError):
        derive.rref(matrix)


def test_a_wild_value_is_not_tried_as_an_exponent():
    checked = derive.inverse("1 2 3; 4 5 6; 7 8 10").check("2 + 1 = 1e30\nC12 = 77")
    assert [line.verdict for line in checked.lines] == ["wrong", "wrong"]
