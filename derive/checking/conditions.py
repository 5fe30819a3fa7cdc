"""Equations in the problem's letters that hold only for some of their values: k² − 4 = 0."""

from collections.abc import Set

from derive.checking.figures import parts, quantity
from derive.checking.links import entries
from derive.checking.lookup import names
from derive.checking.replay import Replay, starts
from derive.checking.systems import misread
from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.core.matrix import Matrix
from derive.core.rows import ROWS, Row
from derive.core.steps import GIVEN, LETTERS


def holds(difference: Value, run: Replay, scope: str) -> bool | None:
    """Whether "difference = 0" is an equation that a run leads to; None if that cannot be told."""
    results = (done.carried for done in run.done.values() if done.step.rule != LETTERS)
    for value in entries(results):
        if exact.letters(value) and not exact.letters(exact.denominator(value / difference)):
            return True  # it makes one of the steps zero
    solved = {
        letter: value
        for letter in exact.letters(difference)
        for id, _ in names(run).find(letter, fold=False)
        if run.done[id].scope == scope
        and isinstance(value := quantity(run.done[id].carried), Value)
        if run.done[id].step.rule.asked
    }
    if solved and solved.keys() == exact.letters(difference):
        return not exact.substitute(difference, solved)
    if solved and not scope:  # (k − 4)y = −1, where k is the problem's own
        given = entries(done.carried for done in run.done.values() if done.step.rule == GIVEN)
        if exact.letters(difference) - solved.keys() <= {*exact.letters(a) for a in given}:
            return not exact.substitute(difference, solved)
    return _is_row(difference, run, scope)


def _is_row(difference: Value, run: Replay, scope: str) -> bool | None:
    """Whether x + y = 0 follows from the rows of a matrix that is being reduced to find x and y."""
    if (found := homogeneous(run, scope, exact.letters(difference))) is None:
        return None
    return _has_row(found[0], row_of(difference, found[1]))


def row_of(difference: Value, unknowns: list[str]) -> Row:
    """The coefficients of the unknowns; none if anything else is in it."""
    terms = parts(difference)
    row = tuple(terms.pop(next(iter(parts(exact.symbol(x)))), ZERO) for x in unknowns)
    return () if terms else row


def _has_row(matrix: Matrix, row: Row) -> bool:
    return bool(row) and Matrix([*matrix.rows, row]).rank() == matrix.rank()


class Misreadings:
    """Wrong equations for a null vector, each of which has taken the place of a row."""

    def __init__(self) -> None:
        self._wrong: dict[str, list[Row]] = {}  # by scope
        self._matrices: dict[str, list[Matrix]] = {}

    def follows(self, difference: Value, run: Replay, scope: str) -> bool:
        """Whether a wrong equation comes from earlier ones. If not, it is gone on from."""
        if (found := homogeneous(run, scope, exact.letters(difference))) is None:
            return False
        matrix, row = found[0], row_of(difference, found[1])
        if any(_has_row(other, row) for other in self._matrices.get(scope, ())):
            return True
        if row:
            wrong = self._wrong[scope] = [*self._wrong.get(scope, ()), row]
            forms = matrix, matrix.rref()[0]
            self._matrices[scope] = [Matrix(rows) for M in forms for rows in misread(M.rows, wrong)]
        return False

    def gives(self, vectors: object, scope: str) -> bool:
        """Whether a vector, or each of several, solves the equations as they were misread."""
        if not isinstance(vectors, Matrix):
            return False
        return any(
            V.shape[0] == M.shape[1] and not any(M @ V) and V.rank() == V.shape[1]
            for M in self._matrices.get(scope, ())
            for V in (vectors, vectors.T)
        )


def homogeneous(run: Replay, scope: str, letters: Set[str]) -> tuple[Matrix, list[str]] | None:
    """The matrix whose null space a scope finds, and names for its unknowns that have `letters`."""
    for done in starts(run):
        if done.scope == scope and not done.step.operands.get("bar"):
            width = done.carried.shape[1]
            own = {letter for entry in done.carried for letter in exact.letters(entry)}
            for unknowns in (
                [*"xyzw"[:width]],
                [f"x_{j + 1}" for j in range(width)],
                [*"abc"[:width]],
            ):
                if len(unknowns) == width and letters <= set(unknowns) - own:
                    return _as_reduced(done.carried, run, scope), unknowns
    return None


def _as_reduced(start: Matrix, run: Replay, scope: str) -> Matrix:
    """A matrix, or what its reduction came to if a slip has given that other solutions."""
    stages = [d for d in run.done.values() if d.scope == scope and d.step.rule.name == ROWS.name]
    result = stages[-1].carried
    restated = (d for d in run.done.values() if d.step.rule.asked and d.step.value is result)
    stages += (done for done in restated if done.scope == scope)  # as rref(A)
    if all(done.carried == done.step.value for done in stages):
        return start
    return stages[-1].carried  # type: ignore[no-any-return]
