"""Data given without a table: the values of x, y and the weights, one list each."""

from typing import Any

from derive.core import limits
from derive.core.errors import InputError
from derive.reading.tabular.cells import is_number
from derive.reading.tabular.frames import (
    columns_of,
    entries,
    is_list,
    texts,
    typed_values,
    typed_words,
)
from derive.reading.tabular.grid import Cells, Table, named


def read_listed(x: Any, y: Any, fit: bool) -> Table:
    """The features and then the target, as a table."""
    if x is None or y is None:
        missing = "--y" if x is not None else "--x" if y is not None else "--x and --y"
        raise InputError(f"Give a table, or the values of {missing}.")
    if (frame := columns_of(y)) is not None:
        if len(frame) != 1:
            raise InputError(f"--y takes one column of values, not {len(frame)}.")
        target = column_of(*frame[0], "--y", fit)
    else:
        target = column_of(_title(y) or "y", y, "--y", fit)
    size = len(target)
    given = columns_of(x) or _features(x, size)
    limits.within(len(given), limits.COLUMNS, "features in --x")
    columns = []
    for j, (name, values) in enumerate(given, 1):
        what = "--x" if len(given) == 1 else f"--x number {j}"
        column = column_of(name or ("x" if len(given) == 1 else f"x{j}"), values, what, fit)
        if len(column) != size:
            raise InputError(f"{what} has {_values(len(column))}, but --y has {size}.")
        columns.append(column)
    return Table("", named([*columns, target], True), range(1, size + 1))


def _values(count: int) -> str:
    return f"{count} value{'s' * (count != 1)}"


def _title(values: Any) -> str:
    """The name of a series."""
    name = getattr(values, "name", None)
    return name if isinstance(name, str) else ""


def _features(x: Any, size: int) -> list[tuple[str, Any]]:
    """Each feature's name, if it has one, and values. `size` is the number of points."""
    if isinstance(x, str):
        return [("", x)]
    items = entries(x, "--x")
    if items and all(isinstance(item, str) for item in items):
        # Several lists, as repeating --x gives them, unless they are the points' own labels.
        several = all(len(typed_words(item)) == size for item in items) and (
            size > 1 or len(items) > 1
        )
        longer = [item for item in items[:100] if len(typed_words(item)) > 1]
        numbers = (not is_number(i) and all(map(is_number, typed_words(i))) for i in longer)
        if several or (longer and len(items) != size) or any(numbers):
            return [("", item) for item in items]
    if not any(map(is_list, items)):
        return [(_title(x), items)]
    lists = [item if isinstance(item, str) else entries(item, "--x") for item in items]
    lengths = [len(typed_words(item) if isinstance(item, str) else item) for item in lists]
    series = any(isinstance(item, str) or _title(item) for item in items)
    by_point = len(lists) == size and not series
    if by_point and set(lengths) == {size} and size > 1 and not hasattr(x, "shape"):
        raise InputError(
            f"x is {size} lists of {size} values, which may be points or features. "
            "Give it as a dict of named columns."
        )
    if not by_point or (set(lengths) == {size} and size == 1):
        return [(_title(item), values) for item, values in zip(items, lists, strict=True)]
    for row, length in enumerate(lengths, 1):
        if length != lengths[0] or not length:
            raise InputError(f"Row {row} of x has {_values(length)}, but row 1 has {lengths[0]}.")
    return [("", column) for column in zip(*lists, strict=True)]


def column_of(name: str, given: Any, what: str, numbers: bool) -> Cells:
    """Listed values as cells. Unless `numbers` are required, they may be labels."""
    if isinstance(given, str):
        values: list[Any] = typed_values(given, what, numbers)
    else:
        values = entries(given, what)
        if values and is_list(values[0]):  # a column vector, or a row vector
            rows = [entries(row, what) for row in values]
            if len(rows) > 1 and set(map(len, rows)) != {1}:
                raise InputError(f"{what} takes one list of values, not a table of them.")
            values = [value for row in rows for value in row]
    if not values:
        raise InputError(f"{what} has no values.")
    return Cells(name, texts(values, what))
