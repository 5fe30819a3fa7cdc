"""The value of a formula, all at once or in the stages that a person writes out."""

from collections.abc import Callable
from functools import reduce

from derive.core import exact
from derive.core.exact import ONE, ZERO, Rational, Symbolic, Value
from derive.core.formula import (
    Call,
    Formula,
    Grid,
    Name,
    Neg,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    Transpose,
    Written,
    map_operands,
    operands,
)
from derive.core.matrix import Matrix, Quantity


class Undefined(ArithmeticError):
    """A formula has no value: a name in it is unknown, or its shapes do not fit."""


def evaluate(formula: Formula) -> Quantity:
    """The exact value. Raises an `ArithmeticError` if there is none."""
    match formula:
        case Rational() | Symbolic() | Matrix():
            return formula
        case Product(factors):
            return reduce(_multiply, map(evaluate, factors))
        case Sum(terms):
            return reduce(_add, map(evaluate, terms))
        case Neg(operand):
            return -evaluate(operand)
        case int():
            return Rational(formula)
        case Written():
            return formula.value
        case Quotient(numerator, denominator):
            return _multiply(evaluate(numerator), ONE / scalar(denominator))
        case Power(base, exponent):
            return _power(evaluate(base), scalar(exponent))
        case Root(radicand, degree):
            return exact.root(scalar(radicand), degree)
        case Transpose(operand):
            value = evaluate(operand)
            return value.T if isinstance(value, Matrix) else value
        case Grid(rows, determinant) if not formula.gap:
            matrix = Matrix(map(scalar, row) for row in rows)
            matrix = matrix.without(*formula.struck) if formula.struck else matrix
            return _square(matrix).det() if determinant else matrix
        case Call("log", (argument,), base) if base:
            return exact.log(scalar(argument), Rational(base))
        case Call("max" | "min" as function, arguments):
            return (max if function == "max" else min)(map(scalar, arguments), key=exact.real)
        case Call("det" | "abs", (argument,)):
            value = evaluate(argument)
            if isinstance(value, Matrix):
                return _square(value).det()
            return value if formula.function == "det" else _modulus(value)
        case Call("norm", (argument,)) if isinstance(vector := evaluate(argument), Matrix):
            return exact.sqrt(sum((exact.conjugate(v) * v for v in vector), ZERO))
        case Call(function, (argument,)) if function in _FUNCTIONS:
            return _FUNCTIONS[function](scalar(argument))
        case Name(text, sub):
            raise Undefined(f"{text}{sub} has no value")
    raise Undefined("this has no value")


_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "ln": exact.log,
    "exp": exact.exp,
    "e^": exact.exp,
}


def scalar(formula: Formula) -> Value:
    value = evaluate(formula)
    if not isinstance(value, Matrix):
        return value
    if value.shape != (1, 1):
        raise Undefined("a matrix stands where a number is needed")
    return value[0, 0]


def _square(matrix: Matrix) -> Matrix:
    if matrix.shape[0] != matrix.shape[1]:
        raise Undefined("the matrix is not square")
    return matrix


def _modulus(value: Value) -> Value:
    if exact.letters(value) or exact.numerical(value)[1]:
        return exact.sqrt(value * exact.conjugate(value))
    return -value if exact.real(value) < 0 else value


def _add(a: Quantity, b: Quantity) -> Quantity:
    if not isinstance(a, Matrix) and not isinstance(b, Matrix):
        return a + b
    if isinstance(a, Matrix) and isinstance(b, Matrix) and a.shape == b.shape:
        return a + b
    raise Undefined("the terms of a sum have different shapes")


def _multiply(a: Quantity, b: Quantity) -> Quantity:
    if not isinstance(a, Matrix):
        return b.map(lambda entry: a * entry) if isinstance(b, Matrix) else a * b
    if not isinstance(b, Matrix):
        return _multiply(b, a)
    return a @ b


def _power(base: Quantity, exponent: Value) -> Quantity:
    if not isinstance(base, Matrix):
        return exact.power(base, exponent)
    if isinstance(exponent, Symbolic) or exponent.denominator != 1:
        raise Undefined("a matrix has only whole powers")
    factors = [base.inverse() if exponent < 0 else base] * abs(int(exponent))
    return reduce(Matrix.__matmul__, factors, Matrix.identity(_square(base).shape[0]))


def stages(formula: Formula) -> list[Formula]:
    """The lines between a substitution and its value, each doing the innermost operations.

    4(5·6 − 2·3) gives 4(30 − 6), then 4(24).
    """
    lines: list[Formula] = []
    while not _is_value(formula := _advance(formula)):
        lines.append(formula)
    return lines


def _is_value(formula: Formula) -> bool:
    return isinstance(formula, int | Quantity)


def _is_operand(formula: Formula) -> bool:
    """A value or a fraction in lowest terms, added or subtracted."""
    match formula:
        case Neg(operand):
            return _is_operand(operand)
        case Quotient(int() | Rational() as top, int() | Rational() as bottom) if bottom > 1:
            return top.denominator == 1 and (Rational(top) / bottom).denominator == bottom
    return _is_value(formula)


def _advance(formula: Formula) -> Formula:
    if all(map(_is_operand, operands(formula))):
        return evaluate(formula)
    if isinstance(formula, Neg):
        return Neg(_advance(formula.operand))
    return map_operands(formula, lambda part: part if _is_operand(part) else _advance(part))
