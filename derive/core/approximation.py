"""The digits of a constant quotient of polynomials, as a complex number with rational parts."""

from functools import lru_cache, reduce

import sympy

from derive.core.rationals import ZERO, Rational, rational
from derive.core.rings import Expr, Polynomial, terms_of

WORKING_DIGITS = 80  # that a generator is first taken to
SURE_DIGITS = 70  # of a sum, however much its terms cancel
_MOST_DIGITS = 5_120  # a sum that still cancels may be zero by a relation that is not known

type Complex = tuple[Rational, Rational]


def approximate(numer: Polynomial, denom: Polynomial) -> Complex:
    if denom == 1:
        return _sum(numer)
    re, im = _sum(denom)
    return _times(_sum(numer), (re / (re * re + im * im), -im / (re * re + im * im)))


def _sum(polynomial: Polynomial, digits: int = WORKING_DIGITS) -> Complex:
    products = [
        reduce(_times, [_power(g, k, digits) for g, k in monomial], (c, ZERO))
        for monomial, c in terms_of(polynomial).items()
    ]
    real, imaginary = zip(*products, strict=True)
    if digits < _MOST_DIGITS and (_cancels(real, digits) or _cancels(imaginary, digits)):
        return _sum(polynomial, 4 * digits)
    return sum(real, ZERO), sum(imaginary, ZERO)


def _cancels(terms: tuple[Rational, ...], digits: int) -> bool:
    """Whether terms that have so many digits leave their sum too few."""
    return bool(abs(sum(terms)) * 10 ** (digits - SURE_DIGITS) < max(map(abs, terms)))


def _times(z: Complex, w: Complex) -> Complex:
    return z[0] * w[0] - z[1] * w[1], z[0] * w[1] + z[1] * w[0]


@lru_cache(maxsize=4096)
def _power(g: Expr, exponent: int, digits: int) -> Complex:
    """Rounded once, since an exact power of rounded digits grows with the exponent."""
    number = g.eval_approx(digits) if isinstance(g, sympy.CRootOf) else g
    power = sympy.Pow(number, exponent, evaluate=False).evalf(digits)
    re, im = map(sympy.Rational, power.as_real_imag())
    return rational(re.p, re.q), rational(im.p, im.q)
