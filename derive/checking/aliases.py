"""A student's own letters for steps, such as the coefficients of their y = mx + c."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from derive.checking.links import has_figures
from derive.checking.replay import Replay, key
from derive.core.claims import Chain, Link
from derive.core.formula import (
    Formula,
    Grid,
    Name,
    Product,
    Sum,
    Transpose,
    map_operands,
    times,
    walk,
)
from derive.core.names import typed

_CAPITALS = {Name("X"): Name("x"), Name("Y"): Name("y"), Name("Y", "", "hat"): Name("y")}
_MOMENT = Transpose(Name("X")), Name("b")


class Aliases:
    def __init__(self, letters: set[str]) -> None:
        """`letters` are those of the problem."""
        self._meant: dict[Name, Name] = {}
        # Few keyboards have a λ.
        self._lambdas = sorted({"l", "L", "lam"} - letters) if "λ" in letters else []
        for text, sub in product(self._lambdas, ("", *"123456789")):
            self._meant[Name(text, sub)] = Name("λ", sub)

    def heading(self, text: str) -> str:
        """A line that may head a case, in the method's letters."""
        for written in self._lambdas:
            text = re.sub(rf"\b{written}(?=_?\d*\b)", "λ", text)
        return text

    def learn(self, chain: Chain, run: Replay) -> bool:
        """Whether a chain states a model of the run's in other letters, which then stand."""
        chain = self.applied(chain) if _is_line_in_capitals(chain) else chain
        theirs = _coefficients(chain.links[-1].formula) if len(chain.links) == 2 else None
        for done in run.done.values() if theirs else ():
            general = (
                done.step.formulas[0] if done.step.formulas and done.step.value is None else None
            )
            ours = _coefficients(general)
            if theirs and ours and ours.keys() == theirs.keys() and ours != theirs:
                self._meant |= {theirs[term]: ours[term] for term in ours}
                return True
        return self._learn_curve(chain, run)

    def _learn_curve(self, chain: Chain, run: Replay) -> bool:
        """y = ae^(bx), y = ab^x, ln y = ln a + bx and A = ln a say what their letters are for."""
        steps = [done.step for done in run.done.values() if "letters_in" in done.step.operands]
        if not steps:
            return False
        formulas = [link.formula for link in chain.links if link.formula is not None]
        if len(formulas) < len(chain.links) or len(formulas) < 2 or any(map(has_figures, formulas)):
            return False
        for step in steps:
            if (meant := step.operands["letters_in"](formulas, self._meant)) is not None:
                self._meant |= meant
                return True
        return False

    def add(self, theirs: Name, ours: Name) -> None:
        self._meant[theirs] = ours

    def applied(self, chain: Chain) -> Chain:
        """A chain in the method's letters."""
        meant = _CAPITALS if _is_line_in_capitals(chain) else self._meant
        return chain._replace(links=tuple(respelt(link, meant) for link in chain.links))


def respelt(link: Link, meant: Mapping[Name, Name]) -> Link:
    """A link with other names in place of some."""

    def renamed(formula: Formula) -> Formula:
        if isinstance(formula, Name):
            return meant.get(formula, formula)
        formula = map_operands(formula, renamed)
        if isinstance(formula, Product) and formula.factors[-2:] == _MOMENT:  # after A for X
            return formula._replace(factors=(*formula.factors[:-1], Name("y")))
        return formula

    if not meant or link.formula is None or (formula := renamed(link.formula)) == link.formula:
        return link
    return link._replace(formula=formula, text=typed(formula))


def _is_line_in_capitals(chain: Chain) -> bool:
    """Y = 2 + 3X, as statistics books write it, where Y = Xa is in matrices."""
    first, last = chain.links[0].formula, chain.links[-1].formula
    if not isinstance(first, Name) or first.text != "Y" or last is None:
        return False
    nodes = list(walk(last))
    return Name("X") in nodes and not any(
        isinstance(node, Grid | Transpose)
        or (isinstance(node, Product) and node.factors[0] == Name("X"))
        for node in nodes
    )


def _coefficients(formula: Formula | None) -> dict[str, Name] | None:
    """The name that multiplies each term of a₀ + a₁x + a₂x², if that is its form."""
    if not isinstance(formula, Sum | Product):
        return None
    found: dict[str, Name] = {}
    for term in formula.terms if isinstance(formula, Sum) else (formula,):
        name, *rest = _factors(term)
        if not isinstance(name, Name):
            return None
        found[key(typed(times(*rest)))] = name
    return found


def _factors(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Product):
        for factor in formula.factors:
            yield from _factors(factor)
    else:
        yield formula
