"""A sheet of an xlsx, xls or ods workbook as rows of cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import IO, Any
lazy from zipfile import ZipFile

lazy from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion
from derive.reading.content import Content
from derive.reading.tabular.cells import is_number
from derive.reading.tabular.grid import BLOCK, Block, Grid, key, listing


def read_workbook(content: Content, sheet: str | int | None) -> Grid:
    with _opening(content.name):
        if content.data.startswith(b"PK"):
            _check_size(content)
        book = CalamineWorkbook.from_filelike(BytesIO(content.data))
        found = _chosen(book, sheet, content.name)
    name = content.name
    if len(book.sheet_names) > 1:
        name += f", sheet {excerpt(found.name)}"
    _check_extent(found.height, found.width, name)
    margin = found.start[1] if found.start else 0  # calamine keeps empty rows, but not columns
    return Grid(name, _blocks(found, name), found.total_height, margin=margin)


@contextmanager
def _opening(name: str) -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except PasswordError:
        raise InputError(f"{name} has a password. Save a copy without one.") from None
    except OverflowError:
        raise InputError(f"{name} has a huge number formatted as a time.") from None
    except BaseException:  # calamine's panics are no Exception
        raise InputError(f"{name} is damaged, or is not an xlsx, xls or ods workbook.") from None


def _chosen(book: Any, sheet: str | int | None, name: str) -> Any:
    """The sheet asked for by name or number, or else the only one that holds a table."""
    names: list[str] = book.sheet_names

    def load(title: str) -> Any:
        return book.get_sheet_by_name(title, load_merged_cells=False)

    if sheet is not None:
        by_key = {str(i): n for i, n in enumerate(names, 1)}
        if isinstance(sheet, str):
            by_key |= {key(n): n for n in names}
        if key(str(sheet)) not in by_key:
            hint = suggestion(str(sheet), names) or f" Its sheets are {listing(names)}."
            raise InputError(f"{name} has no sheet {excerpt(sheet)}.{hint}")
        return load(by_key[key(str(sheet))])
    titles = [
        about.name
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    ]
    if len(titles) > 1:
        ranks = {title: _rank(load(title)) for title in titles}  # one in memory at a time
        titles = [title for title in titles if 0 < ranks[title] == max(ranks.values())]
    if not titles:
        raise InputError(f"{name} is empty.")
    if len(titles) > 1:
        raise InputError(
            f"{name} has tables on several sheets: {listing(titles)}. Choose one with --sheet."
        )
    return load(titles[0])


def _rank(sheet: Any) -> int:
    """3 for a table, 2 for what may be a cover with a few details, 1 for notes, 0 if empty."""
    rows = [list(filter(None, map(_text, row))) for row in sheet.to_python(nrows=60)]
    rows = [row for row in rows if len(row) > 1]
    numbers = sum(any(map(is_number, row)) for row in rows)
    if numbers > 1 or (len(rows) > 2 and len(rows[-1]) > 2) or len(rows) > 5:
        return 3
    return 2 if len(rows) > 1 else int(sheet.height > 0)


def _blocks(sheet: Any, name: str) -> Iterator[Block]:
    rows = sheet.iter_rows(preserve_errors=True) if sheet.height else iter(())
    line = 1
    while True:
        with _opening(name):  # cells become Python's values only now
            block = [list(map(_text, row)) for row in islice(rows, BLOCK)]
        if not block:
            return
        yield Block(range(line, line + len(block)), block)
        line += len(block)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 3.3, not 3.3000000000000003
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(getattr(cell, "value", cell))


def _check_extent(rows: int, columns: int, name: str) -> None:
    limits.within(rows - 1, limits.ROWS, f"rows in {name}")
    limits.within(rows * columns, limits.CELLS, f"cells up to the last one filled in {name}")


def _check_size(content: Content) -> None:
    """Refuse a small file that would fill the memory once unpacked or laid out."""
    with ZipFile(BytesIO(content.data)) as archive:
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        limits.within(size, limits.UNPACKED_BYTES, f"bytes in {content.name} once unpacked")
        for member in members:
            path = member.filename.lower()
            if path.endswith("workbook.bin"):
                raise InputError(f"{content.name} is an xlsb workbook. Save it as xlsx.")
            if path == "content.xml" or ("sheet" in path and path.endswith(".xml")):
                with archive.open(member) as xml:
                    extents = _ods_extents if path == "content.xml" else _xlsx_extents
                    for rows, columns in extents(xml):
                        _check_extent(rows, columns, content.name)


def _pieces(xml: IO[bytes]) -> Iterator[bytes]:
    """The XML in pieces that end between tags."""
    rest = b""
    while piece := xml.read(1 << 20):
        whole, bracket, rest = (rest[-4096:] + piece).rpartition(b">")
        yield whole + bracket


def _xlsx_extents(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    rows = columns = 0
    for piece in _pieces(xml):
        # A cell that closes itself has a style but no value.
        if places := re.findall(rb""" r=["']([A-Z]{1,7})(\d{1,10})["'][^>/]*>""", piece):
            letters, numbers = zip(*places, strict=True)
            rows = max(rows, *map(int, numbers))
            for name in set(letters):
                columns = max(columns, sum((c - 64) * 26**k for k, c in enumerate(name[::-1])))
            yield rows, columns


def _ods_extents(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    row = column = rows = columns = 0
    for piece in _pieces(xml):
        for tag, attributes in re.findall(rb"<table:table(-row|-cell|)\b(?!-)([^>]*)>", piece):
            repeated = b"-repeated" in attributes and re.search(rb'-repeated="(\d+)', attributes)
            count = int(repeated[1]) if repeated else 1
            if not tag:
                yield rows, columns
                row = rows = columns = 0
            elif tag == b"-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value-type" in attributes:
                    rows, columns = row, max(columns, column)
        yield rows, columns
