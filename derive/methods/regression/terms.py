"""The terms of a polynomial model. A term is the exponent of each feature: x₁²x₂ is (2, 1)."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, prod

from derive.core import limits
from derive.core.exact import ONE, Value
from derive.core.formula import Formula, raised, times

type Term = tuple[int, ...]


def polynomial_terms(features: int, degree: int, intercept: bool) -> list[Term]:
    """By total degree, with mixed products before pure powers."""
    count = comb(features + degree, degree) - (not intercept)
    limits.within(count, limits.TERMS, "coefficients in the model")
    terms: list[Term] = []
    for total in range(not intercept, degree + 1):
        choices = combinations_with_replacement(range(features), total)
        found = [tuple(map(choice.count, range(features))) for choice in choices]
        terms += sorted(found, key=max)
    return terms


def feature_letters(features: int) -> list[str]:
    return ["x"] if features == 1 else [f"x_{k}" for k in range(1, features + 1)]


def written(term: Term, bases: Sequence[Formula], *coefficient: Formula) -> Formula:
    """A term with its powers unevaluated."""
    powers = [raised(bases[j], k) for j, k in enumerate(term) if k]
    return times(*coefficient, *powers)


def value_of(term: Term, values: Sequence[Value]) -> Value:
    return prod([values[j] ** k for j, k in enumerate(term) if k], start=ONE)


def product_of(first: Term, second: Term) -> Term:
    return tuple(a + b for a, b in zip(first, second, strict=True))
