"""How much room things take. On paper lengths are in ems, and err on the large side."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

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
from derive.rendering.document import Code, Inlines, Math, Strong


class Metric:
    """A page, and the lengths of things on it in one unit."""

    rooms: dict[int, float]  # the width of the page at each size of type, from 0 for the text's own
    heights: dict[int, float]  # the same for its height; empty if there are no pages
    indent: float  # of a display, and again of a line that carries on
    gap: float  # before what stands beside a matrix
    inset: float  # what a panel takes from the width
    matrix_gap: float  # between the columns of a matrix
    table_gap: float
    narrowest: float  # a column of a table is not wrapped to less

    def width(self, box: Box) -> float:
        raise NotImplementedError

    def columns(self, array: Array) -> list[float]:
        return [max(map(self.width, column)) for column in zip(*array.rows, strict=True)]

    def text(self, text: str) -> float:
        raise NotImplementedError

    def code(self, text: str) -> float:
        return self.text(text)

    def label(self, text: str) -> float:
        """What is kept free at the margin for an equation's label."""
        return max(3.5, self.text(f" ({text})"))

    def prose(self, content: Inlines) -> float:
        """The width of running text on one line."""
        total = 0.0
        for part in content:
            if isinstance(part, str):
                total += self.text(part)
            elif isinstance(part, Math):
                total += self.width(part.box)
            elif isinstance(part, Strong):
                total += self.prose(part.content) * (1.16 if self.heights else 1)
            elif isinstance(part, Code):
                total += self.code(part.text)
        return total


class _Widths(dict[str, float]):
    def __missing__(self, character: str) -> float:
        return 1.1


def _table(groups: dict[str, float]) -> _Widths:
    return _Widths({character: w for group, w in groups.items() for character in group})


# Computer Modern, rounded up.
_UPRIGHT = _table({
    "il.,:;!'|[]": 0.28, " fj-": 0.34, "Irst()": 0.4, "cez": 0.45,
    '0123456789ag`/*?"${}\\–': 0.5, "koqvxyJ": 0.53, "bdhnpuS^~": 0.56, "EFLPZ": 0.69,
    "wABCDGHKNOQRTUVXY+=<>&@_": 0.79, "m#%": 0.84, "M": 0.92,
})  # fmt: skip
_ITALIC = _table({
    "ijlt": 0.47, "abcdeghknopqrsuvxyzfαβγδεζηθικλμνξπρστυ": 0.64, "wIJSφχψω": 0.75,
    "mABCDEFGLOPQRTUVYZ": 0.88, "HKNX": 0.93, "W": 1.09,
})  # fmt: skip
_SIGNS = _table({"·,;|′": 0.28, ":": 0.67, "()[]{}/‖⋮": 0.5, "+−±×=≈≠<>≤≥∈∼∂": 0.78, "∑∏⋯⋱…": 1.5})
_SPACING = {"binary": 0.45, "relation": 0.56, "punctuation": 0.17, "large": 0.34, "plain": 0.17}
_SCRIPT = 0.8  # smaller type is also wider
_FRACTION = 0.3  # the space on the two sides of one
COMFORTABLE = 9  # points; smaller type is only for a matrix that would have to be split
LINE = 1.25  # from one baseline to the next


@lru_cache(maxsize=4096)
def _numeral(text: str) -> float:
    if "/" in text:
        top, bottom = text.split("/")
        if top[0] == "-":
            return 0.78 + _FRACTION + 0.5 * max(len(top) - 1, len(bottom))
        return _FRACTION + 0.5 * max(len(top), len(bottom))
    width = 0.5 * len(text) + 0.28 * text.count("-") - 0.22 * ("." in text)
    return width + 1.7 if "e" in text else width


def _text(text: str) -> float:
    return sum(map(_UPRIGHT.__getitem__, text))


def _width(box: Box) -> float:
    return _WIDTH[type(box)](box)


def _row(row: Row) -> float:
    total = 0.0
    for box in row.items:
        total += _WIDTH[type(box)](box)
    return total


@lru_cache(maxsize=1024)
def _scripts(box: Scripts) -> float:
    base, sub, sup = box
    widest = max(0 if sub is None else _script(sub), 0 if sup is None else _script(sup))
    return _WIDTH[type(base)](base) + _SCRIPT * widest + 0.07


