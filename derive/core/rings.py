"""SymPy polynomials whose generators are letters, roots, i, logarithms of primes and the like.

An algebraic generator has a relation, such as √2² = 2. A polynomial that is reduced by the
relations of its ring is zero only if it has no terms.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import lcm, prod
from typing import Any

import gmpy2
import sympy
from sympy import QQ
from sympy.polys.rings import PolyRing

from derive.core.budget import spend
from derive.core.rationals import FACTORED_BELOW, Rational, from_qq, rational, to_qq

Expr = Any
type Polynomial = Any  # a sympy PolyElement
type Monomial = tuple[tuple[Expr, int], ...]  # generators with their exponents


def is_surd(generator: Expr) -> bool:
    """Whether a generator is a root of a whole number."""
    return bool(generator.is_Pow and generator.base.is_Integer and generator.exp.is_Rational)


def is_huge_root(g: Expr) -> bool:
    """Whether a generator is a root of a rational that is too large to factor."""
    return bool(g.is_Pow and g.base.is_Rational and max(g.base.p, g.base.q) >= FACTORED_BELOW)


@lru_cache(maxsize=1024)
def ring_of(generators: frozenset[Expr]) -> PolyRing:
    # A root sorts before whatever it can be written with, so that its power leads its relation.
    def order(generator: Expr) -> tuple[int, int, str]:
        index = generator.exp.q if generator in roots else 0
        return -len(generator.atoms(sympy.Pow, sympy.CRootOf)), index, generator.sort_key()

    generators |= set(_finest_roots(generators).values())
    roots = _roots_of_primes(generators)
    return PolyRing(sorted(generators, key=order), QQ)


def gen(ring: PolyRing, generator: Expr) -> Polynomial:
    """A generator as a polynomial."""
    return ring.gens[ring.symbols.index(generator)]


def generators_of(polynomial: Polynomial) -> frozenset[Expr]:
    """Those of its ring's generators that a polynomial has."""
    spend(2 + polynomial.ring.ngens // 2)
    used = map(any, zip(*polynomial, strict=True))
    return frozenset(g for g, u in zip(polynomial.ring.symbols, used, strict=False) if u)


def terms_of(polynomial: Polynomial) -> dict[Monomial, Rational]:
    generators = polynomial.ring.symbols
    return {
        tuple((g, k) for g, k in zip(generators, exponents, strict=True) if k): from_qq(c)
        for exponents, c in polynomial.terms()
    }


def _roots_of_primes(generators: Iterable[Expr]) -> list[Expr]:
    return [g for g in generators if is_surd(g) and not is_huge_root(g)]


def _finest_roots(generators: Iterable[Expr]) -> dict[int, Expr]:
    """For each prime under a root, the one root that all of its others are powers of."""
    roots = _roots_of_primes(generators)
    return {
        g.base.p: g.base ** sympy.Rational(1, lcm(*(h.exp.q for h in roots if h.base == g.base)))
        for g in roots
    }


@lru_cache(maxsize=1024)
def _relations(ring: PolyRing) -> dict[int, Polynomial]:
    """A polynomial that is zero for each algebraic generator, by its position in the ring."""
    relations = {}
    for place, (g, x) in enumerate(zip(ring.symbols, ring.gens, strict=True)):
        if g is sympy.I:
            relations[place] = x**2 + 1
        elif isinstance(g, sympy.CRootOf):
            relations[place] = sum(x**k * int(c) for (k,), c in g.poly.terms())
        elif g.is_Pow and g.exp.is_Rational and g.exp.p == 1:
            if (same := _by_primes(g, ring)) and same != x:
                relations[place] = x - same
            else:
                relations[place] = x**g.exp.q - _from_expression(g.base, ring)
    return relations


def _by_primes(root: Expr, ring: PolyRing) -> Polynomial | None:
    """A root of a rational by the ring's roots of primes, if it can be. Nothing is factored."""
    if not root.base.is_Rational or root.base < 0:
        return None
    top, bottom, found = root.base.p, root.base.q, ring.one
    for prime, finest in _finest_roots(ring.symbols).items():
        (top, above), (bottom, below) = gmpy2.remove(top, prime), gmpy2.remove(bottom, prime)
        count = (above - below) * root.exp * finest.exp.q
        if not count.is_Integer:
            return None
        whole, rest = divmod(int(count), finest.exp.q)
        found *= gen(ring, finest) ** rest * to_qq(rational(prime) ** whole)
    (top, is_top), (bottom, is_bottom) = (gmpy2.iroot(n, root.exp.q) for n in (top, bottom))
    return found * to_qq(rational(top, bottom) ** root.exp.p) if is_top and is_bottom else None


def _from_expression(expr: Expr, ring: PolyRing) -> Polynomial:
    """A polynomial from SymPy's expression of it, in which √2·√3 has become √6."""
    if expr in ring.symbols:
        return gen(ring, expr)
    if expr.is_Add or expr.is_Mul:
        parts = (_from_expression(part, ring) for part in expr.args)
        return sum(parts) if expr.is_Add else prod(parts)
    if expr.is_Pow and expr.exp.is_Integer:
        return _from_expression(expr.base, ring) ** int(expr.exp)
    if expr.is_Pow and expr.exp.is_Rational:
        root = sympy.Pow(expr.base, sympy.Rational(1, expr.exp.q), evaluate=False)
        return _by_primes(expr, ring) or gen(ring, root) ** expr.exp.p
    return ring(QQ.from_sympy(expr))


def reduced(polynomial: Polynomial) -> Polynomial:
    for place, relation in _relations(polynomial.ring).items():
        if polynomial.degree(place) >= relation.degree(place):
            spend(20 + len(polynomial) ** 2 * len(relation) // 8)
            polynomial = polynomial.rem(relation)
    return polynomial


def lowest_terms(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """A quotient reduced and cancelled, with a numerical denominator rationalised."""
    numer, denom = reduced(numer), reduced(denom)
    # Rationalising k − √2 would print a false pole at k = −√2.
    if not denom.is_ground and not any(g.free_symbols for g in generators_of(denom)):
        for place, relation in _relations(denom.ring).items():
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
    letters = sorted((g for g in used if g.is_Symbol), key=str)
    if denom.is_ground or not roots or len(roots) + len(letters) < len(used) or not letters:
        return numer, denom
    # A common factor such as k − √2 shows only over the field that holds the roots.
    degree = prod(g.exp.q if g.is_Pow else 2 for g in roots)
    spend(100 * degree**3 * (len(numer) + len(denom)) * len(letters) ** 2)
    over = _number_field(roots)[tuple(letters)].ring
    parts = over(numer.as_expr()).cofactors(over(denom.as_expr()))[1:]
    top, bottom = (_from_expression(p.quo_ground(parts[1].LC).as_expr(), ring) for p in parts)
    return reduced(top), reduced(bottom)


@lru_cache(maxsize=64)
def _number_field(roots: frozenset[Expr]) -> Any:
    return QQ.algebraic_field(*sorted(roots, key=str))


def density(*polynomials: Polynomial) -> int:
    """The terms that polynomials of these degrees could have. A gcd takes time for each."""
    degrees = zip(*(polynomial.degrees() for polynomial in polynomials), strict=True)
    return prod(max(each) + 1 for each in degrees)
