"""Least-squares fits."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from derive.api.problem import Problem, runs
from derive.core import limits
from derive.core.data import Dataset, Numbers
from derive.core.errors import InputError, excerpt
from derive.core.exact import ZERO, Rational, Value, rational, real
from derive.core.formula import Name
from derive.core.names import spelling, typed
from derive.methods.regression import curves, effort, normal_equations
from derive.methods.regression import fit as least_squares
from derive.methods.regression.model import Model
from derive.methods.regression.question import Question
from derive.methods.regression.sample import (
    EXPRESSED_ROWS,
    Row,
    Sample,
    extent,
    gather,
    logged_columns,
    rows_of,
    rows_with_weight,
)
from derive.methods.regression.terms import polynomial_terms
from derive.reading.datasets import read_dataset
from derive.reading.values import read_assignments, read_number
from derive.rendering import precision
lazy from derive.api.posing.points import read_points
lazy from derive.methods.regression import summary

# A student's work is taken for the first of these that it fits. The last is not offered.
_METHODS = ("adjugate", "gauss", "sums", "sxx", "cramer", "gauss-inverse")
_GREEK = {"beta": "β", "theta": "θ"}
_LEVEL = rational(95, 100)
_READING = 0.7  # of the time that a long table takes

type Progress = Callable[[float], None]


def fit(
    table: Any,
    sums: Any,
    degree: int,
    no_intercept: bool,
    model: str,
    method: str | None,
    stats: bool,
    predict: Any,
    level: Any,
    ridge: Any,
    symbol: str,
    progress: Progress | None = None,
    **reading: Any,
) -> Problem:
    if no_intercept and not degree:
        raise InputError("A polynomial of degree 0 with no intercept has nothing to fit.")
    if model != "polynomial" and degree != 1:
        raise InputError(f"--degree is for polynomials; the {model} model has none.")
    level, penalty = _level(level, stats), _penalty(ridge)

    def model_of(features: int) -> Model:
        terms = polynomial_terms(features, degree, not no_intercept)
        weighted = reading["weights"] is not None
        return Model(terms, model, _GREEK.get(symbol, symbol), weighted, penalty)

    if sums is None:
        question, given, context = _from_data(model_of, table, progress, reading)
    else:
        _refuse_data({"a table": table, **{f"--{k}": reading[k] for k in ("x", "y", "weights")}})
        if model != "polynomial":
            raise InputError(
                f"--sums cannot be used with the {model} model, which needs logarithms of the "
                "data. If the sums are of logarithms already, leave out --model."
            )
        question, given, context = _from_sums(model_of, sums, stats)
    form = question.model
    question = question._replace(stats=stats, level=level)
    if predict is not None:
        counted = context["counted"]
        question = question._replace(points=read_points(predict, form, given["features"], counted))
        context["y_range"] = extent(counted.target) if counted else ()
    given |= {
        "size": question.sample.size,
        "degree": degree,
        "intercept": not no_intercept,
        "model": model,
        "ridge": penalty,
        "stats": stats,
        "level": level,
        "predict": [point.values for point in question.points],
    }
    context |= {
        "model": form,
        "sample": question.sample,
        "percent": 100 * level,
        "curve": curves.general_curve(form) if form.curve else None,
        "system": normal_equations.system_name(form),
        "share_digits": precision.share_digits,
        "resolving_digits": precision.resolving_digits,
        "column_digits": precision.column_digits,
        "exponent_digits": precision.exponent_digits,
        "derivation": partial(normal_equations.derivation, form),
        "general_equations": partial(normal_equations.general_equations, form),
        "faithful_digits": partial(precision.faithful_digits, form.layout, question.sample.sums),
    }
    others = [name for name in _METHODS if not _objection(question, name)]
    if len(form.inputs) == 1 and 1 < len(form.terms) <= limits.ADJUGATE_SIZE:
        others += (name + least_squares.DESCENDING for name in ("adjugate", "gauss"))
    chosen = method or _default_method(question)
    if objection := _objection(question, chosen):
        raise InputError(objection)
    work = least_squares.fit
    if not form.curve and not all(isinstance(s, Rational) for s in question.sample.sums.values()):
        work = effort.bounded_algebra()(work)
    methods = runs(work, (chosen, *others), question)
    return Problem("fit", given, methods, context, on_paper=_on_paper(given, context))


def _on_paper(given: Mapping[str, Any], context: Mapping[str, Any]) -> dict[str, Any] | None:
    data, sample = context["data"], context["sample"]
    if not data or not sample.whole:
        return None if data else {}
    rows = _listed(given["data"], sample, data)
    return {"data": data.without_file(), "rows": rows, "sample": sample._replace(gap=0)}


def _listed(rows: Sequence[Row], sample: Sample, data: Dataset) -> list[list[Value]]:
    """The rows as a table shows them: each with its weight, if there are weights."""
    pairs = zip(rows, sample.weights, strict=True)
    return [[*row, weight] if data.weights else [*row] for row, weight in pairs]


def _default_method(question: Question) -> str:
    if not question.sample.rows:
        return "sxx" if question.centred else "sums"
    return "adjugate" if len(question.model.terms) <= 3 else "gauss"


def _objection(question: Question, method: str) -> str | None:
    """Why a method does not suit the problem."""
    count = len(question.model.terms)
    if method == "sxx" and not question.model.is_line:
        return (
            "--method sxx fits a straight line with an intercept in one feature. "
            "For this model, use --method sums."
        )
    if method in ("adjugate", "cramer") and count > limits.ADJUGATE_SIZE:
        return (
            f"--method {method} takes at most {limits.ADJUGATE_SIZE} coefficients, and this "
            f"model has {count}. Use --method gauss."
        )
    return None


def _level(given: Any, stats: bool) -> Rational:
    """0.95, 95% or 95."""
    text = given.strip().removesuffix("%") if isinstance(given, str) else given
    level = real(read_number(text, "--level", constant=True))
    if level >= 50 or (isinstance(given, str) and "%" in given):
        level /= 100
    if not rational(1, 100) <= level <= 1 - rational(1, 10**12):
        raise InputError(
            f"--level is a probability from 0.01 to below 1, such as 0.95, not {excerpt(given)}."
        )
    if level != _LEVEL and not stats:
        raise InputError("--level sets the intervals of --stats. Add --stats, or leave it out.")
    return level


def _penalty(given: Any) -> Value:
    penalty = ZERO if given is None else read_number(given, "--ridge", constant=True)
    if real(penalty) < 0:
        raise InputError(f"--ridge is a penalty, so it cannot be negative: {excerpt(given)}.")
    return penalty


def _refuse_data(options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--sums stands in place of the data, so it cannot go with {name}.")


type Posed = tuple[Question, dict[str, Any], dict[str, Any]]


def _from_data(
    model_of: Callable[[int], Model], table: Any, progress: Progress | None, reading: dict[str, Any]
) -> Posed:
    def read(done: float) -> None:
        if progress and done < 1:  # a short table is done at once, and is to show no bar
            progress(_READING * done)

    def summed(done: float) -> None:
        if progress:
            progress(_READING + (1 - _READING) * done)

    data = read_dataset(table, purpose="fit", progress=read, counted=model_of, **reading)
    model = model_of(len(data.features))
    columns: list[Any] = [*data.features, data.target]
    for j in logged_columns(model):
        least, greatest = extent(columns[j])
        if real(least) <= 0:
            place = _first(data, columns[j], lambda value: value <= 0)
            raise InputError(
                f"The {model.family} model takes the logarithm of {excerpt(columns[j].name)}, so "
                f"its values must be positive, but {place}."
            )
        effort.refuse_close_logarithms(columns[j].name, least, greatest)
    if data.weights:
        low, high = map(real, extent(data.weights))
        if low < 0:
            place = _first(data, data.weights, lambda value: value < 0)
            raise InputError(f"--weights cannot be negative, but {place}.")
        if not high:
            raise InputError("Every one of --weights is zero, which leaves nothing to fit.")
    every = [*columns, data.weights] if data.weights else columns
    effort.refuse_long_denominators(model, every)
    with effort.bounded_algebra() if effort.has_roots(every) and not model.curve else nullcontext():
        sample = gather(model, columns, data.weights, summed)
    if not model.curve:
        effort.refuse_long_sums(model, sample.sums)
    rows = rows_of(columns)
    given: dict[str, Any] = {
        "features": [feature.name for feature in data.features],
        "target": data.target.name,
        "data": rows if sample.whole else None,
        "weights": sample.weights if sample.whole and data.weights else None,
    }
    shown = sample.shown(_listed(rows, sample, data))
    letters = map(typed, [*model.inputs, Name("y")])
    names = [
        (c.name, letter) for c, letter in zip(columns, letters, strict=True) if len(c.name) > 2
    ]
    context = {
        "data": data,
        "counted": data if sample.size == data.size else rows_with_weight(data),
        "rows": shown,
        "expressed": data.size <= EXPRESSED_ROWS,
        "centred": {},
    }
    return Question(model, sample, names=names), given, context


def _first(data: Dataset, column: Numbers, is_bad: Callable[[Rational], bool]) -> str:
    values = (real(ZERO + entry) / column.scale for entry in column.scaled)
    number, value = next((k, value) for k, value in enumerate(values, 1) if is_bad(value))
    place = f"data row {number}" if data.from_table else f"value {number}"
    return f"{place}{' of those kept' * bool(data.dropped)} is {float(value):g}"


def _from_sums(model_of: Callable[[int], Model], sums: Any, stats: bool) -> Posed:
    if isinstance(sums, Mapping):
        named = {
            spelling(str(name)): read_number(value, f"{excerpt(name)} in --sums", constant=True)
            for name, value in sums.items()
        }
    elif isinstance(sums, str):
        named = read_assignments(sums, "--sums")
    else:
        raise InputError(f'--sums names each sum, as in "n=11 x=8", and cannot be {excerpt(sums)}.')
    understood = summary.understand(named)
    model = model_of(understood.features)
    if understood.centred and not model.is_line:
        raise InputError(
            "Means, Sxx, Sxy and Syy in --sums give only a straight line with an intercept."
        )
    sample = summary.sample_of(model, understood)
    if stats and (sample.size is None or model.yy not in sample.sums):
        raise InputError("--stats needs both n and yy, the sum of y², in --sums.")
    stated = summary.stated(model, understood)
    given = {
        "features": list(map(typed, model.inputs)),
        "target": "y",
        "sums": {typed(name): value for name, value in stated},
    }
    context = {
        "data": None,
        "counted": None,
        "rows": (),
        "stated": stated,
        "centred": understood.centred,
    }
    return Question(model, sample, centred=understood.centred), given, context
