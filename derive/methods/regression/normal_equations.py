"""From the data to the normal equations XᵀXa = Xᵀy, as matrices or written out in sums."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from derive.core.exact import ONE, ZERO, Value
from derive.core.forms import combination
from derive.core.formula import Formula, Grid, Name, Neg, Power, Series, Sum, Transpose, add, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices.products import wrong_products
from derive.methods.regression.model import Model, X
from derive.methods.regression.sample import Sample
from derive.methods.regression.terms import Term, written
from derive.methods.regression.totals import record_sums, wrong_sums

WIDENED = Rule("widened")
DESIGN = Rule("design", ("design matrix",), asked=True)
TARGET = Rule("target", ("Y",))
TRANSPOSE = Rule("transpose")
WEIGHED = Rule("weighed")
GRAM = Rule("gram", ("A^T A",), asked=True)
MOMENT = Rule("moment", ("b", "A^T b", "A^T y"), asked=True)
PENALISED = Rule("penalised", ("A", "X^TX + λI", "X^TX + λD"), asked=True)
EQUATIONS = Rule("normal_equations")

LAMBDA = Name("λ")

# Work that has one of these is in matrices, whatever sums it also has.
_MATRIX_WORDS = ("X^T", "det", "adj", "inv", "^-1", "|A|", "D=", "Δ")


class Normal(NamedTuple):
    sums: Mapping[Term, Value]
    gram: Matrix
    moment: Matrix
    system: Matrix  # the left side that is solved: `gram`, with the penalty of a ridge fit
    X: Matrix | None = None  # unless the table is long or absent
    y: Matrix | None = None


def widen(rec: Recorder, model: Model, sample: Sample) -> None:
    """Each product or power of several features is taken as a feature of its own."""
    count = len(model.inputs)
    if count == 1 or sum(model.terms[-1]) < 2:
        return
    shapes = model.shapes[model.intercept :]
    features = [Name("x", str(k)) for k in range(1, len(shapes) + 1)]
    slopes = zip(model.names[model.intercept :], features, strict=True)
    rec.step(
        WIDENED,
        None,
        add([*model.names[: model.intercept], *(times(a, x) for a, x in slopes)]),
        value=None,
        header=[*features, model.target],
        new=list(zip(features, shapes, strict=True))[count:],
        cells=[[*model.row(r[:-1])[model.intercept :], r[-1]] for r in sample.shown(sample.rows)],
    )


def in_matrices(rec: Recorder, model: Model, sample: Sample) -> Normal:
    design, y = _design(rec, model, sample)
    sums, summed = dict(sample.sums), bool(sample.gap) or not sample.rows
    if design is None or y is None:
        entries = [[sums[term] for term in row] for row in model.layout]
    else:
        left = _transposed(rec, model, sample, design)
        entries = [list(row) for row in (left @ design.beside(y)).rows]
    if summed or (rec.checking and any(map(rec.mentions, _MATRIX_WORDS))):
        sums = _through_sums(rec, model, sample, entries)

    if summed or design is None or y is None:
        names = [tuple(map(model.sum_name, row)) for row in model.layout]
        gram_formula: Formula = Grid(tuple(row[:-1] for row in names))
        moment_formula: Formula = Grid(tuple(row[-1:] for row in names))
    else:
        gram_formula, moment_formula = times(left, design), times(left, y)

    def mistakes() -> Iterator[tuple[str, Matrix]]:
        wrong = {term: dict(wrong_sums(model, sample, term, sums)) for term in sums}
        for name in ("square-of-sum", "weights-ignored"):
            yield name, Matrix([wrong[t].get(name, sums[t]) for t in r[:-1]] for r in model.layout)
        for i, row in enumerate(model.layout):  # in one entry of the diagonal alone
            if square := wrong[row[i]].get("square-of-sum"):
                changed = [list(r[:-1]) for r in entries]
                changed[i][i] = square
                yield "square-of-sum", Matrix(changed)
        if design is not None:
            yield from wrong_products(left, design)

    both, size = Matrix(entries), len(entries)
    gram = rec.step(
        GRAM,
        model.gram,
        gram_formula,
        value=both.columns(0, size),
        spellings=() if model.ridge else ("A",),
        mistakes=mistakes,
        summed=summed,
    )
    moment = rec.step(MOMENT, model.moment, moment_formula, value=both.columns(size))
    return Normal(sums, gram, moment, _penalised(rec, model, gram, PENALISED), design, y)


def in_sums(rec: Recorder, model: Model, sums: Mapping[Term, Value]) -> Normal:
    """The same equations for a page that shows no matrix. A student may still write them so."""
    both, size = Matrix([sums[term] for term in row] for row in model.layout), len(model.terms)
    gram, moment = both.columns(0, size), both.columns(size)
    if rec.checking:
        gram = rec.step(GRAM._replace(asked=False), model.gram, value=gram)
        moment = rec.step(Rule(MOMENT.name, MOMENT.spellings[1:]), model.moment, value=moment)
    system = _penalised(rec if rec.checking else Recorder(), model, gram, Rule(PENALISED.name))
    return Normal(sums, gram, moment, system)


def write_out(rec: Recorder, model: Model, normal: Normal) -> None:
    lines = [
        (combination(zip(row, model.names, strict=True)), right)
        for row, right in zip(normal.system.rows, normal.moment, strict=True)
    ]
    rec.step(EQUATIONS, value=None, lines=lines)


def general_equations(model: Model) -> Iterator[tuple[Formula, Formula]]:
    """The two sides of each normal equation in letters: na₀ + a₁Σx and Σy."""
    for k, (*left, right) in enumerate(model.layout):
        names = map(model.sum_name, left)
        pairs = zip(model.names, names, strict=True)
        terms = [times(s, a) if isinstance(s, Name) else times(a, s) for a, s in pairs]
        if model.ridge and any(model.terms[k]):
            terms.append(times(LAMBDA, model.names[k]))
        yield add(terms), model.sum_name(right)


class Derivation(NamedTuple):
    error: Formula
    objective: Formula
    derivatives: list[Formula]  # of the objective, by each coefficient


def derivation(model: Model) -> Derivation:
    """Where the normal equations come from."""
    pairs = list(zip(model.names, model.terms, strict=True))
    error = Sum((model.target, *(Neg(written(t, model.variables, a)) for a, t in pairs)))
    shrunk = [a for a, term in pairs if model.ridge and any(term)]
    size = [times(LAMBDA, add(Power(a, 2) for a in shrunk))] if shrunk else []
    derivatives = [
        add([Neg(times(2, model.moment_of_errors(term))), *[times(2, LAMBDA, a)] * (a in shrunk)])
        for a, term in pairs
    ]
    return Derivation(error, add([Series(model.weighed(Power(error, 2))), *size]), derivatives)


def penalty(model: Model) -> Matrix:
    """The identity, with a 0 for the intercept."""
    return Matrix.diagonal([ONE if any(term) else ZERO for term in model.terms])


def system_name(model: Model) -> Formula:
    identity = Name("I", "0" if model.intercept else "")
    return Sum((model.gram, times(LAMBDA, identity))) if model.ridge else model.gram


def left_side(model: Model) -> Formula:
    return times(*([system_name(model)] if model.ridge else model.gram.factors), model.vector)


def _penalised(rec: Recorder, model: Model, gram: Matrix, rule: Rule) -> Matrix:
    if not model.ridge:
        return gram
    everywhere = Matrix.diagonal([model.ridge] * len(model.terms))
    system: Matrix = rec.step(
        rule,
        system_name(model),
        Sum((gram, times(model.ridge, penalty(model)))),
        mistakes=lambda: [("intercept-penalised", gram + everywhere)],
    )
    return system


def _design(rec: Recorder, model: Model, sample: Sample) -> tuple[Matrix | None, Matrix | None]:
    if not sample.rows:
        return None, None
    shown, gap = sample.shown(sample.rows), sample.gap
    rows = [model.row(row[:-1]) for row in sample.rows]
    powers = Grid(tuple(tuple(written(t, r[:-1]) for t in model.terms) for r in shown), gap=gap)
    values = Grid(tuple(map(tuple, sample.shown(rows))), gap=gap)
    # The powers are worth writing out for one feature, while they fit beside their values.
    is_small = len(model.inputs) == 1 and len(model.terms) <= 5 and not model.curve
    formulas = [powers, values] if is_small else [values]
    design = rec.step(
        DESIGN._replace(asked=not gap), X, *formulas, value=Matrix(rows) if sample.whole else None
    )
    y = Matrix.vector(row[-1] for row in sample.rows) if sample.whole else None
    if not model.curve:  # whose logarithms are a step already
        y = rec.step(TARGET, model.target, Grid(tuple(r[-1:] for r in shown), gap=gap), value=y)
    return design, y


def _transposed(rec: Recorder, model: Model, sample: Sample, design: Matrix) -> Matrix:
    """Xᵀ, or XᵀW."""
    left: Matrix = rec.step(TRANSPOSE, Transpose(X), value=design.T)
    if model.W is None:
        return left
    W = Matrix.diagonal(sample.weights)
    if rec.checking:
        W = rec.step(WEIGHED, model.W, at=(0,), value=W)
    return rec.step(WEIGHED, times(Transpose(X), model.W), value=left @ W)  # type: ignore[no-any-return]


def _through_sums(
    rec: Recorder, model: Model, sample: Sample, entries: list[list[Value]]
) -> dict[Term, Value]:
    """Record the sums. One that comes back changed goes wherever it stands in `entries`."""
    places = [(i, j, term) for i, row in enumerate(model.layout) for j, term in enumerate(row)]
    offered = {**sample.sums, **{term: entries[i][j] for i, j, term in reversed(places)}}
    carried = record_sums(rec, model, sample, offered)
    for i, j, term in places:
        if carried[term] != offered[term]:
            entries[i][j] = carried[term]
    return carried
