"""A formula becomes boxes: every bracket and every digit is decided here."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import batched
from math import lcm, prod
from typing import Any, NamedTuple

from derive.core import exact, forms, limits
from derive.core import formula as f
from derive.core.exact import Rational, Symbolic, Value
from derive.core.formula import Formula
from derive.core.logarithms import LogRatio, LogSum
from derive.core.matrix import Matrix
from derive.core.reals import Real
from derive.rendering import numbers
from derive.rendering.boxes import (
    NEGATIVE,
    Array,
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
from derive.rendering.memory import by_identity
from derive.rendering.numbers import Style

# How tightly a box holds together. A looser one is bracketed inside a tighter one.
SIGNED, SUM, SERIES, PRODUCT, QUOTIENT, POWER, ATOM = range(7)

_PLUS, _MINUS, _DOT, _COMMA = map(sign, "+−·,")
_PLAIN = {Rational}
_FACTORED_BELOW = 10**12  # a common denominator, and the numerators over it
_NOTATIONS = {  # that are tried in turn, by `Style.numbers`
    "auto": ("decimal", "fraction", "rounded"),
    "fraction": ("fraction", "rounded"),
    "decimal": ("rounded",),
}

type Part = tuple[Box, int]
type Rows = tuple[tuple[Any, ...], ...]


class Setting(NamedTuple):
    """A formula as it is printed."""

    box: Box
    strength: int
    notation: str
    printed: dict[Value, Value]  # what stands on the page for each value that was rounded


class _Unfit(Exception):
    """A number cannot be written in the notation being tried."""


@by_identity
def typeset(formula: Formula, style: Style, fractions: bool = False, /) -> Setting:
    """Set a formula in the first notation that suits all of its numbers, so that they match."""
    is_auto = style.numbers == "auto"
    for notation in _NOTATIONS[
        "fraction" if is_auto and (fractions or style.fractions) else style.numbers
    ]:
        setter = _Setter(style, notation)
        try:
            box, strength = _SETTERS[type(formula)](setter, formula)
        except _Unfit:
            continue
        return Setting(box, strength, notation, setter.printed)
    raise AssertionError("any number can be rounded")


def bracketed(part: Part, needed: int) -> Box:
    return part[0] if part[1] >= needed else Fenced(part[0])


def row(items: Iterable[Box]) -> Box:
    flat: list[Box] = []
    for item in items:
        flat += item.items if type(item) is Row else (item,)
    return Row(tuple(flat)) if len(flat) != 1 else flat[0]


def separated(items: Iterable[Box]) -> Box:
    return row([box for item in items for box in (_COMMA, item)][1:])


@lru_cache(maxsize=1024)
def name_box(text: str, sub: str = "", accent: str = "") -> Box:
    base = Letter(text, accent) if len(text) == 1 else _word(text)
    return Scripts(base, separated(map(_index, sub.split(",")))) if sub else base


def _word(text: str) -> Box:
    return Word(text) if text.isascii() and text.isalpha() else Text(text)


def _index(text: str) -> Box:
    if text.isdecimal():
        return text
    return row(map(Letter, text)) if len(text) <= 2 and text.isalpha() else _word(text)


def _numeral(text: str) -> Part:
    if text[0] == "-":
        return text, SIGNED
    return text, QUOTIENT if "/" in text else PRODUCT if "e" in text else ATOM


def _starts_with_number(box: Box) -> bool:
    while type(box) is Row or type(box) is Scripts:
        box = box.items[0] if type(box) is Row else box.base  # type: ignore[union-attr]
    return type(box) is str or type(box) is Fraction


class _Setter:
    __slots__ = ("longest", "notation", "printed", "style")

    def __init__(self, style: Style, notation: str) -> None:
        self.style, self.notation, self.longest = style, notation, style.longest
        self.printed: dict[Value, Value] = {}

    def part(self, formula: Formula) -> Part:
        return _SETTERS[type(formula)](self, formula)

    def box(self, formula: Formula) -> Box:
        return _SETTERS[type(formula)](self, formula)[0]

    def digits(self, value: Rational | int) -> str:
        most, most_decimal, most_fraction = self.longest
        if value.denominator == 1 and abs(value) < 10**most:
            return str(value)
        value = Rational(value)
        if self.notation == "fraction" and (text := numbers.fraction(value, most_fraction)):
            return text
        if text := numbers.decimal(value, most_decimal):
            # 1/1024 is easier on the eye than 0.0009765625.
            if self.notation == "decimal" and value.denominator in (128, 256, 512, 1024, 2048):
                raise _Unfit
            return text
        if self.notation != "rounded":
            raise _Unfit
        text, self.printed[value], _ = numbers.rounded(value, self.style.digits)
        return text

    def number(self, value: Rational | int) -> Part:
        return _numeral(self.digits(value))

    def written(self, number: f.Written) -> Part:
        text = number.value.denominator > 1 and numbers.decimal(number.value, limits.DIGITS)
        return _numeral(text) if text else self.number(number.value)

    def by_digits(self, value: LogSum | LogRatio | Real) -> Part:
        text, self.printed[value], _ = numbers.rounded(value.close, self.style.digits)
        return _numeral(text)

    def symbolic(self, value: Symbolic) -> Part:
        if exact.letters(value) or self._is_readable(value):
            return self.part(forms.expanded(value))
        real, imaginary = (numbers.rounded(x, self.style.digits) for x in exact.numerical(value))
        self.printed[value] = real.value + imaginary.value * exact.imaginary_unit()
        if not imaginary.value:
            return _numeral(real.numeral)
        size, i = imaginary.numeral.lstrip("-"), Letter("i")
        if real.value:
            return Row((real.numeral, _PLUS if imaginary.value > 0 else _MINUS, size, i)), SUM
        return Row((imaginary.numeral, i)), PRODUCT if imaginary.value > 0 else SIGNED

    def _is_readable(self, constant: Symbolic) -> bool:
        terms = exact.terms(constant).values()
        if not all(map(forms.has_closed_form, constant.generators)):
            return False
        if self.style.numbers == "decimal":
            whole = all(c.denominator == 1 for c in terms)
            return whole and constant.generators == exact.imaginary_unit().generators
        return len(terms) <= 8 and all(numbers.fraction(c, self.longest[2]) for c in terms)

    def _as_they_are(self, rows: Rows) -> tuple[tuple[str, ...], ...] | None:
        """Most matrices hold only short rationals, which Python prints as they are to be set."""
        if set(map(type, values := [*row for row in rows])) != _PLAIN:
            return None
        texts = [*map(str, values)]
        most, _, fraction = self.longest
        if "/" in "".join(texts):
            most = min(most, fraction) if self.notation == "fraction" else 0
        if max(map(len, texts)) > most:
            return None
        return tuple(batched(texts, len(rows[0]), strict=False))

    def entries(self, rows: Rows) -> tuple[tuple[Box, ...], ...]:
        return self._as_they_are(rows) or self._one_by_one(rows)

    def _one_by_one(self, rows: Rows) -> tuple[tuple[Box, ...], ...]:
        # Beside an entry that only a decimal can show, the others are decimals too.
        values: list[Any] = [*row for row in rows]
        if (
            self.notation == "fraction"
            and set(map(type, values)) == _PLAIN
            and not all(a.denominator == 1 or numbers.fraction(a, self.longest[2]) for a in values)
        ):
            with suppress(_Unfit):
                return _Setter(self.style, "decimal").entries(rows)
        return tuple(tuple(map(self.box, entries)) for entries in rows)

    def matrix(self, matrix: Matrix) -> Part:
        common, array = self._factored(matrix)
        return (Row((f"1/{common}", array)), PRODUCT) if common > 1 else (array, ATOM)

    def _factored(self, matrix: Matrix) -> tuple[int, Box]:
        """A common denominator narrows a wide matrix, and keeps long fractions exact."""
        rows = matrix.rows
        wide = len(rows[0]) > 4 and not self.style.exact
        if not wide and (texts := self._as_they_are(rows)):
            return 1, Array(texts)
        if self.notation == "fraction" and len(rows[0]) > 1 and matrix.is_rational:
            values: list[Any] = list(matrix)
            if wide or not all(numbers.fraction(a, self.longest[2]) for a in values):
                common = lcm(*{a.denominator for a in values})
                if 1 < common <= max(1, *map(abs, values)) * common < _FACTORED_BELOW:
                    return common, Array(self.entries(matrix.map(lambda a: a * common).rows))
        return 1, Array(self.entries(rows) if wide else self._one_by_one(rows))

    def grid(self, grid: f.Grid) -> Part:
        values, determinant, bar, pivot, struck, gap = grid
        rows = self.entries(values)
        if gap:
            rows = (*rows[:gap], (sign("⋮"),) * len(rows[0]), *rows[gap:])
        return Array(rows, "||" if determinant else "[]", bar, pivot, struck), ATOM

    def name(self, name: f.Name) -> Part:
        return name_box(*name), ATOM

    def label(self, label: f.Label) -> Part:
        return Text(label.text), ATOM

    def sum(self, total: f.Sum) -> Part:
        first, *others = total.terms
        items = [self.box(first)]
        for term in others:
            if type(term) is f.Neg:
                items += _MINUS, bracketed(self.part(term.operand), SERIES)
            else:
                items += _PLUS, bracketed(self.part(term), SERIES)
        return row(items), SUM

    def neg(self, negative: f.Neg) -> Part:
        box = bracketed(self.part(negative.operand), SERIES)
        if type(box) is str:
            return ("-" + box, SIGNED) if box != "0" else (box, ATOM)
        return row((NEGATIVE, box)), SIGNED

    def product(self, product: f.Product) -> Part:
        kinds = set(map(type, product.factors))
        if kinds == {Matrix}:
            commons, arrays = zip(*map(self._factored, product.factors), strict=True)  # type: ignore[arg-type]
            return row([f"1/{prod(commons)}", *arrays] if prod(commons) > 1 else arrays), PRODUCT
        items: list[Box] = []
        last = len(product.factors) - 1
        dotted = last > 1 and kinds == _PLAIN  # not 1 · 2(−2) · 9
        for k, factor in enumerate(product.factors):
            box, strength = self.part(factor)
            # Only a product that was written as one factor keeps its brackets.
            loose = strength == PRODUCT and type(factor) is not f.Product and type(box) is not str
            if not ((loose and not k) or (strength == SERIES and k == last)):
                box = bracketed(
                    (box, strength), PRODUCT if type(box) is str and not k else QUOTIENT
                )
            if k and (dotted or _starts_with_number(box)):
                items.append(_DOT)
            items.append(box)
        return row(items), SERIES if type(product.factors[-1]) is f.Series else PRODUCT

    def quotient(self, quotient: f.Quotient) -> Part:
        top, bottom = self.box(quotient.numerator), self.box(quotient.denominator)
        if type(top) is str and type(bottom) is str and top.isdigit() and bottom.isdigit():
            return f"{top}/{bottom}", QUOTIENT
        return Fraction(top, bottom), QUOTIENT

    def raised(self, base: Formula, exponent: Box) -> Part:
        box = bracketed(self.part(base), ATOM)
        if type(box) is Scripts and box.sup is None:
            return box._replace(sup=exponent), POWER
        return Scripts(box, None, exponent), POWER

    def power(self, power: f.Power) -> Part:
        return self.raised(power.base, self.box(power.exponent))

    def transpose(self, transpose: f.Transpose) -> Part:
        return self.raised(transpose.operand, Letter("T"))

    def root(self, root: f.Root) -> Part:
        return Radical(self.box(root.radicand), root.degree), POWER

    def call(self, call: f.Call) -> Part:
        inside = separated(map(self.box, call.arguments))
        if call.function in ("abs", "norm"):
            return Fenced(inside, "||" if call.function == "abs" else "‖‖"), ATOM
        if call.function == "e^":  # exp, on a page that has no other use for the letter
            return self.raised(f.Name("e"), inside)
        return Row((name_box(call.function, str(call.base or "")), Fenced(inside))), POWER

    def series(self, series: f.Series) -> Part:
        under, over = (None if x is None else self.box(x) for x in (series.under, series.over))
        sigma: Box = sign("∑") if under is None else Scripts(sign("∑"), under, over)
        return row((sigma, bracketed(self.part(series.body), SERIES))), SERIES

    def relation(self, relation: f.Relation) -> Part:
        sides = _Setter(self.style, self.notation)
        left, right = sides.box(relation.left), sides.box(relation.right)
        self.printed |= sides.printed
        symbol = equality(sides.printed) if relation.sign == "=" else relation.sign
        between = Operator("|", "relation") if symbol == "|" else sign(symbol)  # "given"
        return row((left, between, right)), SIGNED

    def listing(self, listing: f.Listing) -> Part:
        inside = separated(map(self.box, listing.items))
        return (Fenced(inside, listing.brackets), ATOM) if listing.brackets else (inside, SIGNED)


def equality(rounded: object) -> str:
    """The sign between two sides that are equal before printing. Every one is chosen here."""
    return "≈" if rounded else "="


_SETTERS: dict[type, Callable[[_Setter, Any], Part]] = {
    **dict.fromkeys((int, type(exact.ONE.numerator), Rational), _Setter.number),
    Symbolic: _Setter.symbolic,
    **dict.fromkeys((LogSum, LogRatio, Real), _Setter.by_digits),
    Matrix: _Setter.matrix,
    **{
        node: getattr(_Setter, node.__name__.lower())
        for node in (
            f.Name, f.Label, f.Written, f.Sum, f.Neg, f.Product, f.Quotient, f.Power, f.Root,
            f.Transpose, f.Call, f.Series, f.Grid, f.Relation, f.Listing,
        )
    },
}  # fmt: skip


def is_formula(thing: object) -> bool:
    return type(thing) in _SETTERS
