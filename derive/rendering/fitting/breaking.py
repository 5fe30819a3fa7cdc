"""One long formula as several lines, broken where a reader would expect."""

from math import inf
from typing import NamedTuple

from derive.rendering.boxes import (
    NEGATIVE,
    Array,
    Box,
    Fenced,
    Fraction,
    Operator,
    Radical,
    Row,
    Scripts,
    Text,
    Word,
    sign,
)
from derive.rendering.fitting.measuring import Metric, height
from derive.rendering.fitting.notes import Notes
from derive.rendering.fitting.splitting import blocks, entry_room, runs

# What it costs to break before a piece. Each level of nesting costs more than any of these.
_STATEMENT, _RELATION, _TERM, _FACTOR, _JUXTAPOSED, _LEVEL = range(6)
_FORCED, _GLUED = -1, 1000


class _Piece(NamedTuple):
    box: Box
    cost: int
    times: bool = False  # a line that starts here needs a multiplication sign


class Breaker:
    """Cuts formulas to lines of at most `room`, and matrices to at most `tallest`."""

    def __init__(self, metric: Metric, notes: Notes, room: float, tallest: float = inf) -> None:
        self.metric, self.notes, self.room, self.tallest = metric, notes, room, tallest
        # Entries taken out of their matrices, by `repr`: boxes of different kinds may be equal.
        self.named: dict[str, tuple[Box, Box]] = {}

    def lines(self, box: Box) -> list[Box]:
        if self._fits(box, self.room):
            return [box]
        pieces = self._opened(box, 0, self.room - self.metric.width(sign("+")))
        widths = [self.metric.width(piece.box) for piece in pieces]
        times = self.metric.width(sign("·"))
        spans = _spans(pieces, widths, self.room, times)
        if len(spans) > 1 and sum(widths[spans[-1].start :]) < self.room / 4:
            # A last line of one short term looks left over: share the terms out, if no worse.
            even = _spans(pieces, widths, self.room * (1 - 0.3 / (len(spans) - 1)), times)
            costs = [max(pieces[span.start].cost for span in s[1:]) for s in (even, spans)]
            if len(even) == len(spans) and costs[0] <= costs[1]:
                spans = even
        return [
            Row((sign("·"),) * pieces[span.start].times + tuple(pieces[i].box for i in span))
            for span in spans
        ]

    def _fits(self, box: Box, room: float) -> bool:
        return self.metric.width(box) <= room and self.is_low(box)

    def is_low(self, box: Box) -> bool:
        return self.tallest == inf or height(box) <= self.tallest

    def _pieces(self, box: Box, level: int, room: float) -> list[_Piece]:
        return [_Piece(box, _GLUED)] if self._fits(box, room) else self._opened(box, level, room)

    def _opened(self, box: Box, level: int, room: float) -> list[_Piece]:
        """The parts of a formula, each no wider than `room`."""
        if isinstance(box, Array):
            return self._array(box, room)
        if isinstance(box, Text):
            return self._text(box.text, level, room)
        if isinstance(box, str) and "/" not in box:
            return self._digits(box, room)
        if isinstance(box, Scripts) and self._fits(box._replace(base="0"), room / 2):
            scripts = self.metric.width(box._replace(base="0"))
            *rest, last = self._pieces(box.base, level, room - scripts)
            return [*rest, last._replace(box=box._replace(base=last.box))]
        items = linear(box)
        if items is None:
            return [_Piece(box, _GLUED)]
        if isinstance(box, Fraction) and not level:  # with no neighbours, it needs no brackets
            items = _divided(box).items
        pieces: list[_Piece] = []
        for index, item in enumerate(items):
            first, *rest = self._pieces(item, level + _LEVEL, room)
            if index and first.cost != _FORCED:
                cost, times = _joint(items[index - 1], item)
                # A factor beside the last block of a matrix would seem to be a part of it.
                is_apart = times and pieces[-1].cost == _FORCED
                first = _Piece(first.box, _FORCED if is_apart else level + cost, times)
            pieces += [first, *rest]
        return pieces

    def _array(self, array: Array, room: float) -> list[_Piece]:
        widest = entry_room(room, self.metric, self.notes) - self.metric.matrix_gap
        if max(self.metric.columns(array)) > widest:
            rows = tuple(tuple(self._name(entry, widest) for entry in row) for row in array.rows)
            array = array._replace(rows=rows)
        if self._fits(array, room):
            return [_Piece(array, _GLUED)]
        first, *rest = blocks(array, room, self.tallest, self.metric, self.notes)
        return [_Piece(first, _GLUED), *(_Piece(block, _FORCED) for block in rest)]

    def _name(self, entry: Box, widest: float) -> Box:
        name = Scripts(Word(self.notes.words("entry")), str(len(self.named) + 1))
        if self.metric.width(entry) <= max(widest, self.metric.width(name)):
            return entry
        self.notes.explain("named_entries")
        return self.named.setdefault(repr(entry), (name, entry))[0]

    def _text(self, text: str, level: int, room: float) -> list[_Piece]:
        pieces = []
        words = text.split(" ")
        for word in [word + " " for word in words[:-1]] + words[-1:]:
            for run in runs([self.metric.text(letter) for letter in word], room):
                pieces.append(_Piece(Text(word[run.start : run.stop]), level + _JUXTAPOSED))
        return pieces

    def _digits(self, numeral: str, room: float) -> list[_Piece]:
        self.notes.explain("split_number")
        digits, _, exponent = numeral.partition("e")
        dots = sign("⋯")
        count = max(1, int((room - self.metric.width(Row(("-0", dots)))) / self.metric.width("0")))
        runs_ = [digits[start : start + count] for start in range(0, len(digits), count)]
        boxes: list[Box] = [*(Row((run, dots)) for run in runs_[:-1]), runs_[-1]]
        pieces = [_Piece(box, _FORCED if index else _GLUED) for index, box in enumerate(boxes)]
        if exponent:
            pieces.append(_Piece(Row((sign("×"), Scripts("10", sup=exponent))), _FACTOR))
        return pieces


