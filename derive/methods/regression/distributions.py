"""Tail areas and quantiles of the t and F distributions, to 30 digits, computed with mpmath."""

from functools import lru_cache
from itertools import count
from typing import Any

import gmpy2
import mpmath

from derive.core import reals
from derive.core.exact import ONE, Rational, Value, real

_MP = mpmath.mp.clone()  # so that a user's own precision is neither used nor changed
_MP.dps = 60
_ACCURACY = 1e-45


def f_tail(statistic: Value, above: int, below: int) -> Value:
    """P(F > statistic). That of t² with 1 and ν degrees of freedom is the two-sided tail of t."""
    return _cached_tail(real(statistic), above, below) if real(statistic) > 0 else ONE


@lru_cache(maxsize=1024)
def _cached_tail(statistic: Rational, above: int, below: int) -> Value:
    return _value(_tail(_float(statistic), above, below))


@lru_cache(maxsize=256)
def t_quantile(level: Rational, freedom: int) -> Value:
    """The t* with P(−t* < T < t*) = level."""
    wanted = _MP.log(_float(1 - level))

    def excess(log_t: Any) -> Any:
        return _MP.log(_tail(_MP.exp(2 * log_t), 1, freedom)) - wanted

    # The normal and the Cauchy distribution are the narrowest and the widest case.
    low, high = _normal(level) * 0.99, _MP.tan(_MP.pi * _float(level) / 2) * 1.01
    ends = _MP.log(low), _MP.log(high)
    return _value(_MP.exp(_MP.findroot(excess, ends, solver="anderson", maxsteps=300)))


def normal_quantile(level: Rational) -> Value:
    return _value(_normal(level))


def _normal(level: Rational) -> Any:
    return _MP.sqrt(2) * _MP.erfinv(_float(level))


def _float(value: Rational) -> Any:
    return _MP.mpf(int(value.numerator)) / int(value.denominator)


def _value(number: Any) -> Value:
    with gmpy2.context(precision=_MP.prec):
        middle = gmpy2.mpfr(int(number.man)) * gmpy2.exp2(int(number.exp))
    return reals.about(middle, middle * _ACCURACY)


def _tail(statistic: Any, above: int, below: int) -> Any:
    a, b, total = _MP.mpf(below) / 2, _MP.mpf(above) / 2, below + above * statistic
    x, rest = below / total, above * statistic / total
    return _beta(a, b, x, rest) if x < (a + 1) / (a + b + 2) else 1 - _beta(b, a, rest, x)


def _beta(a: Any, b: Any, x: Any, rest: Any) -> Any:
    """The regularised incomplete beta function, by its continued fraction. `rest` is 1 − x.

    mpmath's own `betainc` fails to converge far in the tail when a table has a million rows.
    """
    fraction, upper, lower = _MP.one, _MP.one, _MP.zero
    for step in count(1):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-56:
            break
    return x**a * rest**b / (a * _MP.beta(a, b) * fraction)
