r"""The mathematics that templates write between dollar signs.

Letters are italic and digits are numerals. `_` and `^` take one item or a group in braces. Signs
are typed as themselves (= ≠ ≤ · ∑ ⋯), with - for minus and ~ for a wide space. `\det` is an
upright word; `\frac{a}{b}`, `\sqrt{a}`, `\hat{y}` and `\bar{x}` are as in LaTeX. A `{{ value }}`
may stand anywhere, and turns an `=` beside it into `≈` if it is rounded.
"""

import re
from collections.abc import Callable

from derive.rendering.boxes import (
    NEGATIVE,
    SIGNS,
    Box,
    Fenced,
    Fraction,
    Letter,
    Operator,
    Radical,
    Scripts,
    Word,
    sign,
)
from derive.rendering.document import Equation
from derive.rendering.typesetting import ATOM, PRODUCT, Setting, bracketed, equality, row

OPEN, CLOSE = "\ue000", "\ue001"  # around the number of a value, in rendered wording

_ITEM = re.compile(rf"{OPEN}\d+{CLOSE}|\\[A-Za-z]+|\d+(?:\.\d+)?|\S")
_NAMED = re.compile(rf" ([A-Z]) = {OPEN}(\d+){CLOSE} ").fullmatch
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖"}
_TYPED = {"-": "−", "~": " ", "'": "′"}


def equation(source: str, value: Callable[[int], Setting]) -> Equation:
    """The formula, split at its outermost relations."""
    if named := _NAMED(source):  # the commonest: A = a value
        setting = value(int(named[2]))
        return Equation(Letter(named[1]), ((equality(setting.printed), setting.box),))
    items = _Parser(source, value).sequence("")
    cuts = [k for k, item in enumerate(items) if _is(item, "relation")]
    if not cuts or any(_is(item, "punctuation", "space") for item in items):
        return Equation(row(items))
    sides = [row(items[a + 1 : b]) for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
    links = tuple((items[k].symbol, side) for k, side in zip(cuts, sides, strict=True))  # type: ignore[union-attr]
    return Equation(row(items[: cuts[0]]) if cuts[0] else None, links)


def inline(source: str, value: Callable[[int], Setting]) -> Box:
    return row(_Parser(source, value).sequence(""))


def _is(item: Box, *kinds: str) -> bool:
    return type(item) is Operator and item.kind in kinds


class _Parser:
    def __init__(self, source: str, value: Callable[[int], Setting]) -> None:
        self.tokens: list[str] = ["", *reversed(_ITEM.findall(source))]
        self.source, self.value = source, value
        self.rounded = 0  # values met so far that were rounded

    def sequence(self, closer: str) -> list[Box]:
        items: list[Box] = []
        equals, side = None, self.rounded  # the last = sign, and the count where its right began
        while (token := self.tokens.pop()) != closer:
            if not token:
                raise ValueError(f"a bracket is not closed in ${self.source}$")
            starts = not items or _is(items[-1], "relation", "punctuation", "space")
            box = NEGATIVE if token == "-" and starts else self.scripted(token, starts)
            if _is(box, "relation", "punctuation", "space"):
                equals = len(items) if token == "=" else None
                box = sign(equality(self.rounded > side)) if token == "=" else box
                side = self.rounded
            elif equals is not None and self.rounded > side:
                items[equals] = sign(equality(True))
            items.append(box)
        return items

    def scripted(self, token: str, starts: bool) -> Box:
        box = self.item(token, starts)
        scripts: dict[str, Box] = {}
        while self.tokens[-1] in ("_", "^"):
            place = "sub" if self.tokens.pop() == "_" else "sup"
            scripts[place] = self.argument()
        if not scripts:
            return box
        return (box if type(box) is Scripts else Scripts(box))._replace(**scripts)

    def argument(self) -> Box:
        return self.item(self.tokens.pop(), True)

    def item(self, token: str, starts: bool) -> Box:
        if token.startswith(OPEN):
            setting = self.value(int(token[1:-1]))
            self.rounded += bool(setting.printed)
            after = self.tokens[-1]
            if after == "^":
                return bracketed(setting[:2], ATOM)
            ends = (
                not after or after in "+-)]}|‖~" or SIGNS.get(after) in ("relation", "punctuation")
            )
            return setting.box if starts and ends else bracketed(setting[:2], PRODUCT)
        if token in _CLOSERS:
            inside = row(self.sequence(_CLOSERS[token]))
            return inside if token == "{" else Fenced(inside, token + _CLOSERS[token])
        match token:
            case r"\frac":
                return Fraction(self.argument(), self.argument())
            case r"\sqrt":
                return Radical(self.argument())
            case r"\hat" | r"\bar" if type(letter := self.argument()) is Letter:
                return letter._replace(accent=token[1:])
        if token.startswith("\\") and len(token) > 1:
            return Word(token[1:])
        if token[:1].isdigit():
            return token
        if token.isalpha():
            return Letter(token)
        if (symbol := _TYPED.get(token, token)) in SIGNS:
            return sign(symbol)
        raise ValueError(f"{token!r} is not understood in ${self.source}$")
