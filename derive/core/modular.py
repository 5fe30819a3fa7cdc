"""Quick tests for factors over a field of roots, by arithmetic modulo a prime.

A factor is still one when the roots, and all letters but one, are given values modulo a prime,
provided that the values leave the degree as it was. So where none shows there, there is none.
"""

from functools import lru_cache
from math import prod

import gmpy2
import sympy
from sympy import ZZ
from sympy.ntheory import is_nthpow_residue, nthroot_mod
from sympy.polys.galoistools import gf_ddf_zassenhaus, gf_gcd, gf_monic, gf_sqf_p

from derive.core.budget import spend
from derive.core.rings import Expr, Polynomial, finest_roots, roots_of_primes

_PRIMES_FROM = 2**20  # a smaller prime too often shows a factor by chance
_TRIES = 12  # primes, after which an irreducible polynomial has nearly always shown itself


def may_share_factor(roots: frozenset[Expr], a: Polynomial, b: Polynomial) -> bool:
    """False only if no factor with a letter divides both."""
    if not _are_plain(roots):
        return True
    prime, values = _residues(roots, _PRIMES_FROM)
    for place, g in enumerate(a.ring.symbols):
        if g not in roots and a.degree(place) > 0 and b.degree(place) > 0:
            f, h = (_image(p, place, values, prime) for p in (a, b))
            spend(20 + 2 * len(f) * len(h))
            if not (f[0] and h[0]) or len(gf_gcd(f, h, prime, ZZ)) > 1:
                return True
    return False


def may_split(roots: frozenset[Expr], polynomial: Polynomial, letter: Expr) -> bool:
    """False only if it is no product of two factors that both have the letter."""
    if not _are_plain(roots):
        return True
    prime, place = _PRIMES_FROM, polynomial.ring.symbols.index(letter)
    possible = set(range(1, polynomial.degree(place)))  # the degrees that a factor may have
    for _ in range(_TRIES):
        prime, values = _residues(roots, prime)
        f = _image(polynomial, place, values, prime)
        spend(500 + 60 * len(f) ** 2)
        if f[0] and gf_sqf_p(f, prime, ZZ):
            sums = {0}
            for product, degree in gf_ddf_zassenhaus(gf_monic(f, prime, ZZ)[1], prime, ZZ):
                sums = {s + k for s in sums for k in range(0, len(product), degree)}
            possible &= sums
        if not possible:
            return False
    return True


def _are_plain(roots: frozenset[Expr]) -> bool:
    return roots <= {sympy.I, *roots_of_primes(roots)}


def _image(p: Polynomial, place: int, roots: dict[Expr, int], prime: int) -> list[int]:
    """The coefficients of one letter's powers, from the highest down."""
    spend(20 + len(p) * (4 + p.ring.ngens))
    values = [
        roots.get(g) or pow(1_234_567, j * j + 2, prime) for j, g in enumerate(p.ring.symbols)
    ]
    values[place] = 1
    found = [0] * (p.degree(place) + 1)
    for exponents, c in p.clear_denoms()[1].items():
        powers = (pow(value, k, prime) for value, k in zip(values, exponents, strict=True) if k)
        found[exponents[place]] += prod(powers, start=int(c.numerator))
    return [ZZ(c % prime) for c in reversed(found)]


@lru_cache(maxsize=1024)
def _residues(roots: frozenset[Expr], after: int) -> tuple[int, dict[Expr, int]]:
    """The next prime modulo which all the roots exist, and their values there."""
    indices = {base: g.exp.q for base, g in finest_roots(roots).items()}
    if sympy.I in roots:
        indices[-1] = 2
    prime = int(gmpy2.next_prime(after))
    while not all(n % prime and is_nthpow_residue(n % prime, q, prime) for n, q in indices.items()):
        prime = int(gmpy2.next_prime(prime))
    finest = {n: int(nthroot_mod(n % prime, q, prime)) for n, q in indices.items()}
    return prime, {
        g: pow(finest[g.base.p], indices[g.base.p] // g.exp.q, prime) if g.is_Pow else finest[-1]
        for g in roots
    }
