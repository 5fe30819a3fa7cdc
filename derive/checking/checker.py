"""The walk through a student's work: each claim is matched, judged, and then carried forward."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from derive.checking.chains import Chains, Unreadable
from derive.checking.figures import Figure, is_quantity, quantity
from derive.checking.judging import Judge
from derive.checking.ledger import Ledger, Target, View
from derive.checking.links import Reading
from derive.checking.lookup import has_names
from derive.checking.matching import Matcher, bare, starts
from derive.checking.reduction import Reduction
from derive.checking.replay import Method, key
from derive.core.claims import Chain, Claim, Link, Remark, RowMoves
from derive.core.formula import Grid
from derive.core.matrix import Matrix
from derive.core.rows import ROWS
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
        self._reductions: dict[str, Reduction] = {}
        self._reduction: Reduction | None = None  # the one being followed
        self._heading: list[Target] = []  # named by the line before: "The adjugate is"
        self._used = {self._matcher.methods[0]: None}

    def report(self) -> Report:
        lines = [line for claim in self._claims for line in self._check(claim)]
        lines += self._finish_rows()
        ledger, method = self._ledger, self._matcher.methods[0]
        runs = [run for used in self._used for run in self._matcher.runs(used)]
        answers = tuple(dict.fromkeys(ids for run in runs for ids in run.answers))
        covered = {id for id in ledger.written if all(ledger.is_covered(id, run) for run in runs)}
        covered.update(self._shown_by_rows(answers))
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
                yield from self._current().note(claim)
            elif self._matcher.enter_scope(claim.text):
                yield from self._finish_rows()
                self._reduction = None
            elif isinstance(claim, Remark):
                yield from self._remark(line)
            else:
                yield from self._chain(line, claim, heading)
        except Unreadable as fault:
            reason, *details = fault.args
            yield line._replace(reason=reason, details=tuple(details))

    def _remark(self, line: Line) -> Iterator[Line]:
        if found := self._matcher.phrase(line.text):
            yield from self._finish_rows()
            yield self._judge.statement(line, *found)
        elif line.text.rstrip().endswith((":", "=", "is")) or len(line.text.split()) < 4:
            self._heading = next(self._matcher.named(line.text, first_only=True), [])

    def _chain(self, line: Line, chain: Chain, heading: list[Target]) -> Iterator[Line]:
        name, targets = self._matcher.subject(chain) or (None, [])
        links = [link for link in chain.links if link is not name]
        if not links:  # a name alone heads what comes next
            self._heading = targets
            return
        last = links[-1].formula
        if isinstance(last, Grid) and len(links) <= 2 - bool(name):
            labelled = len(chain.links) == 2
            if stages := self._stages(line, links, labelled, targets or heading):
                yield from stages
                return
        if name is not None:
            yield from self._claim(line, targets, links, name)
        else:
            yield from self._unnamed(line, links, heading)

    def _claim(
        self, line: Line, targets: list[Target], links: list[Link], name: Link | None = None
    ) -> Iterator[Line]:
        """A chain that gives the value of a step."""
        yield from self._finish_rows()
        chains, ledger = self._chains, self._ledger
        target = self._matcher.pick(targets, lambda target: chains.figure(links[-1], target))
        self._used[target.method] = None
        step = ledger.done(target, View.TRUE).step
        if isinstance(step.value, str) or "read" in step.operands:
            yield self._judge.statement(line, target, _choice(links[-1].text, step))
            return
        if (said := chains.phrase(links[-1])) and said[0].id == target.id:
            yield self._judge.statement(line, *said)
            return
        readings, twins = chains.read(links, target)
        if not readings:
            yield from chains.formula_only(line, links, target, self._judge)
            return

        def namesakes() -> list[Target]:
            found = self._matcher.named(name.text, name.formula) if name else ()
            picked = (self._matcher.pick(t, lambda _: readings[-1].figure) for t in found)
            return [other for other in picked if other.method != target.method]

        verdict = self._judge.step(line, target, readings, namesakes)
        for twin in twins:  # C12 = C21 = -540
            meant = twin.within(ledger.values[View.INTENDED].get(target.id, verdict.given))
            ledger.enter(twin, line.line, verdict.given, meant, target.id in ledger.slips)
        yield verdict

    def _unnamed(self, line: Line, links: list[Link], heading: list[Target]) -> Iterator[Line]:
        """A value alone, bare arithmetic, or a formula in the names of steps."""
        matcher, first = self._matcher, links[0].formula
        if first is None or (has_names(first) and not self._chains.is_in_letters(first)):
            yield from self._finish_rows()
            yield from self._chains.formula(line, links, self._judge)
            return
        readings, _ = self._chains.read(links, None)
        alone, figure = len(readings) == 1, readings[-1].figure
        target = matcher.by_determinant(first) if not alone else None
        if heading and self._suits(heading, readings):
            yield from self._claim(line, heading, links)
            return
        if target is None and (alone or isinstance(figure.value, Matrix)):
            yield from self._finish_rows()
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

    # Row reduction

    def _known_reductions(self) -> Iterator[Reduction]:
        for method in self._matcher.methods:
            scopes = [done.scope for run in self._matcher.runs(method) for done in starts(run)]
            for scope in scopes:
                if scope not in self._reductions:
                    self._reductions[scope] = Reduction(self._ledger, method, scope)
                yield self._reductions[scope]
            if scopes:
                return

    def _current(self) -> Reduction:
        if self._reduction is None:
            scope = self._matcher.scope
            known = list(self._known_reductions())
            if not known:
                raise Unreadable("no-reduction")
            near = [r for r in known if r.scope.startswith(scope)] or known
            self._reduction = next((r for r in near if not r.stage), near[0])
        return self._reduction

    def _finish_rows(self) -> list[Line]:
        return list(self._reduction.finish()) if self._reduction else []

    def _stages(
        self, line: Line, links: list[Link], labelled: bool, targets: list[Target]
    ) -> list[Line]:
        """The verdicts on a matrix, or several in a stack, if they are stages of a reduction."""
        grid = links[-1].formula
        assert isinstance(grid, Grid)
        if len(links) == 2 and (first := links[0].formula) is not None and not has_names(first):
            return []
        waiting = self._reduction is not None and bool(self._reduction.pending)
        is_rows = any(t.id.rpartition("/")[2].startswith(f"{ROWS.name}[") for t in targets)
        if targets and not is_rows and not waiting:
            return []
        figure = self._chains.reading(links[-1]._replace(formula=Grid(grid.rows)), None).figure
        if not isinstance(figure.value, Matrix):
            return []
        if not waiting and not labelled and not self._is_reducing() and not grid.bar:
            if self._matcher.by_value(figure, or_answer=True):
                return []
        lines: list[Line] = []
        for reduction in () if waiting else self._known_reductions():
            if reduction is not self._reduction and not reduction.stage:
                if figure.fits(reduction.now()):
                    lines += self._finish_rows()
                    self._reduction = reduction
                    break
        if self._reduction is None and not any(self._known_reductions()):
            return []
        reduction = self._current()
        if targets and not is_rows and self._is_result(targets, figure):
            return []
        if labelled and not waiting and not is_rows and not grid.bar and not reduction.shown:
            if not figure.fits(reduction.now()):
                return []
        for offset, part in _split(figure, reduction.now().shape[0]):
            if not reduction.takes(part.value):
                break
            text = line.text if part is figure else _rows_of(line.text, offset, part.value, grid)
            shift = offset if line.text.count("\n") + 1 >= len(grid.rows) else 0
            lines += reduction.show(line.line + shift, text, part)
            self._used[reduction.method] = None
        return lines

    def _is_reducing(self) -> bool:
        return any(starts(self._ledger.run(self._matcher.methods[0], View.TRUE)))

    def _is_result(self, targets: list[Target], figure: Figure) -> bool:
        """Whether a named matrix after row operations is a later step, not just the next stage."""
        done = self._ledger.done(targets[0], View.TRUE)
        return done.step.rule.asked and figure.like(quantity(done.step.value)) is not None

    def _shown_by_rows(self, answers: tuple[tuple[str, ...], ...]) -> Iterator[str]:
        """A last stage that is the answer, or has it beside the identity, gives the answer."""
        for reduction in self._reductions.values():
            last = reduction.now() if reduction.shown else None
            for ids in answers if last else ():
                value = Target(reduction.method, ids[0]).value(
                    self._ledger.run(reduction.method, View.CARRIED)
                )
                if len(ids) == 1 and isinstance(value, Matrix):
                    if last in (value, Matrix.identity(value.shape[0]).beside(value)):
                        yield ids[0]


def _choice(text: str, step: Any) -> Any:
    """The value that a student's words stand for, in a step whose value is not a number."""
    text = text.strip(" .\"'")
    if "read" not in step.operands:
        return step.value if key(text).casefold() == key(step.value).casefold() else text
    if (value := step.operands["read"](text)) is None:
        raise Unreadable("choice", text)
    return value


def _split(figure: Figure, height: int) -> Iterator[tuple[int, Figure]]:
    """Matrices typed one under another with no gap are read as one."""
    rows = figure.value.rows
    if len(rows) <= height or len(rows) % height:
        yield 0, figure
        return
    for top in range(0, len(rows), height):
        units = {
            ((cell[0] - top, cell[1]), letters): unit
            for (cell, letters), unit in figure.units.items()
            if cell and top <= cell[0] < top + height
        }
        yield top, Figure(Matrix(rows[top : top + height]), units)


def _rows_of(text: str, top: int, part: Matrix, grid: Grid) -> str:
    lines = text.splitlines()
    return "\n".join(lines[top : top + len(part.rows)]) if len(lines) == len(grid.rows) else text
