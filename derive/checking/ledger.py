"""The student's values so far, and the three runs of a method that a claim is held against."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from derive.checking.figures import Cell, Entries, aligned, cells, is_quantity, quantity
from derive.checking.page import Page
from derive.checking.replay import Done, Method, Replay, Variant, carry
from derive.core.exact import Value
from derive.core.formula import Formula, Name
from derive.core.matrix import Matrix
from derive.core.verdicts import Stop


class View(IntEnum):
    TRUE = 0  # with the student's choices only
    INTENDED = 1  # and with their mistakes, but without their rounding
    CARRIED = 2  # with every value as they wrote it


# The value of a step that a run does not reach. None is a value: "no inverse".
MISSING = sentinel("MISSING")


class Target(NamedTuple):
    """What a claim is about: a step of a method, or one entry of it."""

    method: str
    id: str
    cell: Cell | None = None

    def within(self, value: Any) -> Any:
        """The part of the step's value that is meant."""
        value = quantity(value)
        if self.cell is None:
            return value
        return dict(cells(value)).get(self.cell, MISSING) if is_quantity(value) else MISSING

    def value(self, run: Replay) -> Any:
        """What a run computes for it."""
        return self.within(run.done[self.id].step.value) if self.id in run.done else MISSING


class Erratum(NamedTuple):
    """A number that the student has wrong, and may go on to use."""

    wrong: Value
    right: Value
    line: int


class Numbering(dict[str, str]):
    """The subscript under which each step was claimed, by its id."""

    def __init__(self) -> None:
        self.vectors: set[Formula | None] = set()  # under this heading, such as x₁: no unknown

    def note(self, name: Formula | None, target: Target, value: Any) -> None:
        if (number := _number(name)) and target.cell is None:
            self[target.id] = number
            self.vectors |= {name} if isinstance(value, Matrix) else set()

    def among[T](self, name: Formula | None, found: list[T], id: Callable[[T], str]) -> list[T]:
        """Of the steps that v₁ may mean, it is not one that the student has called v₂."""
        if len(found) < 2 or not (number := _number(name)):
            return found
        return [item for item in found if self.get(id(item), number) == number] or found


def _number(name: Formula | None) -> str:
    return name.sub if isinstance(name, Name) and name.sub.isdigit() else ""


