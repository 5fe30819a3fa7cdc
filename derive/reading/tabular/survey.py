"""What each column of a table holds, found out when first asked."""

import re
from collections.abc import Collection

from derive.reading.tabular.cells import is_gap, is_number
from derive.reading.tabular.columns import Reading, notations, read_numbers
from derive.reading.tabular.grid import Cells, Progress, Table

TOTAL = (
    r"(?:(?:grand|sub|column|overall)[- ]?)?(?:totals?|sums?)|[σ∑]|summe|gesamt|insgesamt|somme"
    r"|suma|soma|somma|totale|totaal|toplam|razem|итого|всего|сумма|合计|合計|总计|합계"
)
MEAN = r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|media|promedio|平均|x̄|ȳ"
STATISTIC = (
    r"n|count|median|mode|min(?:imum)?|max(?:imum)?|range|var(?:iance)?|s\.?d|st\w*\.? ?dev\w*"
)


def summary_word(cell: str) -> str | None:
    """For a label such as `Total`, `Σx = 10` or `Mean:`, which of the three kinds it is."""
    if not cell or len(cell) > 60 or cell[0].isdigit():
        return None
    label = cell.casefold().strip("*_ ")
    for kind, words in (("total", TOTAL), ("mean", MEAN), ("statistic", STATISTIC)):
        if re.match(rf"(?:{words})(?:$|[ :=.(])", label):
            return kind
    if re.match(r"[σ∑] ?[xy(]", label) or label.endswith((" total", " subtotal")):
        return "total"
    return None


class Survey:
    def __init__(
        self,
        table: Table,
        fit: bool,
        categorical: Collection[Cells] = (),
        progress: Progress | None = None,
    ) -> None:
        self.table, self.fit, self.categorical = table, fit, categorical
        self.summary: set[int] = set()  # rows below or among the data that are not data
        numeric = [c for c in table.columns if c not in categorical and self._holds_numbers(c)]
        self._notations = dict(zip(numeric, notations(numeric, table.separator), strict=True))
        self._readings: dict[Cells, Reading] = {}
        self._progress, self._done = progress, 0
        self._chunks = sum(len(column.chunks) for column in numeric)

    def is_numeric(self, column: Cells) -> bool:
        return column in self._notations

    def require_numbers(self, column: Cells) -> None:
        """Read a column as numbers, whatever it looks like."""
        if not self.is_numeric(column):
            (self._notations[column],) = notations([column], self.table.separator)
            self._chunks += len(column.chunks)

    def numbers(self, column: Cells) -> Reading:
        if column not in self._readings:
            self._readings[column] = read_numbers(column, self._notations[column], self._advance)
        return self._readings[column]

    def _advance(self) -> None:
        self._done += 1
        if self._progress:
            self._progress(self._done / self._chunks)

    def _holds_numbers(self, column: Cells) -> bool:
        """A few words among numbers are faults. They do not make the column one of labels."""
        cells = [cell for cell in column.sample() if not is_gap(cell)]
        # To a fit <5 and ~12 are numbers that it cannot use. To a tree they are labels.
        loose = "<>≤≥~≈= " if self.fit else ""
        words = [cell for cell in cells if not is_number(cell.lstrip(loose))]
        numbers = len(cells) - len(words)
        if not any(map(is_number, cells)):
            return False
        others = sum(not summary_word(word) for word in words)
        return others <= (2 * numbers if self.fit else numbers)
