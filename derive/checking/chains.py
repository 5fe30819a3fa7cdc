"""Giving the links of a chain their values, with the student's own behind every name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import prod
from typing import Any

from derive.checking.conditions import Misreadings, holds
from derive.checking.figures import Figure, aligned, quantity, widened
from derive.checking.judging import Judge
from derive.checking.ledger import MISSING, Ledger, Target, View
from derive.checking.links import Reading, entries, false_link, has_figures, numbers
from derive.checking.lookup import Binder, UnknownName, has_names
from derive.checking.matching import Matcher
from derive.checking.systems import Difference, Point, Systems
from derive.checking.vectors import evaluated
from derive.core import exact
from derive.core.claims import Chain, Link
from derive.core.evaluation import scalar
from derive.core.exact import ONE, ZERO, Value
from derive.core.formula import Call, Formula, Grid, Name, Product, map_operands, minus, walk
from derive.core.verdicts import CORRECT, FOLLOWS, SEVERITY, WRONG, Line

_NOTHING = r"(there is )?none|dne|undefined|n/a|(it )?does( not|n.t) exist|not defined|∅"
_UNSETTLED = tuple(map(Name, "abcd"))


class Unreadable(Exception):
    """A claim cannot be judged. The arguments are a `Line`'s reason and its details."""


