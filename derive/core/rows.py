"""Row operations: what the methods do to a matrix, and what a student writes down."""

from collections.abc import Iterable
from typing import NamedTuple

from derive.core.exact import ONE, ZERO, Rational, Value
from derive.core.forms import combination
from derive.core.formula import Formula, Name, Quotient, Relation, times
from derive.core.matrix import Matrix
from derive.core.steps import Rule
from derive.core.symbolic import plus_product

Row = tuple[Value, ...]

# One displayed matrix of a reduction: rows[0] is the start, and rows[k] follows from it by the
# operations chosen at k. The checker feeds a student's operations in under these ids.
ROWS = Rule("rows")


def row_name(i: int) -> Name:
    return Name("R", str(i + 1))


class Swap(NamedTuple):
    first: int
    second: int

    @property
    def determinant(self) -> Value:
        """What the operation multiplies a determinant by."""
        return -ONE

    def formula(self) -> Formula:
        return Relation(row_name(self.first), "↔", row_name(self.second))


class Replace(NamedTuple):
    """Row `target` becomes (Σ coefficient·row)/`divisor`. Rows are counted from 0."""

    target: int
    terms: tuple[tuple[Value, int], ...]  # (coefficient, row)
    divisor: Value = ONE

    @property
    def determinant(self) -> Value:
        """What the operation multiplies a determinant by. If that is zero, it is illegal."""
        return sum((c for c, i in self.terms if i == self.target), ZERO) / self.divisor

    def formula(self) -> Formula:
        terms, divisor = self.terms, self.divisor
        if len(terms) == 1 and isinstance(divisor, Rational):
            terms, divisor = tuple([(c / divisor, i) for c, i in terms]), ONE
        right = combination([(c, row_name(i)) for c, i in terms])
        if divisor != 1:
            right = times(Quotient(1, divisor), right)
        return Relation(row_name(self.target), "→", right)

    def row(self, rows: list[Row] | tuple[Row, ...]) -> Row:
        (c, i), *others = self.terms
        new = rows[i] if c == ONE else [a and c * a for a in rows[i]]
        for c, i in others:
            pairs = zip(new, rows[i], strict=True)
            if type(c) is Rational:
                new = [a + c * b if b else a for a, b in pairs]
            else:
                new = [plus_product(a, c, b) for a, b in pairs]
        divisor = self.divisor
        return tuple(new if divisor == ONE else [a and a / divisor for a in new])


type RowOperation = Swap | Replace


def apply(operations: Iterable[RowOperation], matrix: Matrix) -> Matrix:
    """Do the operations one after another."""
    rows = list(matrix.rows)
    for operation in operations:
        if isinstance(operation, Swap):
            i, j = operation
            rows[i], rows[j] = rows[j], rows[i]
        else:
            rows[operation.target] = operation.row(rows)
    return Matrix(rows)
