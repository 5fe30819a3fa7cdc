"""Rows that sum the data up, and notes below it. Neither is ever data."""

from itertools import combinations, islice
from math import fsum
from typing import Any

from derive.core.errors import InputError
from derive.core.exact import real
from derive.reading.tabular.cells import is_number, is_text
from derive.reading.tabular.grid import Cells, key
from derive.reading.tabular.layout import second_table
from derive.reading.tabular.survey import Survey, summary_word

TAIL = 12  # rows at the foot of a table that may be totals, statistics or notes


def find_summary(survey: Survey) -> tuple[set[int], set[int]]:
    """The rows that hold totals or statistics, and those that hold notes."""
    foot = _Foot(survey)
    notes = foot.notes()
    end = foot.size - len(notes)
    _refuse_second_header(foot, end)
    totals = _among_data(survey, end)
    for start in range(max(foot.first, 1), end):
        if foot.opens_summary(start, totals) and all(
            foot.label(row) or foot.agrees(row, start, totals) for row in range(start + 1, end)
        ):
            return totals | set(range(start, end)), notes
    return totals, notes


class _Foot:
    """The last rows of a table."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.table = survey, survey.table
        self.size = len(self.table.lines)
        self.first = max(self.size - TAIL, 0)
        self.tails = {column: column.tail(TAIL) for column in self.table.columns}
        self.numeric = list(filter(survey.is_numeric, self.table.columns))
        self.sums: dict[Cells, Any] = {}
        self.floats: dict[Cells, list[float]] = {}

    def cells(self, row: int) -> dict[Cells, str]:
        return {c: cell for c, tail in self.tails.items() if (cell := tail[row - self.first])}

    def set_off(self, row: int) -> bool:
        """Whether a blank row stands above this one, and not above every one."""
        lines = self.table.lines
        return row > 1 and lines[row] - lines[row - 1] > 1 and lines[row - 1] - lines[row - 2] == 1

    def notes(self) -> set[int]:
        """Lines of words at the very end: after a blank row or totals, or starting as notes do."""
        start = self.size
        while start > max(self.first, 1) and self._is_prose(start - 1):
            start -= 1
        for row in range(start, self.size):
            text = key(next(iter(self.cells(row).values()), ""))
            opening = text.startswith(("source", "note", "*", "†", "©", "(", "quelle"))
            apart = self.table.lines[row] - self.table.lines[row - 1] > 1
            if opening or apart or self.label(row - 1) == "total":
                return set(range(row, self.size))
        return set()

    def _is_prose(self, row: int) -> bool:
        cells = list(self.cells(row).values())
        if len(self.tails) < 2 or not cells or not is_text(cells[0]) or summary_word(cells[0]):
            return False
        keyed = cells[0].endswith(":") or key(cells[0]).startswith(("source:", "note:"))
        return len(cells) == 1 or (keyed and not any(map(is_number, cells)))

    def label(self, row: int) -> str | None:
        if row < self.first:
            return None
        return summary_word(next(filter(is_text, self.cells(row).values()), ""))

    def opens_summary(self, row: int, skip: set[int]) -> bool:
        cells, label, fit = self.cells(row), self.label(row), self.survey.fit
        column, text = next(((c, t) for c, t in cells.items() if is_text(t)), (None, ""))
        if column is not None and self.survey.is_numeric(column):
            return label is not None
        # `Average` may be a grade and `Max` a name. Then it has company, or a row like any other.
        if column is not None and (label or not fit):
            above = {key(cell) for cell in column.tail(500)[: row - self.size]}
            if key(text) in above and not (label == "total" and fit):
                return False
        if label == "total":
            plain = " " not in key(text).strip("*:. ") or key(text).startswith("grand")
            counts = any(is_number(t) and c not in self.numeric for c, t in cells.items())
            odd = counts or self.set_off(row) or bool(self._left_blank(row))
            return odd or (plain and fit) or self.agrees(row, row, skip)
        if label:
            return self.set_off(row) or (label == "mean" and self.agrees(row, row, skip))
        return row >= 2 and self._is_bare_total(row, skip)

    def _left_blank(self, row: int) -> list[Cells]:
        """The columns that are empty in this row, though not in most."""
        usual = (c for c, tail in self.tails.items() if 2 * sum(map(bool, tail)) > len(tail))
        return [column for column in usual if column not in self.cells(row)]

    def _is_bare_total(self, row: int, skip: set[int]) -> bool:
        """Whether a row without a label is evidently the sums of those above it."""
        if not self.agrees(row, row, skip, means=False):
            return False
        filled = [c for c in self.numeric if is_number(self.cells(row).get(c, ""))]
        columns = [self.survey.numbers(c).numbers.scaled[: row + 1] for c in filled]
        terms = [sum(map(bool, c[:-1])) if c[-1] else 0 for c in columns]
        # 0 + 1 = 1 and 1 + 2 = 3 happen in data.
        telling = [c for c, count in zip(columns, terms, strict=True) if count >= 3]
        if self.table.columns[0] in self._left_blank(row):
            return bool(telling) or terms.count(2) >= 2
        if len(telling) < 2:
            return False
        proportional = all(_proportional(a, b) for a, b in combinations(telling, 2))
        if row > 3 or not proportional or self.set_off(row):
            return True
        raise InputError(
            f"{self.table.place(row)} is the sum of those before it. If it holds totals, delete "
            "it or label it Total. If it is data, move it up."
        )

    def agrees(self, row: int, stop: int, skip: set[int], means: bool = True) -> bool:
        """Whether a row's numbers are the sums, or rounded means, of the rows before `stop`."""
        cells = self.cells(row)
        filled = [c for c in self.numeric if is_number(cells.get(c, ""))]
        skipped = [i for i in skip if i < stop]

        def fits(column: Cells, count: int) -> bool:
            numbers, faults = self.survey.numbers(column)
            scaled = numbers.scaled
            if type(scaled[0]) is not int and not self._may_fit(column, row, stop, skip, count):
                return False
            if column not in self.sums:
                self.sums[column] = sum(scaled)
            total = self.sums[column] - sum(scaled[stop:]) - sum(scaled[i] for i in skipped)
            if row in faults or not isinstance(total, int):
                return row not in faults and bool(total == scaled[row] * count)
            error = abs(total - scaled[row] * count)
            if count == 1:  # a spreadsheet adds floats
                return bool(error * 10**13 <= abs(total))
            places = len(cells[column].replace(",", ".").partition(".")[2])
            cut = abs(total) > abs(scaled[row] * count)  # and not rounded
            return bool(error * 10**places * (1 if cut else 2) <= count * numbers.scale - cut)

        counts = (1, max(stop - len(skipped), 1)) if means else (1,)
        return bool(filled) and any(all(fits(c, count) for c in filled) for count in counts)

    def _may_fit(self, column: Cells, row: int, stop: int, skip: set[int], count: int) -> bool:
        """By floats first, for the exact sum of many unlike fractions takes minutes."""
        if column not in self.floats:
            values = self.survey.numbers(column).numbers.scaled
            self.floats[column] = [float(real(value)) for value in values]
        floats = self.floats[column]
        terms = [*floats[:stop], *(-floats[i] for i in skip if i < stop), -floats[row] * count]
        return abs(fsum(terms)) <= 1e-9 * sum(map(abs, terms))


