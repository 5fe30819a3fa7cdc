"""A table on its side, as textbooks print it: x along one row and y along the next."""

import re
from itertools import zip_longest

from derive.core.errors import InputError
from derive.reading.tabular.cells import is_number, is_text
from derive.reading.tabular.delimited import SPACES
from derive.reading.tabular.grid import Cells, Grid, Line, Row, Table, key, named
from derive.reading.tabular.headers import is_comment


def read_sideways(grid: Grid, head: list[Line]) -> Table | None:
    """The table whose variables are rows, if that is how it is written."""
    lines = [line for line in head if line.filled > 1 and not is_comment(line.cells)]
    if len(lines) < 2:
        return None
    margin = min(next(j for j, cell in enumerate(line.cells) if cell) for line in lines)
    rows = [line.cells[margin:] for line in lines]
    if grid.separator in SPACES:
        rows = [_label_joined(row) for row in rows]
    rows = list(map(_label_apart, rows))
    labels = [row[0].rstrip(":= ") for row in rows]
    plainly = {"x", "y"} <= set(map(key, labels))
    while plainly and key(labels[0]) not in ("x", "y") and len(rows[0]) == 2 < len(rows[-1]):
        del rows[0], labels[0]  # such as "Question 1"
    # What stands above the first row of numbers is a title, or the names of the points.
    while rows and not any(map(is_number, rows[0][1:40])) and key(labels[0]) not in ("x", "y"):
        if not plainly and sum(map(bool, rows[0])) >= sum(map(bool, rows[-1])) - 1:
            return None
        del rows[0], labels[0]
    length = max((j for row in rows for j, cell in enumerate(row) if cell), default=0)
    if len(rows) < 2:
        return None
    if all(map(is_text, labels)) and len(set(labels)) == len(labels):
        mostly = all(2 * sum(map(is_number, row[1:40])) >= min(length, 39) for row in rows)
        if not plainly and not (mostly and (length > len(rows) or length == len(rows) == 2)):
            return None
        start = 1
    elif len(rows) == 2 and length >= 2 and all(map(is_number, labels)):
        start, labels = 0, ["", ""]
    else:
        return None
    if grid.separator in SPACES and len(set(map(len, rows))) > 1:
        counts = " and ".join(str(len(row) - start) for row in rows)
        raise InputError(f"The rows of {grid.name} differ in length: {counts} values.")
    points = [(j, p) for j, p in enumerate(zip_longest(*rows, fillvalue="")) if any(p)][start:]
    columns = [Cells(label, [p[i] for _, p in points]) for i, label in enumerate(labels)]
    places = [grid.margin + margin + j + 1 for j, _ in points]
    headed = start == 1
    return Table(grid.name, named(columns, headed), places, grid.separator, headed, sideways=True)


def _label_joined(row: Row) -> Row:
    """`Hours studied: 1 2 3` split at spaces, with its label in one piece again."""
    words = next((j for j, cell in enumerate(row) if is_number(cell)), 0)
    return [" ".join(row[:words]), *row[words:]] if words > 1 else row


def _label_apart(row: Row) -> Row:
    """`x = [1, 2, 3]` split at commas, with its label parted from its first value."""
    match = re.fullmatch(r"([^=:]+)[=:] *[\[({]? *(.+)", row[0])
    if not match or not is_number(match[2]):
        return row
    return [match[1], match[2], *row[1:-1], row[-1].rstrip("])};")]
