"""Formulas as Typst's mathematics."""

from derive.rendering.boxes import (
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
from derive.rendering.formats.characters import visible
from derive.rendering.formats.spacing import THIN, flush_right, spaced

# Signs that Typst would take for syntax, or space in another way.
_SIGNS = {
    **{symbol: "\\" + symbol for symbol in ",;<>()[]{}"},
    **{symbol: f'class("normal", \\{symbol})' for symbol in "/|‖%′"},
    ":": 'class("punctuation", :)',
    "·": "⋅",
    "∼": "tilde.op",
    " ": "quad",
    THIN.symbol: "thin",
}
_ACCENTS = {"hat": "hat", "bar": "macron"}
_QUOTED = {ord("\\"): "\\\\", ord('"'): '\\"'}


def string(text: str) -> str:
    """A string literal. Nothing inside one is markup."""
    return f'"{visible(text).translate(_QUOTED)}"'


def formula(box: Box) -> str:
    match box:
        case str():
            return _numeral(box)
        case Operator(symbol, kind):
            if box == ("|", "relation"):
                return "divides"
            if kind == "prefix":
                return f'class("unary", {symbol})'
            if kind in ("open", "close"):
                return f'class("{kind.removesuffix("e")}ing", \\{symbol})'
            return _SIGNS.get(symbol, symbol)
        case Letter(text, accent):
            return f"{_ACCENTS[accent]}({text})" if accent else text
        case Row(items):
            return _row(items)
        case Scripts(base, sub, sup):
            scripts = (
                f", {at}: {formula(b)}" for at, b in (("b", sub), ("t", sup)) if b is not None
            )
            return f"attach({formula(base)}{''.join(scripts)})"
        case Fenced(body, brackets):
            return f"lr(\\{brackets[0]} {formula(body)} \\{brackets[1]})"
        case Fraction(numerator, denominator):
            return f"frac({formula(numerator)}, {formula(denominator)})"
        case Radical(radicand, degree):
            return f"{'sqrt(' if degree == 2 else f'root({degree}, '}{formula(radicand)})"
        case Word(text) | Text(text):
            return f'class("normal", {string(text)})'
        case Array():
            return _array(box)
        case Blank():
            return "blank"


def _numeral(text: str) -> str:
    if text[0] == "-":
        return f'class("unary", −) {_numeral(text[1:])}'
    if "/" in text:
        return f"frac({text.replace('/', ', ')})"
    digits, _, power = text.partition("e")
    return f"{digits} × 10^({int(power)})" if power else digits


def _row(items: tuple[Box, ...]) -> str:
    # Typst would print a space that stands next to text, so an empty comment parts the items.
    return "/**/".join(map(formula, spaced(items))) or '""'


def _array(array: Array) -> str:
    cells = [[formula(entry) for entry in row] for row in array.rows]
    tall = [any("frac(" in cell or "∑" in cell for cell in row) for row in cells]
    cells = [[f"display({cell})" if "frac(" in cell else cell for cell in row] for row in cells]
    start = "mat("
    if array.pivot:
        i, j = array.pivot
        cells[i][j] = f"pivot({cells[i][j]})"
    if array.struck:
        i, j = array.struck
        start = f"across(row: #{i}, "
        if 0 <= i < len(cells):
            cells[i] = [f"faded({cell})" for cell in cells[i]]
        for row, high in zip(cells, tall, strict=True) if 0 <= j < len(cells[0]) else ():
            row[j] = f"down({row[j]}, #{2.9 if high else 1.7 if any(tall) else 1.35}em)"
    if any(tall):
        start += "row-gap: #0.6em, "
    if flush_right(array):
        start += "align: #right, "
    if array.bar:
        start += f"augment: #(vline: {array.bar + bool(array.struck)}, stroke: 0.5pt), "
    if array.bar == len(cells[0]):  # the bar ends a block of a split matrix
        cells = [[*row, '""'] for row in cells]
    entries = f"{start}{'; '.join(', '.join(row) for row in cells)};)"
    left, right = ("" if side == " " else f"\\{side}" for side in array.brackets)
    return f"lr({left} thin {entries} thin {right}, size: #bracket-height)"
