"""Lines such as λ = 2, which head the work on a value and also claim that it is one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from derive.checking.chains import Chains, Unreadable
from derive.checking.figures import Figure
from derive.checking.ledger import Ledger, Target, View
from derive.checking.links import entries
from derive.checking.matching import Matcher
from derive.checking.replay import Replay, key
from derive.core.claims import Chain, Claim, Remark
from derive.core.formula import Name
from derive.core.matrix import Matrix
from derive.core.steps import TITLE
from derive.core.verdicts import CORRECT, FOLLOWS, ROUNDED, Line

# One letter against one whole number, as neither 1 − k ≠ 0 nor k ≠ 1, 2 is.
_EXCLUSION = r"(?i:if|when|for|:) (\w) ?(?:≠|!=) ?(-?\d+)(?![\d/]|[.,] ?-?\d|[ ,]*(?:or|and) -?\d)"


class Titles:
    def __init__(
        self, ledger: Ledger, matcher: Matcher, chains: Chains, claims: list[Claim]
    ) -> None:
        self._ledger, self._matcher, self._chains, self._claims = ledger, matcher, chains, claims

    def heading(self, claim: Chain | Remark) -> str:
        """λ = 2 (repeated) is a heading as λ = 2 is, and λ = 1.41 as λ = √2 is."""
        if not isinstance(claim, Chain) or len(claim.links) != 2:
            return claim.text
        name, last = claim.links
        values = [v for run in self._matcher.runs(self._matcher.methods[0]) for v in _titles(run)]
        if values and (figure := self._figure(claim)):
            for value in sorted(filter(figure.fits, values), key=lambda v: v != figure.value):
                return f"{name.text} = {value}"
        return f"{name.text} = {last.text}" if claim.text.endswith(")") else claim.text

    def judge(self, line: Line, claim: Chain | Remark) -> Iterator[Line]:
        """The verdict on a heading that has just been entered, if it claims anything."""
        target = Target(self._matcher.methods[0], self._matcher.scope + TITLE.name)
        runs = [run for run in self._matcher.runs(target.method) if target.id in run.done]
        if not isinstance(claim, Chain) or not runs:
            return
        if self._is_listed(claim):
            self._matcher.scope = ""
        value = runs[-1].done[target.id].step.value
        if value not in _titles(self._ledger.run(target.method, View.TRUE)):
            source = self._ledger.source(line.line)
            yield line._replace(verdict=FOLLOWS, step=target.id, source=source)
        else:
            is_exact = (figure := self._figure(claim)) is None or figure.value == value
            yield line._replace(verdict=CORRECT if is_exact else ROUNDED, step=target.id)

    def are_some(self, chain: Chain) -> bool:
        """Whether λ = 2, 3 gives some of the values, and other lines give the rest."""
        values = set(_titles(self._ledger.run(self._matcher.methods[0], View.TRUE)))
        figure = self._figure(chain) if values else None
        if not figure or not isinstance(figure.value, Matrix) or not set(figure.value) < values:
            return False
        named = (c for c in self._claims if isinstance(c, Chain) and _name(c) == _name(chain))
        figures = filter(None, map(self._figure, named))
        return values <= set(entries(figure.value for figure in figures))

    def excludes_the_wrong_value(self, text: str) -> bool:
        """Whether "if k ≠ 3" stands for the general case, where only other values are special."""
        said = re.findall(_EXCLUSION, text)
        if len(said) != 1 or text.count("≠") + text.count("!=") != 1 or self._ledger.slips:
            return False
        run = self._ledger.run(self._matcher.methods[0], View.TRUE)
        titles = {key(title) for titles in run.titles.values() for title in titles}
        [(letter, value)] = said
        return f"{letter}={value}" not in titles and any(
            t.startswith(f"{letter}=") and "/" not in t for t in titles
        )

    def _is_listed(self, chain: Chain) -> bool:
        """In λ = 5 or λ = 2, the work that follows is no more on 2 than on 5."""
        before = self._claims[: [c is chain for c in self._claims].index(True)][-1:]
        return any(
            isinstance(c, Chain) and (c.line, _name(c)) == (chain.line, _name(chain))
            for c in before
        )

    def _figure(self, chain: Chain) -> Figure | None:
        with suppress(Unreadable):
            if isinstance(chain.links[0].formula, Name) and chain.links[-1].formula is not None:
                return self._chains.reading(chain.links[-1], None).figure
        return None


def _name(chain: Chain) -> str:
    return chain.links[0].text


def _titles(run: Replay) -> list[Any]:
    """The values that head its scopes."""
    steps = (run.done.get(scope + TITLE.name) for scope in run.titles)
    return [done.step.value for done in steps if done]
