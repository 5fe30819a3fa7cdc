"""All that a fit needs of its data, worked out once however often the method is run."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from math import prod
from typing import Any, NamedTuple

import gmpy2

from derive.core import exact, reals
from derive.core.data import Dataset, Numbers
from derive.core.exact import ONE, ZERO, Rational, Value, rational
from derive.core.matrix import Matrix
from derive.methods.regression.model import Model
from derive.methods.regression.sums import power_sums
from derive.methods.regression.terms import Term

SHOWN_ROWS = 15  # above this, a page has the first and last rows, and sums in place of products
WRITTEN_ROWS = 100  # nobody writes out a taller table
EXPRESSED_ROWS = 30  # above this, results that hold logarithms are given by their digits
_HEAD, _TAIL = 4, 2
_LOG_BITS = 256  # after the point, in the logarithms of a long column

Row = tuple[Value, ...]  # the features, and then the target


class Sample(NamedTuple):
    size: int | None  # of the points that have weight; unknown if the sums given lack n
    sums: Mapping[Term, Value]  # each with its weights
    rows: Sequence[Row] = ()  # all of them if `whole`, or else those that are shown
    weights: Sequence[Value] = ()  # of those rows
    whole: bool = False
    gap: int = 0  # shown rows above those that are left out

    def shown(self, items: Sequence[Any]) -> list[Any]:
        """Those of the items, one for each of `rows`, that a page shows."""
        return [*items[:_HEAD], *items[-_TAIL:]] if self.gap else list(items)


def logged_columns(model: Model) -> range:
    last = len(model.inputs)
    return range(0 if model.family == "power" else last + (not model.curve), last + 1)


def rows_of(columns: Sequence[Numbers]) -> list[Row]:
    """Every row of a short table, or the first and last ones of a long one."""
    whole = len(columns[0].scaled) <= WRITTEN_ROWS
    parts = [slice(None)] if whole else [slice(_HEAD), slice(-_TAIL, None)]
    return [row for part in parts for row in zip(*(c.values(part) for c in columns), strict=True)]


def gather(
    model: Model,
    columns: Sequence[Numbers],
    weights: Numbers | None = None,
    progress: Callable[[float], None] | None = None,
) -> Sample:
    """`columns` are the features and then the target, before any logarithm is taken."""
    count, logged = len(columns[0].scaled), logged_columns(model)

    def logarithm(value: Value) -> Value:
        return reals.ln(value) if count <= EXPRESSED_ROWS else reals.digits_of(reals.ln(value))

    rows = [
        tuple(logarithm(value) if j in logged else value for j, value in enumerate(row))
        for row in rows_of(columns)
    ]
    sample = Sample(
        count if weights is None else sum(map(bool, weights.scaled)),
        {},
        rows,
        [ONE] * len(rows) if weights is None else [w for (w,) in rows_of([weights])],
        count <= WRITTEN_ROWS,
        _HEAD if count > SHOWN_ROWS else 0,
    )
    if not logged:
        return sample._replace(sums=power_sums(columns, model.sums, weights, progress))
    if sample.whole:
        return _with_rows(model, sample, rows)
    fixed = [_fixed_logarithms(c) if j in logged else c for j, c in enumerate(columns)]
    sums = power_sums(fixed, model.sums, weights, progress)
    # Each logarithm is out by two units at most. The bound is kept tight, since a sum that is
    # smaller than its bound is taken to be zero.
    error = rational(2, 2**_LOG_BITS)
    largest = [
        _largest(c, reals.ln) + error if j in logged else _largest(c) for j, c in enumerate(columns)
    ]
    slack = count * error * (_largest(weights) if weights else 1)
    for term, total in sums.items():
        if share := sum(term[j] / largest[j] for j in logged):
            bound = prod(size**k for size, k in zip(largest, term, strict=True))
            sums[term] = reals.about(exact.real(total), slack * share * bound)
    return sample._replace(sums=sums)


def carry_columns(
    model: Model, sample: Sample, places: range, record: Callable[[int, Matrix], Matrix]
) -> Sample:
    """Hand the columns at `places` to `record`, and go on with those that come back."""
    columns = [Matrix.vector(column) for column in zip(*sample.rows, strict=True)]
    carried = [record(j, column) if j in places else column for j, column in enumerate(columns)]
    if not sample.whole or carried == columns:
        return sample
    return _with_rows(model, sample, list(zip(*carried, strict=True)))


def _with_rows(model: Model, sample: Sample, rows: Sequence[Row]) -> Sample:
    """A short sample with other rows in place of its own."""
    columns = [Numbers("", column) for column in zip(*rows, strict=True)]
    weights = Numbers("", sample.weights) if model.weight else None
    return sample._replace(rows=rows, sums=power_sums(columns, model.sums, weights))


def rows_with_weight(data: Dataset) -> Dataset:
    """The points that play a part in a weighted fit."""
    weights = data.weights.scaled if data.weights else ()
    columns: list[Any] = [*data.features, data.target]
    *features, target = (c._replace(scaled=list(compress(c.scaled, weights))) for c in columns)
    return Dataset(tuple(features), target)


def extent(column: Numbers) -> tuple[Value, Value]:
    """The least and the greatest value."""
    key = None if type(column.scaled[0]) is int else exact.real
    low, high = min(column.scaled, key=key), max(column.scaled, key=key)
    return (ZERO + low) / column.scale, (ZERO + high) / column.scale


def _largest(column: Numbers, of: Callable[[Value], Value] = exact.real) -> Rational:
    return max(abs(exact.real(of(end))) for end in extent(column))


def _fixed_logarithms(column: Numbers) -> Numbers:
    return Numbers(column.name, _Logarithms(column), 2**_LOG_BITS)


class _Logarithms(Sequence[int]):
    """The logarithms of a long column as scaled integers, worked out one slice at a time."""

    def __init__(self, column: Numbers) -> None:
        self._column = column

    def __len__(self) -> int:
        return len(self._column.scaled)

    def __getitem__(self, rows: Any) -> Any:
        values = list(map(exact.real, self._column.values(rows)))
        with gmpy2.context(precision=_LOG_BITS + 32):
            known = {v: gmpy2.mpz(gmpy2.mul_2exp(gmpy2.log(v), _LOG_BITS)) for v in set(values)}
        return list(map(known.__getitem__, values))
