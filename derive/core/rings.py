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


@lru_cache(maxsize=1024)  # SymPy walks the whole of a long radicand each time
def letters_of(generator: Expr) -> frozenset[str]:
    return frozenset(letter.name for letter in generator.free_symbols)


@lru_cache(maxsize=1024)
def ring_of(generators: frozenset[Expr]) -> PolyRing:
    # A root sorts before whatever it can be written with, so that its power leads its relation.
    def order(generator: Expr) -> tuple[int, int, str]:
        index = generator.exp.q if generator in roots else 0
        return -len(generator.atoms(sympy.Pow, sympy.CRootOf)), index, generator.sort_key()

    generators |= set(finest_roots(generators).values())
    roots = roots_of_primes(generators)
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


def roots_of_primes(generators: Iterable[Expr]) -> list[Expr]:
    return [g for g in generators if is_surd(g) and not is_huge_root(g)]


def finest_roots(generators: Iterable[Expr]) -> dict[int, Expr]:
    """For each prime under a root, the one root that all of its others are powers of."""
    roots = roots_of_primes(generators)
    return {
        g.base.p: g.base ** sympy.Rational(1, lcm(*(h.exp.q for h in roots if h.base == g.base)))
        for g in roots
    }


@lru_cache(maxsize=1024)
def relations_of(ring: PolyRing) -> dict[int, Polynomial]:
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
                relations[place] = x**g.exp.q - from_expression(g.base, ring)
    # Generators that are only other names go first, so that like terms gather early.
    return dict(sorted(relations.items(), key=lambda item: item[1].degree(item[0]) > 1))


def _by_primes(root: Expr, ring: PolyRing) -> Polynomial | None:
    """A root of a rational by the ring's roots of primes, if it can be. Nothing is factored."""
    if not root.base.is_Rational or root.base < 0:
        return None
    top, bottom, found = root.base.p, root.base.q, ring.one
    for prime, finest in finest_roots(ring.symbols).items():
        (top, above), (bottom, below) = gmpy2.remove(top, prime), gmpy2.remove(bottom, prime)
        steps = (above - below) * root.exp * finest.exp.q
        if not steps.is_Integer:
            return None
        whole, rest = divmod(int(steps), finest.exp.q)
        found *= gen(ring, finest) ** rest * to_qq(rational(prime) ** whole)
    (top, is_top), (bottom, is_bottom) = (gmpy2.iroot(n, root.exp.q) for n in (top, bottom))
    return found * to_qq(rational(top, bottom) ** root.exp.p) if is_top and is_bottom else None


def from_expression(expr: Expr, ring: PolyRing) -> Polynomial:
    """A polynomial from SymPy's expression of it, in which √2·√3 has become √6."""
    if is_surd(expr) and (same := _by_primes(expr, ring)):
        return same
    if expr in ring.symbols:
        return gen(ring, expr)
    if expr.is_Add or expr.is_Mul:
        parts = (from_expression(part, ring) for part in expr.args)
        return sum(parts) if expr.is_Add else prod(parts)
    if expr.is_Pow and expr.exp.is_Integer:
        return from_expression(expr.base, ring) ** int(expr.exp)
    if expr.is_Pow and expr.exp.is_Rational:
        root = sympy.Pow(expr.base, sympy.Rational(1, expr.exp.q), evaluate=False)
        return gen(ring, root) ** expr.exp.p
    return ring(QQ.from_sympy(expr))


def reduced(polynomial: Polynomial) -> Polynomial:
    ring = polynomial.ring
    for place, (degree, equal) in _rewritings(ring).items():
        while high := [m for m in polynomial if m[place] >= degree]:
            spend(10 + len(polynomial) + 2 * len(high))
            polynomial, over = polynomial.copy(), ring.zero
            for m in high:
                over[*m[:place], m[place] - degree, *m[place + 1 :]] = polynomial.pop(m)
            polynomial += multiplied(over, equal)
    return polynomial


@lru_cache(maxsize=1024)
def _rewritings(ring: PolyRing) -> dict[int, tuple[int, Polynomial]]:
    """Each relation as a power of its generator, and what that equals. SymPy's `rem` is slower."""
    return {
        place: (k := relation.degree(place), ring.gens[place] ** k - relation.monic())
        for place, relation in relations_of(ring).items()
    }


def is_one(polynomial: Polynomial) -> bool:
    """SymPy's own test builds a polynomial to compare with."""
    return len(polynomial) == 1 and polynomial.get(polynomial.ring.zero_monom) == QQ.one


def density(*polynomials: Polynomial) -> int:
    """The terms that polynomials of these degrees could have. A gcd takes time for each."""
    degrees = zip(*(polynomial.degrees() for polynomial in polynomials), strict=True)
    return prod(max(each) + 1 for each in degrees)


def bits(polynomial: Polynomial) -> int:
    """The length of the longest coefficient."""
    sizes = (c.numerator.bit_length() + c.denominator.bit_length() for c in polynomial.values())
    return max(sizes, default=0)


def multiplied(a: Polynomial, b: Polynomial) -> Polynomial:
    """The product, paid for but not reduced."""
    if is_one(b):
        return a
    pairs = len(a) * len(b)
    spend(10 + pairs * (200 + (bits(a) + bits(b) if pairs > 4 else 0)) // 130)
    return a * b
