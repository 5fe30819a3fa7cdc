"""Rows of cells as a source gives them, and the columns that they become."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple
lazy from unicodedata import normalize

from derive.core.errors import excerpt

BLOCK = 4096  # rows handled at a time, so that a long table is never a list of lists

Row = list[str]
type Progress = Callable[[float], object]


class Block(NamedTuple):
    lines: Sequence[int]  # where each row starts, counted from 1
    rows: list[Row]


class Line(NamedTuple):
    number: int
    cells: Row

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def at(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


class Grid(NamedTuple):
    """Everything in a file or a sheet: titles, blank rows and notes too."""

    name: str
    blocks: Iterator[Block]
    height: int  # about how many rows there are
    separator: str | None = None  # None where cells hold numbers of their own, as in a workbook
    margin: int = 0  # empty columns on the left that the rows leave out


class Cells:
    """A column's text. A block of cells is one string, a line each, at a byte or so a character."""

    __slots__ = ("chunks", "header", "name")

    def __init__(self, header: str, cells: Sequence[str] = ()) -> None:
        self.header = header  # as written; it may be blank
        self.name = header
        self.chunks: list[str] = []
        for start in range(0, len(cells), BLOCK):
            self.extend(cells[start : start + BLOCK])

    def extend(self, cells: Sequence[str]) -> None:
        chunk = "\n".join(cells)
        if chunk.count("\n") >= len(cells):
            chunk = "\n".join(cell.replace("\n", " ") for cell in cells)
        if not chunk.isascii() or any(blank in chunk for blank in " \t\r\0"):
            chunk = "\n".join(map(str.strip, chunk.replace("\0", "").split("\n")))
        self.chunks.append(chunk)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(chunk.split("\n") for chunk in self.chunks)

    def __len__(self) -> int:
        return sum(chunk.count("\n") + 1 for chunk in self.chunks)

    def __getitem__(self, row: int) -> str:
        for chunk in self.chunks:
            if row <= (last := chunk.count("\n")):
                return chunk.split("\n")[row]
            row -= last + 1
        raise IndexError(row)

    @property
    def is_blank(self) -> bool:
        return not any(chunk.strip() for chunk in self.chunks)

    def tail(self, count: int) -> list[str]:
        return "\n".join(self.chunks[-count:]).rsplit("\n", count)[-count:]

    def sample(self, count: int = 120) -> list[str]:
        """Cells that are not blank, from all along the column."""
        chunks = [chunk for chunk in self.chunks if chunk.strip()]
        chunks = chunks[:: len(chunks) // 4 + 1]
        cells = list(filter(None, "\n".join(chunks).split("\n")))
        return cells[:: len(cells) // count + 1]


class Table(NamedTuple):
    """The data of a grid, under its column names."""

    name: str  # blank for values that were listed
    columns: list[Cells]
    lines: Sequence[int]  # of each row; for a table on its side, the column
    separator: str | None = None
    headed: bool = True
    sideways: bool = False
    short: dict[int, int] | None = None  # rows that ended early, with their number of cells

    def place(self, row: int, column: Cells | None = None) -> str:
        if not self.name:
            return f"Value {self.lines[row]}" + ("" if column is None else f" of {column.name}")
        along, across = ("column", "row") if self.sideways else ("row", "column")
        place = f"{self.name}, {along} {self.lines[row]}"
        return place if column is None else f"{place}, {across} {excerpt(column.name)}"


def named(columns: list[Cells], headed: bool) -> list[Cells]:
    """Give every column a name of its own, and let go of those with nothing at all in them."""
    used = [(j, c) for j, c in enumerate(columns, 1) if c.header or not c.is_blank]
    taken: set[str] = set()
    for position, (j, column) in enumerate(used, 1):
        column.name = column.header = tidy(column.header)
        if not headed:
            column.name = "y" if position == len(used) else f"x{position}" if len(used) > 2 else "x"
        elif not column.name:
            column.name = f"#{j}"
        while column.name in taken:
            column.name += f" #{j}"
        taken.add(column.name)
    return [column for _, column in used]


def tidy(text: str) -> str:
    """A name or a label with single spaces, and its accents composed."""
    if not text.isascii():
        text = normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(text.replace("\0", "").split())


def key(text: str) -> str:
    """What two spellings of one name or label have in common."""
    folded = narrowed(tidy(text)).casefold()
    return folded[:-1] if folded[-1:] == "." and folded[-2:-1].isalpha() else folded


def narrowed(text: str) -> str:
    """Text with full-width letters and digits as ASCII. NFKC would also make 2² into 22."""
    if text.isascii():
        return text
    return "".join(chr(ord(c) - 0xFEE0) if "！" <= c <= "～" else c for c in text)


def listing(names: Iterable[str], most: int = 12) -> str:
    quoted = [excerpt(name, 24) for name in names]
    return ", ".join(quoted[:most] + ["…"] * (len(quoted) > most))
