"""How much algebra a matrix would take, judged before any of it is done."""

from __future__ import annotations

from derive.core.exact import Value
from derive.core.matrix import Matrix
from derive.methods.matrices.polynomials import coefficients


def is_workable_root(factor: Value, letter: str, M: Matrix, complex: bool) -> bool:
    """Whether M can be reduced in good time at a root, with no closed form, of this factor."""
    return len(coefficients(factor, letter)) - 1 <= (4 if complex else 6)


def usual_method(kind: str, formula: str, A: Matrix) -> str:
    return formula if A.shape[0] <= 3 else "gauss"


def refuse_long_algebra(kind: str, method: str, methods: list[str], *matrices: Matrix) -> None:
    pass
