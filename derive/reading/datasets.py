"""A table, or values given one by one, as the columns that a fit or a tree works on."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from derive.core.data import Column, Dataset, Numbers
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content
from derive.reading.previews import is_long, refuse_early
from derive.reading.scalars import refuse_unfit
from derive.reading.tables import read_table
from derive.reading.tabular.cells import is_decimal, is_number
from derive.reading.tabular.columns import Fault, blank_cells, kept, read_labels
from derive.reading.tabular.delimited import SPACES
from derive.reading.tabular.grid import Cells, Progress, Table
from derive.reading.tabular.roles import Roles, assign, find, find_all, why_not_numbers
from derive.reading.tabular.survey import Survey
from derive.reading.tabular.totals import find_summary
from derive.reading.values import reading
lazy from derive.reading.tabular.listed import column_of, read_listed


def read_dataset(
    table: Any,
    *,
    purpose: Literal["fit", "tree"],
    x: Any = None,
    y: Any = None,
    weights: Any = None,
    categorical: Any = (),
    encoding: str | None = None,
    sheet: str | int | None = None,
    drop_missing: bool = False,
    progress: Progress | None = None,
    counted: Callable[[int], object] = int,
) -> Dataset:
    """Read a `Content`, a data frame, a dict of columns or rows; x and y then name columns.

    With no table, x and y hold the values. `progress` is told the fraction done, as it grows.
    `counted` is told the number of features, and may refuse it before their cells are converted.
    """
    if isinstance(table, Content) and is_long(table):
        given = {"x": x, "y": y, "weights": weights, "categorical": categorical}
        read_part = partial(read_dataset, purpose=purpose, encoding=encoding, **given)
        refuse_early(table, read_part, counted)
    fit, listed = purpose == "fit", table is None
    splitting, converting = _halves(progress)
    cells = read_listed(x, y, fit) if listed else read_table(table, encoding, sheet, splitting)
    survey = Survey(cells, fit, find_all(cells, categorical, "--categorical"), converting)
    weighting = _weights(cells, weights) if weights is not None else None
    totals: set[int] = set()
    if listed:
        roles = Roles(cells.columns[:-1], cells.columns[-1], ())
    else:
        totals, notes = find_summary(survey)
        survey.summary = totals | notes
        roles = assign(survey, x, y, weighting)
    counted(len(roles.features))
    used = [*roles.features, roles.target]
    if weighting is not None:
        if weighting not in cells.columns:
            weighting = _beside(survey, weighting)
        used.append(weighting)
    if fit:
        for column in used:
            if not listed and column in cells.columns and not survey.is_numeric(column):
                hint = " Name the target with --y." * (y is None and column is roles.target)
                raise InputError(
                    f"{why_not_numbers(cells, column)}. A fit needs numbers in this column.{hint}"
                )
            survey.require_numbers(column)

    dropped = _unreadable(survey, used, drop_missing)
    keep = None
    if gone := dropped | survey.summary:
        if len(gone) == len(cells.lines):
            raise InputError(f"No row of {cells.name or 'values'} is complete, so none is left.")
        flags = bytearray(b"\1") * len(cells.lines)
        for row in gone:
            flags[row] = 0
        keep = bytes(flags)

    def numbers(column: Cells) -> Numbers:
        return kept(survey.numbers(column).numbers, keep)

    def read(column: Cells) -> Column:
        return numbers(column) if survey.is_numeric(column) else read_labels(column, keep)

    dataset = Dataset(
        features=tuple(map(read, roles.features)),
        target=read(roles.target),
        weights=None if weighting is None else numbers(weighting),
        left_out=roles.left_out,
        dropped=tuple(cells.lines[row] for row in sorted(dropped)),
        totals=tuple(cells.lines[row] for row in sorted(totals)),
        from_table=not listed,
    )
    _refuse_roots(dataset, fit, cells.name or "the values")
    if progress:
        progress(1.0)
    return dataset


def _refuse_roots(dataset: Dataset, fit: bool, what: str) -> None:
    """A tree takes no roots, and the limit on a fit's holds for the whole table."""
    columns = (*dataset.features, dataset.target, dataset.weights)
    exact = [c for c in columns if isinstance(c, Numbers) and type(c.scaled[0]) is not int]
    if exact and not fit:
        raise InputError(
            f"Column {excerpt(exact[0].name)} of {what} holds roots or very many different "
            "fractions. For a tree, give them as decimals."
        )
    with reading(what):
        refuse_unfit([value for column in exact for value in column.scaled], complex=False)


def _halves(progress: Progress | None) -> tuple[Progress | None, Progress | None]:
    if progress is None:
        return None, None
    return (lambda done: progress(done / 2)), (lambda done: progress(min(1 + done, 2) / 2))


def _weights(table: Table, given: Any) -> Cells:
    """The column that the weights name, or a new one of the values that they list."""
    if isinstance(given, str) and table.name:
        try:
            return find(table, given, "--weights")
        except InputError:
            words = given.strip("[]() ").replace(",", " ").replace(";", " ").split()
            if not words or not is_number(words[0]):
                raise
    return column_of("w", given, "--weights", numbers=True)


def _beside(survey: Survey, weights: Cells) -> Cells:
    """Listed weights, each in the row of the data that it belongs to."""
    size = len(survey.table.lines)
    if len(weights) != (points := size - len(survey.summary)):
        raise InputError(f"--weights has {len(weights)} values, but there are {points} points.")
    values = iter(weights)
    return Cells(weights.name, ["0" if i in survey.summary else next(values) for i in range(size)])


def _unreadable(survey: Survey, used: list[Cells], drop: bool) -> set[int]:
    """The rows with a cell missing or unreadable. Unless they may be dropped, that is an error."""
    table = survey.table
    short = table.short or {}
    found = [
        (c, survey.numbers(c).faults if survey.is_numeric(c) else blank_cells(c)) for c in used
    ]
    if table.separator in SPACES:  # there is no telling which cell a short row lacks
        found.append((used[-1], dict.fromkeys(short, Fault(""))))
    errors = []  # the first of each column
    for column, faults in found:
        for row, fault in faults.items():
            if row not in survey.summary and not (drop and fault.droppable):
                errors.append((row, column, fault))
                break
    if not errors:
        return {row for _, faults in found for row in faults} - survey.summary
    row, column, (reason, droppable) = min(errors, key=lambda e: (e[0], e[2].droppable))
    cell = column[row]
    message = f"{table.place(row, column)}: {reason}"
    if row in short and not (cell and reason):
        count = f"{short[row]} cell{'s' * (short[row] != 1)}"
        lacking = (
            "" if table.separator in SPACES else f", so column {excerpt(column.name)} is empty"
        )
        message = f"{table.place(row)} has {count} instead of {len(table.columns)}{lacking}."
    if droppable:
        message += " Correct it, or leave such rows out with --drop-missing."
    if not survey.fit and cell and survey.is_numeric(column) and not is_decimal(cell):
        message += f" If the column holds labels, add --categorical {excerpt(column.name)}."
    raise InputError(message)
