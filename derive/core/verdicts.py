"""What the checker found. Like the trace, it holds no prose."""

from typing import Any, NamedTuple

from derive.core.formula import Formula
from derive.core.rows import RowOperation
from derive.core.steps import Step

CORRECT, ROUNDED, FOLLOWS = "correct", "rounded", "follows"
IMPRECISE, WRONG, UNREADABLE = "imprecise", "wrong", "unreadable"
# A matrix gets the last of these that any of its entries has.
SEVERITY = (CORRECT, ROUNDED, FOLLOWS, IMPRECISE, WRONG)


class Entry(NamedTuple):
    """One number of a claim that is not right."""

    place: tuple[int, int] | Formula | None  # row and column from 1; a term's letters; or all
    given: Any
    expected: Any


class Line(NamedTuple):
    """The verdict on one claim. Several claims may start on one line."""

    line: int
    text: str
    verdict: str
    step: str | None = None  # the id of the step claimed; None for bare arithmetic
    name: Formula | None = None
    given: Any = None
    expected: Any = None  # the true value
    carried: Any = None  # the value that the student's earlier lines lead to
    entries: tuple[Entry, ...] = ()  # where `given` departs from `carried`
    # What kind of fault it is: templates/check/lines.j2 words each, from `details`.
    reason: str = ""
    details: tuple[Any, ...] = ()
    mistake: str | None = None  # templates/mistakes/<mistake>.j2
    slipped: tuple[Step, ...] = ()  # the steps that the mistake was made in
    stray: Any = None  # the wrong number that the line has in place of the slipped step
    others: tuple[str, ...] = ()  # further mistakes that give the same value
    stretch: tuple[Step, ...] = ()  # unwritten steps that an unexplained error may lie in
    source: int | None = None  # the line that this follows from, or whose rounding is to blame
    worked: Step | None = None  # the step done correctly
    after_mistake: bool = False  # whether an earlier mistake has changed what is expected here
    operations: tuple[RowOperation, ...] = ()  # that lead to a matrix of a row reduction

    @property
    def is_right(self) -> bool:
        return self.verdict in (CORRECT, ROUNDED)

    @property
    def is_error(self) -> bool:
        return self.verdict in (WRONG, IMPRECISE)


class Stop(NamedTuple):
    """A student's value that the method cannot go on from, such as a zero determinant."""

    line: int
    name: Formula | None
    value: Any
    blocked: Formula | None  # the step that cannot be reached


class Report(NamedTuple):
    method: str  # the one recognised from the work
    lines: tuple[Line, ...]
    answers: tuple[tuple[str, ...], ...]  # each way to finish, as the ids of its steps
    asked: tuple[str, ...]  # the steps that a worksheet has blanks for, in order
    names: tuple[str, ...]  # of one such step of each kind, as they are typed
    covered: frozenset[str]  # the steps claimed in full, rightly or not
    complete: bool
    stop: Stop | None = None

    @property
    def ok(self) -> bool:
        return any(line.step for line in self.lines) and all(line.is_right for line in self.lines)

    @property
    def first(self) -> Line | None:
        """The first claim that is wrong or imprecise."""
        return next((line for line in self.lines if line.is_error), None)
