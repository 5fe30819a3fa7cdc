"""The characteristic polynomial, and its roots."""

from collections import Counter
from functools import partial
from math import prod
from operator import eq
from typing import NamedTuple

from derive.core import exact
from derive.core.errors import InputError
from derive.core.exact import ONE, ZERO, Rational, Value
from derive.core.forms import combination, is_negative, name_of
from derive.core.formula import (
    Formula,
    Name,
    Power,
    Quotient,
    Relation,
    Root,
    call,
    minus,
    raised,
    times,
)
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.matrices import cofactors, polynomials
from derive.methods.matrices.polynomials import coefficients

POLYNOMIAL = Rule(
    "characteristic",
    ("p", "characteristic polynomial", "char poly", "characteristic equation", "det"),
    asked=True,
    role=Role.ZEROED,
)
SHIFTED = Rule("shifted")
RENAMED = Rule("renamed")  # the same polynomial in a letter of the student's
TRACE = Rule("trace", ("tr", "trace", "trace A", "trace of A"))
PRODUCT = Rule("root_product", cofactors.DETERMINANT.spellings[:3], role=Role.ZEROED)
FACTORS = Rule("factors")
FACTOR = Rule("factor")

_NAMES = ("p({})", "χ({})", "f({})", "det(A - {}I)", "|A - {}I|", "det({}I - A)", "|{}I - A|")
_EXPANDED = 4  # the largest matrix whose determinant is expanded on the page


class Factor(NamedTuple):
    """An irreducible factor of the characteristic polynomial."""

    polynomial: Value
    power: int
    roots: list[Value] | None  # None when they have no simple closed form


def shifted(A: Matrix, value: Value) -> Matrix:
    """A − λI"""
    rows = enumerate(A.rows)
    return Matrix([*row[:i], row[i] - value, *row[i + 1 :]] for i, row in rows)


def shifted_name(value: Value) -> Formula:
    """A − 2I, A + I, A − (1 + i)I"""
    if not value or is_negative(value):
        return combination([(1, cofactors.A_NAME), (-value, Name("I"))])
    return minus(cofactors.A_NAME, combination([(value, Name("I"))]))


def written(p: Value, letter: str) -> Formula:
    """A polynomial by falling powers of its letter."""
    powers = reversed(list(enumerate(coefficients(p, letter))))
    return combination((c, raised(name_of(letter), k)) for k, c in powers)


def _shifted_by_letter(rec: Recorder, M: Matrix, letter: str) -> Matrix:
    """A − λI, or its negative, as a line of a student's."""
    name = shifted_name(exact.symbol(letter))
    M = rec.step(SHIFTED, name, at=(1,), value=M, spellings=[f"A - {letter}I"])
    return -rec.step(SHIFTED, at=(2,), value=-M, spellings=[f"{letter}I - A"])  # type: ignore[no-any-return]


def characteristic(rec: Recorder, A: Matrix, letter: str) -> tuple[Value, list[Factor]]:
    n, x, name = A.shape[0], exact.symbol(letter), name_of(letter)
    # A matrix that is triangular in blocks has a factor for each.
    domain = A.to_domain()
    blocks = [
        polynomials.polynomial(domain.extract(block, block).charpoly_base()[::-1], x)
        for block in domain.scc()
    ]
    p = ours = prod(blocks, start=ONE) * (-1) ** n
    M, expanded = shifted(A, x), n <= _EXPANDED or cofactors.is_triangular(A)
    if rec.checking and (theirs := _shifted_by_letter(rec, M, letter)) != M:
        M, p = theirs, theirs.det()
    with rec.under("characteristic") as steps:
        formulas = cofactors.expansion(rec, M, {}) if expanded and n > 1 else []
    p = rec.step(
        POLYNOMIAL,
        call("det", shifted_name(x)),
        *([cofactors.bars(M)] if n > 1 else []),
        *formulas,
        value=p,
        steps=steps,
        spellings=[name.format(letter) for name in _NAMES],
        accepts=lambda given: given == -ours,
        mistakes=partial(cofactors.wrong_cross, M),
        collected=written(p, letter) if letter in exact.letters(p) else p,
        expanded=expanded,
        letter=name,
        **cofactors.manner(M),
    )
    for other in sorted({"x", "t"} - exact.letters(ours)) if rec.checking else ():
        same = exact.substitute(ours, {letter: exact.symbol(other)})
        names = [name.format(other) for name in _NAMES]
        rec.step(RENAMED, at=(other,), value=same, spellings=names, accepts=partial(eq, -same))
    if rec.checking:  # a student may find the polynomial from these, or test the roots on them
        rec.step(TRACE, call("tr", cofactors.A_NAME), value=sum((A[i, i] for i in range(n)), ZERO))
        rec.step(PRODUCT, cofactors.DET, value=exact.substitute(ours, {letter: ZERO}))
    if letter in exact.letters(exact.denominator(p)) or len(coefficients(p, letter)) != n + 1:
        raise ArithmeticError("this polynomial has the wrong degree")

    powers: Counter[Value] = Counter()
    for block in blocks if p in (ours, -ours) else [p]:
        powers.update(dict(polynomials.irreducible(block, letter, polynomials.radicals(A))))
    parts = sorted(powers.items(), key=lambda part: _place(coefficients(part[0], letter)))
    factors = [Factor(f, k, polynomials.closed_roots(f, letter)) for f, k in parts]
    if any(f.roots is None and exact.letters(f.polynomial) != {letter} for f in factors):
        raise InputError(
            "The eigenvalues of this matrix are the roots of a polynomial of degree 3 or more with "
            "letters in its coefficients, and have no simple formula. Give the letters values."
        )
    roots = [root for factor in factors for root in factor.roots or [exact.imaginary_unit()]]
    if "i" in polynomials.letters_in(A) and polynomials.is_complex(roots):
        raise InputError(
            "The eigenvalues of this matrix may be complex, but it has i as a real letter. Use "
            "another letter, or --complex if i is the imaginary unit."
        )
    with rec.under() as steps:
        for k, factor in enumerate(factors, 1):
            degree = len(coefficients(factor.polynomial, letter)) - 1
            rec.step(
                FACTOR,
                None,
                written(factor.polynomial, letter),
                at=(k,),
                value=None,
                degree=degree,
                roots=factor.roots,
                turns=polynomials.cube_roots_of_one()[1:] if factor.roots and degree == 3 else None,
                solved=_quadratic_formula(factor.polynomial, letter) if degree == 2 else None,
            )
    lead = coefficients(p, letter)[-1] / prod(
        (coefficients(f, letter)[-1] ** k for f, k in parts), start=ONE
    )
    product = times(*(raised(written(f, letter), k) for f, k in parts))
    whole = len(parts) == 1 == parts[0][1]
    rec.step(FACTORS, None, combination([(lead, product)]), value=None, steps=steps, whole=whole)
    return p, factors


def _place(factor: list[Value]) -> tuple[int, bool, Rational]:
    """Factors go by degree, and those of degree one by their root."""
    root = -factor[0] / factor[-1]
    lettered = bool(exact.letters(root))
    return len(factor), lettered, ZERO if lettered else exact.real(root)


def _quadratic_formula(factor: Value, letter: str) -> list[Formula]:
    """(−b ± √(b² − 4ac))/2a, with the coefficients put in and then with the root's inside done."""
    c, b, a = coefficients(factor, letter)
    insides = minus(Power(b, 2), times(4, a, c)), b * b - 4 * a * c
    return [Quotient(Relation(-b, "±", Root(inside)), 2 * a) for inside in insides]
