"""The verdict on one claim about a step, with the reason for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from derive.checking.diagnosis import Detective, Supposition, is_telling, slip
from derive.checking.figures import (
    Figure,
    aligned,
    cells,
    drifted,
    is_quantity,
    quantity,
    shaped,
    size,
)
from derive.checking.grading import Grade, entries, grade
from derive.checking.ledger import MISSING, Ledger, Target, View
from derive.checking.links import Reading, false_link
from derive.checking.replay import ROUTE
from derive.core.evaluation import evaluate
from derive.core.exact import Value
from derive.core.formula import Formula, Listing, Name, Product, subscript
from derive.core.matrix import Matrix
from derive.core.steps import Step
from derive.core.verdicts import CORRECT, FOLLOWS, IMPRECISE, ROUNDED, WRONG, Line

Expected = Callable[[View], Any]


class Judge:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._detective = Detective(ledger)

    def step(
        self,
        line: Line,
        target: Target,
        readings: list[Reading],
        namesakes: Callable[[], Iterable[Target]] = tuple,
    ) -> Line:
        """Judge a chain that gives a step's value. Its `namesakes` are in the other methods."""
        ledger = self._ledger
        last = readings[-1]

        def expected(view: View) -> Any:
            return ledger.expected(target, view)

        if last.value != expected(View.TRUE):
            self.allow(target, last.value)
        true = expected(View.TRUE)
        like = true if is_quantity(true) else expected(View.CARRIED)
        figure = last.figure.like(like) or last.figure
        line = self._about(line, target, figure.value, true)
        line, result = self._chain(line, figure, readings, expected)
        if line.verdict == WRONG and line.reason != "link":

            def fits(value: Any) -> bool:
                return (
                    figure.fits(value)
                    or (last.loose is not last.figure and last.loose.fits(value))
                    or readings[0].loose.fits(value)
                )

            targets = [target, *namesakes()]
            if any(self._detective.excuses(other, fits) for other in targets):
                line, result = self._excused(line, true)
            else:
                line = self._explained(line, figure, result, targets, fits)
        elif line.reason == "link" and result.verdict == WRONG:
            line = _named(line, self._detective.explain(target, figure.fits))
        if line.verdict == IMPRECISE:
            line = line._replace(source=self._detective.blame(target) or line.line)
        if line.is_error:
            misled = line.verdict == WRONG and expected(View.INTENDED) != true
            worked = self._worked(target, View.CARRIED if misled else View.TRUE)
            line = line._replace(worked=_consistent(worked), after_mistake=misled)
        if aligned(figure.value, like) is not None or not is_quantity(like):
            wrong = WRONG in (result.verdict, line.verdict) or line.verdict == FOLLOWS
            self._enter(line, target, result.intended, wrong)
        else:
            ledger.written[target.id] = line.line
        return line

    def statement(self, line: Line, target: Target, given: Any) -> Line:
        """Judge a claim that is not a number: a split, or that there is no inverse."""
        ledger = self._ledger
        self.allow(target, given)
        true, carried = (
            target.value(ledger.run(target.method, view)) for view in (View.TRUE, View.CARRIED)
        )
        done = ledger.done(target, View.CARRIED)
        line = self._about(line, target, given, true)._replace(carried=_known(carried))
        if quantity(given) == true:
            line = line._replace(verdict=CORRECT)
        elif quantity(given) == carried or _accepted(done.accepts, given):
            line = line._replace(verdict=FOLLOWS, source=ledger.source(line.line))
            if not ledger.slips:
                source = next(iter(ledger.roundings.values()), None)
                line = line._replace(verdict=IMPRECISE, reason="statement", source=source)
        else:
            line = line._replace(verdict=WRONG, reason="statement", worked=done.step)
            line = _named(line, self._detective.explain(target, lambda v: v == quantity(given)))
        if "read" in done.step.operands:  # a choice, right or not, is where the work goes on from
            ledger.prefer(target, given)
        if given is None:  # the method cannot go on with nothing
            ledger.written[target.id] = line.line
        else:
            ledger.enter(target, line.line, given, given, line.verdict != CORRECT)
        return line

    def working(self, line: Line, readings: list[Reading], expected: Expected | None) -> Line:
        """Judge a chain that is no step: bare arithmetic, or a formula in the steps' names."""
        first, last = readings[0], readings[-1]
        line = line._replace(given=last.value)
        if expected is None:
            if pair := false_link(readings):
                self._ledger.slips[f"line {line.line}"] = line.line
                self._ledger.note_errors(last.value, first.value, line.line)
                return _broken(line._replace(expected=pair[0].value), *pair)
            return line._replace(verdict=CORRECT if first.value == last.value else ROUNDED)
        true = expected(View.TRUE)
        line = line._replace(expected=_known(true))
        line, result = self._chain(line, last.figure.like(true) or last.figure, readings, expected)
        if line.verdict == IMPRECISE:
            line = line._replace(source=next(iter(self._ledger.roundings.values()), line.line))
        elif line.verdict == WRONG and line.reason == "value":
            line = line._replace(mistake=slip(last.figure, line.carried, result.faults))
        if line.verdict == WRONG:
            self._ledger.slips[f"line {line.line}"] = line.line
        self._ledger.note_errors(result.intended, true, line.line)
        return line

    def _worked(self, target: Target, view: View) -> Step:
        """The target's step, or the one that it is only read off: the vector that holds a0."""
        step = self._ledger.done(target, view).step
        if step.formulas or not isinstance(step.value, Value):
            return step
        steps = (done.step for done in self._ledger.reaching(target, view).done.values())
        for earlier in reversed(list(takewhile(lambda other: other.id != step.id, steps))):
            if earlier.rule != step.rule:
                is_vector = isinstance(earlier.value, Matrix) and earlier.value.shape[1] == 1
                holds = is_vector and earlier.formulas and step.value in earlier.value
                return earlier if holds and earlier.rule.asked else step
        return step

    def _about(self, line: Line, target: Target, given: Any, true: Any) -> Line:
        name = self._ledger.done(target, View.TRUE).step.name
        if name is not None and target.cell is not None:
            name = _entry_name(name, target.cell)
        return line._replace(step=target.id, name=name, given=given, expected=_known(true))

    def _chain(
        self, line: Line, figure: Figure, readings: list[Reading], expected: Expected
    ) -> tuple[Line, Grade]:
        pair = false_link(readings)

        def working() -> list[Figure]:
            links = (reading.loose.like(figure.value) for reading in ([] if pair else readings))
            return [link for link in links if link is not None]

        result = grade(figure, expected, working)
        line = line._replace(verdict=result.verdict, carried=line.expected)
        if not line.is_right or pair:
            line = line._replace(carried=_known(expected(View.CARRIED)))
        if pair:
            return _broken(line, *pair), result
        if result.verdict == FOLLOWS:
            return line._replace(source=self._ledger.source(line.line)), result
        if result.verdict == IMPRECISE:
            return line._replace(
                entries=entries(figure.value, line.expected, result.faults)
            ), result
        if result.verdict != WRONG:
            return line, result
        # The formula may be one that the method does not use, filled with the student's values.
        for link, source in readings[0].corrected(self._ledger.errata):
            if link.fits(line.expected):
                return line._replace(verdict=FOLLOWS, source=source), Grade(FOLLOWS, figure.value)
        right = line.carried if expected(View.INTENDED) != expected(View.TRUE) else line.expected
        if aligned(figure.value, right) is None:
            return line._replace(reason="shape" if is_quantity(right) else "absent"), result
        faults = entries(figure.value, right, result.faults)
        return line._replace(reason="value", entries=faults), result

    def allow(self, target: Target, given: Any) -> None:
        """Where the answer is not unique, a right one of the student's becomes the true one."""
        done = self._ledger.run(target.method, View.TRUE).done.get(target.id)
        if done and target.cell is None and _accepted(done.accepts, _typed(given, done.step.value)):
            self._ledger.prefer(target, given)

    def _excused(self, line: Line, true: Any) -> tuple[Line, Grade]:
        line = line._replace(reason="", entries=())
        if self._ledger.slips or aligned(line.given, true) is None:
            source = self._ledger.source(line.line)
            return line._replace(verdict=FOLLOWS, source=source), Grade(FOLLOWS, line.given)
        far = drifted(line.given, true)
        line = line._replace(verdict=IMPRECISE if far else ROUNDED)
        return line._replace(entries=entries(line.given, true, far)), Grade(line.verdict, true)

    def _explained(
        self,
        line: Line,
        figure: Figure,
        result: Grade,
        targets: list[Target],
        fits: Callable[[Any], bool],
    ) -> Line:
        detective, (target, *others) = self._detective, targets
        if line.reason == "value" and _is_coarse(figure, line):
            return line._replace(reason="coarse")
        telling = is_telling(figure, result.faults)
        freely = telling or min(figure.units.values(), default=1) >= 1  # no rounding to hide in
        found = detective.explain(target, fits) or detective.trace(target, fits, freely)
        for other in others:
            found = found or detective.explain(other, fits)
        if found:
            return _named(line, found)
        right = line.carried if self._ledger.slips else line.expected
        if mistake := slip(figure, right, result.faults):
            return line._replace(mistake=mistake)
        for other in others:
            found = found or detective.trace(other, fits, freely)
        if not found and len(line.entries) > 1 and isinstance(right, Matrix):
            # The mistake may have been made in some entries only.
            wrong = [(cell, figure.value[cell]) for cell, _ in result.faults if cell]
            found = detective.trace(target, lambda v: all(e in cells(v) for e in wrong))
            places = {entry.place for entry in line.entries}
            found = [
                s._replace(slipped=tuple(t for t in s.slipped if t.indices in places))
                for s in found
            ]
        if not found and telling:
            found = detective.trace_slips(target, fits)
        if found:
            return _named(line, found)
        steps = [done.step for group in detective.upstream(target) for done in group]
        shown = [step for step in steps if step.name is not None]
        main = [step for step in shown if step.rule.asked] or [s for s in shown if s.formulas]
        return line._replace(stretch=tuple(main))

    def _enter(self, line: Line, target: Target, meant: Any, wrong: bool) -> None:
        ledger = self._ledger
        if line.verdict == FOLLOWS and ledger.slips:
            wrong = False
        ledger.enter(target, line.line, line.given, meant, wrong)
        if not line.is_right:
            ledger.note_errors(meant, line.expected, line.line)
            if line.given != meant and line.verdict == FOLLOWS:
                ledger.note_errors(line.given, line.expected, line.line)


