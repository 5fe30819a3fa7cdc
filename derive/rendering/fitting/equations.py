"""An equation as aligned lines, in type as large as its matrices allow."""

from math import inf
from typing import NamedTuple

from derive.rendering.boxes import Array, Box, Fenced, Row, Scripts, sign
from derive.rendering.document import Equation
from derive.rendering.fitting.breaking import Breaker
from derive.rendering.fitting.measuring import COMFORTABLE, Metric, height
from derive.rendering.fitting.notes import Notes
from derive.rendering.fitting.splitting import runs
from derive.rendering.fitting.tree import Aligned, Line

_ALWAYS_FIT = 12  # rows of a matrix, on any page
_SHORT = 4  # indents: a left side like this is worth smaller type to keep on its line
_BETWEEN = (sign(","), sign(" "))  # row operations on one line


class _Link(NamedTuple):
    relation: str
    box: Box
    width: float  # with the relation


class _Wish(NamedTuple):
    width: float
    height: float
    smallest: int = 0  # the least size of type that it is worth


def fit_equation(equation: Equation, metric: Metric, notes: Notes, inset: float) -> list[Aligned]:
    left, chain, label, beside = equation
    if not chain:
        if left is None:
            return []
        chain = (("", left),)
        left = None
    width = metric.width
    margins = inset + metric.indent + (metric.label(label) if label else 0)
    lead = 0 if left is None else width(left)
    operations = [*map(width, beside)]
    aside = max(operations) + metric.gap if beside else 0
    widths, arrays = [], [] if left is None else _arrays(left)
    for relation, box in chain:
        widths.append(width(box) + width(sign(relation)) if relation else width(box))
        arrays += [box] if type(box) is Array else _arrays(box)
    tall = 0.0
    for array in arrays:
        if len(array.rows) > _ALWAYS_FIT:
            tall = max(tall, height(array))
    stack = height(Array(tuple(zip(beside)))) if len(beside) > _ALWAYS_FIT else 0

    fits = lead + sum(widths) + aside <= metric.rooms[0] - margins
    if fits and (not (tall or stack) or max(tall, stack) <= metric.heights.get(0, inf)):
        return [Aligned((Line(left, chain[0][0], _joined(chain), beside),), label)]

    links = [_Link(*link, wide) for link, wide in zip(chain, widths, strict=True)]
    size, widest = 0, 0.0
    if arrays:
        if len(arrays) == 1 and arrays[0] is links[0].box:
            widest = links[0].width
        else:
            widest = max(map(width, arrays)) + metric.indent + width(sign("+"))
        whole = max((link.width for link in links if _arrays(link.box)), default=0)
        longest = max(whole, links[-1].width + aside if beside else 0)
        needed = lead + longest if lead < metric.rooms[0] / 4 else max(lead, longest)
        short = lead if lead < _SHORT * metric.indent else 0
        # Best is each link whole, then each matrix with its factor, then each matrix whole.
        wishes = [_Wish(needed, max(tall, stack), COMFORTABLE)]
        if len(arrays) <= len(links):
            wishes.append(_Wish(short + max(whole, widest), tall))
        size = _size([*wishes, _Wish(short + widest, tall)], metric, margins)
    tallest = metric.heights.get(size, inf)
    lines = _Lines(Breaker(metric, notes, metric.rooms[size] - margins, tallest if tall else inf))
    lines.chain(left, lead, links, widest)
    if beside and aside <= lines.free and stack <= tallest:
        lines.lines[-1] = lines.lines[-1]._replace(beside=beside)
    elif beside:
        own = lines.listed(beside, operations)
        # Operations that lead to a matrix come before it.
        place = 0 if left is None and links[0].relation else len(lines.lines)
        lines.lines[place:place] = own
    fitted = [Aligned(tuple(lines.lines), label, size)]
    for name, entry in lines.breaker.named.values():
        fitted += fit_equation(Equation(name, (("=", entry),)), metric, notes, inset)
    return fitted


def _size(wishes: list[_Wish], metric: Metric, margins: float) -> int:
    """The largest type that grants the first wish that can be granted, or else the smallest."""
    for wide, high, smallest in wishes:
        for size, room in metric.rooms.items():
            large = not size or size >= smallest
            if large and wide <= room - margins and high <= metric.heights.get(size, inf):
                return size
    return min(filter(None, metric.rooms), default=0)


class _Lines:
    """The lines of an equation that needs more than one."""

    def __init__(self, breaker: Breaker) -> None:
        self.breaker, self.metric = breaker, breaker.metric
        self.lines: list[Line] = []
        self.room = breaker.room  # to the right of the point of alignment
        self.free = 0.0  # what is left of the last line

    def chain(self, left: Box | None, lead: float, links: list[_Link], widest: float) -> None:
        """The left side gets a line of its own if that keeps the `widest` matrix in one piece."""
        if left is not None:
            spare = self.room - lead
            short = lead < self.room / 4 and not spare < widest <= self.room
            if self.breaker.is_low(left) and (short or all(link.width <= spare for link in links)):
                self.room = spare
            else:
                self._add(_Link("", left, lead))
                left = None
        whole = False  # a link that was broken keeps its last line to itself
        needs = [link.width for link in links]
        if len(links) > 2 and needs[-1] < self.room / 4 and sum(needs[-2:]) <= self.room:
            needs[-2] += needs[-1]  # so that a short result is not left on a line by itself
        for link, need in zip(links, needs, strict=True):
            if whole and need <= self.free and self.breaker.is_low(link.box):
                last = self.lines[-1]
                joined = Row((last.right, sign(link.relation), link.box))
                self.lines[-1] = last._replace(right=joined)
                self.free -= link.width
            else:
                whole = self._add(link)
        if left is not None:
            self.lines[0] = self.lines[0]._replace(left=left)

    def listed(self, boxes: tuple[Box, ...], widths: list[float]) -> list[Line]:
        between = self.metric.width(Row(_BETWEEN))
        self.breaker.room = room = self.room - self.metric.indent
        lines: list[Box] = []
        for run in runs([width + between for width in widths], room):
            row = Row(tuple(item for i in run for item in (boxes[i], *_BETWEEN))[:-2])
            lines += self.breaker.lines(row) if widths[run[0]] > room else [row]
        return [Line(None, "", line) for line in lines]

    def _add(self, link: _Link) -> bool:
        """Start a line with a link, and say whether it stayed in one piece."""
        relation, box, width = link
        if width <= self.room and self.breaker.is_low(box):
            self.lines.append(Line(None, relation, box))
            self.free = self.room - width
            return True
        signs = self.metric.width(sign(relation)) if relation else 0
        self.breaker.room = self.room - max(self.metric.indent, signs)
        first, *rest = self.breaker.lines(box)
        self.lines += [Line(None, relation, first), *(Line(None, "", part) for part in rest)]
        self.free = 0
        return False


def _joined(chain: tuple[tuple[str, Box], ...]) -> Box:
    if len(chain) == 1:
        return chain[0][1]
    return Row((chain[0][1], *[*(sign(relation), box) for relation, box in chain[1:]]))


def _arrays(box: Box) -> list[Array]:
    if type(box) is Array:
        return [box]
    if type(box) is Row:
        return [*_arrays(item) for item in box.items if type(item) is not str]
    return _arrays(box[0]) if type(box) is Fenced or type(box) is Scripts else []
