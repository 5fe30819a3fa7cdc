"""Eigenvalues that have no closed form, and their eigenvectors, by their digits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import mpmath

from derive.core import exact
from derive.core.exact import ONE, Value
from derive.core.matrix import Matrix
from derive.methods.matrices.polynomials import coefficients

type Number = Any  # an mpf or an mpc

_DIGITS = (80, 320, 1280)  # to work with, each tried if the one before is too few; half are kept


def eigenpairs(
    factor: Value, vectors: Sequence[Matrix], letter: str
) -> list[tuple[Value, list[Matrix]]]:
    """Each root of a factor, the real ones first, with the vectors there over their largest entry.

    The factor is irreducible, and the entries of the vectors are polynomials of lower degree.
    """
    for digits in _DIGITS:
        with mpmath.workdps(digits):
            roots, f = _roots(factor, letter, digits), _numbers(factor, letter)
            columns = [[_numbers(entry, letter) for entry in v] for v in vectors]
            # Digits are lost where roots lie close together, and where an entry's terms cancel.
            slope = [c * k for k, c in enumerate(f[::-1])][::-1]  # z·f′(z)
            entries = [p for column in columns for p in column if any(p)]
            loss = max(_loss(slope, z) * max(_loss(p, z) for p in entries) for z in roots)
            if loss**2 < 10 ** (digits - 45):
                break
    with mpmath.workdps(digits):
        return [(_value(z), [_scaled(column, z) for column in columns]) for z in roots]


def _numbers(p: Value, letter: str) -> list[Number]:
    """The coefficients, from the highest power down."""
    numbers = map(exact.to_sympy, reversed(coefficients(p, letter)))
    return [mpmath.mpmathify(c.evalf(mpmath.mp.dps)) for c in numbers]


@lru_cache(maxsize=64)
def _roots(factor: Value, letter: str, digits: int) -> list[Number]:
    f = _numbers(factor, letter)
    # The iteration starts from the unit circle, so the roots are brought near it.
    scale = abs(f[-1] / f[0]) ** (mpmath.mpf(1) / (len(f) - 1))
    scaled = [c / f[0] / scale**k for k, c in enumerate(f)]
    spare = 4 * digits + max(map(mpmath.mag, scaled))  # bits
    roots = [z * scale for z in mpmath.polyroots(scaled, maxsteps=25 * digits, extraprec=spare)]
    return sorted(roots, key=lambda z: (bool(z.imag), z.real, z.imag))


def _loss(p: list[Number], z: Number) -> Number:
    """How many times larger a polynomial's terms are than their sum."""
    size = abs(mpmath.polyval(p, z))
    return mpmath.polyval(list(map(abs, p)), abs(z)) / size if size else mpmath.inf


def _scaled(column: list[list[Number]], z: Number) -> Matrix:
    entries = [mpmath.polyval(p, z) for p in column]
    top = max(entries, key=lambda a: mpmath.fadd(abs(a), 0, dps=20))  # the first of any that tie
    return Matrix.vector(ONE if a is top else _value(a / top) for a in entries)


def _value(z: Number) -> Value:
    kept = mpmath.mp.dps // 2
    real, imaginary = (
        exact.approximately(part if abs(part) * 10 ** (kept + 5) > abs(z) else 0, kept)
        for part in (z.real, z.imag)
    )
    return real + imaginary * exact.imaginary_unit() if imaginary else real
