"""Points and a curve on named axes: data with their fit, residuals, observed against fitted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from derive.core.exact import ZERO, Rational, Symbolic, Value, rational, real
from derive.rendering.figures.axes import Axis, axis
from derive.rendering.figures.lettering import width, wrap
from derive.rendering.scene import Caption, Dots, Line, Mark, Point, Scene

type Pair = tuple[Value | float, Value | float]

WIDTH, FRAME_HEIGHT = 350.0, 180.0
MOST_DOTS = 1500
SAMPLES = 120
TICK_SIZE, NAME_SIZE, NAME_LEADING, NAME_LINES = 8.5, 9.5, 12.0, 3


def along(xs: Iterable[Value | float]) -> list[Rational]:
    """Where to evaluate a curve for it to look smooth over the range of these values."""
    values = [_exact(x) for x in xs]
    low, high = min(values), max(values)
    return [low + (high - low) * i / SAMPLES for i in range(SAMPLES + 1)]


def plot(
    points: Iterable[Pair],
    curve: Iterable[Pair] | None,
    x_name: str,
    y_name: str,
    *,
    reference: Literal["zero", "diagonal"] | None = None,
) -> Scene:
    """At least one point, the curve through `curve`, and the dashed line y = 0 or y = x."""
    xs, ys = _columns(points)
    curve_xs, curve_ys = _columns(curve or ())
    across, up = _axes(xs + curve_xs, ys, curve_ys, reference)

    y_lines = _name(y_name, up, FRAME_HEIGHT)
    left = NAME_LEADING * len(y_lines) + max(width(t, TICK_SIZE) for _, t in up.ticks) + 12
    right, top, bottom = WIDTH - 14, 6.0, 6.0 + FRAME_HEIGHT
    x_lines = _name(x_name, across, right - left)

    def place(xs: Sequence[Rational], ys: Sequence[Rational]) -> list[Point]:
        return list(zip(_scale(xs, across, left, right), _scale(ys, up, bottom, top), strict=True))

    marks: list[Mark] = []
    for value, label in across.ticks:
        [x] = _scale([value], across, left, right)
        room = width(label, TICK_SIZE) / 2
        marks.append(Line(((x, top), (x, bottom)), "grid"))
        marks.append(Line(((x, bottom), (x, bottom + 3))))
        marks.append(Caption((min(x, WIDTH - room), bottom + 11), label, size=TICK_SIZE))
    for value, label in up.ticks:
        [y] = _scale([value], up, bottom, top)
        marks.append(Line(((left, y), (right, y)), "grid"))
        marks.append(Line(((left - 3, y), (left, y))))
        marks.append(Caption((left - 6, y), label, "end", TICK_SIZE))
    marks.append(Line(((left, top), (left, bottom), (right, bottom))))
    if reference:
        ends = [across.low, across.high]
        heights = ends if reference == "diagonal" else [ZERO, ZERO]
        marks.append(Line(tuple(place(ends, heights)), "dashed"))
    marks += (Line(part, "curve") for part in _clipped(place(curve_xs, curve_ys), top, bottom))
    marks.append(Dots(_thinned(place(xs, ys))))
    for i, line in enumerate(x_lines):
        at = (left + right) / 2, bottom + 26 + i * NAME_LEADING
        marks.append(Caption(at, line, size=NAME_SIZE))
    for i, line in enumerate(y_lines):
        at = 7 + i * NAME_LEADING, (top + bottom) / 2
        marks.append(Caption(at, line, size=NAME_SIZE, upward=len(line) > 1))
    return Scene(WIDTH, bottom + 22 + len(x_lines) * NAME_LEADING, tuple(marks))


def _exact(value: Value | float) -> Rational:
    if isinstance(value, Rational | Symbolic):
        return real(value)
    return rational(*value.as_integer_ratio())


def _columns(pairs: Iterable[Pair]) -> tuple[list[Rational], list[Rational]]:
    flat = [v if type(v) is Rational else _exact(v) for pair in pairs for v in pair]
    return flat[::2], flat[1::2]


def _axes(
    xs: list[Rational], ys: list[Rational], curve_ys: list[Rational], reference: str | None
) -> tuple[Axis, Axis]:
    low, high = min(ys), max(ys)
    if reference == "diagonal":
        both = axis(min(low, *xs), max(high, *xs))
        return both, both
    if reference == "zero":
        low, high = -max(high, -low), max(high, -low)
    if curve_ys:
        # A curve that swings far between the points is cut off, or it would flatten them.
        bottom, top, reach = min(curve_ys), max(curve_ys), high - low or abs(high)
        low, high = min(low, max(bottom, low - reach)), max(high, min(top, high + reach))
    return axis(min(xs), max(xs)), axis(low, high)


def _name(name: str, named: Axis, room: float) -> list[str]:
    """The lines of an axis's name. The note that says how to read its ticks is never cut."""
    lines = wrap(name, room, NAME_SIZE, NAME_LINES)
    if width(lines[-1] + named.note, NAME_SIZE) <= room:
        return [*lines[:-1], lines[-1] + named.note]
    return lines + wrap(named.note, room, NAME_SIZE, NAME_LINES)


def _scale(values: Sequence[Rational], on: Axis, start: float, end: float) -> list[float]:
    low, per_unit, far = on.low, 1 / (on.high - on.low), 10**6
    shares = [(value - low) * per_unit for value in values]
    return [
        start + (end - start) * (float(s) if -far < s < far else far if s > 0 else -far)
        for s in shares
    ]


def _clipped(path: list[Point], top: float, bottom: float) -> Iterator[tuple[Point, ...]]:
    """The parts of a path that lie between two heights."""
    part: list[Point] = []
    for (x0, y0), (x1, y1) in pairwise(path):
        if max(y0, y1) < top or min(y0, y1) > bottom:
            continue
        ends = [(x, y, min(max(y, top), bottom)) for x, y in ((x0, y0), (x1, y1))]
        start, end = (
            (x if y == inside else x0 + (x1 - x0) * (inside - y0) / (y1 - y0), inside)
            for x, y, inside in ends
        )
        if part and part[-1] != start:
            yield tuple(part)
            part = []
        part += [end] if part else [start, end]
    if part:
        yield tuple(part)


def _thinned(dots: list[Point]) -> tuple[Point, ...]:
    """One dot for each cell of a grid, so that a crowd thins while every outlier stays."""
    cell = 1.0
    while len(dots) > MOST_DOTS:
        dots = list({(x // cell, y // cell): (x, y) for x, y in dots}.values())
        cell *= 1.2
    return tuple(dots)