def _refuse_second_header(foot: _Foot, end: int) -> None:
    """Names between a blank row and more numbers. Dropping that row would merge two tables."""
    table, lines = foot.table, foot.table.lines
    if not foot.numeric or lines[-1] - lines[0] < len(lines):
        return
    faults = foot.survey.numbers(foot.numeric[0]).faults
    # A title may stand between the blank row and the names.
    apart = (r for r in faults if foot.set_off(r) or (r - 1 in faults and foot.set_off(r - 1)))
    for row in islice((r for r in apart if r + 1 < end and r + 1 not in faults), TAIL):
        cells = [column[row] for column in foot.numeric]
        if all(is_text(cell) and not summary_word(cell) for cell in cells) and all(
            column[row] for column in table.columns if column.header
        ):
            raise second_table(table.place(row))


def _proportional(a: Any, b: Any) -> bool:
    return all(p * b[-1] == q * a[-1] for p, q in zip(a, b, strict=True))


def _among_data(survey: Survey, end: int) -> set[int]:
    """Subtotals, and totals at the top: rows that are labelled so and do add up."""
    columns = survey.table.columns
    labelled: dict[int, Cells] = {}
    for column in columns[:3]:
        if any(w in chunk for chunk in column.chunks for w in ("otal", "OTAL", "Sum", "sum", "Σ")):
            kinds = {cell: summary_word(cell) for cell in set(column)}
            labelled |= {i: column for i, cell in enumerate(column) if kinds[cell] == "total"}
    numeric = list(filter(survey.is_numeric, columns))
    found: set[int] = set()
    previous = -1
    for row in sorted(labelled):
        rows = slice(previous + 1, row) if row else slice(1, end)
        readings = [r for r in map(survey.numbers, numeric) if row not in r.faults]
        scaled = [reading.numbers.scaled for reading in readings]
        adds_up = any(c[row] for c in scaled) and all(sum(c[rows]) == c[row] for c in scaled)
        if row < end and (survey.is_numeric(labelled[row]) or adds_up):
            found.add(row)
        previous = row
    return found
