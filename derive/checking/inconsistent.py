"""A system with no solution, worked by substitution or elimination until it says that 4 = 5.

Anything at all follows from such a system. An equation is right if it follows from some of the
given ones that do not yet contradict each other.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise

from derive.checking.conditions import row_of
from derive.checking.judging import Judge
from derive.checking.ledger import Ledger, View
from derive.checking.lookup import has_names
from derive.checking.matching import Matcher
from derive.checking.page import in_letters
from derive.checking.replay import starts
from derive.core import exact
from derive.core.claims import Chain, Claim
from derive.core.evaluation import scalar
from derive.core.exact import ZERO, Value
from derive.core.forms import letter_of
from derive.core.formula import Formula, Name, Neg, Written
from derive.core.matrix import Matrix
from derive.core.rows import Row
from derive.core.steps import Role
from derive.core.verdicts import CORRECT, FOLLOWS, WRONG, Line

_SUBSETS = 200  # of the equations


class Inconsistent:
    def __init__(self, ledger: Ledger, matcher: Matcher, judge: Judge, claims: list[Claim]) -> None:
        self._ledger, self._matcher, self._judge, self._claims = ledger, matcher, judge, claims
        self._wrong: dict[str, list[Row]] = {}  # by scope

    def verdict(self, line: Line, chain: Chain) -> Line | None:
        """None unless the system has no solution and the chain is an equation in its unknowns."""
        if not (rows := self._rows(chain)) or not (given := self._given()):
            return None
        first = chain.links[0].formula or 0
        if isinstance(first, Name) and not self._is_concluded():
            return None  # x = 1 is then offered as the solution
        if _is_number(first) and not any(c.line < chain.line for c in self._claims):
            return None  # nothing has led to it
        if _is_absurd(rows[-1]) and (said := self._matcher.phrase("no solution")):
            return self._judge.statement(line, *said)
        wrong = self._wrong.setdefault(self._matcher.scope, [])
        if all(_follows(given, row) for row in rows):
            return line._replace(verdict=CORRECT, reason="condition")
        if all(_follows([*wrong, *given], row) for row in rows):
            return line._replace(verdict=FOLLOWS, source=self._ledger.source(line.line))
        is_value = isinstance(first, Name) and _is_number(chain.links[-1].formula or 0)
        if not is_value and _left(given).rank() == _left([*given, *rows]).rank():
            return line._replace(reason="condition")  # it may use more of them at once
        wrong += rows
        self._ledger.slips[f"line {line.line}"] = line.line
        return line._replace(verdict=WRONG, reason="equation")

    def _unknowns(self) -> Iterator[list[str]]:
        """Each way to name those that have no value."""
        steps = [
            done
            for done in self._ledger.run(self._matcher.methods[0], View.TRUE).done.values()
            if done.step.value is None and done.step.rule.role is Role.COMPONENT
            if done.scope == self._matcher.scope
        ]
        if steps:
            yield [letter_of(d.step.name) for d in steps if isinstance(d.step.name, Name)]
            yield [done.spellings[0] for done in steps]

    def _given(self) -> list[Row]:
        runs = (self._ledger.run(method, View.TRUE) for method in self._matcher.methods)
        found = (d.carried for run in runs for d in starts(run) if d.scope == self._matcher.scope)
        M = next(found, None)
        return [] if M is None or any(map(exact.letters, M)) else list(M.rows)

    def _rows(self, chain: Chain) -> list[Row]:
        """The equation at each equals sign that is no identity, as an augmented row."""
        for unknowns in self._unknowns():
            formulas = [link.formula for link in chain.links if link.formula is not None]
            with suppress(ArithmeticError):
                sides = [scalar(in_letters(formula)) for formula in formulas]
                is_equation = all(map(_is_number, formulas)) or any(map(has_names, formulas))
                rows = [_augmented(a - b, unknowns) for a, b in pairwise(sides) if a != b]
                if is_equation and len(sides) == len(chain.links) and all(rows):
                    return rows
        return []

    def _is_concluded(self) -> bool:
        """Whether the work anywhere comes to say that there is no solution."""
        for claim in self._claims:
            said = self._matcher.phrase(claim.text)
            rows = self._rows(claim) if isinstance(claim, Chain) else []
            if any(map(_is_absurd, rows)) or (said and said == self._matcher.phrase("no solution")):
                return True
        return False


def _is_number(formula: Formula) -> bool:
    return isinstance(formula.operand if isinstance(formula, Neg) else formula, Written)


def _augmented(difference: Value, unknowns: list[str]) -> Row:
    if exact.denominator(difference) != 1:
        return ()
    constant = exact.substitute(difference, dict.fromkeys(unknowns, ZERO))
    row = row_of(difference - constant, unknowns) if difference != constant else None
    if exact.letters(constant) or row == ():
        return ()
    return *(row or (ZERO,) * len(unknowns)), -constant


def _is_absurd(row: Row) -> bool:
    return not any(row[:-1])


def _left(rows: list[Row]) -> Matrix:
    return Matrix(row[:-1] for row in rows)


def _follows(given: list[Row], row: Row) -> bool:
    rank = _left(given).rank()
    return any(
        _left([*some]).rank() == rank == Matrix([*some, row]).rank()
        for some in islice(combinations(given, rank), _SUBSETS)
        if some
    )
