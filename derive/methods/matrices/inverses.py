"""The inverse, by the adjugate or by Gauss-Jordan elimination."""

from itertools import product
from typing import NamedTuple

from derive.core import limits
from derive.core.errors import InputError
from derive.core.exact import Value
from derive.core.formula import Name, Power, Quotient, Transpose, call, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.matrices import cofactors
from derive.methods.matrices.polynomials import conditions, letters_in
lazy from derive.methods.matrices.cases import Family, Outcome, When, by_cases
lazy from derive.methods.matrices.elimination import pivot_columns, reduce_rows
lazy from derive.methods.matrices.pivoting import contradictions
lazy from derive.methods.matrices.spaces import null_space, tidy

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

SINGULAR = Rule("singular", role=Role.ZEROED)

A_INVERSE = Power(cofactors.A_NAME, -1)
_TIMES_INVERSE = times(cofactors.A_NAME, A_INVERSE)


class Case(NamedTuple):
    when: When
    assuming: tuple[Value, ...]
    inverse: Matrix | None


class Inverse(NamedTuple):
    inverse: Matrix | None
    assuming: tuple[Value, ...]  # to be non-zero
    cases: list[Case]  # none unless the matrix has letters


def by_adjugate(rec: Recorder, A: Matrix, of: Name = cofactors.A_NAME) -> Matrix | None:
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
    det = cofactors.expand(rec, A, known, of)
    adj, name = call("adj", of), Power(of, -1)
    adjugate = rec.step(
        ADJUGATE,
        adj,
        Transpose(Name("C")),
        value=C.T,
        mistakes=lambda: [("not-transposed", C), ("sign-omitted", M.T)],
    )
    if not det:
        return rec.step(INVERSE, name, value=None, of=of, blank=A.shape)  # type: ignore[no-any-return]
    return rec.step(  # type: ignore[no-any-return]
        INVERSE,
        name,
        times(Quotient(1, call("det", of)), adj),
        times(Quotient(1, det), adjugate),
        mistakes=lambda: [
            ("not-divided", adjugate),
            ("times-determinant", adjugate.map(lambda entry: entry * det)),
        ],
        assumed=conditions([det]),
        of=of,
        blank=A.shape,
    )


def by_reduction(rec: Recorder, A: Matrix) -> Matrix | None:
    """[A | I] reduces to [I | A⁻¹]."""
    n = A.shape[0]
    reduced = reduce_rows(rec, A.beside(Matrix.identity(n)), bar=n)
    value = None if contradictions(reduced.matrix, n) else reduced.matrix.columns(n)
    return rec.step(INVERSE, A_INVERSE, value=value, of=cofactors.A_NAME, blank=A.shape)  # type: ignore[no-any-return]


METHODS = {"adjugate": by_adjugate, "gauss": by_reduction}


def inverse(rec: Recorder, A: Matrix, method: str, complex: bool) -> Inverse:
    n = A.shape[0]

    def work(rec: Recorder, A: Matrix, start: Matrix | None) -> Outcome:
        if start is None:
            value = METHODS[method](rec, A)
        else:
            rec.step(SINGULAR, cofactors.DET, cofactors.bars(A), value=A.det(), spellings=["det"])
            value = rec.step(INVERSE, A_INVERSE, value=None, of=cofactors.A_NAME)
        if not rec.checking:
            _check(rec, A, value)
        det = [A.det()] if value is not None and letters_in(A) else []
        answers = [(rec.identify(INVERSE),)]
        return Outcome(Case({}, (), value), answers, dict.fromkeys(conditions(det), A))

    cases = by_cases(rec, A, Family(work, lambda M: len(pivot_columns(M)) == n, complex))
    if len(cases) > 1:
        rec.answer(rec.identify(INVERSE))  # the formula shows where it fails
    return Inverse(cases[0].inverse, cases[0].assuming, cases if letters_in(A) else [])


def _check(rec: Recorder, A: Matrix, value: Matrix | None) -> None:
    if value is not None:
        rec.step(CHECK, _TIMES_INVERSE, times(A, value))
    else:
        v = tidy(null_space(*A.rref())[0])
        rec.step(CHECK_SINGULAR, None, times(A, v), v=v)
