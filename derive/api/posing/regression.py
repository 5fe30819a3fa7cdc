"""Least-squares fits."""

from __future__ import annotations

from typing import Any

from derive.api.problem import Problem, runs
from derive.core.errors import InputError
from derive.methods.regression import fit as least_squares
from derive.methods.regression.normal_equations import shown_rows
from derive.methods.regression.terms import polynomial_terms
from derive.reading.datasets import read_dataset


def fit(table: Any, degree: int, no_intercept: bool, method: str | None, **reading: Any) -> Problem:
    if no_intercept and not degree:
        raise InputError("A polynomial of degree 0 with no intercept has nothing to fit.")
    data = read_dataset(table, purpose="fit", **reading)
    columns: list[Any] = [*data.features, data.target]
    terms = polynomial_terms(len(data.features), degree, not no_intercept)
    method = method or ("adjugate" if len(terms) <= 3 else "gauss")
    given = {
        "features": [feature.name for feature in data.features],
        "target": data.target.name,
        "size": data.size,
        "degree": degree,
        "intercept": not no_intercept,
    }
    rows, gap = shown_rows(columns)
    methods = runs(least_squares.fit, method, "adjugate gauss gauss-inverse", columns, terms)
    return Problem("fit", given, methods, {"data": data, "rows": rows, "gap": gap})
