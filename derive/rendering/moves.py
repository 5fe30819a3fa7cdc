"""Row operations as boxes.

A long reduction is mostly these, and nearly all have short whole coefficients. Those are set
directly, to the same boxes that their formulas would give.
"""

from functools import lru_cache

from derive.core.exact import Rational
from derive.core.rows import Replace, RowOperation
from derive.rendering.boxes import NEGATIVE, Box, Fenced, Row, sign
from derive.rendering.numbers import Style
from derive.rendering.typesetting import name_box, typeset

_ARROW, _PLUS, _MINUS = map(sign, "→+−")
_SHORT = 19  # digits, which any exact style prints


def move_box(move: RowOperation, style: Style) -> Box | None:
    """The operation, or None if a number in it is too long to be printed exactly."""
    if type(move) is Replace and (box := _directly(move, style)):
        return box
    setting = typeset(move.formula(), style)
    return None if setting.printed else setting.box


@lru_cache(maxsize=64)
def _row(i: int) -> Box:
    return name_box("R", str(i + 1))


def _directly(move: Replace, style: Style) -> Box | None:
    """Rᵢ → (aRᵢ ± bRⱼ)/d, or Rᵢ → Rᵢ/d."""
    target, ((a, i), *others), d = move
    b, j = others[0] if others else (a, i)
    if len(others) > 1 or not (type(a) is type(b) is type(d) is Rational):
        return None
    own, other, divisor = str(a), str(b), str(d)
    negative = (other if others else divisor)[0] == "-"
    other, divisor = (other.lstrip("-"), divisor) if others else (other, divisor.lstrip("-"))
    digits = own + other + divisor
    if not (a and b and digits.isdigit() and max(len(own), len(other), len(divisor)) <= _SHORT):
        return None
    items: list[Box] = [_row(i)] if own == "1" else [own, _row(i)]
    if others:
        items.append(_MINUS if negative else _PLUS)
        items += (_row(j),) if other == "1" else (other, _row(j))
        if divisor != "1":
            items = [f"1/{divisor}", Fenced(Row(tuple(items)))]
    elif own == "1" != divisor and style.fractions and style.numbers != "decimal" and i == target:
        items = [NEGATIVE] * negative + [f"1/{divisor}", *items]
    else:
        return None
    return Row((_row(target), _ARROW, *items))
