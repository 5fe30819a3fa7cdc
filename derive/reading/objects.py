"""Python's own numbers and tables, and those of SymPy, NumPy and pandas, which are not imported."""

import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

import sympy

from derive.core import exact, limits
from derive.core.errors import excerpt
from derive.core.exact import Rational, Symbolic, Value
from derive.core.formula import Call, Formula, Name, Power, Product, Sum
from derive.core.matrix import Matrix
from derive.reading.plain import GREEK
from derive.reading.scalars import value_of
from derive.reading.tokens import Unreadable, decimal
from derive.reading.words import parts

_TOO_LONG = 10**limits.DIGITS


def number(given: Any) -> Value:
    """A float is the decimal that it prints as: 0.1 is 1/10."""
    kind = type(given)
    if kind is int and -_TOO_LONG < given < _TOO_LONG:
        return Rational(given)
    if kind is float:
        return _decimal(repr(given))
    if kind is bool or given is None:
        raise Unreadable("a number is missing" if given is None else f"{given} is not a number")
    if isinstance(given, Symbolic):
        return given
    if isinstance(given, sympy.Expr) and not given.is_Matrix:
        value = value_of(_formula(given, 0))
        assert not isinstance(value, Matrix)
        return value
    if isinstance(given, numbers.Rational):
        return _fraction(int(given.numerator), int(given.denominator))
    if isinstance(given, numbers.Real | Decimal):
        return _decimal(str(given))  # NumPy's float32 prints its own shortest digits
    if isinstance(given, numbers.Complex):
        return number(given.real) + number(given.imag) * exact.imaginary_unit()
    if getattr(given, "ndim", None) == 0 and (item := given[()]).__class__ is not kind:
        return number(item)
    raise Unreadable(f"{excerpt(given)} is not a number")


def _decimal(text: str) -> Rational:
    if not text[-1].isdigit() or "N" in text:
        missing = "nan" in text.lower()
        raise Unreadable(
            "a number is missing (nan)" if missing else f"{excerpt(text)} is not finite"
        )
    return decimal(text)


def _fraction(top: int, bottom: int) -> Rational:
    if max(abs(top), bottom) >= _TOO_LONG:
        raise Unreadable(f"it has more than {limits.DIGITS} digits")
    return exact.rational(top, bottom)


def _formula(expr: Any, depth: int) -> Formula:
    """A SymPy expression as a formula, so that it meets the same limits as typed text."""
    if depth > limits.NESTING:
        raise Unreadable(f"it is nested more than {limits.NESTING} deep")
    if expr.is_Rational:
        return _fraction(expr.p, expr.q)
    if expr.is_Float:
        return _decimal(str(expr))
    if expr.is_Symbol:
        text, sub = parts(expr.name)
        if not (text.isalpha() and (text + sub).isalnum()):
            raise Unreadable(f"the symbol {excerpt(expr.name)} is not letters with a subscript")
        return Name(GREEK.get(text, text), sub)
    if expr is sympy.I or expr is sympy.pi:
        return exact.generator(expr)
    if expr is sympy.E:
        return Call("exp", (1,))
    operands = tuple(_formula(operand, depth + 1) for operand in expr.args if operand.is_scalar)
    if expr.is_Add or expr.is_Mul:
        return Sum(operands) if expr.is_Add else Product(operands)
    if expr.is_Pow:
        return Power(*operands)
    if isinstance(expr, sympy.log | sympy.exp) and len(operands) == 1:
        return Call("ln" if isinstance(expr, sympy.log) else "exp", operands)
    raise Unreadable(f"{excerpt(expr)} is not a finite number, a root or a formula in letters")


def items(given: Any) -> list[Any] | None:
    """What a list, an array or a series holds, or a table's rows; None for a single thing."""
    if type(given) is list:
        return given
    if isinstance(given, Matrix):
        return list(given.rows)
    if isinstance(given, Mapping | Set):
        raise Unreadable(f"a {type(given).__name__} has no order of rows; give a list")
    if hasattr(given, "columns") and hasattr(given, "iloc"):
        # Column by column, so that one column of floats does not make floats of the others.
        columns = (items(given.iloc[:, j]) or [] for j in range(given.shape[1]))
        return list(zip(*columns, strict=True))
    if isinstance(given, str | bytes) or getattr(given, "ndim", None) == 0:
        return None
    if hasattr(given, "to_numpy"):
        given = given.to_numpy()
    if hasattr(given, "tolist"):
        dtype = str(getattr(given, "dtype", ""))
        if dtype in ("float16", "float32", "complex64"):  # or 0.1 would be 0.10000000149011612
            given = given.astype(str).astype(complex if dtype == "complex64" else float)
        elif dtype.endswith("[ns]"):  # or dates and times would be counts of nanoseconds
            given = given.astype(dtype.replace("[ns]", "[us]"))
        return list(given.tolist())
    if isinstance(given, Iterable):
        return [item for item, _ in zip(given, range(limits.ROWS + 1), strict=False)]
    return None
