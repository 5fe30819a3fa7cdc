"""The eigenvectors of one eigenvalue, or of all the roots of one factor at once."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.core.forms import combination, is_negative
from derive.core.formula import Grid, Name, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import polynomials, spaces
from derive.methods.matrices.characteristic import SHIFTED, Factor, shifted, shifted_name, written
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.elimination import reduce_rows
from derive.methods.matrices.polynomials import coefficients

EIGENVECTOR = Rule("eigenvector", ("v", "x", "X", "u", "eigenvector"))
EIGENSPACE = Rule("eigenspace", ("E", "eigenspace", "eigenvectors", "basis"))
GENERAL = Rule("general_eigenvector")
CHECK = Rule("check_eigenvector")


class Space(NamedTuple):
    """An eigenvalue with a basis of its eigenspace. Both are exact."""

    value: Value
    multiplicity: int
    vectors: spaces.Vectors


def shift_names(value: Value) -> list[str]:
    """Ways to type A − 2I."""
    sign, size = ("+", -value) if is_negative(value) else ("-", value)
    return [f"A - ({value})I", f"A {sign} {size}I", *[f"A {sign} I"] * (size == 1)]


def by_reduction(
    rec: Recorder, A: Matrix, value: Value, letter: str
) -> tuple[list[Matrix], list[Value]]:
    """A basis of the null space of A − λI, and the factors with letters that it depends on."""
    M = rec.step(
        SHIFTED,
        shifted_name(value),
        value=shifted(A, value),
        spellings=[f"A - {letter}I", *shift_names(value)],
        mistakes=lambda: [("shift-added", shifted(A, -value))],
    )
    R, pivots, _, assumed = reduce_rows(rec, M)
    return list(spaces.null_space(R, pivots)), list(assumed)


def record(
    rec: Recorder,
    value: Value,
    basis: Sequence[Matrix],
    first: int,
    numbers: list[int],
    fixed: list[str],
) -> list[Matrix]:
    """Record a basis from v with subscript `first` on. A student may use any of `numbers`."""
    names = [Name("v", str(k)) for k in range(first, first + len(basis))]
    spellings = [f"{stem}{k}" for stem in "vxXup" for k in numbers]
    found = spaces.record_basis(rec, EIGENVECTOR, basis, names, spellings, fixed)
    if rec.checking and basis:
        rec.step(
            EIGENSPACE,
            value=spaces.side_by_side(basis),
            accepts=partial(spaces.is_basis, ours=basis, fixed=fixed),
            spellings=[
                *(f"E{k}" for k in (*numbers, value)),
                *(
                    f"{word} {s}"
                    for word in ("Nul", "null", "N", "ker")
                    for s in shift_names(value)
                ),
            ],
        )
    return found


def for_any_root(rec: Recorder, A: Matrix, factor: Factor, letter: str) -> list[Matrix]:
    """Eigenvectors whose entries are polynomials in λ, good for each root λ of the factor f.

    If f(A)w = 0 and q(x) = (f(x) − f(λ))/(x − λ), then (A − λI)q(A)w = −f(λ)w. So q(A)w is an
    eigenvector, and it takes no division by anything with λ in it.
    """
    n, x, f = A.shape[0], exact.symbol(letter), coefficients(factor.polynomial, letter)
    degree = len(f) - 1
    image = Matrix.diagonal([ZERO] * n)
    for c in reversed(f) if degree < n else ():  # for the whole polynomial, f(A) is zero
        image = shifted(A @ image, -c)
    spanned: list[Matrix] = []
    found: list[Matrix] = []
    for w in map(spaces.tidy, reversed(spaces.null_space(*image.rref()))):
        if len(found) == factor.power or (spanned and spaces.rank([*spanned, w]) == len(spanned)):
            continue
        horner = [spaces.scaled(w, f[-1])]
        for c in f[-2:0:-1]:
            horner.append(A @ horner[-1] + spaces.scaled(w, c))
        spanned += horner
        rows = spaces.side_by_side(horner[::-1]).rows
        found.append(v := Matrix.vector(polynomials.polynomial(row, x) for row in rows))
        if not rec.checking:
            name, at = spaces.vector_name("v", polynomials.letters_in(A)), (len(found),)
            rec.step(GENERAL, name, Grid(tuple((written(a, letter),) for a in v)), value=v, at=at)
            rec.step(
                CHECK,
                times(shifted_name(x), name),
                times(written(factor.polynomial, letter), -w),
                value=A @ v - spaces.scaled(v, x),
                at=at,
            )
    return found


def independence(vectors: Sequence[Matrix]) -> Value:
    """A minor that is not zero, so that the vectors are independent wherever it stays so."""
    rows = spaces.side_by_side(vectors).rows
    simplest = sorted(rows, key=lambda row: sum(len(exact.terms(entry)) for entry in row))
    return Matrix(simplest[i] for i in Matrix(simplest).T.rref()[1]).det()


def check(rec: Recorder, A: Matrix, value: Value, vectors: Sequence[Matrix], first: int) -> None:
    """Av = λv"""
    for k, v in enumerate(vectors, first):
        name = Name("v", str(k))
        image = times(A_NAME, name)
        multiple = combination([(value, name)]) if value in (1, -1) else times(value, name)
        rec.step(CHECK, image, times(A, v), at=(k,), multiple=multiple)
