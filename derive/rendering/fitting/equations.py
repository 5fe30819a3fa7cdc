"""An equation as aligned lines, in type as large as its matrices allow."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from derive.rendering.boxes import Array, Box, Fenced, Row, Scripts, sign
from derive.rendering.document import Equation
from derive.rendering.fitting.breaking import Breaker
from derive.rendering.fitting.measuring import Metric, height
from derive.rendering.fitting.notes import Notes
from derive.rendering.fitting.tree import Aligned, Line

_COMFORTABLE = 9  # points; smaller type is only for a matrix that would have to be split


def fit_equation(equation: Equation, metric: Metric, notes: Notes, inset: float) -> list[Aligned]:
    left, links, label, beside = equation
    if not links:
        if left is None:
            return []
        links = (("", left),)
        left = None
    margins = inset + metric.indent + (metric.label if label else 0)
    lead = 0 if left is None else metric.width(left)
    widths = [_link_width(link, metric) for link in links]
    aside = max(map(metric.width, beside)) + metric.gap if beside else 0
    sides = [box for _, box in links] if left is None else [left, *(box for _, box in links)]
    arrays = [array for side in sides for array in _arrays(side)]
    tall = _tallest(arrays, beside) if metric.heights else 0

    if lead + sum(widths) + aside <= metric.rooms[0] - margins and (
        not tall or tall <= metric.heights[0]
    ):
        return [Aligned((Line(left, links[0][0], _chain(links), beside),), label)]

    def size_for(width: float, smallest: int = 0) -> int | None:
        for size, room in metric.rooms.items():
            large = not size or size >= smallest
            if large and width <= room - margins and tall <= metric.heights.get(size, inf):
                return size
        return None

    size: int | None = 0
    if arrays:
        # Best is each link whole, and next best each matrix whole.
        short_lead = lead if lead < metric.rooms[0] / 4 else 0
        size = size_for(max(short_lead + max(*widths, widths[-1] + aside), lead), _COMFORTABLE)
        if size is None:
            signs = _link_width(("→", Row((sign("+"),))), metric) + metric.indent
            size = size_for(max(map(metric.width, arrays)) + signs)
    if size is None:
        size = next(reversed(metric.rooms))
    lines = _Lines(metric, notes, metric.rooms[size] - margins, metric.heights.get(size, inf))
    lines.chain(left, links, widths, max(map(metric.width, arrays), default=0))
    if beside:
        lines.add_beside(beside, aside, first=left is None and bool(links[0][0]))
    fitted = [Aligned(tuple(lines.lines), label, size)]
    for name, entry in lines.breaker.named:
        fitted += fit_equation(Equation(name, (("=", entry),)), metric, notes, inset)
    return fitted


class _Lines:
    """The lines of an equation that needs more than one."""

    def __init__(self, metric: Metric, notes: Notes, room: float, tallest: float) -> None:
        self.metric, self.room = metric, room
        self.breaker = Breaker(metric, notes, room, tallest)
        self.lines: list[Line] = []
        self.lead = 0.0  # the width of the left side, if the lines are aligned after it
        self.free = 0.0  # what is left of the last line

    def chain(
        self,
        left: Box | None,
        links: tuple[tuple[str, Box], ...],
        widths: list[float],
        whole: float,
    ) -> None:
        """`whole` is the width of the widest matrix, which is worth a line to keep in one piece."""
        if left is not None:
            lead = self.metric.width(left)
            spare = self.room - lead
            crowded = whole < self.room and whole + 3 * self.metric.indent > spare
            fits = height(left) <= self.breaker.tallest
            if fits and (max(widths) <= spare or (lead < self.room / 4 and not crowded)):
                self.lead = lead
            else:
                self._add("", left, lead)
                left = None
        joinable = False
        for (relation, box), width in zip(links, widths, strict=True):
            if joinable and width <= self.free and height(box) <= self.breaker.tallest:
                last = self.lines[-1]
                self.lines[-1] = last._replace(right=Row((last.right, sign(relation), box)))
                self.free -= width
            else:
                count = len(self.lines)
                self._add(relation, box, width)
                joinable = len(self.lines) == count + 1
        if left is not None:
            self.lines[0] = self.lines[0]._replace(left=left)

    def add_beside(self, beside: tuple[Box, ...], width: float, first: bool) -> None:
        """Next to the last line if there is room, or else on lines of their own."""
        if width <= self.free and _tallest([], beside) <= self.breaker.tallest:
            self.lines[-1] = self.lines[-1]._replace(beside=beside)
            return
        items = [item for box in beside for item in (box, sign(","), sign(" "))][:-2]
        self.breaker.room = self.room - self.lead - self.metric.indent
        own = [Line(None, "", part) for part in self.breaker.lines(Row(tuple(items)))]
        self.lines = own + self.lines if first else self.lines + own

    def _add(self, relation: str, box: Box, width: float) -> None:
        room = self.room - self.lead
        if width <= room and height(box) <= self.breaker.tallest:
            self.lines.append(Line(None, relation, box))
            self.free = room - width
            return
        self.breaker.room = room - max(self.metric.indent, width - self.metric.width(box))
        first, *rest = self.breaker.lines(box)
        self.lines += [Line(None, relation, first), *(Line(None, "", part) for part in rest)]
        self.free = 0


def _link_width(link: tuple[str, Box], metric: Metric) -> float:
    relation, box = link
    return metric.width(box) + (metric.width(sign(relation)) if relation else 0)


def _chain(links: tuple[tuple[str, Box], ...]) -> Box:
    if len(links) == 1:
        return links[0][1]
    items = [links[0][1]]
    for relation, box in links[1:]:
        items += (sign(relation), box)
    return Row(tuple(items))


def _arrays(box: Box) -> Iterator[Array]:
    if type(box) is Array:
        yield box
    elif type(box) is Row:
        for item in box.items:
            if type(item) is not str:
                yield from _arrays(item)
    elif type(box) is Fenced or type(box) is Scripts:
        yield from _arrays(box[0])


def _tallest(arrays: list[Array], beside: tuple[Box, ...]) -> float:
    """The height of the tallest that might not fit a page: up to a dozen rows always do."""
    stacks = [array for array in arrays if len(array.rows) > 12]
    if len(beside) > 12:
        stacks.append(Array(tuple((box,) for box in beside)))
    return max(map(height, stacks), default=0)
