"""Rational numbers, and their way into and out of SymPy.

A rational is gmpy2's `mpq`. So is an element of SymPy's field QQ, but only while python-flint is
not installed and SYMPY_GROUND_TYPES is not set. The three types do not mix, so whatever goes into
a SymPy polynomial passes through `to_qq`, and whatever comes out through `from_qq`.
"""

from typing import TYPE_CHECKING, Any

from gmpy2 import mpq
from sympy import QQ

if TYPE_CHECKING:  # an mpq has the interface of a Fraction
    from fractions import Fraction

    Rational = Fraction
else:
    Rational = mpq

FACTORED_BELOW = 10**18  # factoring anything larger may take seconds
QQ_IS_RATIONAL = QQ.dtype is mpq


def rational(numerator: int, denominator: int = 1) -> Rational:
    return Rational(numerator, denominator)


ZERO, ONE = rational(0), rational(1)


def to_qq(number: Rational | int) -> Any:
    return number if QQ_IS_RATIONAL else QQ(int(number.numerator), int(number.denominator))


def from_qq(number: Any) -> Rational:
    return number if QQ_IS_RATIONAL else Rational(int(number.numerator), int(number.denominator))
