"""Why a value is what it is: running the method again under one supposition at a time.

A mistake is named only when it gives the student's value.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product, takewhile
from time import thread_time
from typing import Any, NamedTuple

from derive.checking.figures import (
    drifted,
    is_quantity,
    quantity,
)
from derive.checking.ledger import MISSING, Erratum, Ledger, Target, View
from derive.checking.links import reworked
from derive.checking.replay import ROUTE, Done, Replay, Variant, is_tabulated
from derive.checking.slips import slips
from derive.core.exact import Value
from derive.core.matrix import Matrix
from derive.core.steps import Role, Step
from derive.core.verdicts import Line

# Suppositions are counted, not timed, so that the same work always gets the same verdicts.
_RUNS_A_CLAIM, _RUNS_IN_ALL = 400, 2000
_SECONDS = 5.0  # of processor time: a last resort, for problems whose every run is slow
_STEPS_TRIED = 30  # of one rule, one at a time
_TRIED_SINGLY = 9  # halving so few steps takes more runs than trying each

type Fits = Callable[[Any], bool]


class Supposition(NamedTuple):
    """What may have happened in steps that the student did not write."""

    mistake: str
    slipped: tuple[Step, ...]
    variants: dict[str, Variant] = {}  # noqa: RUF012
    values: dict[str, Any] = {}  # noqa: RUF012


class Detective:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._kept: list[Supposition] = []  # each explained an earlier claim
        self._definitions: dict[Variant, int] = {}  # wrong ones, with the line that showed each
        self._runs, self._allowed = 0, _RUNS_A_CLAIM
        self._deadline = thread_time() + _SECONDS
        self._upstream: dict[tuple[Target, int], list[list[Done]]] = {}

    @property
    def is_spent(self) -> bool:
        return self._runs >= min(self._allowed, _RUNS_IN_ALL) or thread_time() > self._deadline

    def begin(self) -> None:
        """Give the next claim its share of runs."""
        self._allowed = self._runs + _RUNS_A_CLAIM

    def rivals(self, target: Target, namesakes: Callable[[], Iterable[Target]]) -> list[Target]:
        """The same step in each other method that comes to it by steps of its own."""

        def approach(target: Target) -> tuple[str, ...]:
            done = self._ledger.run(target.method, View.TRUE).done
            return (*takewhile(target.id.__ne__, done), target.id)

        if self.is_spent:
            return []
        true = self._ledger.expected(target, View.TRUE)
        found = {approach(target): target}
        for other in namesakes():
            if self._ledger.expected(other, View.TRUE) == true:
                found.setdefault(approach(other), other)
        return list(found.values())[1:]

    def excuses(self, target: Target, fits: Fits) -> bool:
        """Whether a value follows from the student's own, by some way other than the method's."""
        ledger = self._ledger
        if not (ledger.is_own or is_tabulated(ledger.run(target.method, View.TRUE))):
            return False
        for view in self._views():
            done = ledger.done(target, view)
            if target.id in ledger.written and fits(target.within(done.carried)):
                return True
            if any(fits(target.within(v)) for (name, _), v in done.variants() if name == ROUTE):
                return True
            values = reworked(done.step, ledger.errata + ledger.shortcuts)
            values = chain(values, (e.wrong for e in self._scratch() if e.right == done.step.value))
            if any(fits(target.within(value)) for value in values):
                return True
        return any(self._gives(target, fits, s) for s in self._detours(target))

    def note_definition(self, line: Line, method: str) -> None:
        """A measure that was wrongly defined, as by logarithms to base 10, stays so."""
        for step in line.slipped if line.mistake else ():
            steps = self._ledger.run(method, View.TRUE).done
            if step.rule.role is Role.MEASURE and step.id in steps:
                for variant, is_one_off in _departures(steps[step.id]):
                    if variant[0] == line.mistake and not is_one_off:
                        self._definitions.setdefault(variant, line.line)

    def as_defined(self, target: Target, fits: Fits) -> tuple[Any, int] | None:
        """What fits a value under the student's own definitions, and the line that shows them."""
        if not self._definitions:
            return None
        steps = self._ledger.reaching(target, View.CARRIED).done.items()
        measures = [id for id, done in steps if done.step.rule.role is Role.MEASURE]
        for (variant, line), view in product(self._definitions.items(), self._views()[::-1]):
            values = {k: v for k, v in self._ledger.values[view].items() if k != target.id}
            run = self._run(target, values, dict.fromkeys(measures, variant))
            done = run.done.get(target.id) if run else None
            if done and fits(value := target.within(done.carried)):
                return value, line
        return None

    def explain(self, target: Target, fits: Fits) -> list[Supposition]:
        """The known mistakes that give a value when made in its own step."""
        found: dict[str, Supposition] = {}
        for view in self._views():
            done = self._ledger.done(target, view)
            for (name, _), value in done.variants():
                if name != ROUTE and value != done.step.value and fits(target.within(value)):
                    found.setdefault(name, Supposition(name, (done.step,)))
        return sorted(found.values(), key=lambda s: len(found) > 1 and self._avoided(target, s))

    def _avoided(self, target: Target, supposition: Supposition) -> bool:
        """Whether the student's other lines show that they do not make this mistake."""
        done = self._ledger.run(target.method, View.CARRIED).done
        return any(
            name == supposition.mistake and value != done[id].carried
            for id in self._ledger.written
            if id in done and id != target.id
            for (name, _), value in done[id].variants()
        )

    def trace(self, target: Target, fits: Fits, freely: bool = True) -> list[Supposition]:
        """The known mistakes that give a value when made in unwritten steps before it.

        Those that can be made in many ways come last, and only if they may be tried `freely`.
        """
        groups = self.upstream(target)
        habits = [h for group in groups for h in self._habits(group) if h.mistake != ROUTE]
        singles = [s for group in groups if len(group) > 1 for s in self._singles(group, False)]
        one_offs = [s for group in groups if freely for s in self._singles(group, True)]
        escaped = self._shielded(target, habits, singles), self._shielded(target, [], one_offs)
        for tier in (habits, singles, escaped[0], one_offs, escaped[1]):
            if found := [s for s in tier if self._gives(target, fits, s)]:
                self._kept += found
                return found
        return []

    def trace_slips(self, target: Target, fits: Fits) -> list[Supposition]:
        """A dropped sign or swapped digits in one unwritten step, if that gives a value."""
        found = [
            supposition
            for group in self.upstream(target)
            for done in group[:_STEPS_TRIED]
            if isinstance(value := quantity(done.carried), Value) and value
            for name, slip in slips(value)
            if self._gives(
                target,
                fits,
                supposition := Supposition(name, (done.step,), {}, {done.step.id: slip}),
            )
        ]
        self._kept += found
        return found

    def trace_numbers(self, target: Target, fits: Fits, numbers: list[Value]) -> list[Supposition]:
        """The unwritten step that a stray number in a substitution was put in for."""
        steps = [done for group in self.upstream(target) for done in group[:_STEPS_TRIED]]
        scalars = [done for done in steps if isinstance(done.carried, Value)]
        for value, done in product([*numbers, *(-number for number in numbers)], scalars):
            supposition = Supposition(ROUTE, (done.step,), {}, {done.step.id: value})
            if self._gives(target, fits, supposition):
                self._kept.append(supposition)
                return [supposition]
        return []

    def upstream(self, target: Target) -> list[list[Done]]:
        """The unwritten steps that the target depends on, by rule."""
        state = target, len(self._ledger.written)
        if state not in self._upstream:
            groups = [self._felt(target, group) for group in self._unwritten(target)]
            self._upstream[state] = [group for group in groups if group]
        return self._upstream[state]

    def blame(self, target: Target) -> int | None:
        """The line of the earliest rounding that alone takes the target too far from the truth."""
        ledger = self._ledger
        true, moved = ledger.expected(target, View.TRUE), None
        for id, line in ledger.roundings.items():
            alone = {**ledger.values[View.TRUE], id: ledger.values[View.CARRIED][id]}
            if (run := self._run(target, alone)) is None or id == target.id:
                continue
            value = target.value(run)
            if value is MISSING or drifted(value, true):
                return line
            moved = moved or (line if value != true else None)
        carried = ledger.expected(target, View.CARRIED)
        if carried is MISSING or drifted(carried, true):
            return moved
        step = ledger.done(target, View.TRUE).step
        return next((e.line for e in ledger.shortcuts if list(reworked(step, [e]))), None)

    def _views(self) -> tuple[View, ...]:
        return (View.CARRIED, View.INTENDED) if self._ledger.roundings else (View.CARRIED,)

    def _run(
        self, target: Target, values: dict[str, Any], variants: dict[str, Variant] | None = None
    ) -> Replay | None:
        if self.is_spent:
            return None
        self._runs += 1
        return self._ledger.suppose(target.method, values, variants, until=target.id)

    def _gives(self, target: Target, fits: Fits, supposition: Supposition) -> bool:
        for view in self._views():
            values = {**supposition.values, **self._ledger.values[view]}
            run = self._run(target, values, supposition.variants)
            if run and target.id in run.done and fits(target.value(run)):
                return True
        return False

    def _unwritten(self, target: Target) -> list[list[Done]]:
        if self.is_spent:
            return []
        groups: dict[str, list[Done]] = {}
        for id, done in self._ledger.reaching(target, View.CARRIED).done.items():
            if id == target.id:
                break
            if id not in self._ledger.written and is_quantity(quantity(done.carried)):
                groups.setdefault(done.step.rule.name, []).append(done)
        return list(groups.values())

    def _felt(self, target: Target, group: list[Done]) -> list[Done]:
        """The steps of a group that change the target when they are changed."""
        values = {done.step.id: _nudged(done.carried, k) for k, done in enumerate(group)}
        run = self._run(target, values | self._ledger.values[View.CARRIED])
        if run and target.value(run) == self._ledger.expected(target, View.CARRIED):
            return []
        if len(group) == 1 or len(group) > _STEPS_TRIED or run is None:
            return group
        if len(group) <= _TRIED_SINGLY:
            return [done for done in group if self._felt(target, [done])]
        half = len(group) // 2
        return self._felt(target, group[:half]) + self._felt(target, group[half:])

    def _habits(self, group: list[Done]) -> Iterator[Supposition]:
        """Each other way of doing a rule, taken in all of its unwritten steps."""
        steps: dict[Variant, list[Step]] = {}
        for done in group:
            for variant, is_one_off in _departures(done):
                if not is_one_off:
                    steps.setdefault(variant, []).append(done.step)
        for variant, slipped in steps.items():
            # A habit is there in the steps that come later, too.
            ids = self._ids(slipped[0])
            yield Supposition(variant[0], tuple(slipped), dict.fromkeys(ids, variant))

    def _ids(self, like: Step) -> Iterator[str]:
        for method in self._ledger.opened():
            for id, done in self._ledger.run(method, View.TRUE).done.items():
                if done.step.rule.name == like.rule.name:
                    yield id
        yield like.id

    def _singles(self, group: list[Done], one_offs: bool) -> Iterator[Supposition]:
        for done in group[:_STEPS_TRIED]:
            for variant, is_one_off in _departures(done):
                if variant[0] != ROUTE and is_one_off == one_offs:
                    yield Supposition(variant[0], (done.step,), {done.step.id: variant})

    def _shielded(
        self, target: Target, habits: list[Supposition], singles: list[Supposition]
    ) -> Iterator[Supposition]:
        """A mistake that one later step escaped: the adjugate is wrong, but not the determinant."""
        lone = [group[0] for group in self.upstream(target) if len(group) == 1]
        numbers = [done for done in lone if isinstance(done.carried, Value)]
        order = self._ledger.reaching(target, View.CARRIED).done if lone else {}
        for supposition, done in (*product(habits, lone), *product(singles, numbers)):
            earlier = takewhile(done.step.id.__ne__, order)
            is_later = not supposition.variants.keys().isdisjoint(earlier)
            if is_later and done.step.id not in supposition.variants:
                yield supposition._replace(values={done.step.id: done.carried})

    def _scratch(self) -> list[Erratum]:
        """The wrong results of lines that are no step."""
        return [e for e in self._ledger.errata if f"line {e.line}" in self._ledger.slips]

    def _detours(self, target: Target) -> Iterator[Supposition]:
        """Right ways to go on from the student's values that the method does not take."""
        yield from self._kept
        ledger = self._ledger
        wrong = {erratum.right: erratum.wrong for erratum in ledger.errata}
        # A wrong entry of a matrix or an equation may also be a step of its own.
        echoes = {
            done.step.id: echo
            for group in self._unwritten(target)
            for done in group
            if (echo := _changed(done.carried, wrong)) != quantity(done.carried)
        }
        if echoes:
            yield Supposition(ROUTE, (), {}, echoes)
        for id in list(echoes)[:_STEPS_TRIED] if len(echoes) > 1 else ():
            yield Supposition(ROUTE, (), {}, {id: echoes[id]})
        scratch = self._scratch() + ledger.shortcuts
        for done in chain(*self._unwritten(target)) if scratch else ():
            for value in reworked(done.step, scratch):
                yield Supposition(ROUTE, (), {}, {done.step.id: value})
        # An unwritten step may have been worked afresh, or by another route.
        for group in self._unwritten(target):
            for view in (View.TRUE, View.INTENDED) if ledger.roundings else (View.TRUE,):
                fresh = ledger.run(target.method, view).done
                steps = [fresh[d.step.id] for d in group if d.step.id in fresh]
                if [d.carried for d in steps] != [d.carried for d in group]:
                    yield Supposition(ROUTE, (), {}, {d.step.id: d.carried for d in steps})
            routed = [done for done in group if done.routes]
            yield from (habit for habit in self._habits(routed) if habit.mistake == ROUTE)


def _departures(done: Done) -> list[tuple[Variant, bool]]:
    """The variants that change a step, and whether each is one of many, as a miscount is."""
    variants = list(done.variants())
    many = {name for (name, k), _ in variants if k > 1 and name != ROUTE}
    return [(variant, variant[0] in many) for variant, value in variants if value != done.carried]


def _changed(value: Any, changes: dict[Value, Value]) -> Any:
    value = quantity(value)
    if isinstance(value, Matrix):
        return value.map(lambda entry: changes.get(entry, entry))
    return changes.get(value, value)


def _nudged(value: Any, k: int) -> Any:
    """A value near this one, moved by a whole amount that no other step is moved by."""
    value = quantity(value)
    if not isinstance(value, Matrix):
        return value + (k + 1) ** 2
    return Matrix(
        (a + (k + i + 1) ** 2 * (j + 1) + (i == j) for j, a in enumerate(row))
        for i, row in enumerate(value.rows)
    )
