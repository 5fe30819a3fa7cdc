"""The figures of a fit: the data with their curve, observed against fitted, and the residuals."""

from collections.abc import Sequence
from math import prod
from typing import Any, Protocol

import gmpy2

from derive.core.data import Dataset
from derive.core.exact import Value, real
from derive.rendering.document import Figure
from derive.rendering.figures.plots import along, plot

_MOST_ROWS = 2000  # a longer table is sampled evenly
_PRECISION = 300  # bits, since the terms of a fit may cancel to many digits


class Model(Protocol):
    terms: list[tuple[int, ...]]  # the exponent of each feature
    family: str


def draw(data: Dataset, model: Model, coefficients: Sequence[Value], view: str) -> Figure:
    """`view` is "curve", "observed" or "residuals"; a curve's residuals are in ln y."""
    columns: list[Any] = [*data.features, data.target]
    rows = slice(None, None, 1 + data.size // _MOST_ROWS)
    *xs, ys = (list(map(real, column.values(rows))) for column in columns)
    name, curved = data.target.name, model.family != "polynomial"

    with gmpy2.context(precision=_PRECISION):
        a = [gmpy2.mpfr(real(c)) for c in coefficients]

        def line(point: Sequence[Any]) -> Any:
            values = list(map(gmpy2.log, point)) if model.family == "power" else point
            return sum(
                c * prod(map(pow, values, t, strict=True))
                for c, t in zip(a, model.terms, strict=True)
            )

        def fitted(point: Sequence[Any]) -> Any:
            return gmpy2.exp(line(point)) if curved else line(point)

        points = list(zip(*xs, strict=True))
        scene: tuple[Any, Any, str, str]
        if view == "curve":
            curve = [(x, fitted([x])) for x in along(xs[0])]
            scene = zip(xs[0], ys, strict=True), curve, columns[0].name, name
            reference: Any = None
        elif view == "observed":
            pairs = list(zip(map(fitted, points), ys, strict=True))
            scene, reference = (pairs, None, f"fitted {name}", name), "diagonal"
        else:
            observed, lines = list(map(gmpy2.log, ys)) if curved else ys, list(map(line, points))
            noise = max(map(abs, observed)) * 1e-60  # of a perfect fit
            errors: Any = (
                y - p if abs(y - p) > noise else 0 for y, p in zip(observed, lines, strict=True)
            )
            name = f"ln {name}" if curved else name
            across, label = (xs[0], columns[0].name) if len(xs) == 1 else (lines, f"fitted {name}")
            pairs = list(zip(across, errors, strict=True))
            scene, reference = (pairs, None, label, f"residual of {name}"), "zero"
    return Figure(plot(*scene, reference=reference), ())
