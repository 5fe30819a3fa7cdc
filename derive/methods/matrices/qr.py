"""A = QR by the Gram-Schmidt process. Lengths are divided out last, so roots appear only then."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import sub
from typing import Any, NamedTuple

from derive.core import exact, limits
from derive.core.errors import InputError
from derive.core.exact import ONE, Value
from derive.core.formula import (
    Formula,
    Name,
    Neg,
    Power,
    Quotient,
    Root,
    Transpose,
    add,
    call,
    times,
)
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import qr_by_hand as by_hand
from derive.methods.matrices import spaces
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.polynomials import is_complex, provisos
from derive.methods.matrices.spaces import adjoint, inner, scaled

COLUMN = Rule("column", ("x{0}", "c{0}"))
INNER = Rule("inner", ("u{1}·a{0}", "a{0}·u{1}", "<a{0},u{1}>", "<u{1},a{0}>", "u{1}^T a{0}"))
ORTHOGONAL = Rule("orthogonal", ("v{0}", "w{0}", "b{0}"))
LENGTH = Rule("length", ("|u{0}|", "||v{0}||", "|v{0}|", "||w{0}||", "|w{0}|", "norm u{0}"))
UNIT = Rule("unit", ("e{0}",))
ORTHONORMAL = Rule("orthonormal", asked=True)
TRIANGULAR = Rule("triangular", asked=True)
CHECK = Rule("check_qr")

Q_NAME, R_NAME = Name("Q"), Name("R")
_MULTIPLIED_OUT = 6  # columns; past this, products of roots are slow to do entry by entry


class Factors(NamedTuple):
    Q: Matrix
    R: Matrix
    assuming: tuple[Value, ...]


class Orthogonalised(NamedTuple):
    Q: Matrix
    R: Matrix
    U: Matrix  # the columns of Q before they are divided by their lengths
    squares: list[Value]  # of those lengths
    pivots: list[int]  # the columns of A that gave one


def starred(name: Formula, M: Matrix) -> Formula:
    """Mᵀ, or the conjugate transpose Mᴴ when there is anything to conjugate."""
    return Transpose(name) if M.is_rational or not is_complex(M) else Power(name, Name("H"))


def norm_working(u: Matrix) -> list[Formula]:
    """√(1² + 2²), where the squares are few and real, and then √5."""
    squares = [add(Power(a, 2) for a in u)] if adjoint(u) == u.T and u.shape[0] <= 8 else []
    return [Root(inside) for inside in (*squares, inner(u, u))]


def _over_root(a: Value, root: Value, square: Value) -> Value:
    """a/√s. A root of a number goes above the line, and so does one whose square cancels."""
    return a / root if exact.denominator(ratio := a / square) != 1 else ratio * root


def _is_multiple(u: Matrix, given: Any) -> bool:
    v = spaces.as_vector(given, u.shape[0])
    return v is not None and any(v) and spaces.same_span([u], [v])


def _is_rotated(M: Matrix, given: Any) -> bool:
    """Whether each column of a matrix is that of M, but for its sign."""
    if isinstance(given, Matrix) and M.shape[1] == 1:
        given = spaces.as_vector(given, M.shape[0])
    if not isinstance(given, Matrix) or given.shape != M.shape:
        return False
    pairs = zip(spaces.columns_of(M), spaces.columns_of(given), strict=True)
    return all(_is_multiple(u, v) and inner(u, u) == inner(v, v) for u, v in pairs)


def _orthogonal(
    rec: Recorder, A: Matrix, j: int, us: list[Matrix], squares: list[Value]
) -> tuple[Matrix, Matrix] | None:
    """Column j less its projections on the vectors so far, tidied and not; None if it is zero."""
    us, squares = us.copy(), squares.copy()  # the mistakes are worked after these have grown
    column, at = Name("a", str(j + 1)), (len(us) + 1,)
    names = [Name("u", str(i)) for i in range(1, len(us) + 1)]
    with rec.under() as steps:
        theirs = [f"v{j + 1}"] if rec.found(r"u1=v1") else []  # in books that go from v to u
        a: Matrix = rec.step(COLUMN, column, at=(j + 1,), value=A.column(j), spellings=theirs)
        inners = []
        for i, (name, u) in enumerate(zip(names, us, strict=True), 1):
            product = times(starred(name, A), column)
            inners.append(rec.step(INNER, product, at=(j + 1, i), value=inner(u, a)))

    parts = [scaled(u, p / square) for u, p, square in zip(us, inners, squares, strict=True)]
    parts = by_hand.projections(rec, parts, j + 1)

    def less(weights: Sequence[Value]) -> Matrix:
        return a - spaces.side_by_side(us) @ Matrix.vector(weights) if us else a

    def mistakes() -> Iterator[tuple[str, Matrix]]:
        yield "projection-added", a + a - rest
        yield "projection-not-divided", less(inners)
        lengths = map(exact.sqrt, squares)
        yield "projection-by-length", less([p / s for p, s in zip(inners, lengths, strict=True)])

    def routes() -> list[Matrix]:
        qs = [rec.choose(UNIT, (i + 1,), None) for i in range(len(us))]  # ours come later
        return [rest, by_hand.by_units(rec, a, j + 1, us, qs, rec.choose(TRIANGULAR, (), None))]

    rest = reduce(sub, parts, a)
    factor = spaces.tidying_factor(rest) if us and any(rest) else ONE
    if (length := rec.choose(LENGTH, at, None)) and length * length == inner(rest, rest):
        factor = ONE  # the student has not tidied theirs
    selves = [times(starred(name, A), name) for name in names]
    general = [
        Neg(times(Quotient(step.name or 0, square), name))
        for step, square, name in zip(steps[1:], selves, names, strict=True)
    ]
    put_in = [Neg(times(Quotient(p, s), u)) for p, s, u in zip(inners, squares, us, strict=True)]
    formulas = [add([column, *general]), add([a, *put_in])]
    told: dict[str, Any] = {"rest": rest, "factor": factor, "working": formulas, "steps": steps}
    told["squares"] = list(zip(selves, squares, strict=True))
    if not any(rest):
        rec.step(Rule("dependent"), at=(j + 1,), value=None, **told)
        return None
    rescaled = (f"{letter}{at[0]}'" for letter in "uvw")
    u = rec.step(
        ORTHOGONAL,
        Name("u", str(*at)),
        at=at,
        value=scaled(rest, factor),
        accepts=partial(_is_multiple, rest),
        routes=routes,
        spellings=[name for name in rescaled if rec.mentions(f"{name}=")],
        mistakes=mistakes,
        **told,
    )
    return u, rest


def _refuse_long(square: Value) -> None:
    longest = max(abs(c.numerator) * c.denominator for c in exact.terms(square).values())
    if longest >= 10**limits.LENGTH_DIGITS:
        raise InputError(
            "Gram-Schmidt on this matrix needs roots of numbers with over "
            f"{limits.LENGTH_DIGITS:,} digits. Round its entries, or for least squares use "
            "--method gauss."
        )


def gram_schmidt(rec: Recorder, A: Matrix) -> Orthogonalised:
    if not any(A):
        raise InputError("Matrix A is zero, so Gram-Schmidt has no vector to start from.")
    us: list[Matrix] = []
    squares: list[Value] = []
    untidied: list[Matrix] = []
    pivots: list[int] = []
    for j in range(A.shape[1]):
        if found := _orthogonal(rec, A, j, us, squares):
            us.append(u := found[0])
            untidied.append(found[1])
            squares.append(by_hand.square(rec, inner(u, u), len(us)))
            pivots.append(j)
            _refuse_long(squares[-1])

    qs, lengths = [], []
    for k, (u, square) in enumerate(zip(us, squares, strict=True), 1):
        name = Name("u", str(k))
        norm, root = call("norm", name), exact.sqrt(square)
        either = by_hand.either_length(rec, rec.identify(ORTHOGONAL, (k,)), untidied[k - 1])
        length = rec.step(LENGTH, norm, *norm_working(u), at=(k,), value=root, **either)
        lengths.append(length)
        q = u.map(
            partial(_over_root, root=length, square=length * length if rec.checking else square)
        )
        working = Quotient(name, norm), times(Quotient(1, length), u)
        turned = partial(_is_rotated, q)
        qs.append(rec.step(UNIT, Name("q", str(k)), *working, at=(k,), value=q, accepts=turned))

    U, ours = spaces.side_by_side(us), spaces.side_by_side(qs)
    if rec.checking:  # a student's q need not be u over its length
        R = by_hand.along(rec, product := adjoint(ours) @ A)
    else:
        rows = zip(zip(lengths, squares, strict=True), (adjoint(U) @ A).rows, strict=True)
        R = Matrix([_over_root(a, *pair) for a in row] for pair, row in rows)
    # Whichever of Q and R a student writes first settles the signs in the other.
    theirs = rec.choose(TRIANGULAR, (), None)
    if isinstance(theirs, Matrix) and _is_rotated(R.T, theirs.T):
        pairs = zip(qs, R.rows, theirs.rows, strict=True)
        ours = spaces.side_by_side(q if row == other else -q for q, row, other in pairs)
    q_id, r_id = rec.identify(ORTHONORMAL), rec.identify(TRIANGULAR)
    Q = rec.step(
        ORTHONORMAL,
        Q_NAME,
        value=ours,
        accepts=lambda given: not rec.claimed(r_id) and _is_rotated(ours, given),
        mistakes=lambda: [("not-normalised", U)],
        blank=None,  # its shape would give away the rank
    )
    if rec.checking and spaces.columns_of(Q) != qs:
        R += adjoint(Q) @ A - product
    formulas = [times(starred(Q_NAME, A), A_NAME), times(adjoint(Q), A)]

    def accepts(given: Any) -> bool:
        return not rec.claimed(q_id) and isinstance(given, Matrix) and _is_rotated(R.T, given.T)

    shown = formulas if len(us) <= _MULTIPLIED_OUT else formulas[:1]
    routes = partial(by_hand.with_lengths, R, pivots, lengths)
    carried = rec.step(
        TRIANGULAR, R_NAME, *shown, value=R, accepts=accepts, routes=routes, blank=None
    )
    return Orthogonalised(Q, carried, U, squares, pivots)


def qr(rec: Recorder, A: Matrix) -> Factors:
    found = gram_schmidt(rec, A)
    rec.answer(rec.identify(ORTHONORMAL), rec.identify(TRIANGULAR))
    if not rec.checking:
        _check(rec, A, found)
    return Factors(found.Q, found.R, provisos(found.squares, A, real=True))


def _check(rec: Recorder, A: Matrix, found: Orthogonalised) -> None:
    """QᵀQ = I and QR = A."""
    Q, R, U, squares, _ = found
    names = times(starred(Q_NAME, A), Q_NAME), times(Q_NAME, R_NAME)
    if len(squares) <= _MULTIPLIED_OUT:
        rec.step(CHECK, names[0], times(adjoint(Q), Q), at=(1,))
        rec.step(CHECK, names[1], times(Q, R), at=(2,))
    else:
        # Each root meets itself in these products, so they are done with the squares.
        back = Matrix([a / s for a in row] for s, row in zip(squares, adjoint(U).rows, strict=True))
        rec.step(CHECK, names[0], value=back @ U, at=(1,))
        rec.step(CHECK, names[1], value=U @ (back @ A), at=(2,))
