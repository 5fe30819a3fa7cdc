"""The x that brings Ax closest to b, by the normal equations or by QR."""

from typing import NamedTuple

from derive.core.exact import ZERO, Value
from derive.core.formula import Name, Neg, Power, Quotient, add, call, minus, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import inverses, qr, spaces, systems, unknowns
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.polynomials import letters_in, provisos
from derive.methods.matrices.products import wrong_products
from derive.methods.matrices.solving import APPLIED, INSTEAD
from derive.methods.matrices.spaces import adjoint
from derive.methods.matrices.systems import Solutions

GRAM = Rule("normal_matrix", ("G", "N"), asked=True)
MOMENT = Rule("normal_right", asked=True)
ROTATED = Rule("rotated", asked=True)
SUBSTITUTED = Rule("substituted")
PROJECTION = Rule("projection", ("Ax", "Axhat", "bhat", "proj", "projection", "proj b"), asked=True)
RESIDUAL = Rule("residual", ("r", "residual", "b - Ax", "b - Axhat", "b - p"), asked=True)
ERROR = Rule("error", ("|e|", "||r||", "|r|", "error", "||b - Ax||", "||b - Axhat||"))
CHECK = Rule("check_lstsq")

_G = Name("G")


class LeastSquares(NamedTuple):
    x: tuple[Value, ...]
    unique: bool
    null_space: spaces.Vectors
    projection: tuple[Value, ...]
    residual: tuple[Value, ...]
    error: Value
    assuming: tuple[Value, ...]


def lstsq(rec: Recorder, A: Matrix, b: Matrix, method: str) -> LeastSquares:
    fixed, names = letters_in(A.beside(b)), unknowns.numbered(A.shape[1])
    x_name, b_name, p_name, e_name = (spaces.vector_name(letter, fixed) for letter in "xbpe")
    if method == "qr":
        found = _by_qr(rec, A, b, b_name)
    else:
        found = _by_normal_equations(rec, A, b, b_name, method)
    if (x := found.x) is None:
        raise ArithmeticError("these normal equations have no solution")
    general, answers = unknowns.state(rec, found, names, fixed, any_one=True)
    for ids in answers:
        rec.answer(*ids)
    if rec.checking and general is not None:
        each = [step.value for step in rec.steps if step.rule is unknowns.UNKNOWN]
        own = [rec.choose(unknowns.UNKNOWN, (j,), value) for j, value in enumerate(each, 1)]
        x = Matrix.vector(own) if all(isinstance(a, Value) for a in own) else general

    p = rec.step(PROJECTION, p_name, times(A_NAME, x_name), times(A, x))
    e = rec.step(
        RESIDUAL, e_name, minus(b_name, p_name), minus(b, p), accepts=lambda given: given == p - b
    )
    square = (adjoint(e) @ e)[0, 0]
    error = rec.step(ERROR, call("norm", e_name), *qr.norm_working(e))
    rec.step(Rule("sse", ("SSE", "|e|^2")), Power(call("norm", e_name), 2), value=square)
    rec.step(CHECK, times(qr.starred(A_NAME, A), e_name), times(adjoint(A), e))
    return LeastSquares(
        tuple(x),
        not found.free,
        tuple(map(tuple, found.null_space)),
        tuple(p),
        tuple(e),
        error,
        _assuming(A, b, found) if fixed else (),
    )


def _assuming(A: Matrix, b: Matrix, found: Solutions) -> tuple[Value, ...]:
    """The columns that were taken to be independent must be so."""
    kept = [column for j, column in enumerate(spaces.columns_of(A)) if j not in found.free]
    volume = [(adjoint(C) @ C).det() for C in ([spaces.side_by_side(kept)] if kept else [])]
    return provisos(volume, A.beside(b), real=True)


def _by_normal_equations(
    rec: Recorder, A: Matrix, b: Matrix, b_name: Name, method: str
) -> Solutions:
    star, H = qr.starred(A_NAME, A), adjoint(A)
    G = rec.step(GRAM, times(star, A_NAME), times(H, A), mistakes=lambda: wrong_products(H, A))
    c = rec.step(MOMENT, times(star, b_name), times(H, b))
    if method == "gauss":
        return systems.by_reduction(rec, G, c)
    for written in ("A^TA", "A^HA"):
        rec.synonym(written, "G")
    if (inverse := inverses.by_adjugate(rec, G, _G)) is not None:
        return Solutions(
            rec.step(APPLIED, None, times(Power(_G, -1), star, b_name), times(inverse, c))
        )
    with rec.under("singular") as steps:
        found = systems.by_reduction(rec, G, c)
    rec.step(INSTEAD, value=None, steps=steps)
    return found


def _by_qr(rec: Recorder, A: Matrix, b: Matrix, b_name: Name) -> Solutions:
    """Rx = Qᵀb, by back substitution with every free unknown zero."""
    Q, R, U, _, pivots = qr.gram_schmidt(rec, A)
    c = rec.step(ROTATED, times(qr.starred(qr.Q_NAME, A), b_name), times(adjoint(Q), b), blank=None)
    n = A.shape[1]
    x: dict[int, Value] = {}
    for i, j in reversed(list(enumerate(pivots))):
        known = [Neg(times(R[i, k], x[k])) for k in sorted(x) if R[i, k]]
        formula = Quotient(add([c[i, 0], *known]), R[i, j])
        x[j] = rec.step(SUBSTITUTED, None, formula, at=(j + 1,), unknown=Name("x", str(j + 1)))
    free = tuple(j for j in range(n) if j not in pivots)
    null_space = spaces.null_space(*(adjoint(U) @ A).rref()) if free else ()
    return Solutions(Matrix.vector(x.get(j, ZERO) for j in range(n)), null_space, free)
