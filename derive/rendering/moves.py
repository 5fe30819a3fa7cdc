"""Row operations as boxes.

A long reduction is mostly these, and nearly all have short whole coefficients. Those are set
directly, to the same boxes that their formulas would give.
"""

from functools import lru_cache

from derive.core.exact import Rational
from derive.core.rows import Replace, RowOperation
from derive.rendering.boxes import Box, Fenced, Row, sign
from derive.rendering.numbers import Style
from derive.rendering.typesetting import name_box, typeset

_ARROW, _PLUS, _MINUS = map(sign, "→+−")


def move_box(move: RowOperation, style: Style) -> Box | None:
    """The operation, or None if a number in it is too long to be printed exactly."""
    if type(move) is Replace and len(move.terms) == 2 and (box := _elimination(move, style)):
        return box
    return _typeset(move, style)


@lru_cache(maxsize=1024)  # the same few swaps and scalings come again and again
def _typeset(move: RowOperation, style: Style) -> Box | None:
    setting = typeset(move.formula(), style)
    return None if setting.printed else setting.box


@lru_cache(maxsize=64)
def _row(i: int) -> Box:
    return name_box("R", str(i + 1))


def _elimination(move: Replace, style: Style) -> Box | None:
    """Rᵢ → (aRᵢ ± bRⱼ)/d"""
    target, ((a, i), (b, j)), d = move
    if not (type(a) is type(b) is type(d) is Rational):
        return None
    own, other, divisor = str(a), str(abs(b)), str(d)
    short = max(len(own), len(other), len(divisor)) <= style.longest[0]
    if not (a and b and short and (own + other + divisor).isdigit()):
        return None
    items: list[Box] = [_row(i)] if own == "1" else [own, _row(i)]
    items.append(_MINUS if b < 0 else _PLUS)
    items += (_row(j),) if other == "1" else (other, _row(j))
    if divisor != "1":
        items = [f"1/{divisor}", Fenced(Row(tuple(items)))]
    return Row((_row(target), _ARROW, *items))
