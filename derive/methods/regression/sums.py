"""Sums of products down the columns of a table of any length."""

from collections.abc import Callable, Iterable, Sequence
from math import prod
from operator import mul
from typing import Any

from derive.core.data import Numbers
from derive.core.exact import Value, rational
from derive.methods.regression.terms import Term

_CHUNK = 4096  # rows at a time, which keeps memory flat


def power_sums(
    columns: Sequence[Numbers],
    terms: Iterable[Term],
    weights: Numbers | None = None,
    progress: Callable[[float], None] | None = None,
) -> dict[Term, Value]:
    """Σ weight·term over the rows, done on the columns' integers and scaled at the end."""
    totals: dict[Term, Any] = dict.fromkeys(terms, 0)
    size = len(columns[0].scaled)
    for start in range(0, size, _CHUNK):
        rows = slice(start, start + _CHUNK)
        chunk = [list(column.scaled[rows]) for column in columns]
        first = list(weights.scaled[rows]) if weights else [1] * len(chunk[0])
        known: dict[Term, list[Any]] = {(0,) * len(columns): first}
        for j, values in enumerate(() if weights else chunk):
            known[tuple(int(k == j) for k in range(len(columns)))] = values
        for term in totals:
            totals[term] += sum(_products(term, chunk, known))
        if progress:
            progress(min(1, (start + _CHUNK) / size))
    unit = rational(1, weights.scale if weights else 1)
    return {
        term: total * (unit / prod(c.scale**k for c, k in zip(columns, term, strict=True)))
        for term, total in totals.items()
    }


def _products(term: Term, chunk: list[list[Any]], known: dict[Term, list[Any]]) -> list[Any]:
    """A term's value in each row, from the term one factor shorter."""
    if term not in known:
        j = max(j for j, k in enumerate(term) if k)
        shorter = (*term[:j], term[j] - 1, *term[j + 1 :])
        known[term] = list(map(mul, _products(shorter, chunk, known), chunk[j], strict=True))
    return known[term]