def _spans(pieces: list[_Piece], widths: list[float], room: float, times: float) -> list[range]:
    """Each line ends at the cheapest break that leaves it fairly full, the last among equals."""
    spans, start = [], 0
    while start < len(pieces):
        used = times * pieces[start].times
        stop, least = start + 1, inf
        for index in range(start + 1, len(pieces) + 1):
            used += widths[index - 1]
            if used > room:
                break
            if index == len(pieces) or pieces[index].cost == _FORCED:
                stop = index
                break
            cost = pieces[index].cost + (2 * _LEVEL if used < room / 3 else 0)
            if cost <= least:
                stop, least = index, cost
        spans.append(range(start, stop))
        start = stop
    return spans


def linear(box: Box) -> tuple[Box, ...] | None:
    """The same formula with its outermost structure written along the line, if it has any."""
    if isinstance(box, Row):
        return box.items
    if isinstance(box, Fenced):
        return Operator(box.brackets[0], "open"), box.body, Operator(box.brackets[1], "close")
    if isinstance(box, Fraction):
        return (Fenced(_divided(box)),)
    if isinstance(box, Radical):
        return (Scripts(Fenced(box.radicand), sup=f"1/{box.degree}"),)
    if isinstance(box, Scripts):
        sub = () if box.sub is None else (Fenced(box.sub, "[]"),)
        sup = () if box.sup is None else (Text("^"), Fenced(box.sup))
        return box.base, *sub, *sup
    if isinstance(box, str) and "/" in box:
        top, bottom = box.removeprefix("-").split("/")
        return (NEGATIVE,) * box.startswith("-") + (Fraction(top, bottom),)
    return None


def _divided(box: Fraction) -> Row:
    return Row((_grouped(box.numerator), sign("/"), _grouped(box.denominator)))


def _grouped(box: Box) -> Box:
    simple = isinstance(box, str) and box.replace(".", "").isdigit()
    return box if simple or isinstance(box, Fenced | Scripts) else Fenced(box)


def _joint(before: Box, after: Box) -> tuple[int, bool]:
    """The cost of a break between two neighbours, and whether they are multiplied."""
    if isinstance(after, Operator):
        if after.kind == "relation":
            return _RELATION, False
        if after.kind == "binary" or after.symbol == "/":
            return (_TERM if after.symbol in "+−±" else _FACTOR), False
        if after.kind in ("close", "punctuation", "space"):
            return _GLUED, False
    if isinstance(before, Operator):
        return (_STATEMENT if before.kind in ("punctuation", "space") else _GLUED), False
    if isinstance(before, Text) or isinstance(after, Text):
        return _JUXTAPOSED, False
    if isinstance(before.base if isinstance(before, Scripts) else before, Word | Operator):
        return _GLUED, False  # a function and its argument
    return _JUXTAPOSED, not isinstance(after, Operator)