def _known(value: Any) -> Any:
    return None if value is MISSING else value


def _consistent(step: Step) -> Step:
    """A step without the formulas that the student's values have not reached."""

    def holds(formula: Formula) -> bool:
        with suppress(ArithmeticError):
            return bool(quantity(evaluate(formula)) == quantity(step.value))
        return True

    return step._replace(formulas=tuple(filter(holds, step.formulas)))


def _typed(given: Any, value: Any) -> Any:
    """A value for `accepts`, in the type of the step's own where it has that shape."""
    return given if aligned(quantity(given), quantity(value)) is None else shaped(given, value)


def _accepted(accepts: Callable[[Any], bool] | None, given: Any) -> bool:
    with suppress(ArithmeticError):
        return accepts is not None and accepts(given)
    return False


def _named(line: Line, found: list[Supposition]) -> Line:
    found = [supposition for supposition in found if supposition.mistake != ROUTE]
    if not found:
        return line
    first, *others = dict.fromkeys(supposition.mistake for supposition in found)
    return line._replace(mistake=first, slipped=found[0].slipped, others=tuple(others))


def _broken(line: Line, left: Reading, right: Reading) -> Line:
    """A chain in which `left` is not equal to `right`."""
    figure = right.figure.like(left.value)
    faults = figure.misses(left.value) if figure else []
    return line._replace(
        verdict=WRONG,
        reason="link",
        details=(left.text, left.value, right.text, right.value),
        entries=entries(figure.value, left.value, faults) if figure else (),
        mistake=slip(right.figure, left.value, faults),
    )


def _is_coarse(figure: Figure, line: Line) -> bool:
    """Whether each fault is a decimal that was only rounded to too few digits."""
    units = figure.units.values()
    if not units or not line.entries or (unit := max(units)) >= 1:
        return False
    gaps = [size(e.given - e.expected) for e in line.entries if isinstance(e.given, Value)]
    return all(gap is not None and 2 * gap <= unit for gap in gaps)


def _entry_name(name: Formula, cell: tuple[int, int]) -> Formula:
    place = subscript(cell[0] + 1, cell[1] + 1)
    if isinstance(name, Name) and not name.sub:
        return name._replace(sub=place)
    return Product((name, Listing((cell[0] + 1, cell[1] + 1), "[]")))
