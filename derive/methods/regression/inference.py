"""The error variance, and the standard errors, tests and intervals that rest on it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from derive.core import reals
from derive.core.exact import ONE, Value, real
from derive.core.formula import Formula, Name, Power, Quotient, Root, Sum, call, minus, times
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.regression import distributions
from derive.methods.regression.coefficients import Solved
from derive.methods.regression.goodness import SSE_NAME, SSR_NAME, SST_NAME, Goodness
from derive.methods.regression.inference_by_hand import called, root_mean_square, variances
from derive.methods.regression.lines import Centre, mean_name, spread_name
from derive.methods.regression.normal_equations import Normal
from derive.methods.regression.question import Question

FREEDOM = Rule(
    "freedom", ("dof", "degrees of freedom", "dfE", "df error", "dfres", "ν"), role=Role.ON_THE_WAY
)
ADJUSTED = Rule(
    "adjusted",
    ("adjusted R^2", "adj R^2", "R^2 adj", "R^2 adjusted", "adjusted R2", "Rbar^2"),
    role=Role.ON_THE_WAY,
)
VARIANCE = Rule(
    "variance", ("MSE", "σ^2", "σhat^2", "se^2", "MSres", "MS error"), role=Role.ON_THE_WAY
)
DEVIATION = Rule("deviation", ("σ", "σhat", "se", "Sy/x", "residual sd", "RSE", "standard error"))
DIAGONAL = Rule("inverse_diagonal")
STANDARD_ERROR = Rule("standard_error")
MEAN_SQUARE = Rule("mean_square", ("MSreg", "MS regression"), asked=True, role=Role.ON_THE_WAY)
F_RATIO = Rule("f_ratio", ("F0", "F statistic", "F ratio"), asked=True)
F_TAIL = Rule("f_tail", ("p", "p-value"))
CRITICAL = Rule(
    "critical",
    ("t*", "t crit", "t critical", "critical t", "critical value"),
    asked=True,
    role=Role.ON_THE_WAY,
)
T_RATIO = Rule("t_ratio", ("t", "t{0}"), asked=True)
T_TAIL = Rule("t_tail", ("p", "p-value", "p{0}"))
INTERVAL = Rule("interval", ("CI",), asked=True)
SIGNIFICANCE = Rule("significance")
_INTERVAL_NAMES = ["CI {}"] + [
    f"{name} for {the}{{}}" for name in ("CI", "confidence interval") for the in ("", "the ")
]

S, N, DF, T_STAR = Name("s"), Name("n"), Name("df"), Name("t", "c")
MSE, MSR = Name("MSE"), Name("MSR")

type Interval = tuple[Value, Value]


class Scatter(NamedTuple):
    """The error's degrees of freedom and, if it has any, its estimated variance and deviation."""

    freedom: int
    adjusted: Value | None = None
    variance: Value | None = None
    s: Value | None = None


class Test(NamedTuple):
    """That one coefficient is zero. A perfect fit has no t."""

    t: Value | None
    p_value: Value | None
    confidence_interval: Interval


def _other_counts(size: int, freedom: int) -> list[int]:
    """The degrees of freedom that are taken by mistake."""
    return [k for k in dict.fromkeys((size, size - 1, size - 2, freedom + 1)) if 0 < k != freedom]


def scatter(rec: Recorder, question: Question, size: int, rank: int, fit: Goodness) -> Scatter:
    """s² = SSE/(n − p)"""
    asked, total = question.stats, size - question.model.intercept
    others = _other_counts(size, size - rank)
    freedom = rec.step(
        FREEDOM._replace(asked=asked),
        DF,
        minus(N, rank),
        minus(size, rank),
        value=size - rank,
        mistakes=lambda: [("degrees-of-freedom", k) for k in others],
    )
    root_mean_square(rec, fit.sse, [count for count in (size, freedom) if count > 0])
    if freedom <= 0:
        return Scatter(freedom)

    def wrong(by: Callable[[int], Value]) -> Iterator[tuple[str, Value]]:
        return (("degrees-of-freedom", by(k)) for k in others)

    variance = rec.step(
        VARIANCE._replace(asked=asked),
        Power(S, 2),
        Quotient(SSE_NAME, DF),
        Quotient(fit.sse, freedom),
        mistakes=lambda: wrong(lambda k: fit.sse / k),
    )
    s = rec.step(
        DEVIATION._replace(asked=asked),
        S,
        Root(variance),
        value=reals.sqrt(variance),
        mistakes=lambda: [("root-omitted", variance)],
    )
    if (r_squared := fit.r_squared) is None:
        return Scatter(freedom, None, variance, s)
    count = minus(N, 1) if question.model.intercept else N
    adjusted = rec.step(
        ADJUSTED._replace(asked=asked),
        Power(Name("R", "adj"), 2),
        minus(1, Quotient(times(count, Power(S, 2)), SST_NAME)),
        minus(ONE, Quotient(times(total, variance), fit.sst)),
        mistakes=lambda: wrong(lambda k: 1 - (1 - r_squared) * total / k),
        routes=lambda: [1 - (1 - r_squared) * total / freedom],
    )
    return Scatter(freedom, adjusted, variance, s)


