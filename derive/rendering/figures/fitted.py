"""The data of a fit, with its curve."""

from __future__ import annotations

from collections.abc import Sequence

from derive.core.data import Numbers
from derive.core.exact import ZERO, Value, real
from derive.rendering.document import Figure
from derive.rendering.figures.plots import along, plot

_MOST_ROWS = 3000


def draw(x: Numbers, y: Numbers, coefficients: Sequence[Value], lowest: int) -> Figure:
    """`coefficients` are those of the powers of x from `lowest` up."""
    rows = slice(None, None, 1 + len(x.scaled) // _MOST_ROWS)
    xs, numbers = x.values(rows), list(enumerate(map(real, coefficients), lowest))
    curve = [(t, sum((c * t**k for k, c in numbers), ZERO)) for t in along(xs)]
    return Figure(plot(zip(xs, y.values(rows), strict=True), curve, x.name, y.name), ())
