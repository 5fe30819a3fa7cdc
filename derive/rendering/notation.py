r"""The mathematics that templates write between dollar signs.

Letters are italic and digits are numerals. `_` and `^` take one item or a group in braces. Signs
are typed as themselves (= ≠ ≤ · ∑ ⋯), with - for minus and ~ for a wide space. `\det` is an
upright word; `\frac{a}{b}`, `\sqrt{a}`, `\hat{y}` and `\bar{x}` are as in LaTeX. A `{{ value }}`
may stand anywhere, and turns an `=` beside it into `≈` if it is rounded.
"""

import re
from collections.abc import Callable
from itertools import pairwise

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
_PARTING = ("relation", "punctuation", "space")
_TYPED = {"-": "−", "~": " ", "'": "′"}


def equation(source: str, value: Callable[[int], Setting]) -> Equation:
    """The formula, split at its outermost relations."""
    if named := _NAMED(source):  # the commonest: A = a value
        setting = value(int(named[2]))
        return Equation(Letter(named[1]), ((equality(setting.printed), setting.box),))
    items = _Parser(source, value).sequence("")
    signs = {k: s for k, s in enumerate(items) if type(s) is Operator and s.kind in _PARTING}
    if not signs or any(s.kind != "relation" for s in signs.values()):
        return Equation(row(items))
    cuts = [*signs, len(items)]
    links = tuple([(signs[a].symbol, row(items[a + 1 : b])) for a, b in pairwise(cuts)])
    return Equation(row(items[: cuts[0]]) if cuts[0] else None, links)


def inline(source: str, value: Callable[[int], Setting]) -> Box:
    return row(_Parser(source, value).sequence(""))


class _Parser:
    def __init__(self, source: str, value: Callable[[int], Setting]) -> None:
        self.tokens: list[str] = ["", *reversed(_ITEM.findall(source))]
        self.source, self.value = source, value
        self.rounded = 0  # values met so far that were rounded

    def sequence(self, closer: str) -> list[Box]:
        items: list[Box] = []
        equals, side = None, self.rounded  # the last = sign, and the count where its right began
        starts = True  # whether the next item begins a side or a statement
        while (token := self.tokens.pop()) != closer:
            if not token:
                raise ValueError(f"a bracket is not closed in ${self.source}$")
            box = NEGATIVE if token == "-" and starts else self.scripted(token, starts)
            if starts := type(box) is Operator and box.kind in _PARTING:
                equals = len(items) if token == "=" else None
                box = sign(equality(self.rounded > side)) if token == "=" else box
                side = self.rounded
            elif equals is not None and self.rounded > side:
                items[equals] = sign(equality(True))
            items.append(box)
        return items

    def scripted(self, token: str, starts: bool) -> Box:
        box = self.item(token, starts)
        while self.tokens[-1] in ("_", "^"):
            place = "sub" if self.tokens.pop() == "_" else "sup"
            scripts = box if type(box) is Scripts else Scripts(box)
            if getattr(scripts, place) is not None:
                raise ValueError(f"a second {place}script needs brackets in ${self.source}$")
            box = scripts._replace(**{place: self.argument()})
        return box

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
                not after or after in "+-±)]}|‖~" or SIGNS.get(after) in ("relation", "punctuation")
            )
            return setting.box if starts and ends else bracketed(setting[:2], PRODUCT)
        if token in _CLOSERS:
            inside = row(self.sequence(_CLOSERS[token]))
            return inside if token == "{" else Fenced(inside, token + _CLOSERS[token])
        if token.startswith("\\") and len(token) > 1:
            return self.command(token[1:])
        if token[:1].isdigit():
            return token
        if token.isalpha():
            return Letter(token)
        if (symbol := _TYPED.get(token, token)) in SIGNS:
            return sign(symbol)
        raise ValueError(f"{token!r} is not understood in ${self.source}$")

    def command(self, name: str) -> Box:
        r"""`\frac12`, `\sqrt[3]{x}` and `\bar{xy}` are refused, so as not to be misread."""
        after = self.tokens[-1]
        match name:
            case "frac" if not (after[:1].isdigit() and len(after) > 1):
                return Fraction(self.argument(), self.argument())
            case "sqrt" if after != "[":
                return Radical(self.argument())
            case "hat" | "bar" if type(letter := self.argument()) is Letter:
                return letter._replace(accent=name)
            case "frac" | "sqrt" | "hat" | "bar":
                raise ValueError(f"what follows \\{name} is not understood in ${self.source}$")
        return Word(name)
