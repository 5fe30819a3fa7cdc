"""A file as a table of cells."""

from __future__ import annotations

import csv

from derive.core.matrix import Matrix
from derive.reading.content import Content, decode
from derive.reading.values import read_matrix


def read_rows(content: Content, encoding: str | None = None) -> list[list[str]]:
    text = decode(content, encoding)
    return [r for r in csv.reader(text.splitlines(), delimiter="\t" if "\t" in text else ",") if r]


def read_matrix_file(
    content: Content,
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
    complex: bool = False,
) -> Matrix:
    return read_matrix(read_rows(content, encoding), content.name, complex)
