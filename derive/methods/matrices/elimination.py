"""Row reduction, one displayed matrix at a time, noting whatever it takes to be non-zero."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from derive.core.exact import Value
from derive.core.formula import Grid
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.rows import ROWS, Replace, RowOperation, apply
from derive.core.steps import Rule
from derive.methods.matrices.pivoting import Goal, Stage, next_stage, progress
from derive.methods.matrices.polynomials import conditions, letters_in, poles

REDUCTION = Rule("reduction")

# Small entries are kept whole to the end. Long ones would only grow, so they soon become fractions,
# which a page can round.
_SMALL = 1000
_WHOLE_BELOW = {True: 10**60, False: 10**9}


class Reduced(NamedTuple):
    matrix: Matrix
    pivots: tuple[int, ...]  # the column of each leading entry, left of the bar
    operations: tuple[RowOperation, ...]
    # Each factor with letters that was taken to be non-zero, with the last matrix before that.
    assumed: dict[Value, Matrix]


def reduce_rows(
    rec: Recorder, M: Matrix, bar: int = 0, form: str = "reduced", order: Sequence[int] = ()
) -> Reduced:
    """Bring the columns left of the bar to a `Goal`'s form, taking them in `order` if it is given.

    A row that is zero only left of the bar ends the reduction, as there is then no solution.
    """
    rational = M.is_rational
    small = rational and max([abs(a.numerator) for a in M]) < _SMALL  # type: ignore[union-attr]
    lettered = not rational and bool(letters_in(M))
    goal = Goal(order or range(bar or M.shape[1]), form, _WHOLE_BELOW[small], lettered)
    done: list[RowOperation] = []
    assumed: dict[Value, Matrix] = {}
    undefined = poles(M) if lettered else ()
    with rec.under() as steps:
        M = rec.step(ROWS, at=(0,), value=M, bar=bar, purpose="start", operations=(), pivot=None)
        while True:
            at = (len(steps),)
            stage = next_stage(M, goal)
            operations = rec.choose(ROWS, at, stage.operations)
            if not operations:
                break
            if operations is not stage.operations and operations != stage.operations:
                stage = Stage("own", operations)
            needed = _needs(operations) if lettered else ()
            new = {factor: M for factor in needed if factor not in (*assumed, *undefined)}
            M = rec.step(
                ROWS,
                at=at,
                value=apply(operations, M),
                before=M,
                bar=bar,
                assumed=tuple(new),
                purpose=stage.purpose,
                operations=stage.operations,
                pivot=stage.pivot,
            )
            done += operations
            assumed |= new
    rec.step(REDUCTION, None, Grid(M.rows, bar=bar), value=M, steps=steps, form=form)
    return Reduced(M, tuple(progress(M, goal.columns, True)[0]), tuple(done), assumed)


def pivot_columns(M: Matrix) -> tuple[int, ...]:
    """For general values of any letters. Clearing above the pivots would be most of the work."""
    goal = Goal(range(M.shape[1]), "plain", 0, lettered=False)
    while operations := next_stage(M, goal).operations:
        M = apply(operations, M)
    return tuple(progress(M, goal.columns, True)[0])


def _needs(operations: Iterable[RowOperation]) -> tuple[Value, ...]:
    """The factors that must not be zero if the operations are to be defined and reversible."""
    replaced = [operation for operation in operations if isinstance(operation, Replace)]
    multiples = [c / each.divisor for each in replaced for c, _ in each.terms]
    return poles(multiples) + conditions(each.determinant for each in replaced)
