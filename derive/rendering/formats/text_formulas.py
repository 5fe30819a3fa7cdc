"""Formulas drawn in characters."""

import unicodedata
from collections.abc import Sequence

from derive.rendering.boxes import (
    NEGATIVE,
    Array,
    Blank,
    Box,
    Fenced,
    Fraction,
    Letter,
    Operator,
    Radical,
    Row,
    Scripts,
    Text,
    Word,
)
from derive.rendering.formats.spacing import flattened, is_numeric
from derive.rendering.formats.text_cells import Drawing, beside, cells, padded, spelled, written

_RAISED = dict(zip("0123456789+−()THijkn′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᴴⁱʲᵏⁿ′", strict=True))
_LOWERED = dict(zip("0123456789+−=ijknmv,", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙₘᵥ,", strict=True))
_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎪⎩", "}": "⎫⎪⎭", "|": "│││"}
_ACCENTS = {"hat": "\u0302", "bar": "\u0304"}
_SHORT = 12  # characters: a fraction of longer parts than this is stacked


class Pen:
    """Draws one document. A `flat` pen keeps to one line, as within a sentence."""

    def __init__(self, ascii: bool, flat: bool = False) -> None:
        self.ascii, self.flat = ascii, flat
        self._flat_pen = self if flat else Pen(ascii, flat=True)
        # What was drawn to be measured is kept to be printed. Holding a box keeps its id its own.
        self._drawn: dict[int, tuple[Box, Drawing]] = {}

    def line(self, box: Box) -> str:
        return self._flat_pen.draw(box).lines[0].strip()

    def draw(self, box: Box) -> Drawing:
        if id(box) not in self._drawn:
            self._drawn[id(box)] = box, self._draw(box)
        return self._drawn[id(box)][1]

    def _draw(self, box: Box) -> Drawing:
        match box:
            case str():
                return written(self.numeral(box))
            case Letter(text, accent):
                if accent and not self.ascii:
                    return written(unicodedata.normalize("NFC", text + _ACCENTS[accent]))
                return written(spelled(text, self.ascii) + accent)
            case Word(text) | Text(text):
                return written(spelled(text, self.ascii))
            case Operator(symbol, kind):
                times = self.ascii and symbol == "×"  # an x would be taken for a letter
                return written(self._operator("*" if times else spelled(symbol, self.ascii), kind))
            case Row():
                return self._row(list(flattened(box.items)))
            case Fraction():
                return self._fraction(box)
            case Scripts():
                return self._scripts(box)
            case Radical(radicand, degree):
                return self._radical(radicand, degree)
            case Fenced(body, brackets):
                return self._fenced(self.draw(body), brackets)
            case Array():
                return self._array(box)
            case Blank():
                return written("_____")

    def numeral(self, text: str) -> str:
        if self.ascii:
            return text
        if "e" in text:
            digits, exponent = text.split("e")
            return f"{self.numeral(digits)}×10{self._script(str(int(exponent)), _RAISED, '^')}"
        return text.replace("-", "−")

    def _operator(self, symbol: str, kind: str) -> str:
        if kind == "space":
            return "   "
        if kind == "relation" or (kind == "binary" and symbol not in "·*"):
            return f" {symbol} "
        return symbol + " " * (kind == "punctuation" or (kind == "large" and self.ascii))

    def _row(self, items: list[Box]) -> Drawing:
        parts: list[Drawing] = []
        for index, item in enumerate(items):
            before = items[index - 1] if index else None
            after = items[index + 1] if index + 1 < len(items) else None
            drawing = self.draw(item)
            slashed = len(drawing.lines) == 1 and (
                isinstance(item, Fraction) or (isinstance(item, str) and "/" in item)
            )
            if slashed and (_binds(before) or _binds(after)):  # 3/4x could be read two ways
                text = drawing.lines[0]
                minus = text[0] if text[0] in "−-" and not _binds(before) else ""
                drawing = written(f"{minus}({text[len(minus) :]})")
            if before is not None and self._apart(before, item, parts[-1], drawing):
                parts.append(written(" "))
            parts.append(drawing)
        return beside(parts)

    def _apart(self, before: Box, after: Box, left: Drawing, right: Drawing) -> bool:
        """Would two neighbours run together without a space?"""
        last, first = left.lines[left.baseline], right.lines[right.baseline]
        if last.endswith(" ") or first.startswith(" "):
            return False
        tall = len(left.lines) > 1 or len(right.lines) > 1
        if isinstance(before, Operator | Text) or isinstance(after, Operator | Text):
            return tall and not (isinstance(before, Operator) and before.kind == "open")
        base = before.base if isinstance(before, Scripts) else before
        if isinstance(base, Word):
            return not isinstance(after, Fenced)
        if isinstance(before, Scripts) and (isinstance(base, Operator) or last[-1].isascii()):
            return True
        named = self.ascii and (len(last) > 1 or len(first) > 1) and (last[-1] + first[0]).isalpha()
        word = isinstance(after.base if isinstance(after, Scripts) else after, Word)
        return tall or named or word or isinstance(before, Radical)

    def _fraction(self, box: Fraction) -> Drawing:
        top, bottom = map(self.draw, box)
        simple = _is_term(box.numerator) and _is_atom(box.denominator)
        numerals = isinstance(box.numerator, str) and isinstance(box.denominator, str)
        low = len(top.lines) == len(bottom.lines) == 1
        if self.flat or (simple and low and (numerals or top.width + bottom.width <= _SHORT)):
            above = top.lines[0] if _is_term(box.numerator) else f"({top.lines[0]})"
            below = bottom.lines[0] if _is_atom(box.denominator) else f"({bottom.lines[0]})"
            return written(f"{above}/{below}")
        width = max(top.width, bottom.width)
        rule = ("-" if self.ascii else "─") * width
        lines = [padded(line, width, "c") for line in (*top.lines, rule, *bottom.lines)]
        return Drawing(lines, len(top.lines), width)

    def _scripts(self, box: Scripts) -> Drawing:
        base = self.draw(box.base)
        sub = "" if box.sub is None else self._script(box.sub, _LOWERED, "_")
        sup = "" if box.sup is None else self._script(box.sup, _RAISED, "^")
        if len(base.lines) == 1:
            return written(base.lines[0].rstrip() + sub + sup)
        scripts = [sup, *[""] * (len(base.lines) - 2), sub]
        width = max(map(cells, scripts))
        return beside([base, Drawing([padded(s, width) for s in scripts], base.baseline, width)])

    def _script(self, box: Box, small: dict[str, str], mark: str) -> str:
        text = self.line(box)
        tight = text.replace(" ", "")
        if not self.ascii and all(character in small for character in tight):
            return "".join(map(small.__getitem__, tight))
        if not isinstance(box, Text):
            text = tight
        is_product = mark == "^" and isinstance(box, Row) and not text.lstrip("-").isdigit()
        return mark + (text if text.lstrip("-").isalnum() and not is_product else f"({text})")

    def _radical(self, radicand: Box, degree: int) -> Drawing:
        body = self.draw(radicand)
        sign = ({2: "sqrt"} if self.ascii else {2: "√", 3: "∛", 4: "∜"}).get(degree)
        is_bare = isinstance(radicand, str | Letter) and _is_atom(radicand)
        if self.ascii or not sign or not is_bare:
            body = self._fenced(body, "()")
        return beside([written(sign), body] if sign else [body, written(f"^(1/{degree})")])

    def _fenced(self, body: Drawing, brackets: str) -> Drawing:
        sides = []
        for bracket in brackets:
            count, plain = len(body.lines), spelled(bracket, self.ascii)
            if count == 1 or self.ascii or bracket not in _TALL:
                lines = [plain] * count
            else:
                top, middle, bottom = list(_TALL[bracket])
                lines = [top, *middle * (count - 2), bottom]
            sides.append(Drawing(lines, body.baseline, len(lines[0])))
        return beside([sides[0], body, sides[1]])

    def entries(self, array: Array) -> list[list[str]]:
        rows = [
            [self.numeral(entry) if type(entry) is str else self.line(entry) for entry in row]
            for row in array.rows
        ]
        if array.pivot:
            i, j = array.pivot
            rows[i][j] = f"[{rows[i][j]}]"
        return rows

    def _array(self, array: Array) -> Drawing:
        rows = self.entries(array)
        across, down, crossing = "-|+" if self.ascii else "─│┼"
        if self.flat:
            inside = written("; ".join(", ".join(row) for row in rows))
            return self._fenced(inside, array.brackets)
        struck_row, struck_column = array.struck or (-1, -1)
        widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
        numerals = is_numeric(array)
        lines = []
        for i, row in enumerate(rows):
            texts = []
            for j, (text, width) in enumerate(zip(row, widths, strict=True)):
                if i == struck_row or j == struck_column:
                    text = down if i != struck_row else crossing if j == struck_column else ""
                texts.append(padded(text, width, "r" if numerals else "c"))
            halves = (texts[: array.bar], texts[array.bar :]) if array.bar else (texts,)
            line = f" {f' {down} '.join(map('  '.join, halves))} "
            lines.append(line.replace(" ", across) if i == struck_row else line)
        body = Drawing(lines, (len(lines) - 1) // 2, cells(lines[0]))
        return body if array.brackets == "  " else self._fenced(body, array.brackets)

    def stack(self, boxes: Sequence[Box]) -> Drawing:
        lines = [self.line(box) for box in boxes]
        width = max(map(cells, lines))
        return Drawing([padded(line, width) for line in lines], (len(lines) - 1) // 2, width)


def _binds(neighbour: Box | None) -> bool:
    """Does it hold on to a fraction next to it more tightly than the fraction's own stroke?"""
    if isinstance(neighbour, Operator):
        return neighbour.symbol in "/·"
    return neighbour is not None and not isinstance(neighbour, Text)


def _is_atom(box: Box) -> bool:
    if isinstance(box, str):
        return box.replace(".", "").isdigit()
    if isinstance(box, Row):
        return len(box.items) == 1 and _is_atom(box.items[0])
    return not isinstance(box, Fraction | Text)


def _is_term(box: Box) -> bool:
    """Can it stand before a stroke without brackets?"""
    if isinstance(box, Row):
        items = [item for item in flattened(box.items) if item != NEGATIVE]
        bases = [item.base if isinstance(item, Scripts) else item for item in items]
        return all(not isinstance(base, Operator | Word) and _is_term(base) for base in bases)
    return _is_atom(box.removeprefix("-") if isinstance(box, str) else box)
