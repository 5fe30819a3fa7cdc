"""Two polynomials over QQ with their greatest common divisor taken out.

SymPy's `cancel` gives the same. Most of its time goes on changing domains, and on generators of
the ring that neither polynomial has.
"""

from functools import cache, lru_cache
from itertools import compress
from math import lcm
from typing import Any

from sympy import QQ, ZZ, symbols
from sympy.polys.densebasic import dup_from_dict, dup_to_dict
from sympy.polys.euclidtools import dup_inner_gcd
from sympy.polys.rings import PolyRing

from derive.core.budget import spend_once
from derive.core.rings import Polynomial, bits, density

type _Terms = dict[tuple[int, ...], Any]


def cancelled(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """a/b with whole coefficients, no common factor, and a positive leading term below."""
    if not a:
        return a, b.ring.one
    price, used = 50 + 5 * (len(a) + len(b)), tuple(map(any, zip(*a, *b, strict=True)))
    if len(a) > 1 and len(b) > 1:
        each = 5 + (bits(a) + bits(b)) // 100
        price += 150 * (sum(used) - 1) + (len(a) + len(b)) * each
        price += len(a) * len(b) // 3 + density(a, b) // 64
    spend_once(price, (a, b))
    return _cancelled(a, b, used)


@lru_cache(maxsize=512)  # the entries of a row often have the same denominators
def _cancelled(a: Polynomial, b: Polynomial, used: tuple[bool, ...]) -> tuple[Any, Any]:
    scale = lcm(*[int(c.denominator) for c in (*a.values(), *b.values())])
    f, g = ({(*compress(m, used),): (c * scale).numerator for m, c in p.items()} for p in (a, b))
    f, g = _cofactors(f, g, sum(used))
    unit = QQ.one if g[max(g)] > 0 else -QQ.one

    def widened(terms: _Terms) -> Polynomial:
        powers = (tuple([next(k) if u else 0 for u in used]) for k in map(iter, terms))
        return a.new(zip(powers, [unit * c for c in terms.values()], strict=True))

    return widened(f), widened(g)


def _cofactors(f: _Terms, g: _Terms, generators: int) -> tuple[_Terms, ...]:
    if generators == 1:  # lists of coefficients are then the faster
        dense = dup_inner_gcd(dup_from_dict(f, ZZ), dup_from_dict(g, ZZ), ZZ)
        return tuple(map(dup_to_dict, dense[1:]))
    polynomial = _whole_ring(generators).dtype
    return polynomial(f).cofactors(polynomial(g))[1:]  # type: ignore[no-any-return]


@cache
def _whole_ring(generators: int) -> PolyRing:
    return PolyRing(symbols(f"x:{generators}"), ZZ)
