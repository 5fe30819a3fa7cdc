"""The quadratic fit as a PDF, against writing its LaTeX and running pdflatex once."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Cost, Row, derive, process, race
from benchmarks.startup import four_points


def direct(table: Path) -> Cost:
    return derive("fit", table, "--degree", 2, "-o", "direct.pdf")


def through_latex(table: Path) -> Cost:
    writing = derive("fit", table, "--degree", 2, "-o", "typeset.tex")
    typesetting = process("pdflatex", "-interaction=batchmode", "typeset.tex")
    return Cost(writing.seconds + typesetting.seconds)


def rows() -> Iterator[Row]:
    ours, theirs = race(direct, through_latex, draw=four_points, rounds=11)
    yield Row("Quadratic fit to PDF, whole process", ours, "our LaTeX with pdflatex", theirs, 1.3)
