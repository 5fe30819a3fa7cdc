"""The sums of the normal equations as steps, and the table of products that they total."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from derive.core import reals
from derive.core.exact import Value, rational, real
from derive.core.formula import Formula, Name, Series
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.regression.model import Model
from derive.methods.regression.sample import Sample, logged_columns
from derive.methods.regression.terms import Term, value_of, written

TABLE = Rule("products")
SUM = Rule("sum")
ASKED_SUM = SUM._replace(asked=True)

PLACES = range(2, 6)  # to which a student may round a column of logarithms


def record_table(rec: Recorder, model: Model, sample: Sample) -> None:
    """The data, and beside them each product that is summed."""
    plain = [*model.variables, model.target]
    terms = [term for term in model.sums if any(term) or model.weight]
    # The weighted sums are not those of the plain columns, which are still wanted in the table.
    bare = [j for j in range(len(plain)) if not any(_is_column(model, t, j) for t in terms)]
    rows = [
        [*(row[j] for j in bare), *(w * value_of(term, row) for term in terms)]
        for row, w in zip(sample.shown(sample.rows), sample.shown(sample.weights), strict=True)
    ]
    header = [*(plain[j] for j in bare), *map(model.summand, terms)]
    totals = [sample.sums[term] for term in terms]
    rec.step(TABLE, value=None, header=header, cells=rows, totals=totals)


def _is_column(model: Model, term: Term, j: int) -> bool:
    return not model.weight and sum(term) == term[j] == 1


def record_sums(
    rec: Recorder, model: Model, sample: Sample, offered: Mapping[Term, Value], asked: bool = False
) -> dict[Term, Value]:
    """Record each sum once, and return them as they come back."""
    carried: dict[Term, Value] = {}
    for term, value in offered.items():
        is_work = asked and bool(sample.rows) and (any(term) or bool(model.weight))
        rule = ASKED_SUM if is_work and term != model.yy else SUM  # the fit itself needs no Σy²
        carried[term] = rec.step(
            rule._replace(role=Role.MEASURE) if model.curve else rule,  # by the base of its logs
            model.sum_name(term),
            at=term,
            value=value,
            spellings=_spellings(term, model.family, model.weight) if rec.checking else (),
            mistakes=partial(wrong_sums, model, sample, term, {**offered, **carried}),
            routes=partial(_from_rounded_logarithms, model, sample, term),
        )
    return carried


def wrong_sums(
    model: Model, sample: Sample, term: Term, sums: Mapping[Term, Value]
) -> Iterator[tuple[str, Value]]:
    units = [tuple(int(i == j) for i in range(len(term))) for j, k in enumerate(term) if k]
    if sum(term) == 2 and all(unit in sums for unit in units):
        name = "square-of-sum" if len(units) == 1 else "product-of-sums"
        yield name, sums[units[0]] * sums[units[-1]]
    if model.weight and sample.whole:
        yield "weights-ignored", sum((value_of(term, row) for row in sample.rows), rational(0))
    if count := sum(term[j] for j in logged_columns(model)):
        yield "common-logarithm", sums[term] / reals.ln(rational(10)) ** count


def _from_rounded_logarithms(model: Model, sample: Sample, term: Term) -> Iterator[Value]:
    """The total of a column that was worked out from logarithms read off a calculator."""
    logged = logged_columns(model)
    for places in PLACES if sample.whole and any(term[j] for j in logged) else ():
        total: Value = rational(0)
        rounded: Value = rational(0)
        for row, w in zip(sample.rows, sample.weights, strict=True):
            read = [to_places(x, places) if j in logged else x for j, x in enumerate(row)]
            total += w * value_of(term, read)
            rounded += to_places(w * value_of(term, read), places)
        yield from (total, rounded)


def to_places(value: Value, places: int) -> Value:
    return rational(round(real(value) * 10**places), 10**places)


@lru_cache(maxsize=512)
def _spellings(term: Term, family: str, weight: Name | None) -> tuple[str, ...]:
    """Σyx for Σxy, and Σx ln y or ΣxY for Σxz."""
    if not any(term):
        return () if weight else ("N",)
    model = Model([term[:-1]], family)
    logged, plain = logged_columns(model), list(enumerate([*model.inputs, Name("y")]))
    alphabets: list[list[Formula]] = [
        [*model.variables, model.target],
        [model.logarithm(j) if j in logged else x for j, x in plain],
        [x._replace(text=x.text.upper()) if j in logged else x for j, x in plain],
    ]
    names = [
        typed(Series(written(term[::way], letters[::way], *[weight] if weight else [])))
        for letters in alphabets[: 3 if logged else 1]
        for way in (1, -1)
    ]
    names += [name.replace("ln", "log") for name in names]
    if sum(term) == 2 == max(term) and not weight:
        names.append("sum " + 2 * typed(alphabets[0][term.index(2)]))
    return tuple(dict.fromkeys(names))
