"""Python's tables as columns of cells: data frames, dicts of columns, lists of rows, arrays."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

import sympy

from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.core.exact import Symbolic
from derive.reading.objects import items
from derive.reading.tabular.cells import is_date, is_gap, is_number
from derive.reading.tabular.grid import BLOCK, Block, Cells, Grid, Progress, Table, named
from derive.reading.tabular.layout import arrange
from derive.reading.values import read_list, reading

NAME = "table"  # for messages, in place of a file's name


def is_list(given: Any) -> bool:
    if hasattr(given, "shape"):  # SymPy's matrices cannot be told by iterating; NumPy's 1.0 is ()
        return bool(given.shape)
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set)


def entries(given: Any, what: str) -> list[Any]:
    """The items of a list, an array or a series; of a 2-D one, its rows."""
    with reading(what):
        found = items(given)
    if found is None:
        raise InputError(f"Expected a list of values for {what}, not {excerpt(given)}.")
    limits.within(len(found), limits.ROWS, f"values in {what}")
    return found


def _unmistakable(value: Any, text: str) -> str:
    """SymPy's log is ln and its E is exp(1), and the fraction 3/2024 is no month."""
    if isinstance(value, Symbolic | sympy.Expr):
        text = re.sub(r"\bE\b", "exp(1)", text.replace("log(", "ln("))
    return "+" * is_date(text) + text


def texts(values: list[Any], what: str) -> list[str]:
    """Values as a file would hold them. Python prints each exactly, and 0.1 as 0.1."""
    try:
        cells = list(map(str, values))
    except ValueError:  # Python refuses to print thousands of digits
        raise InputError(f"A number in {what} has over {limits.DIGITS} digits.") from None
    if any(map("".join(cells).__contains__, ("log(", "E", "/"))):
        cells = [c if c is v else _unmistakable(v, c) for v, c in zip(values, cells, strict=True)]
    absent = {"None", "nan", "NaN", "<NA>", "NaT"}
    if absent.isdisjoint(cells):
        return cells
    pairs = zip(values, cells, strict=True)
    return ["" if cell in absent and not isinstance(v, str) else cell for v, cell in pairs]


def columns_of(given: Any) -> list[tuple[str, Any]] | None:
    """The named columns of a dict, a data frame or a record array. None for anything else."""
    if isinstance(given, Mapping) or (hasattr(given, "columns") and hasattr(given, "items")):
        return [(_name(name), values) for name, values in given.items()]
    fields = getattr(getattr(given, "dtype", None), "names", None)
    names = fields or getattr(given, "column_names", None) or getattr(given, "columns", None)
    return [(str(name), given[name]) for name in names] if isinstance(names, list | tuple) else None


def _name(name: Any) -> str:
    return " ".join(map(str, name)) if isinstance(name, tuple) else str(name)


def read_frame(given: Any, progress: Progress | None = None) -> Table:
    if (pairs := columns_of(given)) is not None:
        return _of_columns(pairs)
    rows = entries(given, NAME)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = dict.fromkeys(name for row in rows for name in row)
        return _of_columns([(_name(name), [row.get(name) for row in rows]) for name in names])
    if rows and (fields := getattr(rows[0], "_fields", None)):
        rows = [fields, *rows]
    blocks = (
        Block(
            range(start + 1, min(start + BLOCK, len(rows)) + 1),
            [texts(entries(row, f"a row of {NAME}"), NAME) for row in rows[start : start + BLOCK]],
        )
        for start in range(0, len(rows), BLOCK)
    )
    return arrange(Grid(NAME, blocks, len(rows)), progress, turn=False)


def _of_columns(pairs: list[tuple[str, Any]]) -> Table:
    limits.within(len(pairs), limits.COLUMNS, f"columns in {NAME}")
    index = dict.fromkeys(row for _, v in pairs if isinstance(v, Mapping) for row in v)
    columns = []
    for name, values in pairs:
        what = f"column {excerpt(name)}"
        listed = list(map(values.get, index)) if isinstance(values, Mapping) else values
        listed = typed_values(listed, what, False) if isinstance(listed, str) else listed
        columns.append(Cells(name, texts(entries(listed, what), what)))
    if not columns or not (size := len(columns[0])):
        raise InputError("The table has no rows of data.")
    for column in columns:
        if len(column) != size:
            raise InputError(
                f"Column {excerpt(column.name)} has {len(column)} values, "
                f"but column {excerpt(columns[0].name)} has {size}."
            )
    return Table(NAME, named(columns, True), range(1, size + 1))


def typed_values(text: str, what: str, numbers: bool) -> list[Any]:
    limits.within(len(text), limits.TEXT_LENGTH, f"characters in {what}")
    words = typed_words(text)
    # A range such as 10-30 is a label, and NA is a gap to report or drop.
    if not numbers and not all(map(is_number, words)):
        return words
    if any(is_gap(word) and word not in "-*." for word in words):
        return words
    return read_list(text, what, constant=True)


def typed_words(text: str) -> list[str]:
    """Typed labels: between semicolons, lines or commas if there are any, or else spaces."""
    text = text.strip()
    if text[:1] + text[-1:] in ("[]", "{}"):
        text = text[1:-1]
    separator = next((s for s in (";", "\n", "\t", ", ") if s in text), " ")
    if separator == ", " or (separator == " " and re.search(r"\D,|,\D|^\S*$", text)):
        separator = ","
    found = re.findall(rf"""\s*(?:"([^"]*)"|'([^']*)'(?!\w)|([^{separator}]+))""", text)
    return [word for parts in found if (word := "".join(parts).strip())]
