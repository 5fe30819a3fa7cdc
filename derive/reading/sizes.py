"""How large a formula would be once multiplied out, found before anything large is computed.

A part is evaluated only after it has passed, and only where the next step depends on its value.
"""

from collections.abc import Hashable, Iterable
from functools import reduce
from math import comb, factorial, log10
from typing import NamedTuple

from derive.core import exact, limits
from derive.core.evaluation import scalar
from derive.core.exact import Rational, Symbolic, Value
from derive.core.forms import is_surd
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
    walk,
)
from derive.core.names import typed
from derive.reading.tokens import Unreadable

DIGITS_OF_E = 0.4343


class Bound(NamedTuple):
    """The most that a polynomial can have."""

    terms: int = 1
    degree: int = 0

    def times(self, other: Bound) -> Bound:
        return Bound(self.terms * other.terms, self.degree + other.degree)


class Size(NamedTuple):
    digits: float  # of a coefficient, roughly
    top: Bound = Bound()
    bottom: Bound = Bound()
    atoms: frozenset[Hashable] = frozenset()  # its names, roots and logarithms
    over: Hashable = None  # the same for the same denominator
    order: int = 0  # of a matrix


def refuse_oversized(formula: Formula) -> None:
    """Raise `Unreadable` unless the formula is safe to evaluate."""
    _size(formula)


def primes_under_roots(values: Iterable[Value]) -> set[int]:
    symbolic = (value for value in values if isinstance(value, Symbolic))
    return {int(g.base) for value in symbolic for g in value.generators if is_surd(g)}


def _size(formula: Formula) -> Size:
    match formula:
        case Written(value):
            return Size(_digits(value))
        case Product(factors):
            return reduce(_times, map(_size, factors))
        case Sum(terms):
            return reduce(_plus, map(_size, terms))
        case Neg(operand) | Transpose(operand):
            return _size(operand)
        case int():
            return Size(0)
        case Name():
            return _atom(formula)
        case Quotient(numerator, denominator):
            return _times(_size(numerator), _inverted(_size(denominator), denominator))
        case Power():
            return _power(formula)
        case Root():
            return _root(formula)
        case Grid():
            return _grid(formula)
        case Call():
            return _call(formula)
        case Rational() | Symbolic():
            return _of_value(formula)
    return _atom(formula)


def _atom(formula: Formula) -> Size:
    name = formula if isinstance(formula, Name) else typed(formula)
    return Size(0, Bound(1, 1), atoms=frozenset({name}))


def _digits(number: Rational) -> float:
    return log10(int(max(abs(number.numerator), number.denominator)))


def _of_value(value: Value) -> Size:
    if not isinstance(value, Symbolic):
        return Size(_digits(value))
    top, bottom = (Bound(len(p), max(map(sum, p))) for p in (value.numer, value.denom))
    digits = max(map(_digits, [*value.numer.values(), *value.denom.values()]))
    over = str(value.denom) if bottom.degree else None
    return Size(digits, top, bottom, value.generators, over)


def _constant(formula: Formula) -> Value | None:
    """The value of a formula that has passed, if it is a number."""
    try:
        value = scalar(formula)
    except ArithmeticError:
        return None
    return None if exact.letters(value) else value


def _modulus(value: Value) -> float:
    return float(min(max(map(abs, exact.numerical(value))), Rational(10**12)))


def _within(size: Size) -> Size:
    """A size with its bounds tightened: few letters allow few terms."""
    bounds = []
    for terms, degree in (size.top, size.bottom):
        _refuse_degree(degree)
        terms = min(terms, comb(degree + len(size.atoms), degree))
        if terms > limits.EXPANDED_TERMS:
            raise Unreadable(f"multiplied out, it has more than {limits.EXPANDED_TERMS} terms")
        bounds.append(Bound(terms, degree))
    return Size(size.digits, bounds[0], bounds[1], *size[3:])


def _refuse_degree(degree: float) -> None:
    if degree > limits.EXPONENT:
        raise Unreadable(f"it has a power above {limits.EXPONENT}")


def _refuse_digits(digits: float, limit: int = limits.DIGITS) -> None:
    if digits > limit:
        raise Unreadable(f"it is too large: written out, it has more than {limit:,} digits")


def _plus(a: Size, b: Size) -> Size:
    digits, order = max(a.digits, b.digits), max(a.order, b.order)
    if not a.atoms and not b.atoms:
        return Size(digits, order=order)
    left, right, bottom, over = a.top, b.top, a.bottom, a.over
    if a.over != b.over:
        left, right = left.times(b.bottom), right.times(a.bottom)
        bottom, over = bottom.times(b.bottom), _over_both(a, b)
    top = Bound(left.terms + right.terms, max(left.degree, right.degree))
    return _within(Size(digits, top, bottom, a.atoms | b.atoms, over, order))


def _times(a: Size, b: Size) -> Size:
    # Hand work multiplies long numbers by one another, so a product has more room than a power.
    _refuse_digits(digits := a.digits + b.digits, 10 * limits.DIGITS)
    order = max(a.order, b.order)
    if not a.atoms and not b.atoms:
        return Size(digits, order=order)
    top = a.top.times(b.top).times(Bound(order if a.order and b.order else 1))
    bottom = a.bottom.times(b.bottom)
    return _within(Size(digits, top, bottom, a.atoms | b.atoms, _over_both(a, b), order))


