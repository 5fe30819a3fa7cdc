"""The points at which a fit is to predict."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from derive.core import limits
from derive.core.data import Dataset
from derive.core.errors import InputError, excerpt, suggestion
from derive.core.exact import Value, real
from derive.core.names import spelling, typed
from derive.methods.regression.model import Model
from derive.methods.regression.question import Point
from derive.methods.regression.sample import extent
from derive.reading.values import read_assignments, read_list, read_number

_WHAT = "--predict"


def read_points(
    given: Any, model: Model, names: Sequence[str], data: Dataset | None
) -> list[Point]:
    """One point or several. Each has a value for every feature, in order or by name."""
    entries = _entries(given, len(names))
    limits.within(len(entries), limits.PREDICTIONS, "points in --predict")
    columns: Any = data.features if data else ()
    ranges = list(map(extent, columns))
    points = []
    for entry in entries:
        values = _values(entry, model, names)
        if model.family == "power" and min(map(real, values)) <= 0:
            raise InputError(
                f"A power curve has values only where x is positive, not at {excerpt(entry)}."
            )
        outside = (
            (j, low, high)
            for j, (low, high) in enumerate(ranges)
            if not real(low) <= real(values[j]) <= real(high)
        )
        points.append(Point(tuple(values), tuple(outside)))
    return points


def _is_single(given: Any) -> bool:
    return (
        isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0
    )


def _entries(given: Any, features: int) -> list[Any]:
    if hasattr(given, "columns"):  # a data frame
        return list(given.to_dict("records"))
    if _is_single(given) or isinstance(given, Mapping):
        return [given]
    entries = list(given)
    is_flat = all(_is_single(entry) and not isinstance(entry, str) for entry in entries)
    return [entries] if entries and is_flat and features > 1 else entries


def _values(entry: Any, model: Model, names: Sequence[str]) -> list[Value]:
    if isinstance(entry, Mapping):
        named = {spelling(str(k)): read_number(v, _WHAT, constant=True) for k, v in entry.items()}
        return _by_name(named, model, names)
    if isinstance(entry, str) and "=" in entry:
        return _by_name(read_assignments(entry, _WHAT), model, names)
    if len(names) == 1 and _is_single(entry):
        try:
            return [read_number(entry, _WHAT, constant=True)]
        except InputError:
            if not isinstance(entry, str) or len(entry.split()) < 2:
                raise
    values = read_list(
        [entry] if _is_single(entry) and not isinstance(entry, str) else entry, _WHAT, constant=True
    )
    if len(values) != len(names):
        raise InputError(
            f"--predict {excerpt(entry)} has {len(values)} value{'s' * (len(values) != 1)}, but a "
            f"point has {len(names)}: {', '.join(map(excerpt, names))}. "
            "For several points, give --predict once for each."
        )
    return values


def _by_name(named: Mapping[str, Value], model: Model, names: Sequence[str]) -> list[Value]:
    """A feature goes by its column's name, or else by its letter."""
    places = {typed(letter): j for j, letter in enumerate(model.inputs)}
    places |= {spelling(name).casefold(): j for j, name in enumerate(names)}
    values: dict[int, Value] = {}
    for name, value in named.items():
        if (j := places.get(name.casefold())) is None:
            raise InputError(
                f"--predict has no feature {excerpt(name)}.{suggestion(name, list(names))}"
            )
        if j in values:
            raise InputError(f"--predict gives {excerpt(names[j])} twice.")
        values[j] = value
    for j, name in enumerate(names):
        if j not in values:
            raise InputError(f"--predict lacks a value for {excerpt(name)}.")
    return [values[j] for j in range(len(names))]
