"""A system of linear equations, by elimination."""

from typing import NamedTuple

from derive.core.exact import ZERO
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.methods.matrices.elimination import Reduced, reduce_rows
from derive.methods.matrices.pivoting import contradictions
from derive.methods.matrices.spaces import null_space


class Solutions(NamedTuple):
    """Every solution is `x` plus a combination of `null_space`. `x` is None if there is none."""

    x: Matrix | None
    null_space: tuple[Matrix, ...] = ()
    free: tuple[int, ...] = ()  # the unknown that each vector of the null space sets to 1


def read_off(reduced: Reduced) -> Solutions:
    """The solutions that a reduced augmented matrix shows."""
    R, pivots = reduced.matrix, reduced.pivots
    n = R.shape[1] - 1
    if contradictions(R, n):
        return Solutions(None)
    found = dict(zip(pivots, R.column(n), strict=False))
    x = Matrix.vector(found.get(j, ZERO) for j in range(n))
    free = tuple(j for j in range(n) if j not in found)
    return Solutions(x, null_space(R.columns(0, n), pivots), free)


def by_reduction(rec: Recorder, A: Matrix, b: Matrix) -> Solutions:
    return read_off(reduce_rows(rec, A.beside(b), bar=A.shape[1]))
