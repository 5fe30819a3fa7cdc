"""Formulas as Typst's mathematics."""

from __future__ import annotations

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
from derive.rendering.formats.spacing import THIN, spaced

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
    stacked = any("frac(" in cell for row in cells for cell in row)
    if stacked:
        cells = [[f"display({cell})" for cell in row] for row in cells]
    if array.pivot:
        i, j = array.pivot
        cells[i][j] = f"pivot({cells[i][j]})"
    options = ""
    if array.struck:
        options += f"row: #{array.struck[0]}, column: #{array.struck[1]}, "
    else:
        if stacked:
            options += "row-gap: #0.6em, "
        if all(isinstance(entry, str) and "/" not in entry for row in array.rows for entry in row):
            options += "align: #right, "
        if array.bar:
            options += f"augment: #(vline: {array.bar}, stroke: 0.5pt), "
        if array.bar == len(cells[0]):  # the bar ends a block of a split matrix
            cells = [[*row, '""'] for row in cells]
    rows = "; ".join(", ".join(row) for row in cells)
    entries = f"{'struck' if array.struck else 'mat'}({options}{rows};)"
    left, right = ("" if side == " " else f"\\{side}" for side in array.brackets)
    return f"lr({left} thin {entries} thin {right}, size: #bracket-height)"
