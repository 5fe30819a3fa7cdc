"""Solving the normal equations by a matrix method, and the coefficients as steps."""

from typing import Any, NamedTuple

from derive.core.exact import Value
from derive.core.forms import combination
from derive.core.formula import Formula, Name, Power, Product, add, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.matrices import inverses
from derive.methods.regression.model import Model
from derive.methods.regression.normal_equations import Normal, left_side, system_name
lazy from derive.methods.matrices import systems
lazy from derive.methods.matrices.cramer import by_cramer

FAMILY = Rule("family")
COEFFICIENTS = Rule(
    "coefficients", ("coefficients", "β", "βhat", "ahat", "xhat", "θ", "w"), asked=True
)
COEFFICIENT = Rule(
    "coefficient",
    ("a{0}", "ahat{0}", "b{0}", "bhat{0}", "β{0}", "βhat{0}", "θ{0}", "w{0}", "c{0}"),
    role=Role.UNKNOWN,
)

_INTERCEPT = ("intercept", "y-intercept", "constant", "constant term", "α", "αhat")
_SLOPE = ("slope", "gradient", "m", "byx")


class Solved(NamedTuple):
    a: tuple[Value, ...]
    null_space: tuple[Matrix, ...] = ()  # what may be added to them
    inverse: Matrix | None = None  # of the system, if the method found it


def by_matrices(rec: Recorder, model: Model, normal: Normal, method: str) -> Solved:
    """Elimination takes over from a method that needs an inverse when there is none."""
    if method == "cramer":
        if (x := by_cramer(rec, normal.system, normal.moment, model.names).x) is not None:
            return Solved(_read_off(rec, model, record_vector(rec, model, normal, x)))
    elif method != "gauss":
        invert = inverses.by_adjugate if method == "adjugate" else inverses.by_reduction
        if (inverse := invert(rec, normal.system)) is not None:
            general = times(Power(system_name(model), -1), model.moment)
            product = times(inverse, normal.moment)
            a = record_vector(rec, model, normal, inverse @ normal.moment, general, product)
            return Solved(_read_off(rec, model, a), (), inverse)
    return by_elimination(rec, model, normal)


def by_elimination(rec: Recorder, model: Model, normal: Normal) -> Solved:
    x, null_space, free = systems.by_reduction(rec, normal.system, normal.moment)
    if x is None:
        raise ArithmeticError("these normal equations have no solution")
    if null_space:
        _family(rec, model, x, null_space, free)
    a = record_vector(rec, model, normal, x)
    return Solved(_read_off(rec, model, a, unique=not null_space), null_space)


def _family(
    rec: Recorder, model: Model, x: Matrix, null_space: tuple[Matrix, ...], free: tuple[int, ...]
) -> None:
    """Each free column is a combination of the columns before it, read off the null space."""
    ts = [Name("t", str(k) if len(free) > 1 else "") for k in range(1, len(free) + 1)]
    columns = range(len(model.terms))
    dependencies = [
        (model.shapes[f], combination((-v[j, 0], model.shapes[j]) for j in columns if j != f))
        for f, v in zip(free, null_space, strict=True)
    ]
    settled = [
        (
            combination(
                [(1, model.names[j]), *zip(row, (model.names[f] for f in free), strict=True)]
            ),
            x[j, 0],
        )
        for j in columns
        if j not in free
        for row in [[-v[j, 0] for v in null_space]]
    ]
    rec.step(
        FAMILY,
        None,
        add([x, *map(Product, zip(ts, null_space, strict=True))]),
        value=None,
        free=[model.names[j] for j in free],
        ts=ts,
        dependencies=dependencies,
        settled=settled,
    )


def record_vector(
    rec: Recorder, model: Model, normal: Normal, a: Matrix, *formulas: Formula, asked: bool = True
) -> Matrix:
    return rec.step(  # type: ignore[no-any-return]
        COEFFICIENTS._replace(asked=asked),
        model.vector,
        *formulas,
        value=a,
        left=left_side(model),
        spellings=_mentioned(rec, "a", "b"),
        mistakes=lambda: [("reversed-coefficients", Matrix(a.rows[::-1]))],
        accepts=lambda other: _solves(normal, other),
    )


def _solves(normal: Normal, a: Any) -> bool:
    is_vector = isinstance(a, Matrix) and a.shape == normal.moment.shape
    return is_vector and normal.system @ a == normal.moment


def _read_off(rec: Recorder, model: Model, a: Matrix, unique: bool = True) -> tuple[Value, ...]:
    # A wrong "b =" is taken for the first step of that name, and students find the slope first.
    backwards = rec.checking and model.is_line and unique
    places = sorted(range(len(model.terms)), key=model.numbers.__getitem__, reverse=backwards)
    found = {j: record_coefficient(rec, model, j, value=a[j, 0]) for j in places}
    return tuple(found[j] for j in sorted(found))


def record_coefficient(
    rec: Recorder, model: Model, j: int, *formulas: Formula, **more: Any
) -> Value:
    """A coefficient that has a formula of its own is asked for on a worksheet."""
    return rec.step(  # type: ignore[no-any-return]
        COEFFICIENT._replace(asked=bool(formulas)),
        model.names[j],
        *formulas,
        at=(model.numbers[j],),
        spellings=aliases(rec, model, j) if rec.checking else (),
        **more,
    )


def aliases(rec: Recorder, model: Model, j: int) -> list[str]:
    """What else coefficient j is called: slope, or the b of y = a + bx and of y = mx + b."""
    number, highest = model.numbers[j], max(model.numbers)
    names: list[str] = []
    letters: list[str] = []
    if not number:
        names += ("ln k", "ln A", "ln a", "ln C") if model.curve else _INTERCEPT
        letters += ["c"] * model.is_line
    elif highest == 1:
        names += (*_SLOPE, *(("exponent", "rate") if model.curve else ()))
        letters += ("b", "β", "βhat", *(("k", "n", "B") if model.curve else ()))
    if len(model.inputs) == 1 and highest < 4 and (number or not model.curve):
        # The letters run up the powers in some books, and down in others.
        letters += "abcd"[number - (not model.intercept)], "abcd"[highest - number]
    return names + _mentioned(rec, *letters)


def _mentioned(rec: Recorder, *names: str) -> list[str]:
    """Names that mean different things to different students are offered only if they are used."""
    return list(filter(rec.mentions, names))
