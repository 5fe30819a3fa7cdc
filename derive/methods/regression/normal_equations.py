"""From the data to the normal equations XᵀXa = Xᵀy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derive.core.data import Numbers
from derive.core.exact import Value
from derive.core.forms import name_of
from derive.core.formula import Formula, Grid, Name, Series, Transpose, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices.products import wrong_products
from derive.methods.regression.sums import power_sums
from derive.methods.regression.terms import Term, feature_letters, product_of, value_of, written

DESIGN = Rule("design", ("design matrix",), asked=True)
TARGET = Rule("target", ("Y",))
TRANSPOSE = Rule("transpose")
SUM = Rule("sum")
GRAM = Rule("gram", ("A",), asked=True)
MOMENT = Rule("moment", ("b",), asked=True)

X_NAME, Y_NAME = Name("X"), Name("y")
X_T = Transpose(X_NAME)
GRAM_NAME, MOMENT_NAME = times(X_T, X_NAME), times(X_T, Y_NAME)

SHOWN_ROWS = 15  # above this, a page has the first and last rows, and sums in place of products
_WRITTEN_ROWS = 100  # nobody writes out a taller matrix
_HEAD, _TAIL = 4, 2


class Normal(NamedTuple):
    gram: Matrix
    moment: Matrix
    sums: dict[Term, Value]  # of products of the features and, last, the target
    X: Matrix | None = None  # unless the table is long
    y: Matrix | None = None


def shown_rows(columns: Sequence[Numbers]) -> tuple[list[tuple[Value, ...]], int]:
    """The rows that a page shows, and how many stand above the gap (0 for no gap)."""
    whole = len(columns[0].scaled) <= SHOWN_ROWS
    parts = [slice(None)] if whole else [slice(_HEAD), slice(-_TAIL, None)]
    rows = [row for part in parts for row in zip(*(c.values(part) for c in columns), strict=True)]
    return rows, 0 if whole else _HEAD


def sum_name(term: Term) -> Formula:
    names = [*map(name_of, feature_letters(len(term) - 1)), Y_NAME]
    return Series(written(term, names)) if any(term) else Name("n")


def normal_equations(rec: Recorder, columns: Sequence[Numbers], terms: list[Term]) -> Normal:
    """`columns` are the features and then the target."""
    n, zero = len(columns[0].scaled), (0,) * len(terms[0])
    # Each entry of [XᵀX | Xᵀy] is the sum of one product down the table.
    layout = [[(*product_of(s, t), 0) for t in terms] + [(*s, 1)] for s in terms]
    wanted = [(*zero, 0), *(term for row in layout for term in row), (*zero, 1), (*zero, 2)]
    sums = power_sums(columns, wanted)

    shown, gap = shown_rows(columns)
    X, y = _matrices(rec, columns, terms, shown, gap)
    if X is None or y is None:
        entries = [[sums[term] for term in row] for row in layout]
    else:
        transposed = rec.step(TRANSPOSE, X_T, value=X.T)
        entries = [list(row) for row in (transposed @ X.beside(y)).rows]
    if gap or rec.checking:
        sums = _record_sums(rec, sums, layout, entries)

    both = Matrix(entries)
    names = [tuple(map(sum_name, row)) for row in layout]
    if gap or X is None or y is None:
        gram_formula: Formula = Grid(tuple(row[:-1] for row in names))
        moment_formula: Formula = Grid(tuple(row[-1:] for row in names))
    else:
        gram_formula, moment_formula = times(transposed, X), times(transposed, y)

    def mistakes() -> Iterator[tuple[str, Matrix]]:
        squares = dict(square for term in sums for square in _square_of_sum(term, sums))
        yield "square-of-sum", Matrix([squares.get(t, sums[t]) for t in r[:-1]] for r in layout)
        if X is not None:
            yield from wrong_products(transposed, X)

    gram, moment = both.columns(0, len(terms)), both.columns(len(terms))
    gram = rec.step(GRAM, GRAM_NAME, gram_formula, value=gram, mistakes=mistakes, n=n, summed=gap)
    moment = rec.step(MOMENT, MOMENT_NAME, moment_formula, value=moment)
    return Normal(gram, moment, sums, X, y)


def _matrices(
    rec: Recorder,
    columns: Sequence[Numbers],
    terms: list[Term],
    shown: list[tuple[Value, ...]],
    gap: int,
) -> tuple[Matrix | None, Matrix | None]:
    def design(rows: list[tuple[Value, ...]]) -> Matrix:
        return Matrix([value_of(term, row[:-1]) for term in terms] for row in rows)

    X = y = None
    if len(columns[0].scaled) <= _WRITTEN_ROWS:
        X = design(list(zip(*(column.values() for column in columns), strict=True)))
        y = Matrix.vector(columns[-1].values())
    powers = Grid(tuple(tuple(written(t, row[:-1]) for t in terms) for row in shown), gap=gap)
    values = Grid(design(shown).rows, gap=gap)
    return (
        rec.step(DESIGN, X_NAME, powers, values, value=X),
        rec.step(TARGET, Y_NAME, Grid(tuple(row[-1:] for row in shown), gap=gap), value=y),
    )


def _square_of_sum(term: Term, sums: dict[Term, Value]) -> list[tuple[Term, Value]]:
    """Σx² taken as (Σx)²."""
    half = tuple(k // 2 for k in term)
    return [(term, sums[half] ** 2)] if sum(term) == 2 == max(term) and half in sums else []


def _record_sums(
    rec: Recorder, sums: dict[Term, Value], layout: list[list[Term]], entries: list[list[Value]]
) -> dict[Term, Value]:
    """Record each sum once. One that comes back changed goes wherever it stands in `entries`."""
    places = [(i, j, term) for i, row in enumerate(layout) for j, term in enumerate(row)]
    offered = sums | {term: entries[i][j] for i, j, term in reversed(places)}
    carried: dict[Term, Value] = {}
    for term, value in offered.items():
        wrong = [("square-of-sum", square) for _, square in _square_of_sum(term, offered | carried)]
        carried[term] = rec.step(SUM, sum_name(term), at=term, value=value, mistakes=wrong.copy)
    for i, j, term in places:
        if carried[term] != offered[term]:
            entries[i][j] = carried[term]
    return carried
