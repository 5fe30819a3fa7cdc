"""A formula as a sum of multiples of some names: the unknowns of an equation, or rows."""

from collections.abc import Set

from derive.core.errors import excerpt
from derive.core.formula import Formula, Name, Neg, Product, Quotient, Sum, add, walk
from derive.core.names import typed
from derive.reading.tokens import Unreadable


class Nonlinear(Unreadable):
    pass


def linear_terms(formula: Formula, names: Set[Name]) -> list[tuple[Formula, Name | None]]:
    """Each name's coefficient, unevaluated, in the order written. The constant has no name."""
    grouped: dict[Name | None, list[Formula]] = {}
    for coefficient, name in _terms(formula, names):
        grouped.setdefault(name, []).append(coefficient)
    return [(add(coefficients), name) for name, coefficients in grouped.items()]


def _terms(formula: Formula, names: Set[Name]) -> list[tuple[Formula, Name | None]]:
    def has_name(part: Formula) -> bool:
        return any(isinstance(node, Name) and node in names for node in walk(part))

    match formula:
        case Name() if formula in names:
            return [(1, formula)]
        case Sum(terms):
            return [pair for term in terms for pair in _terms(term, names)]
        case Neg(operand):
            return [(Neg(c), name) for c, name in _terms(operand, names)]
        case Quotient(numerator, denominator) if not has_name(denominator):
            return [(Quotient(c, denominator), name) for c, name in linear_terms(numerator, names)]
        case Product(factors) if len(held := [f for f in factors if has_name(f)]) == 1:
            rest = [factor for factor in factors if factor is not held[0]]
            return [(Product((*rest, c)), name) for c, name in linear_terms(held[0], names)]
    if has_name(formula):
        raise Nonlinear(f"the term {excerpt(typed(formula))} is not linear")
    return [(formula, None)]