class Chains:
    def __init__(self, ledger: Ledger, matcher: Matcher) -> None:
        self._ledger, self._matcher = ledger, matcher
        self._equations: list[tuple[Formula, Value]] = []  # that are not true
        self._systems = Systems(ledger, matcher.methods)
        self._misreadings = Misreadings()
        self._other_way = False  # whether a is the slope, say, and b the intercept
        self.is_by_equations = False  # whether a system is being solved without a matrix
        self._scratch: set[Value] = set()  # the exact results of bare arithmetic

    def subject(self, chain: Chain) -> tuple[Link, list[Target]] | None:
        """The vector that a column of its entries' names stands for: [a0; a1; a2]."""
        first = chain.links[0]
        named = (
            [a for row in first.formula.rows for a in row]
            if isinstance(first.formula, Grid)
            else []
        )
        if len(chain.links) > 1 and named and all(isinstance(entry, Name) for entry in named):
            with suppress(Unreadable):
                figure = self.reading(first, None, View.TRUE).figure
                if target := self._matcher.by_value(figure, or_answer=False):
                    return first, [target]
        return None

    def read(self, links: list[Link], target: Target | None) -> tuple[list[Reading], list[Target]]:
        """The links that say something about the numbers, and other steps named as equal.

        A formula in names that is true of the steps says nothing: it is the rule being used.
        """
        if any(map(_has_plain_log, links)):
            return self._read_logs(links, target)
        self._settle_letters(links, target)
        readings: list[Reading] = []
        twins: list[Target] = []
        for link in links:
            is_last = link is links[-1]
            if link.formula is None:
                is_prose = re.fullmatch("[a-z-]+( [a-z-]+)+", link.text)  # rank = number of pivots
                if target is None or is_last or not (is_prose or self._is_name(link)):
                    raise Unreadable("fault", link.text, link.fault)
                continue
            if target is not None and not is_last and (twin := self._twin(link, target)):
                twins.append(twin)
                continue
            if not has_names(link.formula) or self.is_in_letters(link.formula, target):
                readings.append(self.reading(link, target))
                continue
            binder = self._binder(target, View.TRUE)
            try:
                value = quantity(evaluated(binder(link.formula))[1])
            except ArithmeticError:
                if is_last and (has_figures(link.formula) or not _is_general(link.formula)):
                    self.reading(link, target)  # says why not, unless the student's values differ
                elif is_last or _is_general(link.formula) or self._is_name(link):
                    continue
                value = MISSING
            if target is not None and value == self._ledger.expected(target, View.TRUE):
                if len(binder.used) == 1 and self._is_name(link) and binder.used != [target.id]:
                    twins.append(Target(target.method, binder.used[0]))
                if not (is_last and has_figures(link.formula)):
                    continue
            elif is_last and not readings and not has_figures(link.formula):
                continue
            readings.append(self.reading(link, target))
        return readings, twins

    def _twin(self, link: Link, target: Target) -> Target | None:
        """The y of x = y = 1/(1 + k), though y may also be a free letter in another case."""
        if not isinstance(link.formula, Name) or not self.is_in_letters(link.formula, target):
            return None
        true = self._ledger.expected(target, View.TRUE)
        named = next(self._matcher.named(link.text, first_only=True), [])
        return next((t for t in named if self._ledger.expected(t, View.TRUE) == true), None)

    def _settle_letters(self, links: list[Link], target: Target | None) -> None:
        """Take letters that could mean either of two steps the way that makes a chain true."""
        named = [link for link in links if link.formula is not None and has_names(link.formula)]
        if not named or links[-1].formula is None:
            return
        if not any(node in _UNSETTLED for node in _plain_names(named[0].formula or 0)):
            return
        for _ in range(2):
            for view in (View.TRUE, View.CARRIED):
                with suppress(Unreadable):
                    value = self.reading(named[0], target, view).value
                    if target is None:
                        right = self.reading(links[-1], None, view).value
                    else:
                        right = self._ledger.expected(target, view)
                    if value == right:
                        return
            self._other_way = not self._other_way

    def _read_logs(
        self, links: list[Link], target: Target | None
    ) -> tuple[list[Reading], list[Target]]:
        """A log with no base has the one that the rest of its chain shows, or the right one."""
        true = None if target is None else self._ledger.expected(target, View.TRUE)
        tried = [
            self.read([_based(link, base) for link in links], target) for base in (2, 10, None)
        ]

        def doubt(readings: list[Reading]) -> tuple[bool, bool]:
            return bool(false_link(readings)), not any(r.loose.fits(true) for r in readings[:1])

        return min(tried, key=lambda found: doubt(found[0]))

    def reading(self, link: Link, target: Target | None, view: View = View.CARRIED) -> Reading:
        assert link.formula is not None
        try:
            formula = link.formula
            if has_names(formula):
                formula = self._binder(target, view)(formula)
            return Reading(link.text, formula, partial(self._known, target))
        except UnknownName as error:
            [name] = error.args
            if re.search(r"\d[Oo]|[OolI]\d", link.text) and name[0] in "OolI":
                raise Unreadable("lookalike", link.text, name[0]) from None
            raise Unreadable(
                "name", name, self._matcher.suggestion(name), self._matcher.examples()
            ) from None
        except ZeroDivisionError:
            raise Unreadable("fault", link.text, "it divides by zero") from None
        except ArithmeticError as error:
            raise Unreadable("fault", link.text, str(error)) from None

    def figure(self, link: Link, target: Target) -> Figure | None:
        with suppress(Unreadable):
            return None if link.formula is None else self.reading(_based(link, 2), target).figure
        return None

    def phrase(self, link: Link, target: Target) -> tuple[Target, Any] | None:
        """What a link claims if it is words: A^-1 = none, x1 = no solution."""
        if re.fullmatch(_NOTHING, link.text.strip(" ."), re.IGNORECASE):
            return target, None
        return self._matcher.phrase(link.text) if re.search("[A-Za-z]{4}", link.text) else None

    def is_in_letters(self, formula: Formula, target: Target | None = None) -> bool:
        """Whether every name in a formula is a letter of the problem."""
        binder = self._binder(target, View.TRUE)
        with suppress(ArithmeticError):
            binder(formula)
            return not binder.used
        return False

    def formula_only(
        self, line: Line, links: list[Link], target: Target, judge: Judge
    ) -> Iterator[Line]:
        """A rule quoted with no numbers in it, such as A^-1 = adj/det. It is no answer yet."""
        with suppress(Unreadable):
            value = self.reading(links[-1], target, View.TRUE).value
            step = self._ledger.done(target, View.TRUE).step
            if value == self._ledger.expected(target, View.TRUE):
                yield line._replace(verdict=CORRECT, reason="formula")
            elif step.rule.asked or isinstance(step.value, Value):
                yield judge.step(line, target, [self.reading(links[-1], target)])

    def formula(self, line: Line, links: list[Link], judge: Judge) -> Iterator[Line]:
        """A chain that starts from a formula in the names of steps: 1/det = 0.0125."""
        first, *rest = links
        said = [link for link in links if link.formula is None or has_figures(link.formula)]
        if not said and all(link.formula and _is_general(link.formula) for link in rest[-1:]):
            return  # a law or a model, with nothing of this problem's in it
        if first.formula is None or not rest or self._is_unknown(first):
            if len(links) == 1 and first.formula is None:
                raise Unreadable("fault", first.text, first.fault)
            suggestion = self._matcher.suggestion(first.text)
            raise Unreadable("name", first.text, suggestion, self._matcher.examples())

        def expected(view: View) -> Any:
            with suppress(Unreadable):
                return self.reading(first, None, view).value
            return MISSING

        self._settle_letters(links, None)
        self.reading(first, None)  # says why, if it has no value
        numeric = [link for link in rest if link.formula is None or not has_names(link.formula)]
        if (
            not numeric
            and not has_figures(rest[-1].formula or 0)
            and not has_figures(first.formula)
        ):
            return
        readings = self.read(numeric, None)[0] or [self.reading(rest[-1], None)]
        verdict = judge.working(line, readings, expected, partial(self._follows, links))
        if verdict.verdict == WRONG and rest[-1].formula is not None:
            self._systems.note(self._difference(minus(first.formula, rest[-1].formula)))
        if not verdict.is_right and isinstance(verdict.given, Value):
            self._equations.append((first.formula, verdict.given))
        if self._is_in_unknowns(first.formula):
            self.is_by_equations = True
            if verdict.reason == "value" and not verdict.mistake:  # either side may have the slip
                verdict = verdict._replace(reason="equation")
        yield verdict

    def _is_in_unknowns(self, formula: Formula) -> bool:
        binder = self._binder(None, View.TRUE)
        with suppress(ArithmeticError):
            binder(formula)
        return bool(binder.used) and self._systems.unknowns >= set(binder.used)

    def _difference(self, formula: Formula) -> Difference:
        def at(point: Point) -> Value:
            binder = self._binder(None, View.TRUE)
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
            self._other_way = not self._other_way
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
        self._scratch.update(entries([first]))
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
        for formula, right in self._equations if isinstance(figure.value, Value) else ():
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

    def _binder(self, target: Target | None, view: View) -> Binder:
        matcher, ledger = self._matcher, self._ledger
        methods = dict.fromkeys([target.method if target else matcher.methods[0], *matcher.methods])
        true = None if target is None else ledger.expected(target, View.TRUE)
        own = exact.letters(true) if isinstance(true, Value) else set()
        binder = Binder(
            lambda: (ledger.run(method, view) for method in methods),
            matcher.scope,
            own,
            self._other_way,
        )
        binder.numbering = ledger.numbering
        return binder

    def _is_name(self, link: Link) -> bool:
        return any(self._matcher.named(link.text, link.formula))

    def _is_unknown(self, link: Link) -> bool:
        """Whether a link is one name that no step has, rather than a formula with one in it."""
        assert link.formula is not None
        if re.fullmatch(r"[EGHI]\([^()]*, [^()]*\)", link.text):  # not H times a vector
            return True
        with suppress(ArithmeticError):
            self._binder(None, View.TRUE)(link.formula)
            return False
        return not re.search(r"[+=/]|\d\s*[A-Za-z]", link.text)

    def _known(self, target: Target | None) -> set[Value]:
        """Every number in the true solution, and in the student's before it was rounded."""
        method = target.method if target else self._matcher.methods[0]
        known = set(self._scratch)
        for run in {self._ledger.run(method, view) for view in (View.TRUE, View.INTENDED)}:
            known.update(entries(done.carried for done in run.done.values()))
            for formula in (
                run.done[target.id].step.formulas if target and target.id in run.done else ()
            ):
                known.update(numbers(formula))
        return known


def _plain_names(formula: Formula) -> list[Name]:
    return [node for node in walk(formula) if isinstance(node, Name)]


def _is_general(formula: Formula) -> bool:
    """Whether a link is a formula in letters, such as ad − bc, and no word or mistyped number."""
    return len(_plain_names(formula)) > 1 or not isinstance(formula, Name | Product)


def _has_plain_log(link: Link) -> bool:
    return (
        "log" in link.text
        and link.formula is not None
        and any(map(_is_plain_log, walk(link.formula)))
    )


def _is_plain_log(formula: Formula) -> bool:
    return isinstance(formula, Call) and formula.function == "log" and not formula.base


def _based(link: Link, base: int | None) -> Link:
    """A link whose plain logs are to a base, or natural."""

    def change(formula: Formula) -> Formula:
        formula = map_operands(formula, change)
        if isinstance(formula, Call) and _is_plain_log(formula):
            return Call("log" if base else "ln", formula.arguments, base)
        return formula

    return link._replace(formula=change(link.formula or 0)) if _has_plain_log(link) else link
