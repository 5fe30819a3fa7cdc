"""Operations written beside a matrix: some people mean what made it, and some what comes next."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from derive.core.claims import Chain, Claim, Link, RowMove, RowMoves
from derive.core.formula import Grid
from derive.core.matrix import Matrix
from derive.core.rows import Replace, Swap, apply
from derive.reading.moves import is_same
from derive.reading.scalars import value_of
from derive.reading.tokens import Unreadable


class Annotated(NamedTuple):
    matrix: Chain
    moves: list[tuple[int, Claim]]  # each with the row that it stands beside


def in_order(claims: list[Claim | Annotated]) -> list[Claim]:
    """The claims, with operations before or after their matrix as this work's habit is."""
    if any(isinstance(claim, Annotated) for claim in claims):
        claims = [c for claim in claims for c in _unstacked(claim)]
        made_it = _evidence(claims) >= 0
    ordered: list[Claim] = []
    for claim in claims:
        if not isinstance(claim, Annotated):
            ordered.append(claim)
        elif made_it:
            ordered += [*_aimed(claim), claim.matrix]
        else:
            ordered += [claim.matrix, *_aimed(claim)]
    return [a for a, b in pairwise([*ordered, None]) if a and not _announces(a, b)]


def _announces(claim: Claim, after: Claim | None) -> bool:
    """Whether a line says in words what the next says in symbols: "Swap rows 1 and 2"."""
    if not isinstance(claim, RowMoves) or not isinstance(after, RowMoves):
        return False
    return bool(re.search("[a-z]{3} ", claim.text)) and is_same(claim.moves[0], after.moves[0])


def _moves(annotated: Annotated) -> list[tuple[int, RowMove]]:
    claims = ((row, claim) for row, claim in annotated.moves if isinstance(claim, RowMoves))
    return [(row, move) for row, claim in claims for move in claim.moves]


def _rows(move: RowMove) -> list[int]:
    return [_target(move), *(i for _, i in move.terms)]


def _stand_by_their_rows(moves: list[tuple[int, RowMove]], height: int) -> bool:
    return all(row % height in _rows(move) and max(_rows(move)) < height for row, move in moves)


def _unstacked(claim: Claim | Annotated) -> Iterator[Claim | Annotated]:
    """Matrices typed one under another with no gap: R2 beside the fifth row shows their height."""
    if not isinstance(claim, Annotated):
        yield claim
        return
    (line, text, links), moves = claim.matrix, _moves(claim)
    grid, texts = links[-1].formula, text.splitlines()
    if isinstance(grid, Grid) and len(links) == 1 and len(texts) == len(grid.rows) and moves:
        for height in range(2, moves[-1][0] + 1) if "⎡" not in text else ():
            if not len(texts) % height and _stand_by_their_rows(moves, height):
                for top in range(0, len(texts), height):
                    part = "\n".join(texts[top : top + height])
                    link = Link(part, grid._replace(rows=grid.rows[top : top + height]))
                    own = [(row - top, m) for row, m in claim.moves if 0 <= row - top < height]
                    yield Annotated(Chain(line + top, part, (link,)), own)
                return
    yield claim


def _aimed(annotated: Annotated) -> Iterator[Claim]:
    """`R2 - 2R1` names no target, but it stands beside one."""
    grid = annotated.matrix.links[-1].formula
    placed = isinstance(grid, Grid) and _stand_by_their_rows(_moves(annotated), len(grid.rows))
    for row, claim in annotated.moves:
        if placed and isinstance(claim, RowMoves) and claim.moves[0].target is None:
            claim = claim._replace(moves=(claim.moves[0]._replace(target=row), *claim.moves[1:]))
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
    rows = [i for move in moves for i in _rows(move)]
    if before.shape != after.shape or not rows or max(rows) >= before.shape[0]:
        return 0
    operations = (
        Swap(_target(m), m.terms[0][1]) if m.swap else Replace(_target(m), m.terms) for m in moves
    )
    made = zip(before, apply(operations, before), after, strict=True)
    hits = [new == written for old, new, written in made if new != old]
    return sum(hits) / len(hits) if hits else 0
