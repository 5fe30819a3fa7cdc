from itertools import product

import pytest

from derive.core.exact import rational
from derive.core.rows import Replace
from derive.rendering.moves import move_box
from derive.rendering.numbers import Style
from derive.rendering.typesetting import typeset

NUMBERS = [*map(rational, (0, 1, -1, 7, -12, 10**23)), rational(-3, 2)]


@pytest.mark.parametrize("numbers", ["auto", "fraction", "decimal"])
@pytest.mark.parametrize("fractions", [False, True])
def test_an_operation_is_set_as_its_formula_is(numbers, fractions):
    style = Style(numbers, exact=True, fractions=fractions)
    for own, divisor in product(NUMBERS[1:], NUMBERS[1:5]):
        move = Replace(2, ((own, 2),), divisor)
        divides = own == 1 and divisor != 1  # which is a fraction, unless decimals are asked for
        setting = typeset(move.formula(), style, divides)
        assert move_box(move, style) == (None if setting.printed else setting.box)
    for own, other, divisor in product(NUMBERS, NUMBERS, NUMBERS[1:5]):
        move = Replace(2, ((own, 2), (other, 10)), divisor)
        assert move_box(move, style) == typeset(move.formula(), style).box


def test_an_operation_is_never_rounded():
    move = Replace(0, ((rational(1), 0), (rational(10**30 + 1), 1)))
    assert move_box(move, Style(exact=True)) is None
