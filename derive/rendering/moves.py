"""Row operations as boxes.

A long reduction is mostly these, and they differ in little but their digits. So each pattern is
set once, with single digits standing in for its numbers, and then filled in.
"""

from functools import lru_cache
from typing import Any

from derive.core.exact import ONE, Rational
from derive.core.rows import Replace, RowOperation
from derive.rendering.boxes import Box, Fenced, Fraction, Row
from derive.rendering.numbers import Style
from derive.rendering.typesetting import typeset

_SHORT = 19  # digits, which any exact style prints in full
# By the number of terms. As 1/7 has no decimal, dividing by a pivot stays a fraction: (1/16)R₁.
_STAND_INS = {1: "67", 2: "789"}

type Pattern = tuple[tuple[str, int], ...]  # each term, and then the divisor with the target row
type Digits = dict[str, str]  # that each digit of a pattern stands for


def move_box(move: RowOperation, style: Style) -> Box | None:
    """The operation, or None if a number in it is too long to be printed exactly."""
    if type(move) is Replace and (found := _pattern(move)) and (box := _blank(found[0], style)):
        return _filled(box, found[1])
    return _typeset(move, style)


@lru_cache(maxsize=1024)  # the same few swaps come again and again
def _typeset(move: RowOperation, style: Style) -> Box | None:
    setting = typeset(move.formula(), style)
    return None if setting.printed else setting.box


def _pattern(move: Replace) -> tuple[Pattern, Digits] | None:
    target, terms, divisor = move
    if len(terms) != 2 and terms != ((ONE, target),):  # (4/6)R₁ would have to cancel
        return None
    pattern, digits = [], {"0": "0", "1": "1"}
    for digit, (c, i) in zip(_STAND_INS[len(terms)], (*terms, (divisor, target))):  # noqa: B905
        text = str(c) if type(c) is Rational else ""
        size = digits[digit] = text.lstrip("-")
        if not size.isdecimal() or len(size) > _SHORT:
            return None
        pattern.append((text if size in "01" else text.replace(size, digit), i))
    return tuple(pattern), digits


@lru_cache(maxsize=4096)
def _blank(pattern: Pattern, style: Style) -> Box | None:
    *terms, (divisor, target) = ((Rational(n), i) for n, i in pattern)
    box: Any = _typeset(Replace(target, tuple(terms), divisor), style)
    return None if not box or Fraction in map(type, box.items) else box  # 1/(−9) is not filled in


def _filled(box: Any, digits: Digits) -> Box:
    """A row of boxes with its own numbers. The subscripts of R are left as they are."""
    items = [*box.items]
    for k, item in enumerate(items):
        if type(item) is str:
            items[k] = item[:-1] + digits[item[-1]]  # 7, -7 or 1/7
        elif type(item) is Fenced:
            items[k] = Fenced(_filled(item.body, digits))
    return Row(tuple(items))
