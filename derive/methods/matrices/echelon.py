"""The reduced row echelon form, with the rank, the null space and the column space."""

from functools import partial
from typing import NamedTuple

from derive.core.exact import ZERO, Value
from derive.core.formula import Name, call, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import spaces
from derive.methods.matrices.cases import Family, Outcome, When, by_cases
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.elimination import pivot_columns, reduce_rows
from derive.methods.matrices.polynomials import letters_in

RREF = Rule("rref", ("rref", "R", "reduced row echelon form", "reduced form"), asked=True)
RANK = Rule(
    "rank",
    (
        *("rank", "r", "r(A)", "rank of A", "ρ(A)", "rk A", "rk"),
        *("dim Col A", "dim C(A)", "dim Row A", "dim im A"),
    ),
    asked=True,
)
NULLITY = Rule("nullity", ("nullity", "dim null A", "dim ker A", "dim N(A)", "dim Nul A"))
PIVOTS = Rule("pivots", ("pivot columns", "pivot cols"))
NULL_VECTOR = Rule("null_vector", ("n{0}", "u{0}", "s{0}"))
NULL_SPACE = Rule(
    "null_space",
    (
        *("null", "null space", "null space of A", "null A", "N(A)", "Nul A", "NS(A)", "x"),
        *("kernel", "ker", "ker A", "null space basis", "basis of null space"),
    ),
    asked=True,
    phrases=(("(nullspace|kernel)(istrivial|isonlythezero)|trivial(nullspace|kernel)", ZERO),),
)
COLUMN_SPACE = Rule(
    "column_space",
    (
        *("col", "column space", "column space of A", "col A", "C(A)", "CS(A)"),
        *("image", "im A", "range", "range A", "column space basis", "basis of column space"),
    ),
    asked=True,
)
ROW_SPACE = Rule("row_space", ("row space", "row space of A", "row space basis"))
CHECK = Rule("check_rref")


class Case(NamedTuple):
    when: When
    assuming: tuple[Value, ...]
    rref: Matrix
    rank: int
    null_space: spaces.Vectors
    column_space: spaces.Vectors


class Echelon(NamedTuple):
    rref: Matrix
    rank: int
    null_space: spaces.Vectors
    column_space: spaces.Vectors
    assuming: tuple[Value, ...]
    cases: list[Case]  # none unless the matrix has letters


def rref(rec: Recorder, A: Matrix, complex: bool) -> Echelon:
    fixed = letters_in(A)
    cases = by_cases(rec, A, Family(partial(_work, fixed=fixed), pivot_columns, complex))
    _, assuming, R, rank, null_space, column_space = cases[0]
    return Echelon(R, rank, null_space, column_space, assuming, cases if fixed else [])


def _work(rec: Recorder, A: Matrix, start: Matrix | None, fixed: list[str]) -> Outcome:
    R, pivots, _, assumed = reduce_rows(rec, start or A)
    n, rank = A.shape[1], len(pivots)
    rec.step(RREF, call("rref", A_NAME), value=R)
    rec.step(PIVOTS, value=tuple(j + 1 for j in pivots) or None)
    rec.step(RANK, call("rank", A_NAME), value=rank)
    rec.step(NULLITY, call("nullity", A_NAME), value=n - rank)

    null_space = spaces.null_space(R, pivots)
    spaces.allow_letters(rec, [*"xyz", *(f"x_{j}" for j in range(1, n + 1))])
    names = [Name("v", str(k)) for k in range(1, n - rank + 1)]
    with rec.under() as vectors:
        spaces.record_basis(rec, NULL_VECTOR, null_space, names, ("v", "v1"), fixed)
    columns = [A.column(j) for j in pivots]
    free = [j + 1 for j in range(n) if j not in pivots]
    for rule, name, basis, steps in (
        (NULL_SPACE, "Nul", null_space, vectors),
        (COLUMN_SPACE, "Col", columns, []),
    ):
        rec.step(
            rule,
            call(name, A_NAME),
            value=spaces.side_by_side(basis) if basis else ZERO,
            steps=steps,
            accepts=partial(spaces.is_basis, ours=basis, fixed=fixed),
            mistakes=partial(_reduced_columns, R, pivots if rule is COLUMN_SPACE else ()),
            basis=basis,
            free=free,
            blank=None,
        )
    if pivots and rec.found("row(?:space|a)"):
        rows = spaces.columns_of(Matrix(R.rows[:rank]).T)
        accepts = partial(spaces.is_basis, ours=rows, fixed=fixed)
        rec.step(ROW_SPACE, call("Row", A_NAME), value=spaces.side_by_side(rows), accepts=accepts)
    if pivots and not rec.checking:
        rec.step(CHECK, None, times(spaces.side_by_side(columns), Matrix(R.rows[:rank])), at=(1,))
    if null_space and not rec.checking:
        rec.step(CHECK, None, times(A, spaces.side_by_side(null_space)), at=(2,))
    case = Case({}, (), R, rank, tuple(map(tuple, null_space)), tuple(map(tuple, columns)))
    answers = [(rec.identify(RREF),), *([] if start is None else [(rec.identify(RANK),)])]
    return Outcome(case, answers, assumed)


def _reduced_columns(R: Matrix, pivots: tuple[int, ...]) -> list[tuple[str, Matrix]]:
    return [("reduced-columns", spaces.side_by_side(map(R.column, pivots)))] if pivots else []