def standard_errors(
    rec: Recorder,
    question: Question,
    normal: Normal,
    solved: Solved,
    s: Value,
    about: Centre | None,
) -> tuple[Value, ...]:
    """s times the root of each diagonal entry of (XᵀX)⁻¹, which for a line has a formula."""
    model = question.model
    if about:
        count, xx = model.sum_name(model.one), spread_name(model, "xx")
        n = normal.sums[model.one]
        factors = [1 / n + about.x**2 / about.xx, 1 / about.xx]
        general = Sum((Quotient(1, count), Quotient(Power(mean_name(model, "x"), 2), xx)))
        filled = Sum((Quotient(1, n), Quotient(Power(about.x, 2), about.xx)))
        formulas: list[list[Formula]] = [
            [times(S, Root(general)), times(s, Root(filled))],
            [Quotient(S, Root(xx)), Quotient(s, Root(about.xx))],
        ]
    else:
        inverse = solved.inverse or normal.gram.inverse()
        factors = [row[j] for j, row in enumerate(inverse.rows)]
        names = [Name("d", name.sub) for name in model.names]
        rec.step(
            DIAGONAL,
            value=None,
            name_of_inverse=Power(Name("A"), -1),
            inverse=inverse,
            entries=list(zip(names, factors, strict=True)),
        )
        formulas = [
            [times(S, Root(name)), times(s, Root(d))]
            for name, d in zip(names, factors, strict=True)
        ]
    squares = variances(rec, model, normal.gram, s, [s * s * d for d in factors])
    return tuple(
        rec.step(
            STANDARD_ERROR._replace(asked=question.stats),
            call("SE", model.names[j]),
            *formulas[j],
            at=(model.numbers[j],),
            value=reals.sqrt(squares[j]),
            spellings=called(rec, model, j, "SE {}", "SE of {}", "s {}", "sd {}"),
            mistakes=partial(_without_root, s, d),
        )
        for j, d in enumerate(factors)
    )


def _without_root(s: Value, factor: Value) -> list[tuple[str, Value]]:
    return [("root-omitted", s * factor), ("root-omitted", s * s * factor)]


def variance_ratio(
    rec: Recorder, ssr: Value, explaining: int, error: Scatter
) -> tuple[Value | None, Value | None]:
    """The F test of the analysis of variance. `explaining` is the model's degrees of freedom."""
    msr = rec.step(MEAN_SQUARE, MSR, Quotient(SSR_NAME, explaining), Quotient(ssr, explaining))
    if not error.variance:
        return None, None
    f = rec.step(F_RATIO, Name("F"), Quotient(MSR, MSE), Quotient(msr, error.variance))
    return f, rec.step(F_TAIL, value=distributions.f_tail(f, explaining, error.freedom))


def critical_value(rec: Recorder, question: Question, size: int, freedom: int) -> Value:
    level, quantile = question.level, distributions.t_quantile

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield "normal-quantile", distributions.normal_quantile(level)
        if 2 * level > 1:
            yield "one-tailed", quantile(2 * level - 1, freedom)
        for count in _other_counts(size, freedom):
            yield "degrees-of-freedom", quantile(level, count)

    tails = [f"{float(tail):g}" for tail in ((1 - level) / 2, (1 + level) / 2)]
    marks = [*tails, "α/2", *(f"{tail},{freedom}" for tail in (*tails, "α/2"))]
    marks += [f"{freedom},{tail}" for tail in tails]
    return rec.step(  # type: ignore[no-any-return]
        CRITICAL,
        T_STAR,
        value=quantile(level, freedom),
        spellings=[f"t({mark})" for mark in marks],
        mistakes=mistakes,
    )


def interval(
    rec: Recorder,
    rule: Rule,
    name: Formula,
    centre: Value,
    t: Value,
    error: Value,
    spread: Sequence[Sequence[Formula]],
    **more: object,
) -> Interval:
    """centre ± t·error. `spread` has the factors of the error in letters, and then in numbers."""
    margin = t * error
    return rec.step(  # type: ignore[no-any-return]
        rule,
        name,
        value=(centre - margin, centre + margin),
        centre=centre,
        margin=margin,
        working=(times(T_STAR, *spread[0]), times(t, *spread[1])),
        **more,  # type: ignore[arg-type]
    )


def tests(
    rec: Recorder,
    question: Question,
    a: Sequence[Value],
    errors: Sequence[Value],
    t: Value,
    freedom: int,
) -> tuple[Test, ...]:
    model, found = question.model, []
    for j, (name, value, error) in enumerate(zip(model.names, a, errors, strict=True)):
        at, ratio, tail = (model.numbers[j],), None, None
        if error:
            ratio = rec.step(
                T_RATIO,
                call("t", name),
                Quotient(name, call("SE", name)),
                Quotient(value, error),
                at=at,
                spellings=called(rec, model, j, "t {}"),
            )
            tail = rec.step(
                T_TAIL,
                call("p", name),
                at=at,
                value=distributions.f_tail(ratio * ratio, 1, freedom),
                spellings=called(rec, model, j, "p {}"),
            )
        spellings = called(rec, model, j, *_INTERVAL_NAMES)
        ends = interval(
            rec,
            INTERVAL,
            call("CI", name),
            value,
            t,
            error,
            ([call("SE", name)], [error]),
            at=at,
            spellings=spellings,
        )
        found.append(Test(ratio, tail, ends))
    spans = [real(low) <= 0 <= real(high) for *_, (low, high) in found]
    unclear = [name for name, holds_zero in zip(model.names, spans, strict=True) if holds_zero]
    clear = [name for name in model.names if name not in unclear]
    rec.step(
        SIGNIFICANCE, value=None, clear=clear, unclear=unclear, risk=100 * (1 - question.level)
    )
    return tuple(found)
