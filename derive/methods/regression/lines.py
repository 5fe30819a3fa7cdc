"""The formulas for a straight line: from its sums, or from its sums about the means."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from derive.core import reals
from derive.core.exact import Value, real
from derive.core.formula import Formula, Listing, Name, Power, Quotient, Series, Sum, minus, times
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression.coefficients import (
    Solved,
    by_elimination,
    record_coefficient,
    record_vector,
)
from derive.methods.regression.model import Model
from derive.methods.regression.normal_equations import LAMBDA, Normal
from derive.methods.regression.terms import Term

MEAN = Rule(
    "mean", ("mean {0}", "mean of {0}", "average {0}", "avg {0}", "{0} mean", "M{0}", "μ{0}")
)
SPREAD = Rule("spread", ("S{0}{1}", "S{1}{0}", "SS{0}{1}", "SP{0}{1}"))
AVERAGED = Rule("averaged_spread")

_UNIT = {"x": (1, 0), "y": (0, 1)}


class Centre(NamedTuple):
    """The means, and the sums of squares and products about them."""

    x: Value
    y: Value
    xx: Value
    xy: Value
    yy: Value | None  # unknown without Σy²


def mean_name(model: Model, axis: str) -> Name:
    return _letter(model, axis)._replace(accent="bar")


def spread_name(model: Model, pair: str) -> Name:
    return Name("S", "".join(_letter(model, axis).text for axis in pair))


def _letter(model: Model, axis: str) -> Name:
    return model.variables[0] if axis == "x" else model.target


def centre(
    rec: Recorder, model: Model, sums: Mapping[Term, Value], given: Mapping[str, Value]
) -> Centre:
    """What is `given` is taken as it is."""
    n, count = sums[0, 0], model.sum_name((0, 0))
    means: dict[str, Value] = {}
    for axis, term in _UNIT.items():
        formulas = [Quotient(model.sum_name(term), count), Quotient(sums[term], n)]
        means[axis] = rec.step(
            MEAN._replace(asked=axis not in given),
            mean_name(model, axis),
            *formulas * (axis not in given),
            at=(axis,),
            value=sums[term] / n,
            spellings=(f"{axis}bar", f"mean ln {axis}") if model.curve else (),
        )
    xx, xy = (_spread(rec, model, sums, means, pair, pair in given) for pair in ("xx", "xy"))
    yy = _spread(rec, model, sums, means, "yy", "yy" in given) if (0, 2) in sums else None
    if rec.checking and real(n) > 1:
        _averaged_spreads(rec, n, {"xx": xx, "xy": xy, "yy": yy})
    return Centre(means["x"], means["y"], xx, xy, yy)


def _averaged_spreads(rec: Recorder, n: Value, spreads: Mapping[str, Value | None]) -> None:
    """A student may reach the slope by variances, which are over n − 1 or over n."""

    def offer(names: list[str], spread: Value, is_root: bool = False) -> None:
        if any(map(rec.mentions, names)) and not (is_root and real(spread / (n - 1)) < 0):
            values = [reals.sqrt(spread / k) if is_root else spread / k for k in (n - 1, n)]
            rec.step(
                AVERAGED,
                at=(names[0],),
                value=values[0],
                spellings=names,
                routes=values.copy,
                accepts=values.__contains__,
            )

    for pair, spread in spreads.items():
        if spread is not None and pair == "xy":
            offer(["cov(x,y)", "cov", "covariance"], spread)
        elif spread is not None:
            offer([f"var({pair[0]})", f"s{pair[0]}^2"], spread)
            offer([f"sd({pair[0]})", f"s{pair[0]}", f"σ{pair[0]}"], spread, is_root=True)


def _spread(
    rec: Recorder,
    model: Model,
    sums: Mapping[Term, Value],
    means: Mapping[str, Value],
    pair: str,
    given: bool,
) -> Value:
    """Sxy = Σ(x − x̄)(y − ȳ) = Σxy − ΣxΣy/n"""
    first, second = (_UNIT[axis] for axis in pair)
    n, both = sums[0, 0], (first[0] + second[0], first[1] + second[1])
    p, q = (means[axis] for axis in pair)

    def product(u: Formula, v: Formula) -> Formula:
        return Power(u, 2) if first == second else times(u, v)

    offsets = [minus(_letter(model, axis), mean_name(model, axis)) for axis in pair]
    factors = [product(*offsets)] if first == second else offsets
    definition = Series(model.weighed(*factors))
    correction = product(model.sum_name(first), Listing((model.sum_name(second),)))
    formulas: list[Formula] = [
        definition,
        minus(model.sum_name(both), Quotient(correction, model.sum_name((0, 0)))),
        minus(sums[both], Quotient(product(sums[first], sums[second]), n)),
    ]
    value = sums[both] - sums[first] * sums[second] / n
    return rec.step(  # type: ignore[no-any-return]
        SPREAD._replace(asked=not given and pair != "yy"),
        spread_name(model, pair),
        *formulas * (not given),
        at=tuple(pair),
        value=value,
        spellings=(typed(definition), *([f"SS{pair[0]}"] if first == second else ["SP"])),
        mistakes=lambda: [
            ("not-centred", sums[both]),
            ("correction-not-divided", sums[both] - sums[first] * sums[second]),
            ("correction-not-divided", sums[both] - p * q),
            ("averaged-spread", value / n),
            ("averaged-spread", value / (n - 1)),
        ],
        routes=lambda: [
            sums[both] - n * p * q,
            sums[both] - p * sums[second] - q * sums[first] + n * p * q,
        ],
    )


def by_centring(rec: Recorder, model: Model, normal: Normal, about: Centre) -> Solved:
    """slope = Sxy/Sxx, and the line passes through the means."""
    if not about.xx + model.ridge:
        return by_elimination(rec, model, normal)
    below: list[Formula] = [spread_name(model, "xx"), about.xx]
    if model.ridge:
        below = [Sum((below[0], LAMBDA)), Sum((about.xx, model.ridge))]

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield from _wrong_slopes(normal)
        yield "slope-inverted", about.xx / about.xy
        if about.yy is not None:
            yield "x-on-y", about.xy / about.yy

    above = spread_name(model, "xy"), about.xy
    slope = record_coefficient(
        rec, model, 1, *map(Quotient, above, below, strict=True), mistakes=mistakes
    )
    intercept = record_coefficient(
        rec,
        model,
        0,
        minus(mean_name(model, "y"), times(model.names[1], mean_name(model, "x"))),
        minus(about.y, times(slope, about.x)),
        mistakes=lambda: _wrong_intercepts(about.x, about.y, slope),
    )
    return _solved(rec, model, normal, intercept, slope)


def by_sums(rec: Recorder, model: Model, normal: Normal) -> Solved:
    """A line or a single coefficient has a formula. Any other model is solved by elimination."""
    if not (model.is_line or len(model.terms) == 1) or not normal.system.det():
        return by_elimination(rec, model, normal)
    names = [model.sum_name(term) for row in model.layout for term in row]
    values: list[Formula] = list(normal.gram.beside(normal.moment))
    if model.ridge and any(model.terms[-1]):
        names[-2], values[-2] = Sum((names[-2], LAMBDA)), Sum((values[-2], model.ridge))
    if not model.is_line:
        quotients = (Quotient(right, left) for left, right in (names, values))
        return _solved(rec, model, normal, record_coefficient(rec, model, 0, *quotients))

    def slope_formula(
        n: Formula, x: Formula, y: Formula, _: Formula, xx: Formula, xy: Formula
    ) -> Formula:
        y = Listing((y,)) if isinstance(y, Series) else y  # in brackets, as Σx is before it
        return Quotient(minus(times(n, xy), times(x, y)), minus(times(n, xx), Power(x, 2)))

    def intercept_formula(a: Formula, n: Formula, x: Formula, y: Formula) -> Formula:
        return Quotient(minus(y, times(a, x)), n)

    slope = record_coefficient(
        rec,
        model,
        1,
        slope_formula(*names),
        slope_formula(*values),
        mistakes=lambda: _wrong_slopes(normal),
    )
    (n, x), (y, _) = normal.gram.rows[0], normal.moment
    intercept = record_coefficient(
        rec,
        model,
        0,
        intercept_formula(model.names[1], *names[:3]),
        intercept_formula(slope, *values[:3]),
        mistakes=lambda: _wrong_intercepts(x / n, y / n, slope),
    )
    return _solved(rec, model, normal, intercept, slope)


def _wrong_slopes(normal: Normal) -> Iterator[tuple[str, Value]]:
    (n, x, _, xx), (y, xy) = normal.system, normal.moment
    top, bottom = n * xy - x * y, n * xx - x * x
    quotients = [
        ("sums-swapped", n * xx - x * y, n * xy - x * x),
        ("slope-inverted", bottom, top),
        ("squares-for-square", top, n * xx - xx),
        ("not-centred", xy, xx),
    ]
    return ((name, above / below) for name, above, below in quotients if below)


def _wrong_intercepts(x: Value, y: Value, slope: Value) -> list[tuple[str, Value]]:
    return [("intercept-sign", y + slope * x), ("means-swapped", x - slope * y)]


def _solved(rec: Recorder, model: Model, normal: Normal, *a: Value) -> Solved:
    return Solved(tuple(record_vector(rec, model, normal, Matrix.vector(a), asked=False)))
