"""The top of a table: which rows are titles, which holds the names, where the data starts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from derive.core.errors import InputError
from derive.reading.tabular.cells import is_gap, is_number, is_text, is_unit
from derive.reading.tabular.delimited import SPACES
from derive.reading.tabular.grid import Grid, Line, Row, key


def commonest(counts: Sequence[int]) -> int:
    """The commonest count; of several, the first."""
    return Counter(counts).most_common(1)[0][0]


def is_comment(row: Row) -> bool:
    """Whether a row starts with # or //, unlike the header `#` and the label `#1`."""
    start = row[0] if row else ""
    return start.startswith(("# ", "##", "//", "% ")) and not is_gap(start)


def _numeric_columns(head: list[Line]) -> list[int]:
    """The columns that hold mostly numbers, from their first number down."""
    lines = [line for line in head if line.filled > 1] or head
    lines = lines if len(lines) < 40 else lines[-20:]
    found = []
    for j in range(max(len(line.cells) for line in lines)):
        kinds = [is_number(line.at(j)) for line in lines if not is_gap(line.at(j))]
        below = kinds[kinds.index(True) :] if True in kinds else []
        # A few numbers beside the table are someone's working.
        if below and 2 * sum(below) >= len(below) and 4 * sum(below) >= len(lines) - 3:
            found.append(j)
    return found


def find_header(head: list[Line], separator: str | None) -> tuple[Line | None, int]:
    """The header, if there is one, and the position in `head` of the first row of data."""
    numeric = _numeric_columns(head)
    width = commonest([line.filled for line in reversed(head) if line.filled > 1] or [1])

    def numbers(line: Line) -> int:
        return sum(is_number(line.at(j)) for j in numeric)

    def is_remark(line: Line) -> bool:
        first = next(filter(None, line.cells), "")
        comment = is_comment(line.cells) or (first == "#" and separator in SPACES)
        return comment or first.endswith(":") or (line.filled == 1 < width and not numbers(line))

    def could_name(line: Line) -> bool:
        words = any(is_text(line.at(j)) for j in numeric) or not numeric
        return words and not numbers(line) and (line.filled > 1 or width == 1)

    def is_title(line: Line) -> bool:
        return separator == "," and " " in line.at(0) and 0 in numeric and is_text(line.at(0))

    start = _after_preamble(head, width, numeric)
    rows = [i for i in range(start, len(head)) if not is_remark(head[i])] or [start]
    data = next((i for i in rows if numbers(head[i])), None)
    if data is None:  # all is text: a header's words do not come again below it
        full = next((i for i in rows if head[i].filled >= width - (not head[i].at(0))), rows[0])
        target = head[full].cells[-1].casefold()
        again = any(
            line.at(len(head[full].cells) - 1).casefold() == target for line in head[full + 1 :]
        )
        if again and 2 * _recurring(head[full], head) > head[full].filled:
            return None, full
        return head[full], full + 1
    # Details such as "Rows, 12" may stand above a header that is wider than they are, and so may
    # a title that a comma has cut up.
    for i in rows:
        if i > data and could_name(head[i]) and head[i].filled >= width:
            if all(head[k].filled < width or is_title(head[k]) for k in rows if k < i):
                data = next((k for k in rows if k > i and numbers(head[k])), data)
            break
    above = [i for i in range(start, data) if could_name(head[i])]
    above = [i for i in above if i in rows] or [i for i in above[-1:] if head[i].filled >= width]
    if len(above) > 1 and is_title(head[above[0]]) and _is_names(head[above[1]], width, numeric):
        del above[0]
    if not above:
        if _names_are_numbers(head[data], head[data + 1 :], numeric):
            return head[data], data + 1
        return None, next(i for i in rows if i == data or head[i].filled >= width)
    return _header(head, above, width)


def _recurring(line: Line, head: list[Line]) -> int:
    """How many of a row's cells come again in their column, a repeated header apart."""
    others = [other for other in head if other.cells != line.cells]
    cells = ((j, cell.casefold()) for j, cell in enumerate(line.cells) if cell)
    return sum(any(other.at(j).casefold() == cell for other in others) for j, cell in cells)


