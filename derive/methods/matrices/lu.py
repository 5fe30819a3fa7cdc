"""PA = LU: elimination, with its multipliers kept in L and its swaps in P."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from derive.core.exact import ONE, ZERO, Value
from derive.core.formula import Name, Quotient, subscript, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.rows import ROWS, RowOperation, Swap, apply
from derive.core.steps import Rule
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.elimination import reduce_rows
from derive.methods.matrices.polynomials import poles

PERMUTATION = Rule("permutation", asked=True)
MULTIPLIER = Rule("multiplier", ("m{0}{1}", "ℓ{0}{1}"))
LOWER = Rule("lower", asked=True)
UPPER = Rule("upper", asked=True)
CHECK = Rule("check_lu")

_P, _L, _U = Name("P"), Name("L"), Name("U")


class Factors(NamedTuple):
    P: Matrix
    L: Matrix
    U: Matrix
    assuming: tuple[Value, ...]


def lu(rec: Recorder, A: Matrix) -> Factors:
    m = A.shape[0]
    U, pivots, operations, _ = reduce_rows(rec, A, form="plain")
    swaps = [operation for operation in operations if isinstance(operation, Swap)]
    ours = apply(swaps, Matrix.identity(m))

    def is_workable(P: Any) -> bool:
        is_permutation = isinstance(P, Matrix) and sorted(map(str, P.rows)) == sorted(
            map(str, ours.rows)
        )
        return is_permutation and _unswapped(P @ A) is not None

    P = rec.step(PERMUTATION, _P, value=ours, accepts=is_workable, swaps=swaps)
    L = _multipliers(operations, m)
    if L is None or ours != P:  # a student has taken a route of their own
        L, U = _unswapped(P @ A) or _unswapped(ours @ A) or (Matrix.identity(m), U)
    with rec.under() as steps:
        found = {
            (i, j): rec.step(
                MULTIPLIER,
                Name("l", subscript(i + 1, j + 1)),
                Quotient(L[i, j] * U[j, c], U[j, c]),
                at=(i + 1, j + 1),
                value=L[i, j],
                mistakes=lambda l=L[i, j]: [("multiplier-sign", -l)],  # type: ignore[misc]
            )
            for j, c in enumerate(pivots)
            for i in range(j + 1, m)
        }
    plain = Matrix([found.get((i, j), a) for j, a in enumerate(r)] for i, r in enumerate(L.rows))
    twice = Matrix.identity(m) + Matrix.identity(m)

    def upper_for(L: Any) -> Matrix | None:
        """The U that goes with a lower factor. When A is singular there may be several pairs."""
        if not isinstance(L, Matrix) or L.shape != (m, m) or not _is_upper(L.T):
            return None
        U = L.solve(P @ A) if all(L[i, i] == 1 for i in range(m)) else None
        return U if U and _is_upper(U) else None

    L = rec.step(
        LOWER,
        _L,
        value=plain,
        steps=steps,
        accepts=lambda given: upper_for(given) is not None,
        mistakes=lambda: [("multiplier-sign", twice - plain), ("inverse-of-l", plain.inverse())],
    )
    U = rec.step(UPPER, _U, value=U if plain == L else upper_for(L) or U)
    rec.answer(rec.identify(LOWER), rec.identify(UPPER))
    if rec.checking:
        rec.step(Rule("swapped"), times(_P, A_NAME), value=P @ A)
    rec.step(CHECK, times(_L, _U), times(L, U), at=(1,))
    if swaps and not rec.checking:
        rec.step(CHECK, times(_P, A_NAME), times(P, A), at=(2,))
    return Factors(P, L, U, poles([*A, *L, *U]))


def _is_upper(M: Matrix) -> bool:
    return not any(any(row[:i]) for i, row in enumerate(M.rows))


def _multipliers(operations: Iterable[RowOperation], m: int) -> Matrix | None:
    """L, if every operation is a swap or takes a multiple of a pivot row from a row below it."""
    rows: list[list[Value]] = [[ZERO] * m for _ in range(m)]
    column = 0
    for operation in operations:
        if isinstance(operation, Swap):
            i, j = operation
            rows[i], rows[j] = rows[j], rows[i]  # the multipliers found so far move with them
            continue
        i, others = operation.target, [t for t in operation.terms if t[1] != operation.target]
        if operation.determinant != 1 or len(others) != 1 or not column <= others[0][1] < i:
            return None
        c, column = others[0]
        rows[i][column] -= c / operation.divisor
    if any(any(row[i:]) for i, row in enumerate(rows)):
        return None
    return Matrix([*row[:i], ONE, *row[i + 1 :]] for i, row in enumerate(rows))


class _Unswapped(Recorder):
    """Follows a reduction only as far as it needs no swap."""

    def choose(self, rule: Rule, at: tuple[object, ...], default: Any) -> Any:
        return () if rule is ROWS and any(isinstance(op, Swap) for op in default) else default


def _unswapped(M: Matrix) -> tuple[Matrix, Matrix] | None:
    """L and U for a matrix that needs no swap."""
    U, _, operations, _ = reduce_rows(_Unswapped(), M, form="plain")
    L = _multipliers(operations, M.shape[0])
    return (L, U) if L and _is_upper(U) else None
