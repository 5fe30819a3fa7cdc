"""The least-squares fit of a polynomial in one or more features."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from derive.core.data import Numbers
from derive.core.exact import ONE, ZERO, Rational, Value, symbol
from derive.core.forms import combination, name_of
from derive.core.formula import Formula, Name, Power, Product, Quotient, add, minus, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import inverses, systems
from derive.methods.regression.normal_equations import (
    GRAM_NAME,
    MOMENT_NAME,
    SHOWN_ROWS,
    X_NAME,
    X_T,
    Y_NAME,
    Normal,
    normal_equations,
)
from derive.methods.regression.terms import Term, feature_letters, value_of, written

MODEL = Rule("model")
FAMILY = Rule("family")
COEFFICIENTS = Rule("coefficients", ("coefficients", "β", "βhat", "ahat", "θ", "w"), asked=True)
COEFFICIENT = Rule("coefficient", ("b{0}", "β{0}", "βhat{0}", "θ{0}", "w{0}", "c{0}"))
EQUATION = Rule("equation", ("yhat", "f(x)", "y(x)", "p(x)"), asked=True)
RESIDUALS = Rule("residuals", ("residuals",))
CHECK = Rule("check_fit")
SSE = Rule("sse", ("RSS", "SSres"))
R_SQUARED = Rule("r_squared", ("R2", "r^2", "R squared"))

_A, _E = Name("a"), Name("e")


class Fit(NamedTuple):
    terms: tuple[Value, ...]
    coefficients: tuple[Value, ...]
    unique: bool
    null_space: tuple[tuple[Value, ...], ...]
    sse: Value
    r_squared: Value | None  # about the mean, or about zero when there is no intercept


def fit(rec: Recorder, columns: Sequence[Numbers], terms: list[Term], method: str) -> Fit:
    """`columns` are the features and then the target."""
    letters = feature_letters(len(columns) - 1)
    variables = [name_of(letter) for letter in letters]
    shapes = [written(term, variables) for term in terms]
    first = int(any(terms[0]))  # a₀ is always the constant
    names = [Name("a", str(k)) for k in range(first, first + len(terms))]
    general = add(written(term, variables, a) for a, term in zip(names, terms, strict=True))
    rec.step(MODEL, None, general, value=None, names=names, shapes=shapes, variables=variables)

    normal = normal_equations(rec, columns, terms)
    rec.synonym("X^TX", "A")
    a, null_space = _solve(rec, normal, method, names)

    coefficients = tuple(
        rec.step(COEFFICIENT, name, at=(k,), value=value)
        for k, (name, value) in enumerate(zip(names, a, strict=True), first)
    )
    monomials = tuple(value_of(term, [symbol(letter) for letter in letters]) for term in terms)
    rec.step(
        EQUATION,
        Y_NAME,
        combination(zip(coefficients, shapes, strict=True)),
        value=_inner(coefficients, monomials),
        mistakes=lambda: [("reversed-coefficients", _inner(coefficients[::-1], monomials))],
    )
    rec.answer(rec.identify(EQUATION))
    rec.answer(rec.identify(COEFFICIENTS))
    rec.answer(*(rec.identify(COEFFICIENT, (k,)) for k in range(first, first + len(terms))))

    a = Matrix.vector(coefficients)
    _check(rec, normal, a)
    sse, r_squared = _goodness(rec, normal, a, intercept=not first)
    return Fit(
        monomials, coefficients, not null_space, tuple(map(tuple, null_space)), sse, r_squared
    )


def _inner(u: Sequence[Value] | Matrix, v: Sequence[Value] | Matrix) -> Value:
    return sum((p * q for p, q in zip(u, v, strict=True)), ZERO)


def _solve(
    rec: Recorder, normal: Normal, method: str, names: list[Name]
) -> tuple[Matrix, tuple[Matrix, ...]]:
    """The coefficients, and what may be added to them when they are not unique."""
    inverse = None
    if method != "gauss":
        invert = inverses.by_adjugate if method == "adjugate" else inverses.by_reduction
        inverse = invert(rec, normal.gram)
    null_space: tuple[Matrix, ...] = ()
    formulas: list[Formula] = []
    if inverse is not None:
        a = inverse @ normal.moment
        formulas = [times(Power(GRAM_NAME, -1), MOMENT_NAME), times(inverse, normal.moment)]
    else:
        x, null_space, free = systems.by_reduction(rec, normal.gram, normal.moment)
        if x is None:
            raise ArithmeticError("these normal equations have no solution")
        a = x
        if null_space:
            ts = [Name("t", str(k) if len(free) > 1 else "") for k in range(1, len(free) + 1)]
            family = add([a, *map(Product, zip(ts, null_space, strict=True))])
            rec.step(FAMILY, None, family, value=None, free=[names[j] for j in free], ts=ts)
    a = rec.step(
        COEFFICIENTS,
        _A,
        *formulas,
        value=a,
        left=times(X_T, X_NAME, _A),
        mistakes=lambda: [("reversed-coefficients", Matrix(a.rows[::-1]))],
        accepts=lambda other: other.shape == a.shape and normal.gram @ other == normal.moment,
    )
    return a, null_space


def _check(rec: Recorder, normal: Normal, a: Matrix) -> None:
    """The residuals are orthogonal to every column of X."""
    X, y = normal.X, normal.y
    if X is None or y is None or X.shape[0] > SHOWN_ROWS:
        general = minus(MOMENT_NAME, times(GRAM_NAME, _A))
        rec.step(CHECK, times(X_T, _E), general, minus(normal.moment, times(normal.gram, a)))
        return
    e = rec.step(RESIDUALS, _E, minus(Y_NAME, times(X_NAME, _A)), minus(y, X @ a))
    rec.step(CHECK, times(X_T, _E), times(X.T, e))


def _goodness(
    rec: Recorder, normal: Normal, a: Matrix, intercept: bool
) -> tuple[Value, Value | None]:
    zero = next(iter(normal.sums))[:-1]
    n, y, yy = (normal.sums[*zero, k] for k in range(3))
    sse = rec.step(
        SSE, Name("SSE"), value=yy - 2 * _inner(a, normal.moment) + _inner(a, normal.gram @ a)
    )
    total = yy - y * y / n if intercept else yy
    if not total:
        return sse, None
    r_squared: Rational = rec.step(R_SQUARED, Power(Name("R"), 2), minus(ONE, Quotient(sse, total)))
    return sse, r_squared