def _after_preamble(head: list[Line], width: int, numeric: list[int]) -> int:
    """Where the table starts, if a blank row sets it off from details that look like rows."""
    for i in range(1, min(len(head) - 1, 40)):
        line, before = head[i], head[:i]
        if line.number == head[i - 1].number + 1 or line.filled < width:
            continue
        if numeric and all(is_text(line.at(j)) for j in numeric):
            data = sum(
                b.filled >= width and all(is_number(b.at(j)) for j in numeric) for b in before
            )
            if data == 0 or (data == 1 and len(numeric) < width == 2 and i < len(head) - i):
                return i
        elif not numeric:
            narrow = all(b.filled < width or b.at(0).endswith(":") for b in before)
            # Every row of data shares a label with another, and a header shares none.
            alone = [k for k in range(i, min(len(head), 40)) if not _recurring(head[k], head)]
            if narrow or (alone == [i] and not any(_recurring(b, head) for b in before)):
                return i
    return 0


def _header(head: list[Line], above: list[int], width: int) -> tuple[Line, int]:
    """Choose among the rows of words over the data: group names, column names, units."""
    last = above[-1]
    while len(above) > 1 and _is_units(head[above[-1]]):
        above.pop()
    whole = [i for i in above if _is_whole(head[i], width)]
    usual = [i for i in whole if "y" in map(key, head[i].cells)]
    chosen = (usual or whole or above[-1:])[0]
    # Any other row of words under the names is data, and is reported as unreadable.
    first = last + 1 if chosen == above[-1] else chosen + 1
    number, cells = head[chosen]
    if not whole and len(above) > 1:  # a name may be merged over both rows
        cells = [a or b for a, b in zip_longest(cells, head[above[-2]].cells, fillvalue="")]
    if is_comment(cells):
        cells = [cells[0].lstrip("#/% "), *cells[1:]]
    return Line(number, cells), first


def _is_names(line: Line, width: int, numeric: list[int]) -> bool:
    """Whether a row can only be the names of a table that is all numbers."""
    words = all(cell[:1].isalpha() and not is_gap(cell) for cell in line.cells)
    return (
        words
        and len(numeric) == width
        and _is_whole(line, width)
        and not any(map(is_unit, line.cells))
    )


def _is_whole(line: Line, width: int) -> bool:
    names = list(filter(None, line.cells))
    return len(set(names)) >= width or (not line.at(0) and len(set(names)) == width - 1 > 1)


def _is_units(line: Line) -> bool:
    cells = [cell for cell in line.cells if not is_gap(cell)]
    return all(cell[0] + cell[-1] in ("()", "[]") or is_unit(cell) for cell in cells)


def _names_are_numbers(line: Line, below: list[Line], numeric: list[int]) -> bool:
    """Whether a first row holds years over other numbers, or a data frame's 0, 1, 2."""
    cells = [line.at(j) for j in numeric if is_number(line.at(j))]
    if not line.at(0) and 0 in numeric and cells == [str(k) for k in range(len(cells))]:
        return len(cells) > 1

    def is_year(cell: str) -> bool:
        return bool(re.fullmatch(r"(19|20)\d\d", cell))

    under = [b.at(j) for b in below[:5] for j in numeric if is_year(line.at(j))]
    if not cells or not all(map(is_year, cells)) or not under or any(map(is_year, under)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return steps in ({1}, {5}, {10}) or any(is_text(line.at(j)) for j in numeric)


def fit_header(header: Line, body: list[Line], grid: Grid) -> Line:
    """A header with a name for each column of the data, where it is evident what is left out."""
    width, names = commonest([len(line.cells) for line in body]), header.cells
    if grid.separator not in SPACES and (grid.separator != "\t" or not body[0].at(width - 1)):
        return header
    if grid.separator in SPACES and names[0] in ("#", "%") and len(names) == width + 1:
        return Line(header.number, names[1:])
    # R and pandas write no name over their row labels.
    labels = [line.at(0) for line in body]
    counted = labels in ([str(i + first) for i in range(len(body))] for first in (0, 1))
    if len(names) == width - 1 and (counted or all(map(is_text, labels))):
        return Line(header.number, ["", *names])
    if grid.separator in SPACES and len(names) > width:
        raise InputError(
            f"{grid.name}, row {header.number} has {len(names)} words over {width} columns. "
            "Put quotes around names with spaces in them, or separate the columns with commas."
        )
    return header
