"""How much of the variation a fit explains."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derive.core import reals
from derive.core.exact import ONE, Value, real
from derive.core.formula import (
    Formula,
    Name,
    Neg,
    Power,
    Quotient,
    Root,
    Series,
    Sum,
    Transpose,
    add,
    dot,
    minus,
    times,
)
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.regression.lines import MEAN, Centre, mean_name, spread_name
from derive.methods.regression.model import Model, inner
from derive.methods.regression.normal_equations import LAMBDA, Normal
from derive.methods.regression.question import Question
from derive.methods.regression.residuals import Residuals

SSE = Rule("sse", ("RSS", "SSres", "SSerror", "SSresidual", "sum e^2", "sum (y-yhat)^2", "Sr"))
SST = Rule("sst", ("TSS", "SStot", "SStotal", "SSTO", "St"), role=Role.ON_THE_WAY)
SSR = Rule(
    "ssr", ("SSreg", "SSregression", "ESS", "SSM", "sum (yhat-ybar)^2"), role=Role.ON_THE_WAY
)
R_SQUARED = Rule(
    "r_squared", ("R2", "r^2", "R squared", "R-squared", "coefficient of determination")
)
CORRELATION = Rule(
    "correlation",
    ("correlation", "correlation coefficient", "rxy", "pmcc", "Pearson r"),
    role=Role.ON_THE_WAY,
)

SSE_NAME, SST_NAME, SSR_NAME, R_SQUARED_NAME = (
    Name("SSE"),
    Name("SST"),
    Name("SSR"),
    Power(Name("R"), 2),
)

_SPELT_OUT = 4  # coefficients, up to which a formula has a term for each
_LISTED = 8  # and up to which its substitution has


class Goodness(NamedTuple):
    sse: Value
    sst: Value  # about the mean, or about zero when there is no intercept
    r_squared: Value | None
    ssr: Value | None
    r: Value | None


def goodness(
    rec: Recorder,
    question: Question,
    normal: Normal,
    a: Sequence[Value],
    found: Residuals,
    about: Centre | None,
    more: bool,
) -> Goodness:
    """SSE, SST and R²; and with `more`, SSR and the correlation."""
    model, asked = question.model, question.stats
    later: dict[str, Value] = {}  # a student may find these first, and the others from them
    sse = _sse(rec, question, normal, a, found, about, later)
    sst = later["sst"] = _sst(rec, question, normal, about)
    ssr = r_squared = None
    r: Value | None = None
    if more and not model.ridge:
        ssr = later["ssr"] = rec.step(
            SSR._replace(asked=asked),
            SSR_NAME,
            minus(SST_NAME, SSE_NAME),
            minus(sst, sse),
            routes=lambda: _explained(model, normal, a, about),
        )

    def routes() -> Iterator[Value]:
        if r is not None:
            yield r * r
        for explained in (*([ssr] if ssr else []), *_explained(model, normal, a, about)):
            yield explained / sst

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield "unexplained-share", sse / sst
        if not model.intercept and question.sample.whole:
            w, y = question.sample.weights, [row[-1] for row in question.sample.rows]
            yield "centred-total", 1 - sse / (sst - inner(w, y) ** 2 / sum(w[1:], w[0]))
        yield "r-for-r-squared", reals.sqrt(1 - sse / sst)

    if sst:
        r_squared = rec.step(
            R_SQUARED._replace(asked=asked),
            R_SQUARED_NAME,
            minus(1, Quotient(SSE_NAME, SST_NAME)),
            minus(ONE, Quotient(sse, sst)),
            mistakes=mistakes,
            routes=routes,
        )
    has_slope = model.intercept and len(a) > 1 and not model.ridge
    if more and r_squared is not None and has_slope and (not model.is_line or normal.gram.det()):
        r = _correlation(rec, question, r_squared, a[-1], about)
    return Goodness(sse, sst, r_squared, ssr, r)


def _explained(
    model: Model, normal: Normal, a: Sequence[Value], about: Centre | None
) -> Iterator[Value]:
    """The other formulas for SSR."""
    mean = normal.sums[model.y] ** 2 / normal.sums[model.one] if model.intercept else 0
    yield inner(a, normal.moment) - mean
    if about:
        yield from (a[1] * about.xy, about.xy**2 / about.xx, a[1] ** 2 * about.xx)


def _sse(
    rec: Recorder,
    question: Question,
    normal: Normal,
    a: Sequence[Value],
    found: Residuals,
    about: Centre | None,
    later: dict[str, Value],
) -> Value:
    model, sample, yy = question.model, question.sample, normal.sums[question.model.yy]
    shortcut = yy - inner(a, normal.moment)
    expanded = shortcut + inner(a, normal.gram @ Matrix.vector(a) - normal.moment)
    # The two are equal, but a student's slip may part them, and with logarithms this one is longer.
    of_residuals = inner(sample.weights, (e * e for e in found.e))
    formulas: list[Formula] = [Series(model.weighed(Power(model.residual, 2)))]
    tabled = question.stats and sample.whole and not sample.gap
    listed = tabled or (found.telling and found.are_decimals)
    if listed:
        squares = [Power(e, 2) for e in found.e]
        total = add(map(times, sample.weights, squares, strict=True) if model.weight else squares)
        formulas += [] if tabled else [total]
    elif about and about.yy is not None and not model.ridge:
        names = spread_name(model, "yy"), model.names[1], spread_name(model, "xy")
        formulas += [minus(s, times(b, t)) for s, b, t in (names, (about.yy, a[1], about.xy))]
    else:
        formulas += _by_sums(model, normal, a)

    def routes() -> Iterator[Value]:
        yield from (shortcut, expanded)
        if "ssr" in later:
            yield later["sst"] - later["ssr"]
        if about and about.yy is not None:
            yield from (about.yy - part for part in _explained(model, normal, a, about))

    return rec.step(  # type: ignore[no-any-return]
        SSE._replace(asked=question.stats),
        SSE_NAME,
        *formulas,
        value=of_residuals if rec.checking and sample.whole else expanded,
        routes=routes,
        shortcut=not listed,
    )


def _by_sums(model: Model, normal: Normal, a: Sequence[Value]) -> list[Formula]:
    """Σy² − a₀Σy − a₁Σxy, to which the normal equations reduce the sum of the squares."""
    yy, vector = model.sum_name(model.yy), model.vector
    shrunk = [j for j, term in enumerate(model.terms) if model.ridge and any(term)]

    def reduced(
        first: Formula, ridge: Formula, bs: Sequence[Formula], sums: Sequence[Formula]
    ) -> Formula:
        size = [Neg(times(ridge, add(Power(bs[j], 2) for j in shrunk)))] if shrunk else []
        return Sum((first, *(Neg(times(b, s)) for b, s in zip(bs, sums, strict=True)), *size))

    if len(a) > _SPELT_OUT and not shrunk:
        general = minus(yy, times(Transpose(vector), model.moment))
        products = [dot(a, normal.moment)] * (len(a) <= _LISTED) + [inner(a, normal.moment)]
        return [general, *(minus(normal.sums[model.yy], product) for product in products)]
    names = [model.sum_name(row[-1]) for row in model.layout]
    return [
        reduced(yy, LAMBDA, model.names, names),
        reduced(normal.sums[model.yy], model.ridge, a, list(normal.moment)),
    ]


def _sst(rec: Recorder, question: Question, normal: Normal, about: Centre | None) -> Value:
    model, sums = question.model, normal.sums
    rule, squares = SST._replace(asked=question.stats), model.sum_name(model.yy)
    if about:
        return rec.step(rule, SST_NAME, spread_name(model, "yy"), value=about.yy)  # type: ignore[no-any-return]
    if not model.intercept:
        return rec.step(rule, SST_NAME, squares, value=sums[model.yy])  # type: ignore[no-any-return]
    if rec.mentions("ybar") and not model.is_line:  # which has its own formulas in the means
        mean = sums[model.y] / sums[model.one]
        rec.step(MEAN, mean_name(model, "y"), at=("y",), value=mean)
    total, count = model.sum_name(model.y), model.sum_name(model.one)
    return rec.step(  # type: ignore[no-any-return]
        rule,
        SST_NAME,
        Series(model.weighed(Power(minus(model.target, mean_name(model, "y")), 2))),
        minus(squares, Quotient(Power(total, 2), count)),
        minus(sums[model.yy], Quotient(Power(sums[model.y], 2), sums[model.one])),
        spellings=("Syy", "sum (y-ybar)^2"),
        mistakes=lambda: [("not-centred", sums[model.yy])],
    )


def _correlation(
    rec: Recorder, question: Question, r_squared: Value, slope: Value, about: Centre | None
) -> Value | None:
    """Pearson's r for a line, which has the sign of its slope; otherwise the multiple R."""
    model, rule = question.model, CORRELATION._replace(asked=question.stats)
    formulas: list[Formula] = [Root(R_SQUARED_NAME), Root(r_squared)]
    if about and about.yy is not None:
        xx, xy, yy = (spread_name(model, pair) for pair in ("xx", "xy", "yy"))
        under = times(about.xx, about.yy)
        formulas = [Quotient(xy, Root(times(xx, yy))), Quotient(about.xy, Root(under))]
        if real(about.xx * about.yy) <= 0:
            return None
        value = about.xy / reals.sqrt(about.xx * about.yy)
    elif real(r_squared) < 0:  # only after a student's slip
        return None
    elif model.is_line and real(slope) < 0:
        formulas, value = list(map(Neg, formulas)), -reals.sqrt(r_squared)
    else:
        value = reals.sqrt(r_squared)
    return rec.step(  # type: ignore[no-any-return]
        rule,
        Name("r" if model.is_line else "R"),
        *formulas,
        value=value,
        mistakes=lambda: [("root-omitted", r_squared), ("sign-dropped", -value)],
        routes=lambda: [(-1 if real(slope) < 0 else 1) * reals.sqrt(r_squared)],
    )
