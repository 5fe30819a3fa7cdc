"""The fitted value at a new point, with intervals for the mean there and for a new observation."""

from typing import NamedTuple

from derive.core import reals
from derive.core.exact import Value, real
from derive.core.forms import is_negative
from derive.core.formula import (
    Formula,
    Name,
    Neg,
    Power,
    Quotient,
    Root,
    Sum,
    Transpose,
    add,
    call,
    minus,
    times,
)
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression.coefficients import Solved
from derive.methods.regression.lines import Centre, mean_name, spread_name
from derive.methods.regression.model import Model, inner
from derive.methods.regression.normal_equations import Normal
from derive.methods.regression.question import Point
from derive.methods.regression.terms import written
lazy from derive.methods.regression.inference import S, interval

POINT = Rule("point")
LOG_PREDICTION = Rule("log_prediction", ("ln y", "ln yhat", "z"))
PREDICTION = Rule(
    "prediction",
    ("prediction", "predicted y", "predicted value", "estimate", "y", "yhat0"),
    asked=True,
)
LEVERAGE = Rule("leverage", ("leverage", "h0"))
CONFIDENCE = Rule("confidence", ("confidence interval",), asked=True)
FORECAST = Rule("forecast", ("prediction interval",), asked=True)

_H, _V, _Y_HAT = Name("h"), Name("c"), Name("y", "", "hat")
_TOO_FAR = "Predict closer to the data."
_TOO_WIDE = "It is the end of an interval. Take a lower --level, or predict closer to the data."


class Prediction(NamedTuple):
    x: tuple[Value, ...]
    value: Value | None  # None where the fits of a family disagree
    extrapolation: bool
    confidence_interval: tuple[Value, Value] | None = None
    prediction_interval: tuple[Value, Value] | None = None


class Uncertainty(NamedTuple):
    s: Value
    t: Value
    about: Centre | None


def predict(
    rec: Recorder,
    model: Model,
    normal: Normal,
    solved: Solved,
    number: int,
    point: Point,
    uncertainty: Uncertainty | None,
) -> Prediction:
    values = list(map(reals.ln, point.values)) if model.family == "power" else list(point.values)
    row, found = model.row(values), Prediction(point.values, None, bool(point.outside))
    with rec.under() as steps:
        if not any(inner(row, v) for v in solved.null_space):
            line, value = _value(rec, model, solved, number, point, values)
            found = found._replace(value=value)
            if uncertainty:
                h = _leverage(rec, model, normal, number, values, uncertainty.about)
                mean, new = _intervals(rec, model, number, line, h, uncertainty)
                found = found._replace(confidence_interval=mean, prediction_interval=new)
    logs = values if model.family == "power" else []
    rec.step(POINT, at=(number,), value=None, steps=steps, point=point, found=found, logs=logs)
    return found


def _value(
    rec: Recorder, model: Model, solved: Solved, number: int, point: Point, values: list[Value]
) -> tuple[Value, Value]:
    """The value of the linear model, and the prediction: the same, unless it is a logarithm."""
    terms = (
        Neg(written(term, values, -a)) if is_negative(a) else written(term, values, a)
        for a, term in zip(solved.a, model.terms, strict=True)
        if a
    )
    filled, at = add(terms), (number,)
    place = ", ".join(f"{float(real(x)):g}" for x in point.values)
    spellings = [f"{name}({place})" for name in ("y", "yhat", "f", "p")]
    if not model.curve:
        value = rec.step(PREDICTION, _Y_HAT, filled, at=at, spellings=spellings)
        return value, value
    line = rec.step(LOG_PREDICTION, model.fitted, filled, at=at)
    return line, rec.step(
        PREDICTION,
        _Y_HAT,
        Power(Name("e"), model.fitted),
        at=at,
        value=reals.exp(line, _TOO_FAR),
        filled=call("e^", line),
        spellings=spellings,
        mistakes=lambda: [("not-transformed-back", line)],
    )


def _leverage(
    rec: Recorder,
    model: Model,
    normal: Normal,
    number: int,
    values: list[Value],
    about: Centre | None,
) -> Value:
    """h = cᵀ(XᵀX)⁻¹c for the point's row c: the variance of the fitted value there, over σ²."""
    if about:

        def formula(n: Formula, x: Formula, mean: Formula, xx: Formula) -> Formula:
            return Sum((Quotient(1, n), Quotient(Power(minus(x, mean), 2), xx)))

        names = model.variables[0], mean_name(model, "x"), spread_name(model, "xx")
        general = formula(model.sum_name(model.one), *names)
        filled = formula(normal.sums[model.one], values[0], about.x, about.xx)
        return rec.step(LEVERAGE, _H, general, filled, at=(number,), row=None)  # type: ignore[no-any-return]
    row = Matrix.vector(model.row(values))
    if (solution := normal.gram.solve(row)) is None:
        raise ArithmeticError("the point is not a combination of the rows of X")
    return rec.step(  # type: ignore[no-any-return]
        LEVERAGE,
        _H,
        times(Transpose(_V), Name("q")),
        add(map(times, row, solution, strict=True)),
        at=(number,),
        row=row,
        solution=solution,
    )


def _intervals(
    rec: Recorder, model: Model, number: int, line: Value, h: Value, uncertainty: Uncertainty
) -> list[tuple[Value, Value]]:
    s, t, _ = uncertainty
    errors = [reals.sqrt(s * s * h), reals.sqrt(s * s * (1 + h))]
    kinds: list[tuple[Rule, str, Formula, Formula]] = [
        (CONFIDENCE, "CI", _H, h),
        (FORECAST, "PI", Sum((1, _H)), Sum((1, h))),
    ]
    found = []
    for (rule, name, general, filled), error, other in zip(
        kinds, errors, errors[::-1], strict=True
    ):
        wrong = [("intervals-confused", (line - t * other, line + t * other))]
        spread = (S, Root(general)), (s, Root(filled))
        # A curve's answer is the interval for y. That for ln y comes first, under the same name.
        has_two = model.curve and rec.checking
        first = Rule(f"log_{rule.name}", rule.spellings) if has_two else rule
        ends = interval(
            rec, first, Name(name), line, t, error, spread, at=(number,), mistakes=wrong.copy
        )
        if model.curve:
            ends = reals.exp(ends[0], _TOO_WIDE), reals.exp(ends[1], _TOO_WIDE)
        found.append(rec.step(rule, Name(name), at=(number,), value=ends) if has_two else ends)
    return found
