"""Lines of Gram-Schmidt that a student may write, and that our page has no need of."""

from collections.abc import Sequence
from typing import Any

from derive.core import exact
from derive.core.exact import Value
from derive.core.formula import Name, Power, call, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices.spaces import as_vector, inner, scaled

ALONG = Rule(
    "along", ("q{1}·a{0}", "<a{0},q{1}>", "<q{1},a{0}>", "q{1}^T a{0}", "a{0}·e{1}", "<a{0},e{1}>")
)
PROJECTION = Rule("projection_on")
SQUARE = Rule("squared_length")


def projections(rec: Recorder, parts: list[Matrix], j: int) -> list[Matrix]:
    """Those of column j on each vector before it."""

    def projection(i: int, part: Matrix) -> Any:
        pairs = [(f"{u}{i}", f"{a}{j}") for u in "uvwqe" for a in "axv"]
        names = [form.format(*p) for p in pairs for form in ("proj {} {}", "proj {1} onto {0}")]
        name = call(f"proj_u{i}", Name("a", str(j)))
        return rec.step(PROJECTION, name, at=(j, i), value=part, spellings=names)

    return [projection(*pair) for pair in enumerate(parts, 1)] if rec.mentions("proj") else parts


def by_units(
    rec: Recorder, a: Matrix, j: int, us: Sequence[Matrix], qs: Sequence[Any], R: Any
) -> Matrix:
    """a − Σ (a·q)q, with such of the q's and of the entries of R as the student has given."""
    rest = a
    for i, (u, given) in enumerate(zip(us, qs, strict=True), 1):
        q = as_vector(given, a.shape[0]) or scaled(u, 1 / exact.sqrt(inner(u, u)))
        r = R.get((i - 1, j - 1)) if isinstance(R, dict) else None
        rest -= scaled(q, rec.choose(ALONG, (j, i), inner(q, a) if r is None else r))
    return rest


def square(rec: Recorder, value: Value, k: int) -> Value:
    """uₖ·uₖ"""
    if not rec.found(r"([uvw]\d)(?:\^t)?\1|\|\^2"):
        return value
    forms = "{0}·{0}", "<{0},{0}>", "{0}^T {0}", "||{0}||^2", "|{0}|^2"
    names = [form.format(f"{letter}{k}") for letter in "uvw" for form in forms]
    name = Power(call("norm", Name("u", str(k))), 2)
    return rec.step(SQUARE, name, at=(k,), value=value, spellings=names)  # type: ignore[no-any-return]


def along(rec: Recorder, R: Matrix) -> Matrix:
    """QᵀA, from a line for each a·q."""
    if not rec.found(r"a\d[qe]\d|[qe]\d(?:\^t)?a\d"):
        return R

    def entry(i: int, j: int, value: Value) -> Any:
        name = times(Name("a", str(j)), Name("q", str(i)))
        return rec.step(ALONG, name, at=(j, i), value=value)

    rows = enumerate(R.rows, 1)
    return Matrix([entry(i, *pair) for pair in enumerate(row, 1)] for i, row in rows)


def either_length(rec: Recorder, vector: str, untidied: Matrix) -> dict[str, Any]:
    """Until the step `vector` is written, its length may be that of the vector with fractions."""

    def routes() -> list[Value]:
        return [] if rec.claimed(vector) else [exact.sqrt(inner(untidied, untidied))]

    return {"routes": routes, "accepts": lambda given: given in routes()}


def with_lengths(R: Matrix, pivots: Sequence[int], lengths: Sequence[Value]) -> list[Matrix]:
    """R with each row led by its vector's length, as it is when no slip has come before."""
    rows = zip(R.rows, pivots, lengths, strict=True)
    return [Matrix((*[exact.ZERO] * j, length, *row[j + 1 :]) for row, j, length in rows)]