def _script(box: Box) -> float:
    return 0.5 * len(box) + 0.28 * (box[0] == "-") if type(box) is str else _width(box)


def all_numerals(array: Array) -> str:
    """The entries run together, if all are numerals. Most are, and are handled all at once."""
    try:
        return "".join(map("".join, array.rows))  # type: ignore[arg-type]
    except TypeError:
        return ""


@lru_cache(maxsize=16)  # a matrix is often shown twice, and is measured again if it does not fit
def _columns(array: Array) -> list[float]:
    columns: Iterable[Any] = zip(*array.rows, strict=True)
    if not (numerals := all_numerals(array)):
        return [max(map(_width, column)) for column in columns]
    if "/" in numerals or "." in numerals or "e" in numerals:
        return [max(map(_numeral, column)) for column in columns]
    # The longest whole number is the widest, and of those a negative one, which sorts first.
    return [_numeral(max(sorted(column), key=len)) for column in columns]


def _array(array: Array) -> float:
    columns = _columns(array)
    brackets = 1.8 - 0.7 * array.brackets.count(" ")
    marks = 0.8 if array.pivot else 0
    return sum(columns) + Printed.matrix_gap * len(columns) + brackets + marks


_WIDTH: dict[type, Callable[[Any], float]] = {
    str: _numeral,
    Letter: lambda box: _ITALIC[box.text],
    Word: lambda box: _text(box.text) + 0.34,
    Text: lambda box: _text(box.text),
    Operator: cache(lambda box: _SIGNS[box.symbol] + _SPACING.get(box.kind, 0)),
    Row: _row,
    Fraction: lambda box: max(_width(box.numerator), _width(box.denominator)) + _FRACTION,
    Scripts: _scripts,
    Radical: lambda box: _width(box.radicand) + (1.35 if box.degree == 2 else 1.7),
    Fenced: lambda box: _width(box.body) + (2.2 if height(box.body) > LINE else 1.0),
    Array: _array,
    Blank: lambda box: 3.0,
}


def height(box: Box) -> float:
    """The height of a formula on paper."""
    if type(box) is str:
        return 2.1 if "/" in box else LINE
    if type(box) is Operator:
        return 3.0 if box.kind == "large" else LINE
    if type(box) is Scripts or type(box) is Fenced or type(box) is Radical:
        return height(box[0])
    if type(box) is Row:
        return max(map(height, box.items), default=LINE)
    if type(box) is Fraction:
        return height(box.numerator) + height(box.denominator)
    if type(box) is Array:
        return sum(row_heights(box.rows))
    return 1.9 if type(box) is Blank else LINE


def _row_height(row: Iterable[Box]) -> float:
    try:
        return height("".join(row))  # type: ignore[arg-type]
    except TypeError:  # not all are numerals
        return max(map(height, row))


def row_heights(rows: Iterable[Iterable[Box]]) -> list[float]:
    """The rows of a matrix stand further apart if any is taller than a line."""
    heights = list(map(_row_height, rows))
    return [max(h + 0.5, 2.2) for h in heights] if max(heights, default=0) > LINE else heights


class Printed(Metric):
    """A page of Computer Modern."""

    indent, gap, inset = 1.5, 1.5, 2.0
    matrix_gap, table_gap, narrowest = 0.9, 1.1, 7.0
    width = staticmethod(_width)
    columns = staticmethod(_columns)
    text = staticmethod(_text)

    def code(self, text: str) -> float:
        return sum(0.53 if character < "\x7f" else 1.1 for character in text)


@lru_cache
def printed(
    width: float = 450, height: float | None = 640, size: int = 11, smallest: int = 8
) -> Metric:
    """A page whose text block has this width and height, in points."""
    metric = Printed()
    sizes = {0: size} | {points: points for points in range(size - 1, smallest - 1, -1)}
    # Type below 10 points is drawn wider.
    metric.rooms = {
        key: width / points / (1 + 0.033 * max(0, 10 - points)) for key, points in sizes.items()
    }
    # Something of full height must still fit under a heading and a sentence.
    metric.heights = {key: (height - 80) / points for key, points in sizes.items() if height}
    return metric
