"""The least-squares fit, by any of its methods, with whatever is asked about it."""

from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression import curves, goodness, lines, normal_equations, residuals, totals
from derive.methods.regression.coefficients import Solved, by_matrices
from derive.methods.regression.normal_equations import Normal
from derive.methods.regression.question import Question
from derive.methods.regression.result import Fit
from derive.methods.regression.sample import Sample, carry_columns
lazy from derive.methods.regression.predictions import predict
lazy from derive.methods.regression.statistics import infer

MODEL = Rule("model")
COLUMN = Rule("column")

DESCENDING = "-descending"  # after a method that only a student uses: the highest power comes first
IN_SUMS = ("sums", "sxx")  # the methods that show no matrix


def fit(rec: Recorder, question: Question, method: str) -> Fit:
    model = question.model
    if rec.checking and question.sample.whole:
        question = question._replace(sample=_restate(rec, question))
    if model.curve:
        question = question._replace(sample=curves.take_logarithms(rec, model, question.sample))
    sample = question.sample
    normal, solved, about = _solve(rec, question, method)
    a, null_space = solved.a, solved.null_space
    curves.record_equation(rec, model, a, null_space)
    k = curves.record_curve(rec, model, a) if model.curve else None
    result = Fit(tuple(model.monomials()), a, not null_space, tuple(map(tuple, null_space)), k)

    found = residuals.residuals(rec, question, normal, a)
    check = residuals.check_sums if method in IN_SUMS else residuals.check_matrices
    check(rec, question, normal, a, found)

    # A student may go on to r or s unasked. The cheap methods are ready for that.
    more = question.stats or (rec.checking and method in IN_SUMS)
    uncertainty = None
    if model.yy in normal.sums:
        how_well = goodness.goodness(rec, question, normal, a, found, about, more)
        result = result._replace(sse=how_well.sse, r_squared=how_well.r_squared)
        if more:
            result = result._replace(**how_well._asdict())
            result, uncertainty = infer(
                rec, question, normal, solved, how_well, about, method, result
            )
    if question.stats and sample.whole:
        result = result._replace(fitted=tuple(found.fitted), residuals=tuple(found.e))
    if question.points:
        predictions = (
            predict(rec, model, normal, solved, number, point, uncertainty)
            for number, point in enumerate(question.points, 1)
        )
        result = result._replace(predictions=tuple(predictions))
    return result


def _solve(
    rec: Recorder, question: Question, method: str
) -> tuple[Normal, Solved, lines.Centre | None]:
    model, sample = question.model, question.sample
    for name, letter in question.names if rec.checking else ():
        rec.synonym(name, letter)
    rec.step(MODEL, None, model.general, value=None)
    normal_equations.widen(rec, model, sample)
    if method not in IN_SUMS:
        return *_in_matrices(rec, question, method), None
    if sample.rows:
        totals.record_table(rec, model, sample)
    sums = totals.record_sums(rec, model, sample, sample.sums, asked=True)
    normal = normal_equations.in_sums(rec, model, sums)
    if method == "sums":
        normal_equations.write_out(rec, model, normal)
        return normal, lines.by_sums(rec, model, normal), None
    about = lines.centre(rec, model, sums, question.centred)
    return normal, lines.by_centring(rec, model, normal, about), about


def _in_matrices(rec: Recorder, question: Question, method: str) -> tuple[Normal, Solved]:
    model, solver = question.model, method.removesuffix(DESCENDING)
    # The other order of the columns can be told only from a matrix that is written out.
    descending = solver != method and any(map(rec.mentions, ("X=", "X^TX", "A=")))
    laid_out = model.descending() if descending else model
    normal = normal_equations.in_matrices(rec, laid_out, question.sample)
    rec.synonym(typed(normal_equations.system_name(model)), "A")
    solved = by_matrices(rec, laid_out, normal, solver)
    if not descending:
        return normal, solved
    turn = Matrix(Matrix.identity(len(solved.a)).rows[::-1])
    gram, system = (turn @ matrix @ turn for matrix in (normal.gram, normal.system))
    return (
        Normal(
            normal.sums, gram, turn @ normal.moment, system, normal.X and normal.X @ turn, normal.y
        ),
        Solved(solved.a[::-1], tuple(turn @ v for v in solved.null_space)),
    )


def _restate(rec: Recorder, question: Question) -> Sample:
    """Let a student copy out the data, and go on with their copy."""
    model = question.model

    def record(j: int, column: Matrix) -> Matrix:
        return rec.step(COLUMN, model.inputs[j], at=(j + 1,), value=column)  # type: ignore[no-any-return]

    unlogged = range(0 if model.family == "power" else len(model.inputs))
    return carry_columns(model, question.sample, unlogged, record)
