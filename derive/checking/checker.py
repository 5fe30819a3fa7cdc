"""The walk through a student's work: each claim is matched, judged, and then carried forward."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any

from derive.checking.aliases import Aliases
from derive.checking.chains import Chains, Unreadable
from derive.checking.components import Components
from derive.checking.equations import Equations
from derive.checking.figures import Figure
from derive.checking.guesses import Guesses, is_set_to_zero
from derive.checking.inconsistent import Inconsistent
from derive.checking.judging import Judge
from derive.checking.ledger import Ledger, Target, View
from derive.checking.lookup import has_names, names
from derive.checking.matching import Matcher
from derive.checking.outcomes import Outcomes
from derive.checking.page import Page
from derive.checking.rearranging import Rearranger
from derive.checking.replay import Method, key
from derive.checking.stages import Stages
from derive.checking.titles import Titles
from derive.core.claims import Chain, Claim, Link, Remark, RowMoves
from derive.core.exact import Rational, Value
from derive.core.formula import Grid, Neg, Written
from derive.core.matrix import Matrix
from derive.core.steps import Step
from derive.core.verdicts import CORRECT, FOLLOWS, UNREADABLE, WRONG, Line, Report


def check(runs: Mapping[str, Method], claims: list[Claim]) -> Report:
    """Check work against a problem. `runs` has each of its methods, the default first."""
    return _Checker(runs, claims).report()


class _Checker:
    def __init__(self, runs: Mapping[str, Method], claims: list[Claim]) -> None:
        self._claims = claims
        self._ledger = Ledger(runs, Page(claims))
        self._matcher = Matcher(self._ledger, claims)
        self._chains = Chains(self._ledger, self._matcher)
        self._equations = Equations(self._ledger, self._matcher, self._chains)
        self._judge = Judge(self._ledger)
        self._stages = Stages(self._ledger, self._matcher)
        self._heading: list[Target] = []  # named by the line before: "The adjugate is"
        self._last: list[Target] = []  # what a line that starts with "=" goes on with
        self._outcomes = Outcomes(self._ledger, self._matcher)
        self._rearranger = Rearranger(self._ledger.run(self._matcher.methods[0], View.TRUE))
        self._aliases = Aliases(
            names(self._ledger.run(self._matcher.methods[0], View.TRUE)).letters
        )
        self._guesses = Guesses(self._ledger, self._matcher, self._chains, self._aliases)
        self._components = Components(
            self._ledger, self._matcher, self._chains, self._equations, claims
        )
        self._inconsistent = Inconsistent(self._ledger, self._matcher, self._judge, claims)
        self._titles = Titles(self._ledger, self._matcher, self._chains, claims)
        self._used = {self._matcher.methods[0]: None}

    def report(self) -> Report:
        lines = [line for claim in self._claims for line in self._check(claim)]
        lines += self._stages.finish()
        ledger, method = self._ledger, self._matcher.methods[0]
        runs = [run for used in self._used for run in self._matcher.runs(used)]
        answers = tuple(dict.fromkeys(ids for run in runs for ids in run.answers))
        covered = {id for id in ledger.written if all(ledger.is_covered(id, run) for run in runs)}
        covered.update(self._stages.answers(answers))
        true = ledger.run(method, View.TRUE)
        for id, done in true.done.items() if ledger.slips or ledger.roundings else ():
            if done.step.rule.asked:  # is any of them cut off by an impossible value?
                ledger.reaching(Target(method, id), View.CARRIED)
        return Report(
            method,
            tuple(sorted(lines, key=lambda line: line.line)),
            answers,
            tuple(id for id, done in true.done.items() if done.step.rule.asked),
            tuple(self._matcher.examples()),
            frozenset(covered),
            any(covered.issuperset(ids) for ids in answers),
            ledger.stop,
        )

    def _check(self, claim: Claim) -> Iterator[Line]:
        heading, self._heading = self._heading, []
        line = Line(claim.line, claim.text, UNREADABLE)
        try:
            if isinstance(claim, RowMoves):
                yield from self._stages.note(claim)
            elif self._rearranger.sets_x(claim.text):
                return
            elif not self._names_a_step(claim) and self._matcher.enter_heading(
                self._aliases.heading(self._titles.heading(claim))
            ):
                self._outcomes.headed = claim.line
                self._ledger.numbering.vectors.clear()
                yield from self._stages.finish(leave=True)
                yield from self._titles.judge(line, claim)
            elif outcome := self._outcomes.claimed(
                claim.line, claim.text, isinstance(claim, Remark)
            ):
                yield self._statement(line, *outcome)
            elif isinstance(claim, Remark):
                yield from self._remark(line)
            else:
                yield from self._chain(line, claim, heading)
        except Unreadable as fault:
            reason, *details = fault.args
            yield line._replace(reason=reason, details=tuple(details))

    def _statement(self, line: Line, target: Target, given: Any) -> Line:
        self._matcher.topics.note(self._ledger.done(target, View.TRUE))
        return self._judge.statement(line, target, given)

    def _names_a_step(self, claim: Chain | Remark) -> bool:
        """λ1 = 3 could head the work on that eigenvalue, but first of all it is a claim."""
        if not isinstance(claim, Chain) or len(claim.links) != 2:
            return False
        found = next(
            self._matcher.named(self._aliases.heading(claim.links[0].text), first_only=True), []
        )
        steps = (self._ledger.done(target, View.TRUE).step for target in found)
        return any(isinstance(step.value, Value) or "read" in step.operands for step in steps)

    def _remark(self, line: Line) -> Iterator[Line]:
        text = line.text
        general = re.search(r"\b(\w) ?(≠|!=|\\neq?)|(?i:otherwise|all other)", text)
        titles = (f"all other {general[1]}", "otherwise") if general else ()
        if any(map(self._matcher.enter_scope, titles)):
            text = re.sub(r"(?i)\b(otherwise|if)\b", "", text)  # it is said of that case
        if found := self._matcher.phrase(text):
            yield from self._stages.finish()
            if self._titles.excludes_the_wrong_value(line.text):
                yield line._replace(verdict=WRONG, reason="statement")
            else:
                yield self._statement(line, *found)
        elif counted := self._outcomes.counts(line.line, text):
            yield from self._claim(line, *counted)
        elif line.text.rstrip().endswith((":", "=", "is")) or len(line.text.split()) < 4:
            self._heading = next(self._matcher.named(line.text, first_only=True), [])

    def _chain(self, line: Line, chain: Chain, heading: list[Target]) -> Iterator[Line]:
        if self._aliases.learn(chain, self._ledger.run(self._matcher.methods[0], View.TRUE)):
            return
        chain = self._rearranger.applied(self._aliases.applied(chain))
        chain = self._components.respelt(chain)
        if len(chain.links) > 1 and re.fullmatch(
            r"(?i:ans(wer)?|result)", chain.links[0].text.split()[-1]
        ):
            chain = chain._replace(links=chain.links[1:])
            if answers := self._matcher.answers():
                yield from self._claim(line, answers, list(chain.links))
                return
        if self._titles.are_some(chain):
            self._matcher.scope = ""
            yield line._replace(verdict=CORRECT)
            return
        if verdict := self._inconsistent.verdict(line, chain):
            yield from self._stages.finish()
            yield verdict
            return
        if self._components.takes(chain):
            yield from self._stages.finish()
            yield from self._components.judge(line, chain)
            return
        name, targets = self._matcher.subject(chain) or self._chains.subject(chain) or (None, [])
        links = [link for link in chain.links if link is not name]
        if not links:  # a name alone heads what comes next
            self._heading = targets
            return
        first, last = chain.links[0].formula, links[-1].formula
        labelled = len(chain.links) == 2 and (first is None or has_names(first))
        if isinstance(last, Grid) and (labelled or len(chain.links) == 1):
            figure = self._figure_of(links[-1], last)
            label = targets if labelled else heading or None
            if stages := self._stages.show(line, figure, bool(last.bar), label):
                self._last = targets if last.determinant and targets else self._last
                yield from stages
                return
        if (labelled or name is chain.links[0]) and (
            namesake := self._guesses.renamed(chain, targets)
        ):
            yield from self._claim(line, [namesake], list(chain.links[1:]))
        elif name is not None:
            yield from self._claim(line, targets, links, name)
            if isinstance(last, Grid) and last.determinant and self._is_operated_on(chain):
                self._stages.go_on_from(line, self._figure_of(links[-1], last))
        elif self._last and chain.text.lstrip().startswith("="):
            yield from self._claim(line, self._last, links)
        else:
            self._last = []
            yield from self._unnamed(line, links, heading)

    def _figure_of(self, link: Link, grid: Grid) -> Figure:
        """The matrix, whatever bars it has."""
        return self._chains.reading(link._replace(formula=Grid(grid.rows)), None).figure

    def _is_operated_on(self, chain: Chain) -> bool:
        later = (c for c in self._claims if c.line > chain.line and not isinstance(c, Remark))
        return isinstance(next(later, None), RowMoves)

    def _claim(
        self, line: Line, targets: list[Target], links: list[Link], name: Link | None = None
    ) -> Iterator[Line]:
        """A chain that gives the value of a step."""
        yield from self._stages.finish()
        chains, ledger = self._chains, self._ledger

        def recast(link: Link, target: Target) -> Link:
            """A step may say how a formula gives its value: a curve its parameters."""
            turn = ledger.done(target, View.TRUE).step.operands.get("recast")
            formula = turn(link.formula) if turn and link.formula is not None else None
            return link if formula is None else link._replace(formula=formula)

        def given(target: Target) -> Figure | None:
            step = ledger.done(target, View.TRUE).step
            if "read" in step.operands:
                with suppress(Unreadable):
                    return Figure(_choice(links, step))
                return None
            return chains.figure(recast(links[-1], target), target)

        called = name.formula if name else None
        targets = ledger.numbering.among(called, targets, attrgetter("id"))
        target = self._matcher.pick(targets, given)
        ledger.numbering.note(called, target, ledger.done(target, View.TRUE).step.value)
        links = [recast(link, target) for link in links]
        self._used[target.method], self._last = None, [target]
        done = ledger.done(target, View.TRUE)
        step, self._matcher.last_scope = done.step, done.scope
        self._matcher.topics.note(done)
        if isinstance(step.value, str) or "read" in step.operands:
            yield self._judge.statement(line, target, _choice(links, step))
            return
        if said := chains.phrase(links[-1], target):
            yield self._judge.statement(line, *said)
            return
        if links[-1].text.strip() == "0" and is_set_to_zero(step):
            links = links[:-1]
            if not links:
                yield line._replace(verdict=CORRECT, reason="condition")
                return
        readings, twins = chains.read(links, target)
        if not readings:
            yield from chains.formula_only(line, links, target, self._judge)
            return

        def namesakes() -> Iterable[Target]:
            # Work that keeps to one method is in doubt only at the answer, where all of them meet.
            ways = ledger.run(target.method, View.TRUE).answers
            in_doubt = len(self._used) > 1 or any(target.id in ids for ids in ways)
            in_doubt &= not self._equations.is_by_equations
            return self._matcher.namesakes(name, target) if name and in_doubt else ()

        differs = readings[-1].value != ledger.expected(target, View.TRUE)
        if differs and (whole := self._guesses.own_solution(target, self._claims)):
            self._judge.allow(*whole)
        verdict = self._judge.step(
            line, target, readings, namesakes, partial(self._equations.implies, target)
        )
        if verdict.verdict in (WRONG, FOLLOWS):
            self._equations.go_on_from(target, links[-1])
        for twin in twins:  # C12 = C21 = -540
            meant = twin.within(ledger.values[View.INTENDED].get(target.id, verdict.given))
            ledger.enter(twin, line.line, verdict.given, meant, target.id in ledger.slips)
        yield verdict

    def _unnamed(self, line: Line, links: list[Link], heading: list[Target]) -> Iterator[Line]:
        """A value alone, bare arithmetic, or a formula in the names of steps."""
        match [link.formula for link in links]:
            case [Written() | Neg(Written()), right] if right is not None and has_names(right):
                links = links[::-1]  # 20 = 5a + 15b
        matcher, first = self._matcher, links[0].formula
        if self._guesses.sets_out(links):
            return
        if first is None or (has_names(first) and not self._chains.is_in_letters(first)):
            yield from self._stages.finish()
            if self._guesses.is_zeroed(links):
                yield line._replace(verdict=CORRECT, reason="condition")
            else:
                yield from self._equations.formula(line, links, self._judge)
            return
        readings, _ = self._chains.read(links, None)
        alone, figure = len(readings) == 1, readings[-1].figure
        is_absurd = (
            len(links) == 2
            and (links[0].text.strip() == "0" or (has_names(first) and readings[0].value == 0))
            and isinstance(figure.value, Rational)
            and figure.value
        )
        if is_absurd and (said := matcher.phrase("no solution")):  # 0 = 1 is a way to say so
            yield self._judge.statement(line, *said)
            return
        target = (
            None
            if alone
            else matcher.by_determinant(first) or self._guesses.by_polynomial(readings)
        )
        if alone and (branches := matcher.branches_like(figure)):  # Calm: [5+, 0−]
            yield from self._claim(line, branches, links)
            return
        if heading and self._guesses.suits(heading, readings):
            yield from self._claim(line, heading, links)
            return
        if target is None and (alone or isinstance(figure.value, Matrix)):
            yield from self._stages.finish()
            target = matcher.by_value(readings[0].figure, or_answer=alone)
        if target is not None:
            yield from self._claim(line, [target], links)
        elif alone:
            raise Unreadable("unnamed", self._matcher.examples())
        else:
            yield self._equations.arithmetic(line, readings, self._judge)


def _choice(links: list[Link], step: Step) -> Any:
    """The value that a student's words stand for, in a step whose value is not a number."""
    # The words may hold an equals sign of their own: split = Status = Married.
    whole, text = (
        " = ".join(link.text for link in part).strip(" .\"'") for part in (links, links[-1:])
    )
    if "read" not in step.operands:
        return step.value if key(text).casefold() == key(step.value).casefold() else text
    for words in (whole, text):
        if (value := step.operands["read"](words)) is not None:
            return value
    raise Unreadable("choice", text)
