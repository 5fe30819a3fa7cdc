"""The work as a whole, for a method that has to look at it before any line is judged."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from derive.core import exact
from derive.core.claims import Chain, Claim
from derive.core.evaluation import Undefined, scalar
from derive.core.exact import Value
from derive.core.forms import letter_of
from derive.core.formula import Formula, Name, Power, map_operands
from derive.core.names import spelling


class Page:
    def __init__(self, claims: Sequence[Claim]) -> None:
        self._claims = claims

    @cached_property
    def spelt(self) -> str:
        return spelling("\n".join(claim.text for claim in self._claims)).casefold()

    @cached_property
    def settings(self) -> list[tuple[str, Value]]:
        """Each line such as z = t or y = 8 − 2z, with every name in it taken as a letter."""
        found = []
        for chain in (c for c in self._claims if isinstance(c, Chain) and len(c.links) > 1):
            name, last = chain.links[0].formula, chain.links[-1].formula
            with suppress(ArithmeticError):
                if isinstance(name, Name) and last is not None:
                    found.append((letter_of(name), scalar(in_letters(last))))
        return [(letter, value) for letter, value in found if exact.letters(value)]


def in_letters(formula: Formula) -> Formula:
    if isinstance(formula, Power):  # nothing has bounded a power in letters
        raise Undefined("it is not linear")
    if isinstance(formula, Name) and len(formula.text) == 1:
        return exact.symbol(letter_of(formula))
    return map_operands(formula, in_letters)
