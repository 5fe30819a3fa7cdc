"""The fitted equation, and the logarithms that make an exponential or a power curve straight."""

from collections.abc import Sequence
from functools import partial

from derive.core import exact, reals
from derive.core.exact import ONE, Value, rational
from derive.core.forms import by_letters, combination
from derive.core.formula import Call, Formula, Grid, Name, Power, add, call, map_operands, times
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.regression.coefficients import COEFFICIENT, COEFFICIENTS
from derive.methods.regression.model import Model, inner
from derive.methods.regression.sample import Sample, carry_columns, logged_columns
from derive.methods.regression.totals import PLACES, to_places
lazy from derive.methods.regression.parameters import BASE, letters_in, parameters

LOGARITHMS = Rule("logarithms")
EQUATION = Rule("equation", asked=True, role=Role.EQUATION)
MULTIPLIER = Rule("multiplier", ("multiplier",), asked=True)
GROWTH = Rule("growth_factor")
CURVE = Rule("curve", asked=True)

E, K, Y = Name("e"), Name("k"), Name("y")
_FITTED = ("yhat", "f(x)", "y(x)", "p(x)", "h(x)", "g(x)")
_FAR_ORIGIN = "It is the multiplier k. Measure x from a nearer origin."


def curve_formula(
    model: Model, k: Formula | None, rates: Sequence[Formula], exponent: Formula
) -> Formula:
    """k·e^exponent, or k times each feature to its rate."""
    powers = (
        map(Power, model.inputs, rates, strict=True)
        if model.family == "power"
        else [Power(E, exponent)]
    )
    return times(*([] if k is None else [k]), *powers)


def general_curve(model: Model) -> Formula:
    rates = model.names[model.intercept :]
    exponent = add(map(times, rates, model.inputs, strict=True))
    return curve_formula(model, K if model.intercept else None, rates, exponent)


def take_logarithms(rec: Recorder, model: Model, sample: Sample) -> Sample:
    def record(j: int, column: Matrix) -> Matrix:
        return rec.step(  # type: ignore[no-any-return]
            LOGARITHMS._replace(asked=not sample.gap),
            [*model.variables, model.target][j],
            Grid(tuple(sample.shown(column.rows)), gap=sample.gap),
            at=(j + 1,),
            value=column if sample.whole else None,
            spellings=(typed(model.logarithm(j)), typed(model.logarithm(j)).replace("ln", "log")),
            mistakes=partial(_common_logarithms, column),
            routes=partial(_read_off, column),
            tabulated=True,
        )

    return carry_columns(model, sample, logged_columns(model), record)


def _common_logarithms(column: Matrix) -> list[tuple[str, Matrix]]:
    return [("common-logarithm", column.map(lambda z: z / reals.ln(rational(10))))]


def _read_off(column: Matrix) -> list[Matrix]:
    """The logarithms as a student copies them from a calculator."""
    return [column.map(partial(to_places, places=places)) for places in PLACES]


def record_equation(
    rec: Recorder, model: Model, a: Sequence[Value], null_space: Sequence[Matrix]
) -> None:
    """The polynomial, or for a curve the line through the logarithms."""
    letters = (x.replace("x", model.variables[0].text) for x in model.letters)
    monomials = model.row(list(map(exact.symbol, letters)))
    value = inner(a, monomials)

    def accepts(other: Value) -> bool:
        """Whether it differs from this one only by what vanishes at every point."""
        if not null_space or isinstance(other, Matrix) or exact.denominator(other) != 1:
            return False
        parts = by_letters(other - value)
        gap = Matrix.vector(parts.pop(next(iter(by_letters(m))), exact.ZERO) for m in monomials)
        spanning = Matrix(zip(*null_space, strict=True))
        return not parts and spanning.solve(gap) is not None

    rec.step(
        EQUATION._replace(asked=not model.curve),
        model.target,
        combination(zip(a, model.shapes, strict=True)),
        value=value,
        spellings=("zhat", "ln y", "ln yhat", "Y") if model.curve else _FITTED,
        mistakes=lambda: [("reversed-coefficients", inner(a[::-1], monomials))],
        accepts=accepts if null_space else None,
        recast=partial(_in_logarithms, model) if model.family == "power" else None,
        logged=(Y, *(model.inputs if model.family == "power" else ())) if model.curve else (),
    )
    if not model.curve:
        rec.answer(rec.identify(EQUATION))
        rec.answer(rec.identify(COEFFICIENTS))
        rec.answer(*(rec.identify(COEFFICIENT, (k,)) for k in model.numbers))


def _in_logarithms(model: Model, formula: Formula) -> Formula:
    """A student's equation with u in place of ln x."""
    for j, u in enumerate(model.variables):
        if isinstance(formula, Call) and typed(formula._replace(function="ln")) == typed(
            model.logarithm(j)
        ):
            return u
    return map_operands(formula, partial(_in_logarithms, model))


def record_curve(rec: Recorder, model: Model, a: Sequence[Value]) -> Value | None:
    """Undo the logarithm, and return the multiplier k = e^a₀ if the model has one."""
    k, rates = None, a[model.intercept :]
    if model.intercept:
        k = rec.step(
            MULTIPLIER,
            K,
            Power(E, model.names[0]),
            value=reals.exp(a[0], _FAR_ORIGIN),
            filled=call("e^", a[0]),
            spellings=[name for name in ("A", "a", "C", "c", "α") if rec.mentions(name)],
            mistakes=lambda: [
                ("not-transformed-back", a[0]),
                ("common-logarithm", reals.exp(a[0] * reals.ln(rational(10)))),
            ],
        )

    def recast(formula: Formula) -> Formula | None:
        return parameters(model, formula)

    if model.family == "exponential" and rec.found(r"[a-z]\^x"):
        rec.step(GROWTH, BASE, value=reals.exp(rates[0]))
        rec.synonym("ln base", typed(model.names[model.intercept]))

    exponent = combination(zip(rates, model.inputs, strict=True))
    rec.step(
        CURVE,
        Y,
        curve_formula(model, None if k == 1 else k, rates, exponent),
        value=(ONE if k is None else k, *rates),
        spellings=_FITTED,
        mistakes=lambda: [("not-transformed-back", (a[0], *rates))] * model.intercept,
        recast=recast,
        letters_in=lambda *line: letters_in(model, *line),
        blank=None,
        entry_names=(K, *model.names[model.intercept :]),
    )
    rec.answer(rec.identify(CURVE))
    numbers = model.numbers[model.intercept :]
    parts = [rec.identify(COEFFICIENT, (number,)) for number in numbers]
    rec.answer(*parts, *[rec.identify(MULTIPLIER)] * model.intercept)
    return k
