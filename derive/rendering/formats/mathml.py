"""Formulas as MathML Core, which browsers set without a script."""

from collections.abc import Callable, Iterable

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
    sign,
)
from derive.rendering.figures.svg import escape
from derive.rendering.formats.spacing import THIN, flush_right, spaced

# A browser spaces a sign by its place in a row, and we cut rows, so the spacing is spelt out.
_TIGHT = ' lspace="0" rspace="0"'
_INFIX = ' form="infix"'
_ATTRIBUTES = {
    "binary": _INFIX,
    "relation": f'{_INFIX} stretchy="false"',
    "punctuation": ' lspace="0" rspace="0.17em"',
    "large": "",
    "prefix": _TIGHT,
}
_SHORT = 5  # items of a formula that stays whole in a sentence
_SHAPES = {sign("·"): "⋅", Operator("|", "relation"): "∣"}
_ACCENTS = {"hat": "ˆ", "bar": "¯"}


def pieces(items: Iterable[Box], display: bool) -> str:
    """A row as several formulas, so that a narrow screen can break it: at a relation if that is
    enough, or else between terms."""
    start = '<math displaystyle="true">' if display else "<math>"
    items = list(spaced(items))
    if not display and len(items) <= _SHORT:
        return f"{start}{''.join(map(formula, items))}</math>"
    links = [
        "<wbr>".join(
            f"{start}{''.join(map(formula, term))}</math>" for term in _cut(link, _is_term)
        )
        for link in _cut(items, _is_link)
    ]
    if display and len(links) > 1:
        links = [f'<span class="link">{link}</span>' for link in links]
    return "<wbr>".join(links)


def _cut(items: Iterable[Box], starts: Callable[[Box, Box], bool]) -> list[list[Box]]:
    runs: list[list[Box]] = []
    for item in items:
        if not runs or starts(runs[-1][-1], item):
            runs.append([])
        runs[-1].append(item)
    return runs


def _is_link(before: Box, item: Box) -> bool:
    return before == sign(" ") or (isinstance(item, Operator) and item.kind == "relation")


def _is_term(before: Box, item: Box) -> bool:
    if isinstance(before, Operator):
        return before.kind == "punctuation" or (before == THIN and isinstance(item, Array))
    return isinstance(item, Operator) and item.kind == "binary" and item.symbol != "·"


def formula(box: Box) -> str:
    """One element."""
    match box:
        case str():
            return _numeral(box)
        case Operator(_, "space"):
            return '<mspace width="1em"></mspace>'
        case Operator(_, "thin"):
            return '<mspace width="0.17em"></mspace>'
        case Operator(symbol, kind):
            attributes = _ATTRIBUTES.get(kind, f'{_TIGHT} stretchy="false"')
            return f"<mo{attributes}>{escape(_SHAPES.get(box, symbol))}</mo>"
        case Letter(text, ""):
            return f"<mi>{escape(text)}</mi>"
        case Letter(text, accent):
            mark = f'<mo stretchy="false">{_ACCENTS[accent]}</mo>'
            return f'<mover accent="true"><mi>{escape(text)}</mi>{mark}</mover>'
        case Word(text) | Text(text):  # not <mtext>, which upsets the spacing of a sign beside it
            return f'<mi mathvariant="normal">{escape(text).replace(" ", "&nbsp;")}</mi>'
        case Row(items):
            return f"<mrow>{''.join(map(formula, spaced(items)))}</mrow>"
        case Fraction(numerator, denominator):
            return f"<mfrac>{formula(numerator)}{formula(denominator)}</mfrac>"
        case Scripts(base, sub, sup):
            limits = isinstance(base, Operator) and base.kind == "large"
            below, above = ("under", "over") if limits else ("sub", "sup")
            name = below * (sub is not None) + above * (sup is not None) or "row"
            scripts = "".join(formula(script) for script in (sub, sup) if script is not None)
            return f"<m{name}>{formula(base)}{scripts.replace(_INFIX, _TIGHT)}</m{name}>"
        case Radical(radicand, 2):
            return f"<msqrt>{formula(radicand)}</msqrt>"
        case Radical(radicand, degree):
            return f"<mroot>{formula(radicand)}<mn>{degree}</mn></mroot>"
        case Fenced(body, brackets):
            return _fenced(formula(body), brackets)
        case Array():
            return _fenced(_table(box), box.brackets)
        case Blank():
            return '<mspace class="blank" width="2.6em" height="1em" depth="0.4em"></mspace>'
    raise TypeError(box)


def _numeral(text: str) -> str:
    if "/" in text:
        top, bottom = text.removeprefix("-").split("/")
        fraction = f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"
        return f"<mrow><mo{_TIGHT}>−</mo>{fraction}</mrow>" if text[0] == "-" else fraction
    digits, _, power = text.partition("e")
    number = f"<mn>{digits.replace('-', '−')}</mn>"
    if not power:
        return number
    return f"<mrow>{number}<mo>×</mo><msup><mn>10</mn>{_numeral(str(int(power)))}</msup></mrow>"


def _fenced(body: str, brackets: str) -> str:
    grows = "true" if any(tall in body for tall in ("<mfrac", "<mtable", "<munder")) else "false"
    left, right = (
        f'<mo{_TIGHT} stretchy="{grows}" symmetric="true">{side}</mo>' if side != " " else ""
        for side in brackets
    )
    return f"<mrow>{left}{body}{right}</mrow>"


def _table(array: Array) -> str:
    struck_row, struck_column = array.struck or (None, None)
    rows = []
    for i, row in enumerate(array.rows):
        cells = []
        for j, entry in enumerate(row):
            content = formula(entry)
            if (i, j) == array.pivot:
                content = f'<mrow class="pivot">{content}</mrow>'
            marks = "across " * (i == struck_row) + "down " * (j == struck_column)
            marks += "barred" * (j + 1 == array.bar)
            start = f'<mtd class="{marks.strip()}">' if marks else "<mtd>"
            cells.append(f"{start}{content}</mtd>")
        rows.append(f"<mtr>{''.join(cells)}</mtr>")
    body = "".join(rows)
    kind = "stacked" if "<mfrac" in body else "digits" if flush_right(array) else "mixed"
    return f'<mtable class="{kind}" displaystyle="true">{body}</mtable>'
