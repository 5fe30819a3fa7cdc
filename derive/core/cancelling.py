"""Quotients of polynomials in lowest terms. Some common factors show only over a field of roots.

SymPy's number fields would find those too, but at a cost that cannot be foreseen. Here Euclid's
algorithm runs on the polynomials as they are, and pays for each product.
"""

from collections.abc import Sequence
from functools import reduce

import sympy
from sympy import QQ

from derive.core.budget import spend
from derive.core.gcd import cancelled
from derive.core.rings import (
    Polynomial,
    generators_of,
    is_one,
    is_surd,
    letters_of,
    multiplied,
    reduced,
    relations_of,
    ring_of,
)
lazy from derive.core.modular import may_share_factor

type Letters = Sequence[int]  # by their positions in a ring, the most significant first


def lowest_terms(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """A quotient reduced and cancelled, with a numerical denominator rationalised."""
    numer = reduced(numer)
    if is_one(denom):
        return numer, denom
    denom = reduced(denom)
    # Rationalising k − √2 would print a false pole at k = −√2.
    if not denom.is_ground and not any(map(letters_of, generators_of(denom))):
        for place, relation in relations_of(denom.ring).items():
            # Taking out one of several cube roots makes a denominator longer than it was.
            quadratic = relation.degree(place) == 2
            if denom.degree(place) > 0 and (quadratic or len(generators_of(denom)) == 1):
                factor = _rationaliser(denom, place, relation)
                numer, denom = _times(numer, factor), _times(denom, factor)
    if not denom.is_ground:
        numer, denom = _cancel(numer, denom)
    return (numer * (QQ.one / denom.LC), denom.ring.one) if denom.is_ground else (numer, denom)


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    return reduced(multiplied(a, b))


def _rationaliser(denom: Polynomial, place: int, relation: Polynomial) -> Polynomial:
    """What to multiply a denominator by to take one root out of it."""
    root, index = denom.ring.gens[place], relation.degree(place)
    if index == 2:
        spend(20 * len(denom))
        return denom.compose(root, -root - relation.coeff_wrt(place, 1) / relation.LC)
    if len(generators_of(denom) | generators_of(relation)) == 1:
        line = ring_of(frozenset({denom.ring.symbols[place]}))
        return denom.set_ring(line).half_gcdex(relation.set_ring(line))[0].set_ring(denom.ring)
    # The product of the other conjugates, by Faddeev and LeVerrier. A surd's powers have trace 0.
    factor = denom.ring.one
    for k in range(1, index):
        product = _times(denom, factor)
        factor = product - product.coeff_wrt(place, 0) * QQ(index, k)
    return factor


def _cancel(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    ring = numer.ring
    if numer == denom:
        return ring.one, ring.one
    numer, denom = cancelled(numer, denom)
    if not relations_of(ring):
        return numer, denom
    spend(20 * ring.ngens)
    used = generators_of(numer) | generators_of(denom)
    roots = frozenset(g for g in used if g is sympy.I or is_surd(g))
    letters = [j for j, g in enumerate(ring.symbols) if g.is_Symbol and g in used]
    if denom.is_ground or not roots or len(roots) + len(letters) < len(used) or not letters:
        return numer, denom
    if may_share_factor(roots, numer, denom):
        common = _gcd(numer, denom, letters)
        numer, denom = (_divided(p, common, letters) for p in (numer, denom))
    scale = _reciprocal(_leading(denom, letters)[1])
    return _times(numer, scale), _times(denom, scale)


def _leading(p: Polynomial, letters: Letters) -> tuple[tuple[int, ...], Polynomial]:
    """The exponents of the highest product of these letters, and its coefficient."""
    spend(10 + 2 * len(p))
    exponents = []
    for place in letters:
        exponents.append(p.degree(place))
        p = p.coeff_wrt(place, exponents[-1])
    return tuple(exponents), p


def _reciprocal(constant: Polynomial) -> Polynomial:
    found = constant.ring.one
    for place, relation in relations_of(constant.ring).items():
        if constant.degree(place) > 0:
            factor = _rationaliser(constant, place, relation)
            found, constant = _times(found, factor), _times(constant, factor)
    return found.quo_ground(constant.LC)


def _monic(p: Polynomial, letters: Letters) -> Polynomial:
    return _times(p, _reciprocal(_leading(p, letters)[1]))


def _divided(p: Polynomial, factor: Polynomial, letters: Letters) -> Polynomial:
    """A polynomial over one of its monic factors."""
    if factor == 1:
        return p
    found, (lowest, _) = p.ring.zero, _leading(factor, letters)
    while p:
        exponents, term = _leading(p, letters)
        for place, k, j in zip(letters, exponents, lowest, strict=True):
            term *= p.ring.gens[place] ** (k - j)
        found, p = found + term, p - _times(term, factor)
    return found


def _gcd(a: Polynomial, b: Polynomial, letters: Letters) -> Polynomial:
    """The monic greatest common divisor of two polynomials that are not zero."""
    if not letters:
        return a.ring.one
    place, *rest = letters
    (first, a), (second, b) = _primitive(a, letters), _primitive(b, letters)
    while True:
        (low,), lead = _leading(b, [place])
        while a.degree(place) >= low:
            (high,), top = _leading(a, [place])
            a = _times(a, lead) - _times(top * a.ring.gens[place] ** (high - low), b)
        if not a:
            return _times(_gcd(first, second, rest), b)
        a, b = b, _primitive(a, letters)[1]


def _primitive(p: Polynomial, letters: Letters) -> tuple[Polynomial, Polynomial]:
    """The greatest factor without the first letter, and the rest. Both are monic."""
    place, *rest = letters
    parts = filter(None, (p.coeff_wrt(place, k) for k in range(p.degree(place) + 1)))
    shortest, *others = sorted(parts, key=len)
    content = p.ring.one
    if any(shortest.degree(other) > 0 for other in rest):
        content = reduce(lambda a, b: _gcd(a, b, rest), others, _monic(shortest, rest))
    return content, _monic(_divided(p, content, rest), letters)
