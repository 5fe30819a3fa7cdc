"""The residuals of a fit, and the check that closes its solution."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from derive.core.exact import Rational, Value
from derive.core.formula import Power, add, minus, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression.model import X, inner
from derive.methods.regression.normal_equations import Normal, general_equations, left_side
from derive.methods.regression.question import Question

FITTED = Rule("fitted", ("fitted", "fitted values", "predicted values", "Xa"))
RESIDUALS = Rule("residuals", ("residuals", "errors", "y - yhat"))
TABLE = Rule("residual_table")
CHECK = Rule("check_fit")


class Residuals(NamedTuple):
    """One value for each row that the sample holds."""

    fitted: Sequence[Value]
    e: Sequence[Value]
    # Whether they make the check: all are on the page, and no penalty pulls the fit off them.
    telling: bool

    @property
    def are_decimals(self) -> bool:
        """Whether they are printed as decimals, which are quick to square and add by hand."""
        return all(not isinstance(e, Rational) or not 10**6 % e.denominator for e in self.e)


def residuals(rec: Recorder, question: Question, normal: Normal, a: Sequence[Value]) -> Residuals:
    model, sample = question.model, question.sample
    rows = normal.X.rows if normal.X else [model.row(row[:-1]) for row in sample.rows]
    y = normal.y or Matrix.vector(row[-1] for row in sample.rows)
    fitted = Matrix.vector(inner(row, a) for row in rows)
    e = Matrix.vector(p - q for p, q in zip(y, fitted, strict=True))
    if sample.whole:
        fitted = rec.step(FITTED, model.fitted, value=fitted)
        e = rec.step(
            RESIDUALS,
            model.residual,
            minus(model.target, times(X, model.vector)),
            minus(y, fitted),
            mistakes=lambda: [("residual-sign", fitted - y)],
        )

    def cells() -> list[list[Value]]:
        lines = sample.shown(list(zip(sample.rows, sample.weights, fitted, e, strict=True)))
        return [
            [*row, p, q, *[w] * len(weight), *[w * q * q] * question.stats]
            for row, w, p, q in lines
        ]

    weight = [model.weight] if model.weight else []
    squares = [model.weighed(Power(model.residual, 2))] * question.stats
    header = [*model.variables, model.target, model.fitted, model.residual, *weight, *squares]
    rec.step(TABLE, value=None, header=header, cells=cells)
    return Residuals(list(fitted), list(e), sample.whole and not (sample.gap or model.ridge))


def check_matrices(
    rec: Recorder, question: Question, normal: Normal, a: Sequence[Value], found: Residuals
) -> None:
    """The residuals are orthogonal to every column of X; or else a solves the normal equations."""
    model = question.model
    if normal.X is None or not found.telling:
        rec.step(CHECK, left_side(model), times(normal.system, Matrix.vector(a)), by="equations")
        return
    weighed = Matrix(map(mul, row, question.sample.weights, strict=True) for row in normal.X.T.rows)
    rec.step(CHECK, model.orthogonal, times(weighed, Matrix.vector(found.e)), by="residuals")


def check_sums(
    rec: Recorder, question: Question, normal: Normal, a: Sequence[Value], found: Residuals
) -> None:
    """The same checks, one normal equation at a time: Σe = 0 and Σxe = 0."""
    model, sample = question.model, question.sample
    if not (found.telling and (found.are_decimals or rec.checking)):
        for j, (left, right) in enumerate(general_equations(model)):
            filled = add(map(times, normal.system.rows[j], a, strict=True))
            rec.step(CHECK, None, left, filled, at=(j + 1,), by="equations", right=right)
        return
    columns = zip(*(model.row(row[:-1]) for row in sample.rows), strict=True)
    for j, (term, column) in enumerate(zip(model.terms, columns, strict=True), 1):
        products = map(times, map(mul, sample.weights, column, strict=True), found.e, strict=True)
        total = add(products if any(term) or model.weight else found.e)
        rec.step(CHECK, model.moment_of_errors(term), total, at=(j,), by="residuals")