class Ledger:
    def __init__(self, methods: Mapping[str, Method], work: Page) -> None:
        self.methods, self._work = methods, work
        self.values: tuple[dict[str, Any], ...] = tuple({} for _ in View)
        self.moves: dict[str, Any] = {}
        self.written: dict[str, int] = {}  # the line on which each step was claimed
        self.numbering = Numbering()
        self.roundings: dict[str, int] = {}  # the steps that were rounded, with their lines
        self.slips: dict[str, int] = {}  # the steps that were wrong, with their lines
        self.errata: list[Erratum] = []
        self.shortcuts: list[Erratum] = []  # rounded values that are no step's: 1/det = 0.05
        self.stop: Stop | None = None
        self._runs: dict[tuple[str, View], Replay] = {}

    def run(self, method: str, view: View) -> Replay:
        # Until something is wrong or rounded, one run serves for all three.
        if view is View.CARRIED and not self.roundings:
            view = View.INTENDED
        if view is View.INTENDED and not self.slips:
            view = View.TRUE
        if (method, view) not in self._runs:
            self._runs[method, view] = self.suppose(method, self.values[view])
        return self._runs[method, view]

    @property
    def is_own(self) -> bool:
        """Whether the student has any values of their own by now: wrong or rounded ones."""
        return bool(self.slips or self.roundings or self.shortcuts)

    def opened(self) -> list[str]:
        """The methods that have been run since the last row operation."""
        return [method for method, view in self._runs if view is View.TRUE]

    def suppose(
        self,
        method: str,
        values: Mapping[str, Any],
        variants: Mapping[str, Variant] | None = None,
        until: str | None = None,
    ) -> Replay:
        return Replay(
            self.methods[method], values, self.moves, variants, until, self._work, self.written
        )

    def reaching(self, target: Target, view: View) -> Replay:
        """A run that has the target, leaving out an impossible value if that is in the way."""
        run = self.run(target.method, view)
        true = self.run(target.method, View.TRUE)

        def has_it(run: Replay) -> bool:
            return target.id in run.done and run.done[target.id].step.value is not None

        if has_it(run) or not has_it(true):
            return run
        for id, line in reversed({**self.roundings, **self.slips}.items()):
            rest = {key: value for key, value in self.values[view].items() if key != id}
            if id in run.done and has_it(other := self.suppose(target.method, rest)):
                fatal, blocked = run.done[id], true.done[target.id]
                self.stop = self.stop or Stop(
                    line, fatal.step.name, fatal.carried, blocked.step.name
                )
                return other
        return run

    def expected(self, target: Target, view: View) -> Any:
        return self.due(target, self.reaching(target, view))

    def due(self, target: Target, run: Replay) -> Any:
        """What a run computes for the target, or the student's own right answer in its place."""
        value, true = target.value(run), self.run(target.method, View.TRUE)
        if (
            target.id in self.values[View.TRUE]
            and target.id in true.done
            and value == target.value(true)
        ):
            own = quantity(self.values[View.TRUE][target.id])  # a basis may be in another shape
            turned = aligned(own, target._replace(cell=None).value(true))
            return target.within(own if turned is None else turned)
        return value

    def done(self, target: Target, view: View) -> Done:
        """The target's step in one view, or in any view that has it."""
        runs = (self.reaching(target, v) for v in (view, View.TRUE, View.CARRIED, View.INTENDED))
        return next(run.done[target.id] for run in runs if target.id in run.done)

    def enter(self, target: Target, line: int, given: Any, meant: Any, wrong: bool) -> None:
        """Go on from a claim: with the value as `given`, and as it was `meant` before rounding."""
        self.written[target.id] = line
        if wrong:
            self.slips.setdefault(target.id, line)
        if given != meant:
            self.roundings.setdefault(target.id, line)
        self._adopt(target, View.INTENDED, meant)
        self._adopt(target, View.CARRIED, given)

    def prefer(self, target: Target, value: Any) -> None:
        """Take a right answer that is not the method's own as the true one."""
        for view in View:
            self._adopt(target, view, value)

    def _adopt(self, target: Target, view: View, value: Any) -> None:
        """Go on with a value in one view. Only a run that it changes is made again."""
        values = self.values[view]
        if target.cell is None:
            values[target.id] = value
        elif isinstance(known := values.get(target.id, Entries()), Entries):
            values[target.id] = Entries({**known, target.cell: value})
        else:
            values[target.id] = Entries({target.cell: value}).over(known)
        for key, run in list(self._runs.items()):
            done = run.done.get(target.id) if key[1] is view else None
            if done and carry(values[target.id], done.step.value) != done.carried:
                del self._runs[key]

    def move(self, id: str, operations: Any) -> None:
        """Take the student's row operations in place of the method's."""
        self.moves[id] = operations
        self._runs.clear()

    def source(self, line: int) -> int | None:
        """The line that a wrong value must follow from, if only one before it is wrong."""
        lines = {slip for slip in self.slips.values() if slip <= line}
        return lines.pop() if len(lines) == 1 else None

    def note_errors(self, given: Any, true: Any, line: int) -> None:
        if (given := aligned(given, true)) is not None:
            pairs = zip(given, true, strict=True) if isinstance(true, Matrix) else [(given, true)]
            self.errata += [Erratum(mine, right, line) for mine, right in pairs if mine != right]

    def is_covered(self, id: str, run: Replay) -> bool:
        """Whether all of a step has been claimed, at once or entry by entry."""
        if id not in self.written:
            return False
        given = self.values[View.CARRIED].get(id)
        if not isinstance(given, Entries) or id not in run.done:
            return True
        return all(cell in given for cell, _ in cells(quantity(run.done[id].step.value)))
