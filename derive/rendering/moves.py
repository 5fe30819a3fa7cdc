"""Row operations as boxes.

A long reduction is mostly these, and nearly all have short whole coefficients. Those are set
directly, to the same boxes that their formulas would give.
"""

import re
from functools import cache, lru_cache

from derive.core.exact import ONE, Rational
from derive.core.rows import Replace, RowOperation
from derive.rendering.boxes import NEGATIVE, Box, Fenced, Row, sign
from derive.rendering.numbers import Style
from derive.rendering.typesetting import name_box, typeset

_ARROW, _PLUS, _MINUS = map(sign, "→+−")
_SHORT = "([1-9][0-9]{0,18})"  # which any exact style prints in full
_WHOLE = re.compile(f"{_SHORT} (-?){_SHORT} {_SHORT}").fullmatch
_DIVISOR = re.compile(f"(-?)(?!1$){_SHORT}").fullmatch


def move_box(move: RowOperation, style: Style) -> Box | None:
    """The operation, or None if a number in it is too long to be printed exactly."""
    if type(move) is Replace and len(move.terms) == 2 and (box := _elimination(move)):
        return box
    # "Divide by the pivot" is easier to see in (1/16)R₁ than in 0.0625R₁, even among decimals.
    in_fractions = style.numbers != "decimal"
    return (type(move) is Replace and in_fractions and _division(move)) or _typeset(move, style)


@lru_cache(maxsize=1024)  # the same few swaps come again and again
def _typeset(move: RowOperation, style: Style) -> Box | None:
    setting = typeset(move.formula(), style)
    return None if setting.printed else setting.box


@cache
def _row(i: int) -> Box:
    return name_box("R", str(i + 1))


def _elimination(move: Replace) -> Box | None:
    """Rᵢ → (aRᵢ ± bRⱼ)/d"""
    target, ((a, i), (b, j)), d = move
    if not (type(a) is type(b) is type(d) is Rational and (found := _WHOLE(f"{a!s} {b!s} {d!s}"))):
        return None
    own, minus, other, divisor = found.groups()
    items: tuple[Box, ...] = (_row(i),) if own == "1" else (own, _row(i))
    between = _MINUS if minus else _PLUS
    items += (between, _row(j)) if other == "1" else (between, other, _row(j))
    if divisor != "1":
        items = (f"1/{divisor}", Fenced(Row(items)))
    return Row((_row(target), _ARROW, *items))


def _division(move: Replace) -> Box | None:
    """Rᵢ → Rᵢ/d"""
    target, terms, d = move
    if terms != ((ONE, target),) or not (found := _DIVISOR(str(d))):
        return None
    return Row((_row(target), _ARROW, *[NEGATIVE] * len(found[1]), f"1/{found[2]}", _row(target)))
