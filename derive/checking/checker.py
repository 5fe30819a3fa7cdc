"""The walk through a student's work: each claim is matched, judged, and then carried forward."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from derive.checking.aliases import Aliases
from derive.checking.chains import Chains, Unreadable
from derive.checking.figures import Figure, quantity
from derive.checking.judging import Judge
from derive.checking.ledger import Ledger, Target, View
from derive.checking.links import Reading
from derive.checking.lookup import has_names
from derive.checking.matching import Matcher
from derive.checking.replay import Method, key
from derive.checking.stages import Stages
from derive.core.claims import Chain, Claim, Link, Remark, RowMoves
from derive.core.exact import Value, letters
from derive.core.formula import Grid, Name
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.steps import Step
from derive.core.verdicts import CORRECT, UNREADABLE, Line, Report


def check(runs: Mapping[str, Method], claims: list[Claim]) -> Report:
    """Check work against a problem. `runs` has each of its methods, the default first."""
    return _Checker(runs, claims).report()


class _Checker:
    def __init__(self, runs: Mapping[str, Method], claims: list[Claim]) -> None:
        self._claims = claims
        self._ledger = Ledger(runs, "\n".join(claim.text for claim in claims))
        self._matcher = Matcher(self._ledger, claims)
        self._chains = Chains(self._ledger, self._matcher)
        self._judge = Judge(self._ledger)
        self._stages = Stages(self._ledger, self._matcher)
        self._heading: list[Target] = []  # named by the line before: "The adjugate is"
        self._last: list[Target] = []  # what a line that starts with "=" goes on with
        self._gathered: set[tuple[str, str]] = set()  # by `_prefer_own_solution`
        self._aliases = Aliases()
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
            elif not self._names_a_number(claim) and self._matcher.enter_scope(claim.text):
                yield from self._stages.finish(leave=True)
            elif isinstance(claim, Remark):
                yield from self._remark(line)
            else:
                yield from self._chain(line, claim, heading)
        except Unreadable as fault:
            reason, *details = fault.args
            yield line._replace(reason=reason, details=tuple(details))

    def _names_a_number(self, claim: Chain | Remark) -> bool:
        """λ1 = 3 could head the work on that eigenvalue, but first of all it is a claim."""
        if not isinstance(claim, Chain) or len(claim.links) != 2:
            return False
        found = next(self._matcher.named(claim.links[0].text, first_only=True), [])
        return any(isinstance(self._ledger.done(t, View.TRUE).step.value, Value) for t in found)

    def _remark(self, line: Line) -> Iterator[Line]:
        if found := self._matcher.phrase(line.text):
            yield from self._stages.finish()
            yield self._judge.statement(line, *found)
        elif line.text.rstrip().endswith((":", "=", "is")) or len(line.text.split()) < 4:
            self._heading = next(self._matcher.named(line.text, first_only=True), [])

    def _chain(self, line: Line, chain: Chain, heading: list[Target]) -> Iterator[Line]:
        if self._aliases.learn(chain, self._ledger.run(self._matcher.methods[0], View.TRUE)):
            return
        chain = self._aliases.applied(chain)
        name, targets = self._matcher.subject(chain) or self._chains.subject(chain) or (None, [])
        links = [link for link in chain.links if link is not name]
        if not links:  # a name alone heads what comes next
            self._heading = targets
            return
        first, last = chain.links[0].formula, links[-1].formula
        labelled = len(chain.links) == 2 and (first is None or has_names(first))
        if isinstance(last, Grid) and (labelled or len(chain.links) == 1):
            figure = self._chains.reading(links[-1]._replace(formula=Grid(last.rows)), None).figure
            label = targets if labelled else heading or None
            if stages := self._stages.show(line, figure, bool(last.bar), label):
                yield from stages
                return
        if labelled and (namesake := self._renamed(chain, targets)):
            yield from self._claim(line, [namesake], [chain.links[1]])
        elif name is not None:
            yield from self._claim(line, targets, links, name)
        elif self._last and chain.text.lstrip().startswith("="):
            yield from self._claim(line, self._last, links)
        else:
            self._last = []
            yield from self._unnamed(line, links, heading)

    def _renamed(self, chain: Chain, targets: list[Target]) -> Target | None:
        """The step that a matrix is, under a letter of the student's own: A for X."""
        letter, given = chain.links[0].formula, chain.links[1]
        if not (
            isinstance(letter, Name) and len(letter.text) == 1 and isinstance(given.formula, Grid)
        ):
            return None
        figure, ledger = self._chains.reading(given, None).figure, self._ledger
        values = [ledger.done(target, View.TRUE) for target in targets]
        if any(d.accepted(figure) or figure.like(quantity(d.step.value)) for d in values):
            return None
        if found := self._matcher.by_value(figure, or_answer=False):
            name = ledger.done(found, View.TRUE).step.name
            if isinstance(name, Name) and letter.text != "x":  # which is also the variable
                self._aliases.add(letter, name)
        return found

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

        target = self._matcher.pick(targets, lambda t: chains.figure(recast(links[-1], t), t))
        links = [recast(link, target) for link in links]
        self._used[target.method], self._last = None, [target]
        step = ledger.done(target, View.TRUE).step
        if isinstance(step.value, str) or "read" in step.operands:
            yield self._judge.statement(line, target, _choice(links, step))
            return
        if said := chains.phrase(links[-1], target):
            yield self._judge.statement(line, *said)
            return
        if links[-1].text.strip() == "0" and _is_set_to_zero(step):
            links = links[:-1]
            if not links:
                yield line._replace(verdict=CORRECT, reason="condition")
                return
        readings, twins = chains.read(links, target)
        if not readings:
            yield from chains.formula_only(line, links, target, self._judge)
            return

        def namesakes() -> list[Target]:
            found = self._matcher.named(name.text, name.formula) if name else ()
            picked = (self._matcher.pick(t, lambda _: readings[-1].figure) for t in found)
            return [other for other in picked if other.method != target.method]

        if readings[-1].value != ledger.expected(target, View.TRUE):
            self._prefer_own_solution(target)
        verdict = self._judge.step(
            line, target, readings, namesakes, partial(chains.implies, target)
        )
        for twin in twins:  # C12 = C21 = -540
            meant = twin.within(ledger.values[View.INTENDED].get(target.id, verdict.given))
            ledger.enter(twin, line.line, verdict.given, meant, target.id in ledger.slips)
        yield verdict

    def _unnamed(self, line: Line, links: list[Link], heading: list[Target]) -> Iterator[Line]:
        """A value alone, bare arithmetic, or a formula in the names of steps."""
        matcher, first = self._matcher, links[0].formula
        if first is None or (has_names(first) and not self._chains.is_in_letters(first)):
            yield from self._stages.finish()
            yield from self._chains.formula(line, links, self._judge)
            return
        readings, _ = self._chains.read(links, None)
        alone, figure = len(readings) == 1, readings[-1].figure
        target = matcher.by_determinant(first) if not alone else None
        if heading and self._suits(heading, readings):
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
            yield self._chains.arithmetic(line, readings, self._judge)

    def _suits(self, heading: list[Target], readings: list[Reading]) -> bool:
        """Whether a chain gives the step that its heading names, or is only work towards it."""
        first = readings[0]
        for target in heading:
            true = self._ledger.expected(target, View.TRUE)
            if first.figure.like(true) and (len(readings) == 1 or isinstance(true, Matrix)):
                return True
            if first.loose.fits(true):
                return True
        return False

    def _prefer_own_solution(self, target: Target) -> None:
        """a0, a1 and a2, on lines of their own, may together be another solution than ours."""
        ledger, matcher = self._ledger, self._matcher
        done = ledger.run(target.method, View.TRUE).done
        if target.id not in done or not (vectors := [d for d in done.values() if d.accepts]):
            return
        mine = done[target.id]
        if (family := (mine.scope, mine.step.rule.name)) in self._gathered:
            return
        self._gathered.add(family)
        kin = [d for d in done.values() if (d.step.rule, d.scope) == (mine.step.rule, mine.scope)]
        ours = quantity([d.carried for d in kin])
        whole = next((d for d in vectors if quantity(d.carried) == ours), None)
        if whole is None or len(kin) < 2:
            return
        given = {d.step.id: d.carried for d in kin}
        for chain in (claim for claim in reversed(self._claims) if isinstance(claim, Chain)):
            for other in (matcher.subject(chain) or (None, []))[1]:
                figure = self._chains.figure(chain.links[-1], other) if other.id in given else None
                if figure is not None and isinstance(figure.value, Value):
                    given[other.id] = figure.value
        self._judge.allow(
            Target(target.method, whole.step.id), Figure(Matrix.vector(given.values()))
        )


def _is_set_to_zero(step: Step) -> bool:
    """A determinant with letters in it is put equal to zero in order to solve for them."""
    is_determinant = step.name is not None and typed(step.name).startswith(("det", "D"))
    return is_determinant and isinstance(step.value, Value) and bool(letters(step.value))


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
