"""Operations written beside a matrix: some people mean what made it, and some what comes next."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from derive.core.claims import Chain, Claim, RowMove, RowMoves
from derive.core.formula import Grid
from derive.core.matrix import Matrix
from derive.core.rows import Replace, Swap, apply
from derive.reading.scalars import value_of
from derive.reading.tokens import Unreadable


class Annotated(NamedTuple):
    matrix: Chain
    moves: list[tuple[int, Claim]]  # each with the row that it stands beside


def in_order(claims: list[Claim | Annotated]) -> Iterator[Claim]:
    """The claims, with operations before or after their matrix as this work's habit is."""
    made_it = any(isinstance(claim, Annotated) for claim in claims) and _evidence(claims) >= 0
    for claim in claims:
        if not isinstance(claim, Annotated):
            yield claim
        elif made_it:
            yield from (*_aimed(claim), claim.matrix)
        else:
            yield from (claim.matrix, *_aimed(claim))


def _aimed(annotated: Annotated) -> Iterator[Claim]:
    """`R2 - 2R1` names no target, but it stands beside one."""
    grid = annotated.matrix.links[-1].formula
    height = len(grid.rows) if isinstance(grid, Grid) else 0
    for row, claim in annotated.moves:
        if isinstance(claim, RowMoves) and len(claim.moves) == 1:
            [move] = claim.moves
            used = [i for _, i in move.terms]
            if move.target is None and row in used and height > max(used):
                claim = claim._replace(moves=(move._replace(target=row),))
        yield claim


def _evidence(claims: list[Claim | Annotated]) -> float:
    """Positive if operations lead to the matrix that they stand by, negative if away from it."""
    shown = [(claim, matrix) for claim in claims if (matrix := _matrix(claim))]
    votes = 0.0
    for k, (claim, matrix) in enumerate(shown):
        if isinstance(claim, Annotated):
            moves = [m for c in _aimed(claim) if isinstance(c, RowMoves) for m in c.moves]
            votes += _leads(shown[k - 1][1], moves, matrix) if k else 0
            votes -= _leads(matrix, moves, shown[k + 1][1]) if k + 1 < len(shown) else 0
            # Failing that: a row that has been cleared has a zero where the row above has none.
            for move in moves:
                if len(move.terms) > 1 and (target := _target(move)) < matrix.shape[0]:
                    votes += 0.01 if not matrix.rows[target][0] else -0.01
    return votes


def _matrix(claim: Claim | Annotated) -> Matrix | None:
    chain = claim.matrix if isinstance(claim, Annotated) else claim
    if isinstance(chain, Chain) and isinstance(grid := chain.links[-1].formula, Grid):
        with suppress(Unreadable):
            value = value_of(Grid(grid.rows))
            return value if isinstance(value, Matrix) else None
    return None


def _target(move: RowMove) -> int:
    if move.target is not None:
        return move.target
    return next((i for c, i in move.terms if c == 1), move.terms[0][1])


def _leads(before: Matrix, moves: list[RowMove], after: Matrix) -> float:
    """The share of the entries that the operations change, and change to what is written."""
    rows = [i for move in moves for i in (_target(move), *(i for _, i in move.terms))]
    if before.shape != after.shape or not rows or max(rows) >= before.shape[0]:
        return 0
    operations = (
        Swap(_target(m), m.terms[0][1]) if m.swap else Replace(_target(m), m.terms) for m in moves
    )
    made = zip(before, apply(operations, before), after, strict=True)
    hits = [new == written for old, new, written in made if new != old]
    return sum(hits) / len(hits) if hits else 0
