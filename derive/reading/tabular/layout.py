"""Where the table lies in a grid: below any title, under its header, perhaps on its side."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain

from derive.core import limits
from derive.core.errors import InputError
from derive.reading.tabular.cells import is_number
from derive.reading.tabular.delimited import SPACES
from derive.reading.tabular.grid import (
    Block,
    Cells,
    Grid,
    Line,
    Progress,
    Row,
    Table,
    named,
)
from derive.reading.tabular.headers import commonest, find_header, fit_header, is_comment
from derive.reading.tabular.sideways import read_sideways

HEAD = 150  # rows that settle the layout


def arrange(grid: Grid, progress: Progress | None = None, turn: bool = True) -> Table:
    """The table in a grid. With `turn`, variables given as rows become columns."""
    seen: list[Block] = []
    head: list[Line] = []
    for block in grid.blocks:
        seen.append(block)
        for number, row in zip(*block, strict=True):
            if len(head) < HEAD and not _is_blank(row):
                head.append(Line(number, [cell.replace("\0", "").strip() for cell in row]))
                if len(head) > 20:  # fewer may yet be turned
                    limits.within(head[-1].filled, limits.COLUMNS, f"columns in {grid.name}")
        if len(head) == HEAD:
            break
    if not head:
        raise InputError(f"{grid.name} is empty.")
    if turn and len(head) <= 20 and (table := read_sideways(grid, head)):
        return table
    limits.within(max(line.filled for line in head), limits.COLUMNS, f"columns in {grid.name}")
    header, first = find_header(head, grid.separator)
    body = head[first:]
    if not body:
        raise InputError(f"{grid.name} has column names but no rows of data.")
    if header and grid.separator:
        header = fit_header(header, body, grid)
    width = len(header.cells) if header else commonest([len(line.cells) for line in body])
    limits.within(width, 16 * limits.COLUMNS, f"columns in {grid.name}")
    names = header.cells if header else [""] * width
    gatherer = _Gatherer(grid, names, body[0].number)
    for block in chain(_drained(seen), grid.blocks):
        gatherer.add(block)
        if progress and block.rows:
            progress(min(block.lines[-1] / max(grid.height, 1), 1))
    if not gatherer.lines:
        raise InputError(f"{grid.name} has no rows of data.")
    columns = named(gatherer.columns, header is not None)
    return Table(
        grid.name,
        columns,
        gatherer.lines,
        grid.separator,
        header is not None,
        False,
        gatherer.short,
    )


def second_table(place: str) -> InputError:
    return InputError(
        f"{place} starts a second table. Keep one table in the file, or delete this row if the "
        "data goes on."
    )


def _drained(blocks: list[Block]) -> Iterator[Block]:
    while blocks:
        yield blocks.pop(0)


def _is_blank(row: Row) -> bool:
    """Whether a row is empty, or only a line drawn across the table."""
    text = "".join(row).strip(" \t\n\0\xa0")
    return not text or (not text.strip("-=_+─ ") and all(len(c) > 2 for c in row if c))


class _Gatherer:
    """Collects the rows of data into columns."""

    def __init__(self, grid: Grid, names: Row, start: int) -> None:
        self.grid, self.names, self.start = grid, names, start
        self.columns = [Cells(name) for name in names]
        self.lines = array("i")
        self.short: dict[int, int] = {}
        self.named = max((j + 1 for j, name in enumerate(names) if name), default=len(names))

    def add(self, block: Block) -> None:
        lines, rows = block
        if not rows:
            return
        regular = lines[0] >= self.start and set(map(len, rows)) == {len(self.names)}
        if regular:
            columns = list(zip(*rows, strict=True))
            firsts = "\n".join(columns[0])
            marks = ("#", "//", "% ", "---", "===", "___")
            regular = all(map(str.strip, columns[0])) and not any(m in firsts for m in marks)
        if not regular or self.names in rows:
            lines, rows = self._sifted(block)
            columns = list(zip(*rows, strict=True))
        self.lines.extend(lines)
        for column, cells in zip(self.columns, columns, strict=False):
            column.extend(cells)

    def _sifted(self, block: Block) -> Block:
        lines: list[int] = []
        rows: list[Row] = []
        width = len(self.names)
        for line, row in zip(*block, strict=True):
            if line < self.start:
                continue
            if row == self.names and any(row):  # as on each page of a long listing
                if line - (lines or self.lines or [line])[-1] > 1:
                    raise second_table(f"{self.grid.name}, row {line}")
                continue
            if not (row and row[0][:1].isalnum()) and (_is_blank(row) or self._is_comment(row)):
                continue
            if len(row) > width and "".join(row[self.named :]).strip():
                if any(map(is_number, row)) or not _is_note(row):
                    raise InputError(self._too_long(line, row))
                continue
            if len(row) < width:
                self.short[len(self.lines) + len(rows)] = len(row)
            lines.append(line)
            rows.append(row if len(row) == width else (row + [""] * width)[:width])
        return Block(lines, rows)

    def _is_comment(self, row: Row) -> bool:
        if self.grid.separator in SPACES and row[0] == "#":
            return True
        return is_comment(row) and (len(row) != len(self.names) or not any(row[1:]))

    def _too_long(self, line: int, row: Row) -> str:
        count = max(j + 1 for j, cell in enumerate(row) if cell.strip())
        message = f"{self.grid.name}, row {line} has {count} cells, but the table has "
        message += f"{self.named} column{'s' * (self.named != 1)}."
        if self.grid.separator == ",":
            message += " A cell with a comma in it, such as 1,5 or 1,200, needs quotes around it."
        return message


def _is_note(row: Row) -> bool:
    return bool(re.match(r"(?i)(sources?|notes?)\b", row[0]))
