"""A student's own letters for steps, such as the coefficients of their y = mx + c."""

import re
from collections.abc import Iterator
from itertools import product

from derive.checking.replay import Replay, key
from derive.core.claims import Chain, Link
from derive.core.formula import Formula, Name, Product, Sum, map_operands, times, walk
from derive.core.names import typed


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
        theirs = _coefficients(chain.links[-1].formula) if len(chain.links) == 2 else None
        for done in run.done.values() if theirs else ():
            general = (
                done.step.formulas[0] if done.step.formulas and done.step.value is None else None
            )
            ours = _coefficients(general)
            if theirs and ours and ours.keys() == theirs.keys() and ours != theirs:
                self._meant |= {theirs[term]: ours[term] for term in ours}
                return True
        return False

    def add(self, theirs: Name, ours: Name) -> None:
        self._meant[theirs] = ours

    def applied(self, chain: Chain) -> Chain:
        """A chain in the method's letters."""
        return chain._replace(links=tuple(map(self._link, chain.links))) if self._meant else chain

    def _link(self, link: Link) -> Link:
        if link.formula is None:
            return link
        formula = self._renamed(link.formula)
        is_renamed = any(isinstance(n, Name) and n in self._meant for n in walk(link.formula))
        return link._replace(formula=formula, text=typed(formula)) if is_renamed else link

    def _renamed(self, formula: Formula) -> Formula:
        if isinstance(formula, Name):
            return self._meant.get(formula, formula)
        return map_operands(formula, self._renamed)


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
