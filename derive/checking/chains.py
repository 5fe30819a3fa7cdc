"""Giving the links of a chain their values, with the student's own behind every name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from derive.checking.figures import Figure, quantity
from derive.checking.judging import Judge
from derive.checking.ledger import MISSING, Ledger, Target, View
from derive.checking.links import Reading, entries, false_link, has_figures, numbers
from derive.checking.lookup import Binder, UnknownName, has_names
from derive.checking.matching import Matcher
from derive.checking.vectors import evaluated
from derive.core import exact
from derive.core.claims import Chain, Link
from derive.core.exact import Value
from derive.core.formula import Call, Formula, Grid, Name, Product, map_operands, walk
from derive.core.verdicts import CORRECT, Line

_NOTHING = r"(there is )?none|dne|undefined|n/a|(it )?does( not|n.t) exist|not defined|∅"
_UNSETTLED = tuple(map(Name, "abcd"))


class Unreadable(Exception):
    """A claim cannot be judged. The arguments are a `Line`'s reason and its details."""


class Chains:
    def __init__(self, ledger: Ledger, matcher: Matcher) -> None:
        self._ledger, self._matcher = ledger, matcher
        self.other_way = False  # whether a is the slope, say, and b the intercept
        self.scratch: set[Value] = set()  # the exact results of bare arithmetic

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
        self.settle_letters(links, target)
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
            binder = self.binder(target, View.TRUE)
            try:
                value = quantity(evaluated(binder(link.formula))[1])
            except ArithmeticError:
                if is_last and (has_figures(link.formula) or not is_general(link.formula)):
                    self.reading(link, target)  # says why not, unless the student's values differ
                elif is_last or is_general(link.formula) or self._is_name(link):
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

    def settle_letters(self, links: list[Link], target: Target | None) -> None:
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
            self.other_way = not self.other_way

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
                formula = self.binder(target, view)(formula)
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
        binder = self.binder(target, View.TRUE)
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

    def binder(self, target: Target | None, view: View) -> Binder:
        matcher, ledger = self._matcher, self._ledger
        methods = dict.fromkeys([target.method if target else matcher.methods[0], *matcher.methods])
        true = None if target is None else ledger.expected(target, View.TRUE)
        own = exact.letters(true) if isinstance(true, Value) else set()
        binder = Binder(
            lambda: (ledger.run(method, view) for method in methods),
            matcher.scope,
            own,
            self.other_way,
        )
        binder.numbering = ledger.numbering
        return binder

    def _is_name(self, link: Link) -> bool:
        return any(self._matcher.named(link.text, link.formula))

    def _known(self, target: Target | None) -> set[Value]:
        """Every number in the true solution, and in the student's before it was rounded."""
        method = target.method if target else self._matcher.methods[0]
        known = set(self.scratch)
        for run in {self._ledger.run(method, view) for view in (View.TRUE, View.INTENDED)}:
            known.update(entries(done.carried for done in run.done.values()))
            for formula in (
                run.done[target.id].step.formulas if target and target.id in run.done else ()
            ):
                known.update(numbers(formula))
        return known


def _plain_names(formula: Formula) -> list[Name]:
    return [node for node in walk(formula) if isinstance(node, Name)]


def is_general(formula: Formula) -> bool:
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
