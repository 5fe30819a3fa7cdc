"""A matrix of exact values. SymPy's `DomainMatrix` does its algebra."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import add
from typing import Any

from sympy import QQ
from sympy.polys.domains.characteristiczero import CharacteristicZero
from sympy.polys.domains.field import Field
from sympy.polys.domains.simpledomain import SimpleDomain
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.dense import ddm_imatmul

from derive.core.exact import ONE, ZERO, Rational, Symbolic, Value, from_sympy, rational, to_sympy
from derive.core.rationals import QQ_IS_RATIONAL
from derive.core.symbolic import denominator, numerator


class _Values(Field, CharacteristicZero, SimpleDomain):  # type: ignore[misc]
    """All exact values as a SymPy domain. SymPy's own choice for radicals gives wrong ranks."""

    rep = "VALUES"
    dtype = Symbolic
    zero, one = ZERO, ONE
    to_sympy = staticmethod(to_sympy)
    from_sympy = staticmethod(from_sympy)

    def __init__(self) -> None:
        pass

    def of_type(self, element: object) -> bool:
        return isinstance(element, Value)


_VALUES = _Values()


class Matrix:
    """Immutable, and indexed from 0 as `A[i, j]`. A vector is a matrix of one column."""

    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[Iterable[Value]]) -> None:
        self.rows = tuple(map(tuple, rows))

    @staticmethod
    def vector(entries: Iterable[Value]) -> Matrix:
        return Matrix((entry,) for entry in entries)

    @staticmethod
    def of_integers(rows: Iterable[Iterable[int]]) -> Matrix:
        return Matrix(map(rational, row) for row in rows)

    @staticmethod
    def identity(n: int) -> Matrix:
        return Matrix.diagonal((ONE,) * n)

    @staticmethod
    def diagonal(entries: Sequence[Value]) -> Matrix:
        n = len(entries)
        return Matrix((ZERO,) * i + (a,) + (ZERO,) * (n - 1 - i) for i, a in enumerate(entries))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def T(self) -> Matrix:
        return Matrix(zip(*self.rows, strict=True))

    @property
    def is_rational(self) -> bool:
        kinds = set(map(type, chain.from_iterable(self.rows)))
        return kinds == {Rational} or not any(issubclass(kind, Symbolic) for kind in kinds)

    @property
    def is_upper(self) -> bool:
        """Whether every entry below the diagonal is zero."""
        return not any(any(row[:i]) for i, row in enumerate(self.rows))

    def __getitem__(self, place: tuple[int, int]) -> Value:
        return self.rows[place[0]][place[1]]

    def __iter__(self) -> Iterator[Value]:
        """The entries, row by row."""
        return chain.from_iterable(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return "[" + "; ".join(", ".join(map(str, row)) for row in self.rows) + "]"

    def map(self, function: Callable[[Value], Value]) -> Matrix:
        return Matrix(map(function, row) for row in self.rows)

    def column(self, j: int) -> Matrix:
        return self.columns(j, j + 1)

    def columns(self, start: int, stop: int | None = None) -> Matrix:
        return Matrix(row[start:stop] for row in self.rows)

    def beside(self, other: Matrix) -> Matrix:
        return Matrix(a + b for a, b in zip(self.rows, other.rows, strict=True))

    def without(self, i: int, j: int) -> Matrix:
        """What is left when row i and column j are deleted."""
        return Matrix(row[:j] + row[j + 1 :] for k, row in enumerate(self.rows) if k != i)

    def __neg__(self) -> Matrix:
        return self.map(lambda entry: -entry)

    def __add__(self, other: Matrix) -> Matrix:
        pairs = zip(self.rows, other.rows, strict=True)
        return Matrix(map(add, a, b, strict=True) for a, b in pairs)

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __matmul__(self, other: Matrix) -> Matrix:
        if len(self.rows[0]) != len(other.rows):
            raise ArithmeticError("the matrices of a product do not fit")
        if Symbolic in map(type, entries := [*self, *other]) and any(map(_is_quotient, entries)):
            rows, columns = ([[*map(_split, row)] for row in M.rows] for M in (self, other.T))
            return Matrix((_dot(row, column) for column in columns) for row in rows)
        # DomainMatrix's own product, without its checks, which cost a small one as much again.
        product = [[ZERO] * len(other.rows[0]) for _ in self.rows]
        ddm_imatmul(product, self.rows, other.rows)
        return Matrix(product)

    # The rest give answers without working: for checks, and for what a page does not show.

    def det(self) -> Value:
        return self.to_domain().det()  # type: ignore[no-any-return]

    def rref(self) -> tuple[Matrix, tuple[int, ...]]:
        """The reduced row echelon form and its pivot columns, for general values of letters."""
        matrix = self.to_domain()
        reduced, pivots = matrix.rref(method="auto" if matrix.domain.is_QQ else "GJ_dense")
        return Matrix(reduced.to_list()), tuple(pivots)

    def rank(self) -> int:
        return len(self.rref()[1])

    def solve(self, right: Matrix) -> Matrix | None:
        """A solution X of self·X = right, with its free unknowns 0, or None if there is none."""
        n = self.shape[1]
        reduced, pivots = self.beside(right).rref()
        if pivots and pivots[-1] >= n:
            return None
        found = {j: row[n:] for j, row in zip(pivots, reduced.rows, strict=False)}
        return Matrix(found.get(j, (ZERO,) * right.shape[1]) for j in range(n))

    def inverse(self) -> Matrix:
        m, n = self.shape
        if m != n or (inverse := self.solve(Matrix.identity(n))) is None:
            raise ZeroDivisionError("the matrix has no inverse")
        return inverse

    def to_domain(self) -> Any:
        domain = QQ if QQ_IS_RATIONAL and self.is_rational else _VALUES
        return DomainMatrix(list(map(list, self.rows)), self.shape, domain)


def _is_quotient(value: Value) -> bool:
    return type(value) is Symbolic and not value.denom.is_ground


def _split(value: Value) -> tuple[Value, Value]:
    return (numerator(value), denominator(value)) if _is_quotient(value) else (value, ONE)


def _dot(row: Iterable[tuple[Value, Value]], column: Iterable[tuple[Value, Value]]) -> Value:
    """Terms over the same denominator are added first, for cancelling is what takes the time."""
    above: dict[tuple[Value, Value], Value] = {}
    for (a, b), (c, d) in zip(row, column, strict=True):
        if a and c:
            above[b, d] = above.get((b, d), ZERO) + a * c
    return sum((top / (b * d) for (b, d), top in above.items() if top), ZERO)


Quantity = Rational | Symbolic | Matrix
