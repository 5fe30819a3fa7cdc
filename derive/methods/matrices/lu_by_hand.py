"""Ways to L and U that a student may take, and that our page does not."""

from collections.abc import Callable
from itertools import combinations, count
from typing import Any

from derive.core.exact import ZERO, Value
from derive.core.formula import Name, subscript
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule

ELEMENTARY = Rule("elementary")

type _Place = tuple[int, int]
type Given = Callable[[int, int], Value | None]  # the student's entry at a place, if they have one


def doolittle(M: Matrix, l: Given, u: Given) -> tuple[Matrix, Matrix]:
    """L and U, each entry from LU = M with the entries before it as the student has them."""
    m, n = M.shape
    L = list(map(list, Matrix.identity(m).rows))
    U: list[list[Value]] = [[ZERO] * n for _ in range(m)]

    def used(given: Given, due: list[list[Value]], i: int, j: int) -> Value:
        return due[i][j] if (own := given(i, j)) is None else own

    def rest(i: int, j: int) -> Value:
        products = (used(l, L, i, k) * used(u, U, k, j) for k in range(min(i, j)))
        return M[i, j] - sum(products, ZERO)

    for k in range(min(m, n)):
        U[k][k:] = [rest(k, j) for j in range(k, n)]
        for i in range(k + 1, m):
            L[i][k] = rest(i, k) / used(u, U, k, k)
    return Matrix(L), Matrix(U)


def entry(given: Any, i: int, j: int) -> Value | None:
    """Of a factor that has been written whole, entry by entry, or not at all."""
    if isinstance(given, Matrix):
        return given[i, j]
    return given.get((i, j)) if isinstance(given, dict) else None


def elementary(rec: Recorder, L: Matrix, numbered: bool) -> Matrix:
    """L by way of the matrices that do the elimination. E₂₁ takes l₂₁ times row 1 from row 2.

    They may be `numbered` E₁, E₂, … in turn, or with one for each whole column.
    """
    if not rec.found(r"e\d"):
        return L
    rows, m = list(map(list, L.rows)), L.shape[0]

    def record(places: list[_Place], at: tuple[int, ...], spellings: list[str]) -> None:
        def with_sign(sign: int) -> Matrix:
            E = list(map(list, Matrix.identity(m).rows))
            for i, j in places:
                E[i][j] = sign * rows[i][j]
            return Matrix(E)

        E = rec.step(
            ELEMENTARY,
            Name("E", subscript(*at)),
            at=at,
            value=with_sign(-1),
            spellings=spellings,
            mistakes=[("multiplier-sign", with_sign(1))].copy,
        )
        for i, j in places:
            rows[i][j] = -E[i, j]

    turns = count(1)
    for j, i in combinations(range(m), 2):
        record([(i, j)], (i + 1, j + 1), [f"E{next(turns)}"] if numbered and L[i, j] else [])
    for j in range(m - 1) if numbered and m > 2 else ():
        record([(i, j) for i in range(j + 1, m)], (j + 1,), [])
    return Matrix(rows)
