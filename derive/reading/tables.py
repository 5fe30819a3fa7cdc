"""A file, or one of Python's tables, as named columns of cells or as a matrix."""

import re
from itertools import islice
from typing import Any

from derive.core import limits
from derive.core.errors import InputError
from derive.core.matrix import Matrix
from derive.reading.content import Content, decode
from derive.reading.tabular.cells import is_gap, is_number, read_cell
from derive.reading.tabular.columns import notations
from derive.reading.tabular.delimited import read_text
from derive.reading.tabular.grid import Cells, Grid, Progress, Row, Table
from derive.reading.tabular.layout import arrange
from derive.reading.values import read_matrix, read_number
lazy from derive.reading.tabular.frames import read_frame
lazy from derive.reading.tabular.workbooks import read_workbook

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods start, and how xls does
OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"PAR1\x15": "a Parquet file",
    b"{\\rtf": "an RTF document",
    b"<?xml": "XML",
    b"<!doc": "a web page",
    b"<html": "a web page",
    b"<table": "a web page",
    b'{"': "JSON",
    b'[{"': "JSON",
}


def read_table(
    given: Any,
    encoding: str | None = None,
    sheet: str | int | None = None,
    progress: Progress | None = None,
) -> Table:
    if not isinstance(given, Content):
        return read_frame(given, progress)
    source = _source(given, encoding, sheet)
    grid = read_text(source, given.name) if isinstance(source, str) else source
    del source  # the grid lets go of a long text once it is split
    return arrange(grid, progress)


def _source(content: Content, encoding: str | None, sheet: str | int | None) -> Grid | str:
    limits.within(len(content.data), limits.FILE_BYTES, f"bytes in {content.name}")
    if content.data.startswith(WORKBOOKS):
        return read_workbook(content, sheet)
    start = b"".join(content.data[:80].split()).lower()
    for signature, kind in OTHER_FILES.items():
        if start.startswith(signature.lower()):
            raise InputError(f"{content.name} is {kind}. Save the table as CSV or xlsx.")
    if sheet is not None:
        raise InputError(f"--sheet is for workbooks, and {content.name} is a text file.")
    return decode(content, encoding)


def read_matrix_file(
    content: Content,
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
    complex: bool = False,
) -> Matrix:
    """The matrix in a file: a table with or without labels, or a matrix as it would be typed."""
    source = _source(content, encoding, sheet)
    if isinstance(source, str):
        text = source.strip()
        if _is_typed(text):
            return read_matrix(text, content.name, complex)
        source = read_text(source, content.name)
    grid = source
    lines, rows = _unlabelled(grid)
    limits.within(len(rows), limits.MATRIX_SIZE, f"rows in {grid.name}")
    limits.within(len(rows[0]), limits.MATRIX_SIZE, f"columns in {grid.name}")
    if grid.separator == " " and any(cell in "+-*/|" for row in rows for cell in row):
        return read_matrix("\n".join(map(" ".join, rows)), grid.name, complex)  # k - 1 is one
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{grid.name}, row {line} has {len(row)} entries, "
                f"but row {lines[0]} has {len(rows[0])}."
            )
    numbers = Cells("", [cell for row in rows for cell in row if is_number(cell)])
    (notation,) = notations([numbers], grid.separator)

    def entry(cell: str, place: str) -> Any:
        # In a matrix 2m is twice m, and (−2) is −2. A spreadsheet may show that as (2).
        bracketed = cell.startswith("(") and not re.fullmatch(r"\([\d.,]+\)", cell)
        if not is_gap(cell) and (not is_number(cell) or cell[-1].isalpha() or bracketed):
            return read_number(cell, place, complex)
        try:
            return read_cell(cell, notation)[0]
        except InputError as error:
            raise InputError(f"{place}: {error}") from None

    values = [
        [entry(cell, f"{grid.name}, row {line}, column {j}") for j, cell in enumerate(row, 1)]
        for line, row in zip(lines, rows, strict=True)
    ]
    return read_matrix(values, grid.name, complex)  # which holds the limits on letters and roots


def _is_typed(text: str) -> bool:
    """Whether a text is a matrix as typed, with brackets, a bar or semicolons ending its rows."""
    one_line = "\n" not in text and "\r" not in text
    if not text or (len(text) > limits.TEXT_LENGTH and not one_line):
        return False
    marks = r"\A(\w+ *= *)?[\[{$\\]|matrix\}|^ *[-\w./]+( +[-\d./]+)+ *(;\s*$|\|)"
    return one_line or bool(re.search(marks, text, re.MULTILINE))


def _unlabelled(grid: Grid) -> tuple[list[int], list[Row]]:
    """A matrix's rows and their lines, without a title, column names or row labels."""
    found: list[tuple[int, Row]] = []
    for block in grid.blocks:
        rows = ([cell.strip() for cell in row] for row in block.rows)
        kept = ((line, row) for line, row in zip(block.lines, rows, strict=True) if any(row))
        found += islice(kept, 10 * limits.MATRIX_SIZE + 1)
        if len(found) > 10 * limits.MATRIX_SIZE:
            limits.within(max(len(found), grid.height), limits.MATRIX_SIZE, f"rows in {grid.name}")
    found = [(line, row) for line, row in found if not row[0].startswith("# ") and row[0] != "#"]
    width = max((sum(map(bool, row)) for _, row in found), default=0)
    limits.within(width - 1, 10 * limits.MATRIX_SIZE, f"columns in {grid.name}")
    corner = False
    while len(found) > 1 and _is_heading(found[0][1], found[-1][1]):
        corner = not found.pop(0)[1][0]
    if len(found) > 1 and found[0][1] == ["", *map(str, range(width - 1))]:  # from a data frame
        corner = bool(found.pop(0))
    if not found:
        raise InputError(f"{grid.name} is empty.")
    rows_left = [row for _, row in found]
    filled = sorted({j for row in rows_left for j, cell in enumerate(row) if cell})
    labels = [row[filled[0]] if len(row) > filled[0] else "" for row in rows_left]
    if len(filled) > 1 and ((corner and filled[0] == 0) or all(map(_is_word, labels))):
        del filled[0]
    return [line for line, _ in found], [[r[j] for j in filled if j < len(r)] for r in rows_left]


def _is_word(cell: str) -> bool:
    """Whether a cell is a label. One or two letters, as in `a` and `xz`, are mathematics."""
    letters = re.sub(r"sqrt|cbrt|frac|lambda|(exp|abs|log)(?=[\d_]*\()|\\[a-z]+", " ", cell)
    return any(letters[i : i + 3].isalpha() for i in range(len(letters) - 2)) and not is_gap(cell)


def _is_heading(row: Row, last: Row) -> bool:
    cells = list(filter(None, row))
    if len(cells) == 1 < sum(map(bool, last)):
        return not is_number(cells[0])
    if any(map(is_number, cells)):
        return False
    numbered = len(cells) > 1 and cells == [f"V{j + 1}" for j in range(len(cells))]  # as R does
    return numbered or any(map(_is_word, cells)) or (not row[0] and bool(last[0]))
