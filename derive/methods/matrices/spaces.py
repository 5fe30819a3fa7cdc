"""Subspaces by their bases, and whether a student's vectors are as good as ours."""

from collections.abc import Container, Iterable, Sequence
from functools import partial, reduce
from math import gcd, lcm
from typing import Any

from derive.core import exact
from derive.core.exact import ONE, ZERO, Value
from derive.core.formula import Name
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import LETTERS, Rule
from derive.methods.matrices.polynomials import coefficients, letters_in

type Vectors = tuple[tuple[Value, ...], ...]  # as a result holds them


def null_space(R: Matrix, pivots: Sequence[int]) -> tuple[Matrix, ...]:
    """A basis, read off a reduced row echelon form: one vector for each free column."""
    n, row_of = R.shape[1], {j: i for i, j in enumerate(pivots)}
    return tuple(
        Matrix.vector(
            -R[row_of[j], f] if j in row_of else ONE if j == f else ZERO for j in range(n)
        )
        for f in range(n)
        if f not in row_of
    )


def side_by_side(vectors: Iterable[Matrix]) -> Matrix:
    return reduce(Matrix.beside, vectors)


def columns_of(A: Matrix) -> list[Matrix]:
    return [Matrix.vector(column) for column in A.T.rows]


def inner(u: Matrix, v: Matrix) -> Value:
    return (adjoint(u) @ v)[0, 0]


def scaled(M: Matrix, factor: Value) -> Matrix:
    return M.map(lambda entry: entry * factor)


def adjoint(A: Matrix) -> Matrix:
    """The conjugate transpose."""
    return A.T if A.is_rational else A.T.map(exact.conjugate)


def tidying_factor(v: Matrix) -> Value:
    """What to multiply a vector by to leave it no fractions and no common whole factor."""
    factor: Value = ONE
    for entry in v:
        factor *= exact.denominator(entry * factor)
    numbers = [c for entry in v for c in exact.terms(entry * factor).values()]
    common = gcd(*(int(c.numerator) for c in numbers)) or 1
    return factor * exact.rational(lcm(*(int(c.denominator) for c in numbers)), common)


def tidy(v: Matrix) -> Matrix:
    return scaled(v, tidying_factor(v))


def rank(vectors: Sequence[Matrix]) -> int:
    return side_by_side(vectors).rank() if vectors else 0


def as_vector(given: Any, size: int) -> Matrix | None:
    """A row or a column of this size, as a column."""
    given = Matrix([[given]]) if isinstance(given, Value) else given
    fits = isinstance(given, Matrix) and given.shape in ((size, 1), (1, size))
    return Matrix.vector(given) if fits else None


def parametric(v: Matrix, fixed: Iterable[str]) -> tuple[Matrix, list[Matrix]] | None:
    """v as point + Σ t·direction over its letters that are not `fixed`, if it is linear in them."""
    free = sorted(set(letters_in(v)) - set(fixed))
    if set(free) & set(letters_in(map(exact.denominator, v))):
        return None
    directions = []
    for t in free:
        parts = [[*coefficients(entry, t), ZERO] for entry in v]
        directions.append(Matrix.vector(part[1] for part in parts))
        if any(len(part) > 3 for part in parts) or set(free) & set(letters_in(directions[-1])):
            return None
    return v.map(lambda entry: exact.substitute(entry, dict.fromkeys(free, ZERO))), directions


def same_span(ours: Sequence[Matrix], theirs: Sequence[Matrix]) -> bool:
    return rank(theirs) == len(ours) == rank([*ours, *theirs])


def is_basis(given: Any, ours: Sequence[Matrix], fixed: Iterable[str] = ()) -> bool:
    """Whether the columns of a matrix, its rows, or the directions in t·v + s·w, are a basis."""
    if not ours or not isinstance(given, Matrix):
        return not ours and isinstance(given, Matrix) and not any(given)
    size = ours[0].shape[0]
    readings = [columns_of(M) for M in (given, given.T) if M.shape[0] == size]
    if (v := as_vector(given, size)) and letters_in(v) and (form := parametric(v, fixed)):
        readings = [form[1]] if form[1] and not any(form[0]) else readings
    return any(len(theirs) == len(ours) and same_span(ours, theirs) for theirs in readings)


def record_basis(
    rec: Recorder,
    rule: Rule,
    basis: Sequence[Matrix],
    names: Sequence[Name],
    spellings: Iterable[str] = (),
    fixed: Iterable[str] = (),
) -> list[Matrix]:
    """Record each vector of a basis. A student's may be any that is independent of their others."""

    size = basis[0].shape[0] if basis else 0
    found: dict[str, Matrix] = {}

    def is_new(given: Any, others: list[Matrix]) -> bool:
        if (v := as_vector(given, size)) is None:
            return False
        if (form := parametric(v, fixed)) and len(form[1]) == 1 and not any(form[0]):
            v = form[1][0]  # t·v
        return rank([*basis, v]) == len(basis) and rank([*others, v]) > rank(others)

    def accepts(own: str, given: Any) -> bool:
        """A vector may be given again at another length."""
        return is_new(given, [v for id, v in found.items() if id != own and rec.claimed(id)])

    chosen = [as_vector(rec.choose(rule, (k,), None), size) for k in range(1, len(basis) + 1)]
    for k, (name, v) in enumerate(zip(names, basis, strict=True), 1):
        if any(chosen):  # ours must still complete the student's to a basis
            others = [*found.values(), *filter(None, chosen[k:])]
            v = next((w for w in (v, *basis) if is_new(w, others)), v)
        id = rec.identify(rule, (k,))
        fits = partial(accepts, id)
        found[id] = rec.step(rule, name, at=(k,), value=v, accepts=fits, spellings=spellings)
    return list(found.values())


def vector_name(letter: str, taken: Iterable[str]) -> Name:
    """A vector's usual name, or its capital if the problem uses that letter for a number."""
    return Name(letter.upper() if letter in taken else letter)


def spare_letters(count: int, taken: Iterable[str]) -> list[str]:
    """Names for free parameters: t; s and t; r, s and t; then t₁, t₂, …"""
    taken = set(taken)
    short = [letter for letter in "tsrqp" if letter not in taken]
    if count <= min(3, len(short)):
        return short[:count][::-1]
    stem = next(s for s in "tsrqpτ" if not any(name.startswith(f"{s}_") for name in taken))
    return [f"{stem}_{k}" for k in range(1, count + 1)]


def allow_letters(rec: Recorder, more: Iterable[str] = (), but: Container[str] = ()) -> None:
    """Make known to the checker the letters that a student may take for free parameters."""
    if rec.checking:
        numbered = (f"{stem}_{k}" for stem in "tsc" for k in range(1, 5))
        letters = (*"tsrpqkabcuwλμαβγ", *numbered, *more)
        rec.step(LETTERS, value=tuple(exact.symbol(s) for s in letters if s not in but))
