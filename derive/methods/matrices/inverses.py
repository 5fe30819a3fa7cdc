"""The inverse, by the adjugate or by Gauss-Jordan elimination."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from derive.core import limits
from derive.core.errors import InputError
from derive.core.exact import Value, letters
from derive.core.formula import Name, Power, Quotient, Transpose, call, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import cofactors
from derive.methods.matrices.elimination import reduce_rows
from derive.methods.matrices.systems import null_space

COFACTORS = Rule(
    "cofactors", ("cof", "cof A", "cofactors", "cofactor matrix", "matrix of cofactors")
)
MINORS = Rule("minors", ("minors", "minor matrix", "matrix of minors"))
ADJUGATE = Rule("adjugate", ("adj", "adjugate", "adjoint", "adjugate A", "C^T"), asked=True)
INVERSE = Rule(
    "inverse",
    ("inverse", "inv", "inv A", "inverse of A", "inverse A", "A inverse"),
    asked=True,
    phrases=(
        ("noinverse|notinvertible|noninvertible|(?<!non)(?<!non-)(?<!not)singular", None),
        ("doesnotexist|doesn.{0,2}texist", None),
    ),
)
CHECK = Rule("check_inverse")
CHECK_SINGULAR = Rule("check_singular")

_A = Name("A")
_ADJ, A_INVERSE = call("adj", _A), Power(_A, -1)


class Inverse(NamedTuple):
    inverse: Matrix | None
    assuming: tuple[Value, ...] = ()  # to be non-zero


def by_adjugate(rec: Recorder, A: Matrix) -> Matrix | None:
    """A⁻¹ = adj(A)/det(A)"""
    n = A.shape[0]
    if n > limits.ADJUGATE_SIZE:
        raise InputError(
            f"The adjugate of a {n}×{n} matrix needs {n * n} large determinants; the limit for "
            f"this method is {limits.ADJUGATE_SIZE}×{limits.ADJUGATE_SIZE}. Use --method gauss."
        )
    places = list(product(range(n), range(n))) if n > 1 else []
    with rec.under() as steps:
        known = {place: cofactors.cofactor(rec, A, *place) for place in places}
    M, C = (
        Matrix([known[i, j][part] for j in range(n)] for i in range(n))
        if known
        else Matrix.identity(1)
        for part in (0, 1)
    )
    if rec.checking:
        written = rec.step(MINORS, Name("M"), value=M)
        signs = ([(-1) ** (i + j) * m for j, m in enumerate(r)] for i, r in enumerate(written.rows))
        M, C = written, C if written == M else Matrix(signs)
    C = rec.step(COFACTORS, Name("C"), value=C, steps=steps, mistakes=lambda: [("sign-omitted", M)])
    det = cofactors.expand(rec, A, known)
    adjugate = rec.step(
        ADJUGATE,
        _ADJ,
        Transpose(Name("C")),
        value=C.T,
        mistakes=lambda: [("not-transposed", C), ("sign-omitted", M.T)],
    )
    if not det:
        return rec.step(INVERSE, A_INVERSE, value=None)  # type: ignore[no-any-return]
    return rec.step(  # type: ignore[no-any-return]
        INVERSE,
        A_INVERSE,
        times(Quotient(1, cofactors.DET), _ADJ),
        times(Quotient(1, det), adjugate),
        mistakes=lambda: [
            ("not-divided", adjugate),
            ("times-determinant", adjugate.map(lambda entry: entry * det)),
        ],
        assumed=(det,) if letters(det) else (),
    )


def by_reduction(rec: Recorder, A: Matrix) -> Matrix | None:
    """[A | I] reduces to [I | A⁻¹]."""
    n = A.shape[0]
    reduced = reduce_rows(rec, A.beside(Matrix.identity(n)), bar=n)
    value = reduced.matrix.columns(n) if len(reduced.pivots) == n else None
    return rec.step(INVERSE, A_INVERSE, value=value, assumed=reduced.assumed)  # type: ignore[no-any-return]


METHODS = {"adjugate": by_adjugate, "gauss": by_reduction}


def inverse(rec: Recorder, A: Matrix, method: str) -> Inverse:
    value = METHODS[method](rec, A)
    rec.answer(rec.identify(INVERSE))
    if value is not None:
        rec.step(CHECK, times(_A, A_INVERSE), times(A, value))
        return Inverse(value, () if A.is_rational or not letters(A.det()) else (A.det(),))
    for v in null_space(*A.rref())[:1]:
        rec.step(CHECK_SINGULAR, times(_A, Name("v")), times(A, v), v=v)
    return Inverse(None)
