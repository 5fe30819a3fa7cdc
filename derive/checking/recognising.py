"""Which of a problem's methods the work is done by."""

from collections import Counter
from contextlib import suppress
from typing import Any

from derive.checking.figures import aligned, quantity
from derive.checking.ledger import Ledger, View
from derive.checking.lookup import has_names
from derive.checking.replay import Replay, starts
from derive.checking.wordings import find
from derive.core.claims import Chain, Claim, RowMoves
from derive.core.evaluation import evaluate
from derive.core.formula import Formula, Grid
from derive.core.matrix import Matrix
from derive.core.rows import ROWS


def by_fit(ledger: Ledger, claims: list[Claim]) -> list[str]:
    """The methods, with the one that most claims belong to first."""
    methods = list(ledger.methods)
    telling = [claim for claim in claims if _tells_method(claim)]
    missed: dict[str, int] = {}
    for method in methods:
        run = ledger.run(method, View.TRUE)
        if run.failure and not missed and not run.done:
            raise run.failure
        missed[method] = sum(not _belongs(claim, run) for claim in telling)
        if not missed[method]:
            break
    best = min(missed, key=missed.__getitem__)
    return [best, *(method for method in methods if method != best)]


def _tells_method(claim: Claim) -> bool:
    if not isinstance(claim, Chain):
        return isinstance(claim, RowMoves)
    first = claim.links[0].formula
    return first is None or has_names(first) or isinstance(first, Grid)


def _belongs(claim: Claim, run: Replay) -> bool:
    if not isinstance(claim, Chain):
        return any(starts(run))
    text, formula, _ = claim.links[0]
    if not isinstance(formula, Grid) or (formula.determinant and len(claim.links) > 1):
        found = [] if isinstance(formula, Grid) else find(run, text, formula)
        return isinstance(formula, Grid) or (
            bool(found) and not _is_laid_out_otherwise(claim, found, run)
        )
    if (matrix := matrix_of(formula)) is None:
        return True
    answers = {id for ids in run.answers for id in ids}
    for id, done in run.done.items():
        value = quantity(done.step.value)
        any_will_do = id in answers or done.step.rule.name == ROWS.name
        if value == matrix or (any_will_do and _is_stack(matrix, value)):
            return True
    return False


def _is_laid_out_otherwise(chain: Chain, found: list[Any], run: Replay) -> bool:
    """Whether a matrix has a step's entries in another order, as another method may have them."""
    last = chain.links[-1].formula
    if not isinstance(last, Grid) or len(last.rows) == 1 or len(last.rows[0]) == 1:
        return False
    matrix, value = matrix_of(last), run.done[found[0][0]].step.value
    return (
        isinstance(value, Matrix)
        and matrix not in (None, value)
        and Counter(matrix) == Counter(value)
    )


def _is_stack(matrix: Matrix, value: Any) -> bool:
    """Whether a matrix has the shape of a value, or of several under one another."""
    if not isinstance(value, Matrix):
        return False
    (rows, columns), (height, width) = matrix.shape, value.shape
    return aligned(matrix, value) is not None or (columns == width and not rows % height)


def matrix_of(grid: Formula) -> Any:
    with suppress(ArithmeticError):
        return evaluate(Grid(grid.rows)) if isinstance(grid, Grid) else None
    return None
