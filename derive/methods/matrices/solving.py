"""Ax = b by elimination, by Cramer's rule or by the inverse, with the cases of a parameter."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from derive.core import exact
from derive.core.exact import Value
from derive.core.forms import combination, name_of
from derive.core.formula import Label, Relation, call, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import inverses, spaces
from derive.methods.matrices.cases import Family, Outcome, When, by_cases
from derive.methods.matrices.cramer import by_cramer
from derive.methods.matrices.effort import usual_method
from derive.methods.matrices.elimination import Reduced, pivot_columns, reduce_rows
from derive.methods.matrices.pivoting import contradictions
from derive.methods.matrices.polynomials import conditions, letters_in, poles
from derive.methods.matrices.systems import Solutions, read_off
from derive.methods.matrices.unknowns import COUNT, count_of, state

SYSTEM = Rule("system")
INSTEAD = Rule("instead")
RANK = Rule("system_rank")
APPLIED = Rule("applied")
CHECK = Rule("check_solution")
CHECK_NONE = Rule("check_contradiction")

_CHOICES = 35  # of the free unknowns, beyond which the last ones are taken without comparing


class Case(NamedTuple):
    when: When
    assuming: tuple[Value, ...]
    solutions: str
    x: tuple[Value, ...] | None
    null_space: spaces.Vectors


class Solved(NamedTuple):
    unknowns: tuple[str, ...]
    cases: list[Case]


def solve(
    rec: Recorder, A: Matrix, b: Matrix, method: str, unknowns: tuple[str, ...], complex: bool
) -> Solved:
    M, n = A.beside(b), len(unknowns)
    rec.step(SYSTEM, value=None, equations=_equations(M, unknowns))
    order = _order(M)

    def character(M: Matrix) -> tuple[int, ...] | None:
        pivots = pivot_columns(_reordered(M, order))
        return None if n in pivots else pivots

    work = partial(_work, unknowns=unknowns, method=method, order=order, fixed=letters_in(M))
    return Solved(unknowns, by_cases(rec, M, Family(work, character, complex)))


def _equations(M: Matrix, unknowns: Sequence[str]) -> list[Relation]:
    names = list(map(name_of, unknowns))
    return [Relation(combination(zip(row, names, strict=False)), "=", row[-1]) for row in M.rows]


def _reordered(M: Matrix, order: Sequence[int]) -> Matrix:
    return Matrix([*(row[j] for j in order), row[-1]] for row in M.rows)


def _order(M: Matrix) -> Sequence[int]:
    """The unknowns to solve for first. In kx + y = 1 that is y, so that k = 0 is not special."""
    n = M.shape[1] - 1
    if len(letters_in(M.columns(0, n))) != 1 or n > 7:
        return range(n)
    reduced, pivots = M.rref()
    if n in pivots or not poles(reduced) or comb(n, len(pivots)) > _CHOICES:
        return range(n)
    ranked = []
    for first in combinations(range(n), len(pivots)):
        order = [*first, *(j for j in range(n) if j not in first)]
        reduced, leading = _reordered(M, order).rref()
        if leading == tuple(range(len(first))):
            ranked.append((len(poles(reduced)), first != pivots, order))
    _, changed, order = min(ranked)
    return order if changed else range(n)


def _work(
    rec: Recorder,
    M: Matrix,
    start: Matrix | None,
    *,
    unknowns: Sequence[str],
    method: str,
    order: Sequence[int],
    fixed: list[str],
) -> Outcome:
    n = len(unknowns)
    A, b = M.columns(0, n), M.column(n)
    found: Solutions | None = None
    assumed: dict[Value, Matrix] = {}
    obstacles: tuple[Value, ...] = ()
    told: dict[str, Any] = {"rows": None}
    if by_formula := start is None and method != "gauss":
        found, assumed = _by_formula(rec, A, b, unknowns, method)
    R = M
    if found is None:
        if by_formula:
            # In a scope of its own, so that a worksheet does not give away that A is singular.
            with rec.under("singular") as steps:
                reduced = reduce_rows(rec, M, bar=n, order=order)
            rec.step(INSTEAD, value=None, steps=steps)
        else:
            reduced = reduce_rows(rec, start or M, bar=n, order=order if start is None else ())
        found, assumed, R = read_off(reduced), reduced.assumed, reduced.matrix
        told = _reading(reduced, unknowns) | {"reordered": start is None and order != range(n)}
        if found.x is None:
            obstacles = tuple(R[i, n] for i in contradictions(R, n))
            assumed = assumed | {f: R for f in told["assumed"] if f not in assumed}
    if rec.found(r"rank|rk|[rρ]a"):
        _ranks(rec, R)
    _, answers = state(rec, found, unknowns, fixed, **told)
    if start is not None:
        answers.append((rec.identify(COUNT),))
    if not rec.checking:
        _check(rec, A, b, found)
    x = None if found.x is None else tuple(found.x)
    case = Case({}, (), count_of(found), x, tuple(map(tuple, found.null_space)))
    if len(letters_in(assumed)) > 1 and case.solutions == "unique" and A.shape == (n, n):
        assumed = dict.fromkeys(conditions([A.det()]), M)  # the other pivots have cancelled
    return Outcome(case, answers, assumed, obstacles)


def _ranks(rec: Recorder, R: Matrix) -> None:
    """Many books count the solutions by comparing the ranks of A and of [A | b]."""
    A = R.columns(0, R.shape[1] - 1)
    for k, (M, names) in enumerate(((A, ["A"]), (R, ["A|b", "A b"])), 1):
        spellings = [f"{word}({name})" for word in ("rank", "rk", "r", "ρ") for name in names]
        rec.step(RANK, call("rank", Label(names[0])), at=(k,), value=M.rank(), spellings=spellings)


def _reading(reduced: Reduced, unknowns: Sequence[str]) -> dict[str, Any]:
    """What a reduced matrix says, as equations."""
    R, n = reduced.matrix, len(unknowns)
    if impossible := contradictions(R, n):
        i = min(impossible, key=lambda i: (len(exact.letters(R[i, n])), len(exact.terms(R[i, n]))))
        return {"rows": [], "row": i + 1, "right": R[i, n], "assumed": conditions([R[i, n]])}
    return {"rows": _equations(R, unknowns)[: len(reduced.pivots)]}


def _by_formula(
    rec: Recorder, A: Matrix, b: Matrix, unknowns: Sequence[str], method: str
) -> tuple[Solutions | None, dict[Value, Matrix]]:
    """The one solution by Cramer's rule or the inverse, unless A is singular."""
    if method == "cramer":
        x, det = by_cramer(rec, A, b, list(map(name_of, unknowns)))
    else:
        inverse = inverses.METHODS[usual_method("adjugate", A)](rec, A)
        x, det = None, A.det() if letters_in(A) else exact.ONE
        if inverse is not None:
            name = spaces.vector_name("b", letters_in(A.beside(b)))
            x = rec.step(APPLIED, None, times(inverses.A_INVERSE, name), times(inverse, b))
    if x is None:
        return None, {}
    return Solutions(x), dict.fromkeys(conditions([det]), A.beside(b))


def _check(rec: Recorder, A: Matrix, b: Matrix, found: Solutions) -> None:
    if found.x is None:
        # Some combination of the equations has nothing on its left, and something on its right.
        candidates = (spaces.tidy(w) for w in spaces.null_space(*A.T.rref()))
        w = min((w for w in candidates if any(w.T @ b)), key=lambda w: len(letters_in(w.T @ b)))
        for k, M in enumerate((A, b), 1):
            rec.step(CHECK_NONE, None, times(w.T, M), at=(k,), weights=w)
        return
    rec.step(CHECK, None, times(A, found.x), at=(1,))
    if found.null_space:
        rec.step(CHECK, None, times(A, spaces.side_by_side(found.null_space)), at=(2,))
