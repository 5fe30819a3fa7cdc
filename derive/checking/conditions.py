"""Equations in the problem's letters that hold only for some of their values: k² − 4 = 0."""

from collections.abc import Set

from derive.checking.figures import parts, quantity
from derive.checking.links import entries
from derive.checking.lookup import names
from derive.checking.matching import starts
from derive.checking.replay import Replay
from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.core.matrix import Matrix
from derive.core.steps import LETTERS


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
    return _is_row(difference, run, scope)


def _is_row(difference: Value, run: Replay, scope: str) -> bool | None:
    """Whether x + y = 0 follows from the rows of a matrix that is being reduced to find x and y."""
    if (found := homogeneous(run, scope, exact.letters(difference))) is None:
        return None
    (matrix, unknowns), terms = found, parts(difference)
    row = [terms.pop(next(iter(parts(exact.symbol(x)))), ZERO) for x in unknowns]
    return not terms and Matrix([*matrix.rows, row]).rank() == matrix.rank()


def homogeneous(run: Replay, scope: str, letters: Set[str]) -> tuple[Matrix, list[str]] | None:
    """The matrix whose null space a scope finds, and names for its unknowns that have `letters`."""
    for done in starts(run):
        if done.scope == scope and not done.step.operands.get("bar"):
            width = done.carried.shape[1]
            own = {letter for entry in done.carried for letter in exact.letters(entry)}
            for unknowns in ([*"xyzw"[:width]], [f"x_{j + 1}" for j in range(width)]):
                if len(unknowns) == width and letters <= set(unknowns) - own:
                    return done.carried, unknowns
    return None
