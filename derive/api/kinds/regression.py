"""Least-squares fits."""

from derive.api.options import TABLE, TABLE_FILE, Kind, Option, choice, flag
from derive.core import limits

KINDS = (
    Kind(
        "fit",
        "a least-squares line or polynomial through data",
        "regression",
        (
            TABLE,
            Option("x", "a feature: a column's name, or its values", repeat=True),
            Option("y", "the target: a column's name, or its values"),
            Option("degree", "the degree of the polynomial", "count", 1, (), (0, limits.DEGREE)),
            flag("no_intercept", "fit without a constant term"),
            choice("method", "adjugate up to three coefficients, gauss above", "adjugate gauss"),
            *TABLE_FILE,
        ),
        (
            '--x "1 2 3 4" --y "2 4 9 16" --degree 2',
            "data.csv --degree 2 -o solution.pdf",
            "data.csv --degree 2 --check work.txt",
        ),
    ),
)
