"""Common and irreducible factors of polynomials, some of which show only over a field of roots."""

from functools import lru_cache
from itertools import count
from math import prod
from typing import Any

import sympy
from sympy import QQ
from sympy.polys.rings import PolyRing

from derive.core.budget import spend
from derive.core.rationals import Rational, rational, to_qq
from derive.core.rings import (
    Expr,
    Polynomial,
    finest_roots,
    from_expression,
    generators_of,
    is_surd,
    reduced,
    relations_of,
    ring_of,
    roots_of_primes,
    terms_of,
)


def lowest_terms(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """A quotient reduced and cancelled, with a numerical denominator rationalised."""
    numer, denom = reduced(numer), reduced(denom)
    # Rationalising k − √2 would print a false pole at k = −√2.
    if not denom.is_ground and not any(g.free_symbols for g in generators_of(denom)):
        for place, relation in relations_of(denom.ring).items():
            if denom.degree(place) > 0:
                factor = _rationaliser(denom, place, relation)
                numer, denom = reduced(numer * factor), reduced(denom * factor)
    if not denom.is_ground:
        numer, denom = _cancel(numer, denom)
    return (numer * (QQ.one / denom.LC), denom.ring.one) if denom.is_ground else (numer, denom)


def _rationaliser(denom: Polynomial, place: int, relation: Polynomial) -> Polynomial:
    """What to multiply a denominator by to take one root out of it."""
    root = denom.ring.gens[place]
    if relation.degree(place) == 2:
        return denom.compose(root, -root - relation.coeff_wrt(place, 1) / relation.LC)
    if len(generators_of(denom)) > 1:
        return denom.ring.one
    line = ring_of(frozenset({denom.ring.symbols[place]}))
    return denom.set_ring(line).half_gcdex(relation.set_ring(line))[0].set_ring(denom.ring)


def _cancel(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    ring = numer.ring
    if len(denom) > 1 and len(numer) > 1:
        spend(density(numer, denom) // 4)
    spend(60 + 6 * (len(numer) + len(denom)) * ring.ngens)
    numer, denom = numer.cancel(denom)
    used = generators_of(numer) | generators_of(denom)
    roots = frozenset(g for g in used if g is sympy.I or is_surd(g))
    letters = [g for g in used if g.is_Symbol]
    if denom.is_ground or not roots or len(roots) + len(letters) < len(used) or not letters:
        return numer, denom
    # A common factor such as k − √2 shows only over the field that holds the roots.
    spend(100 * _field_degree(roots) ** 3 * (len(numer) + len(denom)) * len(letters) ** 2)
    above, below = _over_field(roots, numer, denom)
    parts = above.cofactors(below)[1:]
    top, bottom = (from_expression(p.quo_ground(parts[1].LC).as_expr(), ring) for p in parts)
    return reduced(top), reduced(bottom)


def factors_over(roots: frozenset[Expr], polynomial: Polynomial) -> list[tuple[Expr, int]]:
    """The irreducible factors, with their powers, over the field that some roots generate."""
    degree, size = _field_degree(roots), max(polynomial.degrees()) + 1
    spend(30 * degree**3 + 30 * (degree * size) ** 2 * len(polynomial))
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


def density(*polynomials: Polynomial) -> int:
    """The terms that polynomials of these degrees could have. A gcd takes time for each."""
    degrees = zip(*(polynomial.degrees() for polynomial in polynomials), strict=True)
    return prod(max(each) + 1 for each in degrees)
