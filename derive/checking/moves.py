"""What a student's written row operations may mean, legal or not."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from derive.checking.inference import operations
from derive.core.claims import RowMove
from derive.core.exact import ONE, ZERO
from derive.core.matrix import Matrix
from derive.core.rows import Replace, RowOperation, Swap, apply

_READINGS_TRIED = 16


class Plan(NamedTuple):
    """One reading of the operations of a stage."""

    operations: tuple[RowOperation, ...]  # one after another; only the legal ones
    moves: tuple[RowMove, ...]  # each with its target
    faults: tuple[str | None, ...]  # the mistake that makes each move illegal

    @property
    def is_legal(self) -> bool:
        return not any(self.faults)

    def result(self, matrix: Matrix) -> Matrix:
        """What the student gets, if they do as they wrote."""
        if self.is_legal:
            return apply(self.operations, matrix)
        for move in self.moves:
            matrix = apply([_operation(move)], matrix)
            if constant := move.constant:
                rows = enumerate(matrix.rows)
                matrix = Matrix(
                    [a + constant for a in r] if i == move.target else r for i, r in rows
                )
        return matrix


def plans(moves: Sequence[RowMove], rows: int) -> Iterator[Plan]:
    """Every way to read the moves, the usual one first."""
    for reading in islice(product(*map(_meanings, moves)), _READINGS_TRIED):
        faults = tuple(map(_fault, reading))
        steps = [_operation(move) for move in reading]
        legal = tuple(step for step, fault in zip(steps, faults, strict=True) if not fault)
        yield Plan(legal, reading, faults)
        # Operations written together are often all done on the matrix as it stood.
        targets = {move.target for move in reading if not (move.swap or move.constant)}
        if len(targets) == len(reading) > 1:
            unit = Matrix.identity(rows).rows
            new = {step.target: step.row(unit) for step in steps if isinstance(step, Replace)}
            if (E := Matrix(new.get(i, row) for i, row in enumerate(unit))).det():
                yield Plan(operations(E), reading, (None,) * len(reading))


def _meanings(move: RowMove) -> list[RowMove]:
    if move.target is None:
        return [move._replace(target=i) for i in dict.fromkeys(i for _, i in move.terms)]
    if len(move.terms) == 1 and move.terms[0] != (ONE, move.target) and move.terms[0][0] == 1:
        return [move] if move.swap or move.constant else [move._replace(swap=True), move]
    return [move]


def _operation(move: RowMove) -> RowOperation:
    assert move.target is not None
    if move.swap:
        first, second = move.target, move.terms[0][1]
        return Swap(first, second) if first != second else Replace(first, ((ONE, first),))
    return Replace(move.target, move.terms or ((ZERO, move.target),))


def _fault(move: RowMove) -> str | None:
    if move.constant:
        return "number-added-to-row"
    if move.swap or _operation(move).determinant:
        return None
    return "row-lost" if any(c for c, i in move.terms if i != move.target) else "row-times-zero"
