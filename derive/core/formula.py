"""Formulas as they are written: small immutable trees that keep their order and their terms.

A value, an int or a `Matrix` is a formula as it stands. Brackets are the printer's business.
The nodes are named tuples because those are quick to define and to build; do not compare them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from derive.core.exact import Rational, Symbolic
from derive.core.matrix import Matrix


class Name(NamedTuple):
    """x, a₀, C₁₂, ŷ, SSE. One letter is set in italics, a longer word upright."""

    text: str
    sub: str = ""
    accent: str = ""  # "hat" or "bar"


class Label(NamedTuple):
    """A user's text inside a formula, such as the feature in Gain(S, Outlook)."""

    text: str


class Written(NamedTuple):
    """A number as it was typed. `unit` is the place of its last digit: 1/1000 for 0.970."""

    value: Rational
    unit: Rational


class Sum(NamedTuple):
    """A term that is a `Neg` is subtracted; a negative value is added, in brackets."""

    terms: tuple[Formula, ...]


class Neg(NamedTuple):
    operand: Formula


class Product(NamedTuple):
    factors: tuple[Formula, ...]


class Quotient(NamedTuple):
    numerator: Formula
    denominator: Formula


class Power(NamedTuple):
    base: Formula
    exponent: Formula


class Root(NamedTuple):
    radicand: Formula
    degree: int = 2


class Transpose(NamedTuple):
    operand: Formula


class Call(NamedTuple):
    """det, adj, ln, log (with `base`), exp, abs, norm, max, min, or a name such as Entropy."""

    function: str
    arguments: tuple[Formula, ...]
    base: int | None = None


class Series(NamedTuple):
    """Σ body. It names a sum and is never evaluated."""

    body: Formula
    under: Formula | None = None
    over: Formula | None = None


class Grid(NamedTuple):
    """A matrix whose entries are formulas, or one that is drawn in a special way."""

    rows: tuple[tuple[Formula, ...], ...]
    determinant: bool = False  # between bars
    bar: int = 0  # columns to the left of the bar of an augmented matrix
    pivot: tuple[int, int] | None = None  # an entry to mark
    struck: tuple[int, int] | None = None  # a row and a column to strike out
    gap: int = 0  # rows above the place where some are left out; such a grid has no value


class Relation(NamedTuple):
    """A statement: k ≠ 2, x ≤ 3, R₂ → R₂ − 2R₁, one equation of a system."""

    left: Formula
    sign: str  # = ≠ < > ≤ ≥ → ↔ ∈ ± ·
    right: Formula


class Listing(NamedTuple):
    """Items between commas: a point, an interval, a set."""

    items: tuple[Formula, ...]
    brackets: str = "()"  # or "[]", "{}", or "" for none


type Formula = (
    int | Rational | Symbolic | Matrix | Name | Label | Written | Sum | Neg | Product | Quotient
    | Power | Root | Transpose | Call | Series | Grid | Relation | Listing
)  # fmt: skip

# Most nodes are of these kinds, and a `match` is slow to find that none of its cases fits.
_LEAVES = frozenset({int, Rational, Symbolic, Matrix, Name, Written})


def add(terms: Iterable[Formula]) -> Formula:
    terms = tuple(terms)
    return Sum(terms) if len(terms) > 1 else terms[0] if terms else 0


def minus(left: Formula, right: Formula) -> Sum:
    return Sum((left, Neg(right)))


def times(*factors: Formula) -> Formula:
    return Product(factors) if len(factors) > 1 else factors[0] if factors else 1


def raised(base: Formula, exponent: int) -> Formula:
    """A power, without an exponent of 0 or 1."""
    return 1 if exponent == 0 else base if exponent == 1 else Power(base, exponent)


def call(function: str, *arguments: Formula) -> Call:
    return Call(function, arguments)


def dot(left: Iterable[Formula], right: Iterable[Formula]) -> Formula:
    return add(Product(pair) for pair in zip(left, right, strict=True))


def subscript(*numbers: int) -> str:
    """Indices run together, as in C₁₂, unless that would be ambiguous."""
    return ("," if max(numbers) > 9 else "").join(map(str, numbers))


def map_operands(formula: Formula, function: Callable[[Formula], Formula]) -> Formula:
    """The same node with `function` applied to each operand. A leaf is returned as it is."""
    if type(formula) in _LEAVES:
        return formula
    match formula:
        case Sum(parts) | Product(parts):
            return type(formula)(tuple(map(function, parts)))
        case Neg(operand) | Transpose(operand):
            return type(formula)(function(operand))
        case Quotient(first, second) | Power(first, second):
            return type(formula)(function(first), function(second))
        case Root(radicand, degree):
            return Root(function(radicand), degree)
        case Call(name, arguments, base):
            return Call(name, tuple(map(function, arguments)), base)
        case Grid(rows):
            return formula._replace(rows=tuple(tuple(map(function, row)) for row in rows))
        case Relation(left, sign, right):
            return Relation(function(left), sign, function(right))
        case Listing(items, brackets):
            return Listing(tuple(map(function, items)), brackets)
    return formula


def operands(formula: Formula) -> Sequence[Formula]:
    """What `map_operands` would be applied to."""
    if (kind := type(formula)) is Sum or kind is Product:  # the commonest, without rebuilding them
        return formula[0]  # type: ignore[index, return-value]
    found: list[Formula] = []

    def collect(operand: Formula) -> Formula:
        found.append(operand)
        return operand

    map_operands(formula, collect)
    return found


def walk(formula: Formula) -> Iterator[Formula]:
    """The formula and every node inside it."""
    waiting = [formula]
    while waiting:
        yield (node := waiting.pop())
        if type(node) not in _LEAVES:
            waiting += reversed(operands(node))
