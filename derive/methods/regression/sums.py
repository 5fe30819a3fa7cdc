"""Sums of products down the columns of a table of any length."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from operator import mul
from typing import Any

from derive.core.data import Numbers
from derive.core.exact import Value, rational
from derive.methods.regression.terms import Term

_CHUNK = 4096  # rows at a time, which keeps memory flat


def power_sums(columns: Sequence[Numbers], terms: Iterable[Term]) -> dict[Term, Value]:
    """Σ of each term over the rows, done on the columns' integers and scaled at the end."""
    totals: dict[Term, Any] = dict.fromkeys(terms, 0)
    for start in range(0, len(columns[0].scaled), _CHUNK):
        chunk = [list(column.scaled[start : start + _CHUNK]) for column in columns]
        known: dict[Term, list[Any]] = {(0,) * len(columns): [1] * len(chunk[0])}
        for term in totals:
            totals[term] += sum(_products(term, chunk, known))
    return {
        term: total * rational(1, prod(c.scale**k for c, k in zip(columns, term, strict=True)))
        for term, total in totals.items()
    }


def _products(term: Term, chunk: list[list[Any]], known: dict[Term, list[Any]]) -> list[Any]:
    """A term's value in each row, from the term one factor shorter."""
    if term not in known:
        j = max(j for j, k in enumerate(term) if k)
        shorter = (*term[:j], term[j] - 1, *term[j + 1 :])
        known[term] = (
            list(map(mul, _products(shorter, chunk, known), chunk[j])) if any(shorter) else chunk[j]
        )
    return known[term]
