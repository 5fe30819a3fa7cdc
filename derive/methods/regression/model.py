"""What is fitted, and the letters that a solution writes it in."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache

from derive.core import exact
from derive.core.exact import ZERO, Value
from derive.core.forms import name_of
from derive.core.formula import Formula, Name, Product, Series, Transpose, add, call, times
from derive.methods.regression.terms import Term, feature_letters, product_of, value_of, written

X = Name("X")


class Model:
    """A linear combination of `terms`. A curve is one after its logarithms are taken.

    A sum is keyed by a term with one more exponent, that of the target: Σx²y is (2, 1).
    """

    def __init__(
        self,
        terms: list[Term],
        family: str = "polynomial",
        symbol: str = "a",
        weighted: bool = False,
        ridge: Value = ZERO,
    ) -> None:
        self.terms, self.family, self.ridge = terms, family, ridge
        count = len(terms[0])
        self.curve = family != "polynomial"
        self.intercept = not any(terms[0])
        self.is_line = terms == [(0,), (1,)]

        self.letters = feature_letters(count)
        self.inputs = [name_of(letter) for letter in self.letters]
        self.variables = [x._replace(text="u") if family == "power" else x for x in self.inputs]
        self.target = Name("z" if self.curve else "y")
        self.fitted = self.target._replace(accent="hat")
        self.residual = Name("ε" if self.curve else "e")  # a curve needs e for itself
        self.weight = Name("v" if symbol == "w" else "w") if weighted else None
        self.vector = Name(symbol)
        self.numbers = range(not self.intercept, len(terms) + (not self.intercept))
        self.names = [Name(symbol, str(k)) for k in self.numbers]  # a₀ is always the constant
        self.shapes = [written(term, self.variables) for term in terms]
        self.general = add(
            written(term, self.variables, a) for a, term in zip(self.names, terms, strict=True)
        )

        self.W = self.weight and Name(self.weight.text.upper())
        left: list[Formula] = [Transpose(X), self.W] if self.W else [Transpose(X)]
        self.gram, self.moment = Product((*left, X)), times(*left, self.target)
        self.orthogonal = times(*left, self.residual)

        # Each entry of [XᵀX | Xᵀy] is the sum of one product down the table.
        self.layout = [[(*product_of(s, t), 0) for t in terms] + [(*s, 1)] for s in terms]
        self.one, self.y, self.yy = ((*(0,) * count, k) for k in range(3))
        needed = {term for row in self.layout for term in row} | {self.yy}
        self.sums = sorted(needed, key=lambda t: (sum(t) > 1, t[-1], sum(t), [-k for k in t]))
        self.sum_name = cache(self._sum_name)  # a check runs the method many times

    def descending(self) -> Model:
        """The same model with its highest power first, as some books lay out the design matrix."""
        other = copy(self)
        other.terms, other.numbers = self.terms[::-1], self.numbers[::-1]
        other.names, other.shapes = self.names[::-1], self.shapes[::-1]
        other.layout = [[*row[-2::-1], row[-1]] for row in self.layout[::-1]]
        return other

    def weighed(self, *factors: Formula) -> Formula:
        return times(self.weight, *factors) if self.weight else times(*factors)

    def summand(self, term: Term) -> Formula:
        weight = [self.weight] if self.weight else []
        return written(term, [*self.variables, self.target], *weight)

    def _sum_name(self, term: Term) -> Formula:
        return Series(self.summand(term)) if any(term) or self.weight else Name("n")

    def moment_of_errors(self, term: Term) -> Formula:
        """Σe or Σxe: what the normal equation of a term makes zero."""
        weight = [self.weight] if self.weight else []
        return Series(written((*term, 1), [*self.variables, self.residual], *weight))

    def logarithm(self, j: int) -> Formula:
        """The logarithm that column j stands for. The target is the last column."""
        return call("ln", [*self.inputs, Name("y")][j])

    def row(self, point: Sequence[Value]) -> list[Value]:
        """The row of the design matrix at a point."""
        return [value_of(term, point) for term in self.terms]

    def monomials(self) -> list[Value]:
        """The terms as values, in the letters of the problem."""
        letters = map(exact.symbol, self.letters)
        return self.row(list(map(exact.log, letters) if self.family == "power" else letters))


def inner(u: Iterable[Value], v: Iterable[Value]) -> Value:
    return sum((p * q for p, q in zip(u, v, strict=True)), ZERO)
