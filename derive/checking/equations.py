"""Lines that give no step its value: bare arithmetic, and equations in steps or in letters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import prod
from typing import Any

from derive.checking.chains import Chains, Unreadable, is_general
from derive.checking.conditions import Misreadings, holds
from derive.checking.figures import Figure, aligned, widened
from derive.checking.judging import Judge
from derive.checking.ledger import MISSING, Ledger, Target, View
from derive.checking.links import Reading, entries, has_figures
from derive.checking.lookup import Binder, has_names
from derive.checking.matching import Matcher
from derive.checking.systems import Difference, Point, Systems
from derive.core import exact
from derive.core.claims import Link
from derive.core.evaluation import scalar
from derive.core.exact import ONE, ZERO, Value
from derive.core.formula import Formula, minus
from derive.core.verdicts import CORRECT, FOLLOWS, SEVERITY, WRONG, Line


class Equations:
    def __init__(self, ledger: Ledger, matcher: Matcher, chains: Chains) -> None:
        self._ledger, self._matcher, self._chains = ledger, matcher, chains
        self._false: list[tuple[Formula, Value]] = []
        self._systems = Systems(ledger, matcher.methods)
        self._misreadings = Misreadings()
        self.is_by_equations = False  # whether a system is being solved without a matrix

    def formula(self, line: Line, links: list[Link], judge: Judge) -> Iterator[Line]:
        """A chain that starts from a formula in the names of steps: 1/det = 0.0125."""
        first, *rest = links
        said = [link for link in links if link.formula is None or has_figures(link.formula)]
        if not said and all(link.formula and is_general(link.formula) for link in rest[-1:]):
            return  # a law or a model, with nothing of this problem's in it
        if first.formula is None or not rest or self._is_unknown(first):
            if len(links) == 1 and first.formula is None:
                raise Unreadable("fault", first.text, first.fault)
            suggestion = self._matcher.suggestion(first.text)
            raise Unreadable("name", first.text, suggestion, self._matcher.examples())

        def expected(view: View) -> Any:
            with suppress(Unreadable):
                return self._chains.reading(first, None, view).value
            return MISSING

        self._chains.settle_letters(links, None)
        self._chains.reading(first, None)  # says why, if it has no value
        numeric = [link for link in rest if link.formula is None or not has_names(link.formula)]
        if (
            not numeric
            and not has_figures(rest[-1].formula or 0)
            and not has_figures(first.formula)
        ):
            return
        readings = self._chains.read(numeric, None)[0] or [self._chains.reading(rest[-1], None)]
        verdict = judge.working(line, readings, expected, partial(self._follows, links))
        if verdict.verdict == WRONG and rest[-1].formula is not None:
            self._systems.note(self._difference(minus(first.formula, rest[-1].formula)))
        if not verdict.is_right and isinstance(verdict.given, Value):
            self._false.append((first.formula, verdict.given))
        if self._is_in_unknowns(first.formula):
            self.is_by_equations = True
            if verdict.reason == "value" and not verdict.mistake:  # either side may have the slip
                verdict = verdict._replace(reason="equation")
        yield verdict

    def _is_in_unknowns(self, formula: Formula) -> bool:
        binder = self._chains.binder(None, View.TRUE)
        with suppress(ArithmeticError):
            binder(formula)
        return bool(binder.used) and self._systems.unknowns >= set(binder.used)

    def _difference(self, formula: Formula) -> Difference:
        def at(point: Point) -> Value:
            binder = self._chains.binder(None, View.TRUE)
            binder.given = point
            return scalar(binder(formula))

        return at

    def _follows(self, links: list[Link]) -> bool:
        """Whether an equation in the unknowns comes from an earlier wrong one."""
        left, right = links[0].formula, links[-1].formula
        for _ in range(2):
            with suppress(ArithmeticError):
                difference = self._difference(minus(left or 0, right or 0))
                if not all(map(difference, self._systems.solutions())):
                    return True
            self._chains.other_way = not self._chains.other_way
        return False

    def go_on_from(self, target: Target, link: Link) -> None:
        """A wrong x = 4 or x = y + 2 may be put into any of the problem's equations."""
        if link.formula is not None and target.cell is None:
            right = self._difference(link.formula)
            self._systems.note(lambda at: at[target.id] - right(at) if target.id in at else ZERO)

    def arithmetic(self, line: Line, readings: list[Reading], judge: Judge) -> Line:
        first, last = readings[0].value, readings[-1].value
        right = aligned(widened(last, first), first)
        differences = [] if right is None else list(filter(None, entries([first - right])))
        if re.search(r"±|\+/-|\\pm", readings[-1].text) and isinstance(first, Value):
            product = prod((first - value for value in entries([last])), start=ONE)  # 1 − λ = ±2
            differences = [product] if exact.letters(first) else differences
        if any(map(exact.letters, differences)):  # a matrix has an equation in each entry
            verdicts = [v for d in differences if (v := self.equation(line, d))]
            if len(verdicts) == len(differences):
                return max(verdicts, key=lambda verdict: SEVERITY.index(verdict.verdict))
            if not any(map(exact.letters, entries([last]))):
                return line._replace(reason="condition")
        self._chains.scratch.update(entries([first]))
        return judge.working(line, readings, None)

    def equation(self, line: Line, difference: Value) -> Line | None:
        """The verdict on an equation that the student goes on from."""
        verdict, ledger = self.condition(line, difference), self._ledger
        if verdict is not None and verdict.verdict == FOLLOWS:  # a vector may be read off it alone
            run = ledger.run(self._matcher.methods[0], View.TRUE)
            self._misreadings.follows(difference, run, self._matcher.working_scope)
        if verdict is not None and verdict.verdict == WRONG:
            run = ledger.run(self._matcher.methods[0], View.CARRIED)
            if self._misreadings.follows(difference, run, self._matcher.working_scope):
                return line._replace(verdict=FOLLOWS, source=ledger.source(line.line))
            ledger.slips[f"line {line.line}"] = line.line
        return verdict

    def condition(self, line: Line, difference: Value) -> Line | None:
        """The verdict on an equation that is no identity, if it can be told."""
        ledger, matcher = self._ledger, self._matcher
        views = (View.TRUE, View.CARRIED) if ledger.slips else (View.TRUE,)
        runs = (ledger.run(matcher.methods[0], view) for view in views)
        said = [holds(difference, run, matcher.working_scope) for run in runs]
        if said[0]:
            return line._replace(verdict=CORRECT, reason="condition")
        if said[-1]:
            return line._replace(verdict=FOLLOWS, source=ledger.source(line.line))
        return None if said[0] is None else line._replace(verdict=WRONG, reason="equation")

    def implies(self, target: Target, figure: Figure) -> bool:
        """Whether a value solves an earlier wrong equation: x = 4/3 after 3x = 4."""
        ledger = self._ledger
        for formula, right in self._false if isinstance(figure.value, Value) else ():
            sides = []
            for value in (ZERO, ONE):
                run = ledger.suppose(
                    target.method, {**ledger.values[View.CARRIED], target.id: value}
                )
                with suppress(ArithmeticError):
                    sides.append(
                        scalar(Binder(partial(iter, [run]), self._matcher.scope, set())(formula))
                    )
            slope = sides[1] - sides[0] if len(sides) == 2 else ZERO
            if slope and figure.fits((right - sides[0]) / slope):
                return True
        if self._misreadings.gives(figure.value, ledger.done(target, View.TRUE).scope):
            return True
        if any(map(figure.fits, self._systems.vectors(ledger.expected(target, View.TRUE)))):
            return True
        points = self._systems.solutions() if target.cell is None else ()
        return any(target.id in point and figure.fits(point[target.id]) for point in points)

    def _is_unknown(self, link: Link) -> bool:
        """Whether a link is one name that no step has, rather than a formula with one in it."""
        assert link.formula is not None
        if re.fullmatch(r"[EGHI]\([^()]*, [^()]*\)", link.text):  # not H times a vector
            return True
        with suppress(ArithmeticError):
            self._chains.binder(None, View.TRUE)(link.formula)
            return False
        return not re.search(r"[+=/]|\d\s*[A-Za-z]", link.text)
