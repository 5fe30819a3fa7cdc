"""Row reduction, one displayed matrix at a time, with the choices that a skilled person makes.

Each stage is chosen by looking at the matrix alone. So the reduction can go on from wherever a
student's own operations, or their slips, have left it.
"""

from __future__ import annotations

from itertools import permutations
from math import gcd, lcm
from typing import NamedTuple

from derive.core.exact import ONE, Rational, Value, letters, rational, terms
from derive.core.formula import Grid
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.rows import ROWS, Replace, RowOperation, Swap, apply
from derive.core.steps import Rule

REDUCTION = Rule("reduction")

# Fractions are put off only while the whole numbers that replace them are easier to read.
_WHOLE_BELOW = 10**9
_CLEARED_BELOW = 10**6


class Stage(NamedTuple):
    purpose: str  # whole, one, swap, clear or scale
    operations: tuple[RowOperation, ...]
    pivot: tuple[int, int] | None = None
    assumed: tuple[Value, ...] = ()  # what is divided by, and has letters


class Reduced(NamedTuple):
    matrix: Matrix
    pivots: tuple[int, ...]  # the column of each leading entry, left of the bar
    operations: tuple[RowOperation, ...]
    assumed: tuple[Value, ...]


def reduce_rows(rec: Recorder, M: Matrix, bar: int = 0, echelon: bool = False) -> Reduced:
    """Bring the columns left of the bar to reduced row echelon form.

    With `echelon`, stop at echelon form and scale no row, as a determinant needs.
    """
    width = bar or M.shape[1]
    done: list[RowOperation] = []
    assumed: list[Value] = []
    with rec.under() as steps:
        M = rec.step(ROWS, at=(0,), value=M, bar=bar, purpose="start", operations=(), pivot=None)
        while True:
            at = (len(steps),)
            stage = _next_stage(M, width, echelon)
            operations = rec.choose(ROWS, at, stage.operations)
            if not operations:
                break
            if operations != stage.operations:
                stage = Stage("own", operations)
            new = tuple(value for value in stage.assumed if value not in assumed)
            M = rec.step(
                ROWS,
                at=at,
                value=apply(operations, M),
                before=M,
                bar=bar,
                **stage._replace(assumed=new)._asdict(),
            )
            done += operations
            assumed += new
    rec.step(REDUCTION, None, Grid(M.rows, bar=bar), value=M, steps=steps, echelon=echelon)
    return Reduced(M, tuple(_progress(M, width, echelon)[0]), tuple(done), tuple(assumed))


def _progress(M: Matrix, width: int, echelon: bool) -> tuple[list[int], int | None]:
    """The pivot columns that are finished, and the column to work on next."""
    pivots: list[int] = []
    for c, column in zip(range(width), zip(*M.rows, strict=True), strict=False):
        r = len(pivots)
        if not any(column[r:]):
            continue
        if any(column[r + 1 :]) or (not echelon and any(column[:r])):
            return pivots, c
        pivots.append(c)
    return pivots, None


def _next_stage(M: Matrix, width: int, echelon: bool) -> Stage:
    pivots, c = _progress(M, width, echelon)
    if c is None:
        leads = [] if echelon else [(i, M[i, j]) for i, j in enumerate(pivots) if M[i, j] != 1]
        scalings = tuple(Replace(i, ((ONE, i),), lead) for i, lead in leads)
        return Stage("scale", scalings, None, tuple(lead for _, lead in leads if letters(lead)))

    r, column = len(pivots), [row[c] for row in M.rows]
    whole = _whole_rows(M)
    if not echelon and whole is None and (multiples := _clear_denominators(M)):
        return Stage("whole", multiples)
    best = min((i for i in range(r, len(column)) if column[i]), key=lambda i: _cost(column, r, i))
    if echelon and whole and (operation := _make_one(column, r, best)):
        return Stage("one", (operation,), (operation.target, c))
    if best != r:
        return Stage("swap", (Swap(r, best),), (r, c))

    p = column[r]
    targets = [i for i in range(r if echelon else 0, len(column)) if i != r and column[i]]
    operations: list[RowOperation]
    if whole and not echelon:
        operations = [_without_fractions(whole, i, r, c) for i in targets]
    elif echelon or p == 1 or letters(p):
        operations = [Replace(i, ((ONE, i), (-column[i] / p, r))) for i in targets]
    else:
        operations = [Replace(r, ((ONE, r),), p)]
        operations += [Replace(i, ((ONE, i), (-column[i], r))) for i in targets]
    return Stage("clear", tuple(operations), (r, c), (p,) if letters(p) else ())


def _cost(column: list[Value], r: int, i: int) -> tuple[int, ...]:
    """How awkward an entry is as a pivot. A swap is made only for a real gain."""
    p = column[i]
    if not isinstance(p, Rational):
        return (3, max(sum(k for _, k in m) for m in terms(p))) if letters(p) else (2,)
    if p == 1 or p == -1:
        return 0, i != r, p < 0
    return 1, not all(isinstance(a, Rational) and (a / p).denominator == 1 for a in column[r:])


def _whole_rows(M: Matrix) -> list[list[int]] | None:
    """The entries as integers, if all of them are and none is long."""
    if not M.is_rational or any(a.denominator != 1 for a in M):  # type: ignore[union-attr]
        return None
    rows = [[int(a) for a in row] for row in M.rows]  # type: ignore[arg-type]
    return rows if max(max(map(max, rows)), -min(map(min, rows))) < _WHOLE_BELOW else None


def _clear_denominators(M: Matrix) -> tuple[RowOperation, ...]:
    operations: list[RowOperation] = []
    for i, row in enumerate(M.rows):
        numbers = [a for a in row if isinstance(a, Rational)]
        multiple = lcm(*(int(a.denominator) for a in numbers))
        if len(numbers) < len(row) or multiple * max(map(abs, numbers)) >= _CLEARED_BELOW:
            return ()
        if multiple > 1:
            operations.append(Replace(i, ((rational(multiple), i),)))
    return tuple(operations)


def _make_one(column: list[Value], r: int, best: int) -> Replace | None:
    """A small multiple of one row that turns another's entry into ±1, if that saves fractions."""
    if _cost(column, r, best) < (1, True):
        return None
    for q in (-1, 1, -2, 2, -3, 3):
        for i, k in permutations(range(r, len(column)), 2):
            if column[i] + q * column[k] in (1, -1):
                return Replace(i, ((ONE, i), (rational(q), k)))
    return None


def _without_fractions(rows: list[list[int]], i: int, r: int, c: int) -> Replace:
    """Clear entry (i, c) with whole multiples of both rows, and take out any common factor."""
    p, a = rows[r][c], rows[i][c]
    common = gcd(p, a) if p > 0 else -gcd(p, a)
    own, other = p // common, -a // common
    divisor = 1
    if own != 1:
        divisor = gcd(*[own * x + other * y for x, y in zip(rows[i], rows[r], strict=True)]) or 1
    return Replace(i, ((Rational(own), i), (Rational(other), r)), Rational(divisor))
