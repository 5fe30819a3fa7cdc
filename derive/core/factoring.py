"""The irreducible factors of a polynomial, over the rationals or a field of roots."""

from collections import Counter
from functools import lru_cache, reduce
from itertools import count
from math import prod
from typing import Any

import sympy
from sympy.polys.rings import PolyRing

from derive.core.budget import spend, spend_once
from derive.core.gcd import cancelled
from derive.core.rationals import Rational, rational, to_qq
from derive.core.rings import (
    Expr,
    Polynomial,
    bits,
    density,
    finest_roots,
    generators_of,
    roots_of_primes,
    terms_of,
)
lazy from derive.core.modular import may_split

type _Powers = list[tuple[Polynomial, int]]

_MANY = 4  # generators, with which SymPy is slow to see even that a determinant has no factors
_LONG_BITS = 500  # SymPy looks for a prime longer than the coefficients, which soon takes seconds


def factor_list(p: Polynomial) -> tuple[Any, _Powers]:
    """A constant, and the irreducible factors over QQ with their powers."""
    degrees = [(degree, place) for place, degree in enumerate(p.degrees()) if degree > 0]
    if len(degrees) >= _MANY:
        degree, place = min(degrees)
        # The derivative shares each repeated factor, and each that is without this generator.
        part = cancelled(p, p.diff(place))[0]
        if part.degrees() != p.degrees():
            powers = Counter(dict(factor_list(part)[1]))
            powers.update(dict(factor_list(p.exquo(part))[1]))
            return _with_constant(p, sorted(powers.items(), key=lambda pair: len(pair[0])))
        if degree == 1:
            return _with_constant(p, [(p.monic().clear_denoms()[1], 1)])
    spend_once(100 * len(p) * p.ring.ngens + density(p) // 16 + 30 * max(0, *p.degrees()) ** 2, p)
    if not p.is_ground and (length := bits(p)) > _LONG_BITS:
        place, degree = max(enumerate(p.degrees()), key=lambda pair: pair[1])
        coefficients = filter(None, (p.coeff_wrt(place, k) for k in range(degree + 1)))
        part = p.exquo(reduce(type(p).gcd, coefficients)).monic().clear_denoms()[1]
        if not may_split(frozenset(), part, p.ring.symbols[place]):
            constant, others = factor_list(p.exquo(part))
            return constant, [*others, (part, 1)]
        if len(generators_of(p)) > 1:
            spend((length // 60) ** 3)
    return _factor_list(p)  # type: ignore[no-any-return]


def _with_constant(p: Polynomial, powers: _Powers) -> tuple[Any, _Powers]:
    return p.LC / prod(factor.LC**k for factor, k in powers), powers


@lru_cache(maxsize=1024)  # the entries of a matrix often share a denominator
def _factor_list(p: Polynomial) -> Any:
    return p.factor_list()


def factors_over(roots: frozenset[Expr], polynomial: Polynomial) -> list[tuple[Expr, int]]:
    """The irreducible factors, with their powers, over the field that some roots generate."""
    degree, size = _field_degree(roots), max(polynomial.degrees()) + 1
    spend(30 * degree**3 + (30 + bits(polynomial)) * (degree * size) ** 2 * len(polynomial) // 2)
    [p] = _over_field(roots, polynomial)
    # SymPy 1.14 loops for ever on a factor such as x − y + √2, which stays the same when all its
    # letters are shifted alike. So the letters are first scaled until there is no such factor.
    for scale in map(rational, count(1)):
        q = _scaled(p, scale)
        if (simple := q.sqf_part()).gcd(sum(map(simple.diff, q.ring.gens))).is_ground:
            break
    return [(_scaled(factor, 1 / scale).as_expr(), k) for factor, k in q.factor_list()[1]]


def _scaled(p: Polynomial, scale: Rational) -> Polynomial:
    """With the letters multiplied by 1, scale, scale², …"""
    return p.compose([(x, x * to_qq(scale**i)) for i, x in enumerate(p.ring.gens)])


def _field_degree(roots: frozenset[Expr]) -> int:
    """A bound on the degree over QQ of the field that some algebraic generators make."""
    needed = roots.difference(roots_of_primes(roots)).union(finest_roots(roots).values())
    return prod(
        g.exp.q if g.is_Pow else g.poly.degree() if isinstance(g, sympy.CRootOf) else 2
        for g in needed
    )


def _over_field(roots: frozenset[Expr], *polynomials: Polynomial) -> list[Polynomial]:
    """The same polynomials in their other generators, over the field that holds the roots."""
    field, elements = _number_field(roots)
    others = sorted(frozenset().union(*map(generators_of, polynomials)) - roots, key=str)
    ring = PolyRing(others, field)
    images = {g: ring(a) for g, a in elements.items()} | dict(zip(others, ring.gens, strict=True))
    return [
        ring(sum(prod((images[g] ** k for g, k in m), start=to_qq(c)) for m, c in terms.items()))
        for terms in map(terms_of, polynomials)
    ]


@lru_cache(maxsize=64)
def _number_field(roots: frozenset[Expr]) -> tuple[Any, dict[Expr, Any]]:
    """The field that roots generate, with each as an element. To convert one may take minutes."""
    ordered = sorted(roots, key=str)
    field, elements = sympy.construct_domain(ordered, field=True, extension=True)
    return field, dict(zip(ordered, elements, strict=True))
