"""Workbooks, written here as the XML that spreadsheets save."""

import random
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from derive.core import limits
from derive.core.errors import InputError
from derive.core.exact import rational
from derive.reading.content import Content
from derive.reading.datasets import read_dataset
from derive.reading.tables import read_matrix_file

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ROWS = [["Made-up readings"], [], ["x", "y"], [1, 2.5], [2, -4], [4, 9], ["Total", 7.5]]


def zipped(members):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def cell(place, value):
    if isinstance(value, str) and value.startswith("#"):
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}" s="0"/>' if value is None else f'<c r="{place}"><v>{value!r}</v></c>'


def xlsx(extra="", **sheets):
    """Each table starts in column B."""
    members, listed, relations = {}, "", ""
    for k, (name, rows) in enumerate(sheets.items(), 1):
        body = "".join(
            f'<row r="{i}">'
            + "".join(map(cell, (f"{c}{i}" for c in "BCD"), row, strict=False))
            + "</row>"
            for i, row in enumerate(rows, 1)
        )
        path = f"worksheets/sheet{k}.xml"
        members[f"xl/{path}"] = f"<worksheet><sheetData>{body}{extra}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{k}" r:id="s{k}"/>'
        relations += f'<Relationship Id="s{k}" Type="{RELATION}/worksheet" Target="{path}"/>'
    book = f'<Relationship Id="b" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    index = f'<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>'
    return zipped(
        members
        | {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": index,
            "xl/_rels/workbook.xml.rels": f"<Relationships>{relations}</Relationships>",
        }
    )


def ods(rows, extra=""):
    def one(value):
        if isinstance(value, str):
            return f'office:value-type="string"><text:p>{value}</text:p>'
        return f'office:value-type="float" office:value="{value}">'

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    cells = ("".join(f"<table:table-cell {one(v)}</table:table-cell>" for v in row) for row in rows)
    body = "".join(f"<table:table-row>{row}{padding}</table:table-row>" for row in cells)
    body += f'<table:table-row table:number-rows-repeated="1000000">{padding}</table:table-row>'
    table = f'<table:table table:name="Data">{body}{extra}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def read(data, **options):
    return read_dataset(Content("book", data), purpose="fit", **options)


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (xlsx(Data=ROWS), 7),
        (xlsx(Data=ROWS, extra='<row r="1048576"><c r="XFD1048576" s="0"/></row>'), 7),
        (xlsx(Cover=[["Read me"], ["Author", "Ann"]], Blank=[], Data=[[], [], *ROWS]), 9),
        (ods(ROWS), 7),
        (Path(__file__).with_name("readings.xls").read_bytes(), 8),
    ],
    ids=["xlsx", "styled to the end", "behind a cover", "ods", "xls"],
)
def test_each_format_gives_the_data_and_the_sheets_row_numbers(data, line):
    dataset = read(data)
    assert dataset.features[0].values() == [1, 2, 4]
    assert dataset.target.values() == [rational(5, 2), -4, 9]
    assert dataset.totals == (line,)


def test_floats_are_read_as_the_spreadsheet_shows_them():
    dataset = read(xlsx(Data=[["x", "y"], [1.125, 1.1 + 2.2], [1e-7, "4,5"], [0.5, 2]]))
    assert dataset.features[0].values() == [rational(9, 8), rational(1, 10**7), rational(1, 2)]
    assert dataset.target.values() == [rational(33, 10), rational(9, 2), 2]


@pytest.mark.parametrize(("value", "cause"), [("#DIV/0!", "'#DIV/0!' is not"), (None, "the cell")])
def test_an_error_or_a_gap_is_named(value, cause):
    with pytest.raises(InputError, match=f"row 3, column 'y': {cause}"):
        read(xlsx(Data=[["x", "y"], [1, 2], [2, value], [3, 5]]))


def test_a_sheet_on_its_side_is_placed_by_its_own_columns():
    with pytest.raises(InputError, match="column 4, row 'y'"):
        read(xlsx(Data=[["x", 1, 2], ["y", 3, "a"]]))


def test_a_cell_that_python_cannot_hold_is_an_input_error():
    book = zipfile.ZipFile(
        BytesIO(xlsx(A=ROWS, extra='<row><c r="B9" s="1"><v>1e12</v></c></row>'))
    )
    styles = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="46"/></cellXfs></styleSheet>'
    with pytest.raises(InputError, match="formatted as a time"):
        read(
            zipped({name: book.read(name) for name in book.namelist()} | {"xl/styles.xml": styles})
        )


def test_one_of_several_sheets_must_be_chosen():
    book = xlsx(Monday=ROWS, Tuesday=[["a", "b"], [1, 2], [2, 5]])
    with pytest.raises(InputError, match=r"'Monday', 'Tuesday'.*--sheet"):
        read(book)
    assert {read(book, sheet=sheet).target.name for sheet in ("tuesday", 2, "2")} == {"b"}
    with pytest.raises(InputError, match="Did you mean 'Tuesday'"):
        read(book, sheet="Tusday")


def test_an_empty_workbook():
    for book in (xlsx(A=[]), xlsx(A=[], B=[])):
        with pytest.raises(InputError, match="is empty"):
            read(book)


def test_a_matrix_in_a_sheet():
    matrix = read_matrix_file(Content("book", xlsx(A=[[], [1, 0.5], ["k", -2]])))
    assert repr(matrix) == "[1, 1/2; k, -2]"


def test_a_small_file_that_would_fill_the_memory_is_refused(monkeypatch):
    far = '<table:table-cell table:number-columns-repeated="900" office:value-type="float"/>'
    for data in (
        xlsx(Data=ROWS, extra=f'<row r="1048576">{cell("XFD1048576", 1)}</row>'),
        ods(ROWS, extra=f"<table:table-row>{far}</table:table-row>"),
    ):
        with pytest.raises(InputError, match="Too many cells"):
            read(data)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="once unpacked"):
        read(xlsx(Data=ROWS))


def test_a_damaged_workbook_is_an_input_error():
    rng = random.Random(2)
    for data in (xlsx(Data=ROWS), ods(ROWS)):
        for _ in range(20):
            with pytest.raises(InputError, match="damaged"):
                read(data[: rng.randrange(4, len(data) - 30)])
    with pytest.raises(InputError, match="not an xlsx"):
        read(zipped({"word/document.xml": "<document/>"}))
