"""The table of marks."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from derive.classroom.fields import numeral
from derive.classroom.marker import Marked
from derive.rendering.document import Paragraph
from derive.rendering.formats.characters import visible
from derive.rendering.wording import Voice, compose


class Row(NamedTuple):
    """A row of the table. A script that could not be marked has only a name and the reason."""

    student: str
    variant: int | None
    points: list[Decimal]
    total: Decimal | None
    first_error: str


def row(marked: Marked) -> Row:
    said = compose("classroom/first_error.j2", {"marked": marked}, Voice()).blocks
    note = "".join(
        str(part) for block in said if type(block) is Paragraph for part in block.content
    )
    return Row(marked.student, marked.variant, marked.points, marked.total, note)


def csv_of(rows: Sequence[Row], problems: int) -> str:
    out = io.StringIO()
    writer, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    names = [f"problem_{number}" for number in range(1, problems + 1)]
    writer.writerow(["student", "variant", *names, "total", "first_error"])
    for student, variant, points, total, note in rows:
        numbers = [Decimal(numeral(mark)) for mark in (*points, total) if mark is not None]
        empty = [""] * (problems + 1 - len(numbers))
        cells = [_as_text(student), variant, *numbers, *empty, _as_text(note)]
        # Quotes are all that CSV has to say that 007 is not 7.
        (quoting if student[:1].isdigit() else writer).writerow(cells)
    # Without a byte order mark, Excel garbles any name that is not ASCII.
    return out.getvalue() if out.getvalue().isascii() else "\ufeff" + out.getvalue()


def _as_text(cell: str) -> str:
    """Never a formula, even to a spreadsheet that takes semicolons to separate the cells."""
    parts = visible(cell).split(";")
    return ";".join(
        "'" * part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) + part for part in parts
    )
