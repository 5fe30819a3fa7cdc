"""Numbers, lists and matrices, typed or given as Python values."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from derive.core.errors import InputError, excerpt
from derive.core.exact import Value, rational
from derive.core.matrix import Matrix


def read_number(given: Any, what: str, complex: bool = False, constant: bool = False) -> Value:
    """One value. With `constant`, letters are refused."""
    try:
        number = Fraction(str(given))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"Cannot read {what}: {excerpt(given)} is not a number.") from None
    return rational(number.numerator, number.denominator)


def read_list(given: Any, what: str, complex: bool = False, constant: bool = False) -> list[Value]:
    """Values in a row."""
    items = given.replace(",", " ").split() if isinstance(given, str) else given
    return [read_number(item, what) for item in items]


def read_matrix(given: Any, what: str, complex: bool = False) -> Matrix:
    """A matrix."""
    rows = given.strip("[] ").split(";") if isinstance(given, str) else given
    return Matrix(read_list(row, what) for row in rows)
