"""A system of linear equations, by elimination."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from derive.core.exact import ONE, ZERO
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.methods.matrices.elimination import reduce_rows


class Solutions(NamedTuple):
    """Every solution is `x` plus a combination of `null_space`. `x` is None if there is none."""

    x: Matrix | None
    null_space: tuple[Matrix, ...]
    free: tuple[int, ...]  # the unknown that each vector of the null space sets to 1


def null_space(R: Matrix, pivots: Sequence[int]) -> tuple[Matrix, ...]:
    """A basis, read off a reduced row echelon form: one vector for each free column."""
    n, row_of = R.shape[1], {j: i for i, j in enumerate(pivots)}
    return tuple(
        Matrix.vector(
            -R[row_of[j], f] if j in row_of else ONE if j == f else ZERO for j in range(n)
        )
        for f in range(n)
        if f not in row_of
    )


def by_reduction(rec: Recorder, A: Matrix, b: Matrix) -> Solutions:
    n = A.shape[1]
    R, pivots, _, _ = reduce_rows(rec, A.beside(b), bar=n)
    right = [row[n] for row in R.rows]
    if any(right[len(pivots) :]):
        return Solutions(None, (), ())
    found = dict(zip(pivots, right, strict=False))
    x = Matrix.vector(found.get(j, ZERO) for j in range(n))
    free = tuple(j for j in range(n) if j not in found)
    return Solutions(x, null_space(R.columns(0, n), pivots), free)
