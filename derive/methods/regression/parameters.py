"""The multiplier and the rates of a curve, read off an equation as a student writes it.

1.5e^(0.7x), exp(0.4 + 0.7x) and 1.5·2^x are one curve to the digits written, though no two of them
are equal, so it is their parameters that are compared.
"""

from collections.abc import Iterator, Mapping, Sequence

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
    add,
    call,
    times,
    walk,
)
from derive.core.names import typed
from derive.methods.regression.model import Model

BASE = Name("base")  # of y = k·baseˣ

type Part = tuple[str, Formula]  # a feature with a part of its rate, or "" with a factor of k


class _OtherShape(Exception):
    """The formula is not a curve of the model's family."""


def parameters(model: Model, formula: Formula) -> Grid | None:
    """A column of k and the rates, with each number still as it was written."""
    features = list(map(typed, model.inputs))
    try:
        parts = list(_Reader(features, model.family == "power").factor(formula))
    except _OtherShape:
        return None
    if not any(key for key, _ in parts):
        return None
    rates = (add(part for key, part in parts if key == feature) for feature in features)
    return Grid(tuple((entry,) for entry in (times(*(f for key, f in parts if not key)), *rates)))


class _Reader:
    def __init__(self, features: list[str], power: bool) -> None:
        self._features, self._power = features, power

    def _varies(self, formula: Formula) -> bool:
        return any(isinstance(n, Name) and typed(n) in self._features for n in walk(formula))

    def factor(self, formula: Formula) -> Iterator[Part]:
        match formula:
            case Power(Name("e"), exponent) | Call("exp", (exponent,)):
                for key, part in self._linear(exponent):
                    yield key, part if key else call("exp", part)
            case _ if not self._varies(formula):
                yield "", formula
            case Product((*others, Power(Name("e") as e, rate), Name() as x)) if not self._power:
                yield from self.factor(Product((*others, Power(e, times(rate, x)))))  # e^0.7x
            case Product(factors):
                for factor in factors:
                    yield from self.factor(factor)
            case Quotient(above, below):
                yield from self.factor(above)
                for key, part in self.factor(below):
                    yield key, Neg(part) if key else Quotient(1, part)
            case Power(base, exponent) if not self._varies(base):
                for key, part in self._linear(exponent):
                    logarithm = (
                        call("ln", base) if key and part == 1 else times(part, call("ln", base))
                    )
                    yield key, logarithm if key else call("exp", logarithm)
            case Power(Name() as x, exponent) if self._power and not self._varies(exponent):
                yield typed(x), exponent
            case Root(Name() as x, degree) if self._power:
                yield typed(x), Quotient(1, degree)
            case Name() if self._power:
                yield typed(formula), 1
            case _:
                raise _OtherShape

    def _linear(self, formula: Formula) -> Iterator[Part]:
        """The constant and the coefficients of an exponent."""
        match formula:
            case _ if not self._varies(formula):
                yield "", formula
            case Sum(terms):
                for term in terms:
                    yield from self._linear(term)
            case Neg(operand):
                yield from ((key, Neg(part)) for key, part in self._linear(operand))
            case Quotient(above, below) if not self._varies(below):
                yield from ((key, Quotient(part, below)) for key, part in self._linear(above))
            case Product(factors) if len(varying := list(filter(self._varies, factors))) == 1:
                constants = [factor for factor in factors if not self._varies(factor)]
                for key, part in self._linear(varying[0]):
                    yield key, times(*constants, *([] if part == 1 else [part]))
            case Name() if not self._power:
                yield typed(formula), 1
            case Call("ln", (Name() as x,)) if self._power:
                yield typed(x), 1
            case _:
                raise _OtherShape


def letters_in(
    model: Model, sides: Sequence[Formula], known: Mapping[Name, Name]
) -> dict[Name, Name] | None:
    """Our names for a student's own letters, if a line with no numbers is one that defines them."""
    left, right, rates = sides[0], sides[-1], model.names[model.intercept :]
    own = {node for node in walk(right) if isinstance(node, Name)} - {Name("e"), *model.inputs}
    if left == Name("y") and not own:
        return None  # y = e^x is an answer
    if left == Name("y") and model.intercept and (found := parameters(model, right)):
        meant = {}
        for (entry,), ours in zip(found.rows, (Name("k"), *rates), strict=True):
            if isinstance(entry, Name):
                meant[entry] = ours
            elif isinstance(entry, Call) and isinstance(base := entry.arguments[0], Name):
                meant[base] = BASE if entry.function == "ln" else model.names[0]
        return meant
    if isinstance(left, Name) and isinstance(right, Call) and right.function in ("ln", "log"):
        if (letter := right.arguments[0]) in (Name("y"), *model.inputs):
            return {}
        if isinstance(letter, Name):
            return {left: rates[0] if known.get(letter) == BASE else model.names[0]}
    # Any other form of the model has nothing to check.
    return {} if any(node in (*model.inputs, Name("X")) for node in walk(right)) else None
