"""Equations in the problem's letters that hold only for some of their values: k² − 4 = 0."""

from derive.checking.figures import parts, quantity
from derive.checking.links import entries
from derive.checking.lookup import names
from derive.checking.matching import starts
from derive.checking.replay import Replay
from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.core.matrix import Matrix


def holds(difference: Value, run: Replay, scope: str) -> bool | None:
    """Whether "difference = 0" is an equation that a run leads to; None if that cannot be told."""
    for value in entries(done.carried for done in run.done.values()):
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
    return _is_row(difference, run, scope)


def _is_row(difference: Value, run: Replay, scope: str) -> bool | None:
    """Whether x + y = 0 follows from the rows of a matrix that is being reduced to find x and y."""
    matrices = [done.carried for done in starts(run) if scope and done.scope == scope]
    for matrix in matrices[:1]:
        width = matrix.shape[1]
        for unknowns in ("xyzw"[:width], [f"x_{j + 1}" for j in range(width)]):
            if len(unknowns) == width and exact.letters(difference) <= set(unknowns):
                terms = parts(difference)
                row = [terms.pop(next(iter(parts(exact.symbol(x)))), ZERO) for x in unknowns]
                return not terms and Matrix([*matrix.rows, row]).rank() == matrix.rank()
    return None