def _over_both(a: Size, b: Size) -> Hashable:
    return hash((a.over, b.over)) if a.over and b.over else a.over or b.over


def _inverted(size: Size, formula: Formula) -> Size:
    if size.order:
        return _expanded(size)
    over = typed(formula) if size.atoms else None
    return size._replace(top=size.bottom, bottom=size.top, over=over)


def _expanded(matrix: Size) -> Size:
    """The size of a matrix's determinant, and so roughly of the entries of its inverse."""
    size = _raised(matrix._replace(order=0), matrix.order)
    _refuse_digits(size.digits, limits.MATRIX_SIZE * limits.DIGITS)
    top = Bound(factorial(matrix.order) * matrix.top.terms**matrix.order, size.top.degree)
    return _within(size._replace(top=top, order=matrix.order))


def _raised(size: Size, n: int) -> Size:
    if not size.atoms and not size.order:
        return Size(size.digits * n)
    _refuse_degree(n)
    top, bottom = (
        Bound(comb(n + terms - 1, n) * max(size.order, 1) ** max(n - 1, 0), degree * n)
        for terms, degree in (size.top, size.bottom)
    )
    over = size.over and hash((size.over, n))
    digits = (size.digits + log10(size.order or 1)) * n
    return _within(Size(digits, top, bottom, size.atoms, over, size.order))


def _power(formula: Power) -> Size:
    base, exponent = formula
    size, above = _size(base), _size(exponent)
    if not size.atoms and isinstance(known := _constant(base), Rational):
        size = Size(_digits(known))  # a sum of fractions is longer than its terms
    if (power := _constant(exponent)) is None:
        # Its names may be given values later, and 9^9^x would then have no end.
        if any(isinstance(part, Power | Call) for part in walk(exponent)) or above.digits > 30:
            raise Unreadable("its exponent is too large")
        for part in walk(exponent):
            if isinstance(part, Written):
                _refuse_digits(max(size.digits, DIGITS_OF_E) * _modulus(part.value))
        return _atom(formula)
    modulus = _modulus(power)
    _refuse_digits(size.digits * modulus)
    if modulus > 10**6 or above.digits > 15:  # even of 1
        raise Unreadable("its exponent is too long")
    if not isinstance(power, Rational):
        _raised(size, int(modulus))
        return _atom(formula)
    if power < 0:
        size = _inverted(size, base)
    whole = _raised(size, int(modulus))
    if power.denominator == 1:
        return whole
    if power.denominator > 10**4 and _constant(base) is not None:
        raise Unreadable("its exponent is too long")
    return _times(whole, _root(Root(base, int(power.denominator))))


def _root(formula: Root) -> Size:
    size = _size(formula.radicand)
    if (radicand := _constant(formula.radicand)) is None:
        return _atom(formula)._replace(digits=size.digits)
    if isinstance(radicand, Symbolic):
        # Denesting is slow with many roots, and no zero test sees through a root that stays.
        if formula.degree > 2 or len(primes_under_roots([radicand])) > 2 or size.top.terms > 4:
            raise _nested()
    elif radicand < 0 and formula.degree % 2 == 0 and formula.degree > 2:
        raise Unreadable("it has an even root of a negative number")
    value = exact.root(radicand, formula.degree)
    for g in value.generators if isinstance(value, Symbolic) else ():
        if g.is_Pow and not g.base.is_Rational:
            raise _nested()
    result = _of_value(value)
    # A root of high index is one factor, however many times its generator is taken.
    return result._replace(digits=size.digits, top=Bound(result.top.terms, 1))


def _nested() -> Unreadable:
    return Unreadable("it has a root inside a root that does not simplify; give a decimal instead")


def _grid(grid: Grid) -> Size:
    order = max(len(grid.rows), len(grid.rows[0]))
    sizes = [_size(entry) for row in grid.rows for entry in row]
    top, bottom = (Bound(*map(max, zip(*(s[k] for s in sizes), strict=True))) for k in (1, 2))
    atoms = frozenset().union(*(size.atoms for size in sizes))
    over = frozenset(size.over for size in sizes if size.over) or None
    size = Size(max(size.digits for size in sizes), top, bottom, atoms, over, order)
    return _determinant(size) if grid.determinant else size


def _determinant(matrix: Size) -> Size:
    if matrix.order > limits.MATRIX_SIZE:
        raise Unreadable(f"it has a determinant of more than {limits.MATRIX_SIZE} rows")
    return _expanded(matrix)._replace(order=0)


def _call(formula: Call) -> Size:
    sizes = [_size(argument) for argument in formula.arguments]
    if formula.function == "exp":
        if (power := _constant(formula.arguments[0])) is None:
            return _power(Power(Name("e"), formula.arguments[0]))
        _refuse_digits(digits := _modulus(power) * DIGITS_OF_E)
        return _atom(formula)._replace(digits=digits)
    if formula.function in ("log", "ln"):
        return _atom(formula) if (value := _constant(formula)) is None else _of_value(value)
    size = reduce(_plus, sizes)  # the others are about as large as what they hold
    if size.order and formula.function != "norm":
        return _determinant(size)._replace(order=size.order)
    return size
