"""The verdict on one claim about a step, with the reason for it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from derive.checking.diagnosis import Detective
from derive.checking.explaining import broken, explained, named, worked
from derive.checking.figures import (
    Figure,
    aligned,
    drifted,
    is_quantity,
    quantity,
    size,
    widened,
)
from derive.checking.grading import Grade, entries, grade
from derive.checking.ledger import MISSING, Erratum, Ledger, Target, View
from derive.checking.links import Reading, false_link
from derive.checking.replay import Done, is_tabulated
from derive.checking.slips import slip
from derive.core.exact import Rational, Value, letters
from derive.core.formula import Formula, Listing, Name, Product, subscript
from derive.core.matrix import Matrix
from derive.core.verdicts import CORRECT, FOLLOWS, IMPRECISE, ROUNDED, WRONG, Line

type Expected = Callable[[View], Any]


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
        implied: Callable[[Figure], bool] = lambda figure: False,
    ) -> Line:
        """Judge a chain that gives a step's value.

        Its `namesakes` are in the other methods, and `implied` says whether an earlier wrong
        equation has a value for its solution.
        """
        ledger = self._ledger
        last = readings[-1]
        self._detective.begin()

        def expected(view: View) -> Any:
            return ledger.expected(target, view)

        if last.value != expected(View.TRUE) and ledger.done(target, View.TRUE).accepts:
            self.allow(target, last.loose)
        true = expected(View.TRUE)
        like = true if is_quantity(true) else expected(View.CARRIED)
        figure = last.figure.like(like) or last.figure
        line = self._about(line, target, figure.value, true)
        line, result = self._chain(line, figure, readings, expected)
        if line.verdict == WRONG and line.reason != "link":

            def fits(value: Any) -> bool:
                return figure.fits(value) or any(r.loose.fits(value) for r in (last, readings[0]))

            others = cache(lambda: self._detective.rivals(target, namesakes))
            if defined := self._detective.as_defined(target, fits):
                line = self._excused(line, true)[0]._replace(source=defined[1])
                result = Grade(FOLLOWS, defined[0])
            elif (
                (ledger.slips and ledger.done(target, View.CARRIED).accepted(figure))
                or self._detective.excuses(target, fits)
                or (ledger.is_own and any(self._detective.excuses(t, fits) for t in others()))
                or implied(figure)
            ):
                line, result = self._excused(line, true)
            else:
                line = explained(
                    self._detective,
                    line,
                    figure,
                    result,
                    target,
                    others,
                    fits,
                    readings[0].strays(),
                )
            if line.reason == "shape" and _may_be_basis(ledger.done(target, View.TRUE), figure):
                line = line._replace(reason="statement")
        elif line.reason == "link" and result.verdict == WRONG:
            line = named(line, self._detective.explain(target, figure.fits))
        self._detective.note_definition(line, target.method)
        if line.mistake and isinstance(figure.value, Value) and target.cell is None:
            # The 0.283 of a base 10 entropy is itself rounded, and its other digits may be used.
            variants = ledger.done(target, View.CARRIED).variants()
            made = (v for (name, _), v in variants if name == line.mistake and figure.fits(v))
            result = result._replace(intended=quantity(next(made, result.intended)))
        if line.verdict == IMPRECISE:
            line = line._replace(source=self._detective.blame(target) or line.line)
        if line.is_error:
            misled = line.verdict == WRONG and expected(View.INTENDED) != true
            step = worked(ledger, target, View.CARRIED if misled else View.TRUE)
            line = line._replace(worked=step, after_mistake=misled)
        if aligned(figure.value, like) is not None or not is_quantity(like):
            wrong = WRONG in (result.verdict, line.verdict) or line.verdict == FOLLOWS
            self._enter(line, target, result.intended, wrong)
        else:
            ledger.written[target.id] = line.line
        return line

    def statement(self, line: Line, target: Target, given: Any) -> Line:
        """Judge a claim that is not a number: a split, or that there is no inverse."""
        ledger = self._ledger
        self.allow(target, Figure(given))
        true, carried = (
            ledger.due(target, ledger.run(target.method, view))
            for view in (View.TRUE, View.CARRIED)
        )
        done = ledger.done(target, View.CARRIED)
        line = self._about(line, target, given, true)._replace(carried=_known(carried))
        if quantity(given) == true:
            line = line._replace(verdict=CORRECT)
        elif quantity(given) == carried or done.accepted(Figure(given)):
            line = line._replace(verdict=FOLLOWS, source=ledger.source(line.line))
            if not ledger.slips:
                source = next(iter(ledger.roundings.values()), None)
                line = line._replace(verdict=IMPRECISE, reason="statement", source=source)
        else:
            step = (done if ledger.slips else ledger.done(target, View.TRUE)).step
            line = line._replace(verdict=WRONG, reason="statement", worked=step)
            line = line._replace(after_mistake=bool(ledger.slips) and carried != true)
            line = named(line, self._detective.explain(target, lambda v: v == quantity(given)))
        if "read" in done.step.operands:  # a choice, right or not, is where the work goes on from
            ledger.prefer(target, given)
        if given is None:  # the method cannot go on with nothing
            ledger.written[target.id] = line.line
        else:
            ledger.enter(target, line.line, given, given, line.verdict != CORRECT)
        return line

    def working(
        self,
        line: Line,
        readings: list[Reading],
        expected: Expected | None,
        implied: Callable[[], bool] = bool,
    ) -> Line:
        """Judge a chain that is no step: bare arithmetic, or a formula in the steps' names.

        `implied` says whether it comes from an earlier wrong equation.
        """
        first, last = readings[0], readings[-1]
        line = line._replace(given=last.value)
        if expected is None:
            if pair := false_link(readings):
                self._ledger.slips[f"line {line.line}"] = line.line
                self._ledger.note_errors(last.value, first.value, line.line)
                return broken(line._replace(expected=pair[0].value), *pair)
            if first.value == last.value:
                return line._replace(verdict=CORRECT)
            if isinstance(first.value, Value):
                self._ledger.shortcuts.append(Erratum(last.value, first.value, line.line))
            return line._replace(verdict=ROUNDED)
        true = expected(View.TRUE)
        line = line._replace(expected=_known(true))
        figure = last.figure._replace(value=widened(last.value, true))
        line, result = self._chain(line, figure.like(true) or figure, readings, expected)
        if line.verdict == WRONG and line.reason == "value" and implied():
            return self._excused(line, true)[0]
        if line.reason == "value" and self._is_table_error(last.value, line.carried):
            return line._replace(verdict=ROUNDED, reason="", entries=())
        if line.verdict == IMPRECISE:
            line = line._replace(source=next(iter(self._ledger.roundings.values()), line.line))
        elif line.verdict == WRONG and line.reason == "value":
            line = line._replace(mistake=slip(last.figure, line.carried, result.faults))
        if line.verdict == ROUNDED and isinstance(true, Value):
            self._ledger.shortcuts.append(Erratum(last.value, true, line.line))
        if line.verdict == WRONG:
            self._ledger.slips[f"line {line.line}"] = line.line
        self._ledger.note_errors(result.intended, true, line.line)
        return line

    def _is_table_error(self, given: Any, due: Any) -> bool:
        """Whether a total is off by no more than adding up rounded logarithms would put it."""
        if not isinstance(given, Rational) or not isinstance(due, Value):
            return False
        runs = (self._ledger.run(method, View.TRUE) for method in self._ledger.opened()[:1])
        gap = size(given - due)
        return any(map(is_tabulated, runs)) and gap is not None and 1000 * gap <= abs(given)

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
        # In y = 8.2 + 1.52(x − 5.2) the constant term is off, but the student never wrote one.
        is_unexpanded = len(readings) == 1 and figure.units.keys().isdisjoint(result.faults)
        if result.verdict == IMPRECISE and is_unexpanded and _is_polynomial(figure.value):
            true = expected(View.TRUE)
            result = Grade(ROUNDED, true) if readings[0].loose.fits(true) else result
        line = line._replace(verdict=result.verdict, carried=line.expected)
        if not line.is_right or pair:
            line = line._replace(carried=_known(expected(View.CARRIED)))
        if pair:
            return broken(line, *pair), result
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
        line = line._replace(after_mistake=expected(View.INTENDED) != expected(View.TRUE))
        right = line.carried if line.after_mistake else line.expected
        if aligned(figure.value, right) is None:
            return line._replace(reason="shape" if is_quantity(right) else "absent"), result
        faults = entries(figure.value, right, result.faults)
        return line._replace(reason="value", entries=faults), result

    def allow(self, target: Target, figure: Figure) -> None:
        """Where the answer is not unique, a right one of the student's becomes the true one."""
        done = self._ledger.run(target.method, View.TRUE).done.get(target.id)
        if done and target.cell is None:
            for value in done.accepted(figure):
                self._ledger.prefer(target, value)

    def _excused(self, line: Line, true: Any) -> tuple[Line, Grade]:
        line = line._replace(reason="", entries=())
        if self._ledger.slips or aligned(line.given, true) is None:
            source = self._ledger.source(line.line)
            return line._replace(verdict=FOLLOWS, source=source), Grade(FOLLOWS, line.given)
        far = drifted(line.given, true)
        line = line._replace(verdict=IMPRECISE if far else ROUNDED)
        return line._replace(entries=entries(line.given, true, far)), Grade(line.verdict, true)

    def _enter(self, line: Line, target: Target, meant: Any, wrong: bool) -> None:
        ledger = self._ledger
        if line.verdict == FOLLOWS and ledger.slips:
            wrong = False
        ledger.enter(target, line.line, line.given, meant, wrong)
        if not line.is_right:
            ledger.note_errors(meant, line.expected, line.line)
            if line.given != meant and line.verdict == FOLLOWS:
                ledger.note_errors(line.given, line.expected, line.line)


def _may_be_basis(done: Done, figure: Figure) -> bool:
    """Vectors of the right length may be listed in any number, as rows or as columns."""
    value, given = done.step.value, figure.value
    is_open = "basis" in done.step.operands and isinstance(value, Matrix)
    return is_open and isinstance(given, Matrix) and value.shape[0] in given.shape


def _is_polynomial(value: Any) -> bool:
    return isinstance(value, Value) and bool(letters(value))


def _known(value: Any) -> Any:
    return None if value is MISSING else value


def _entry_name(name: Formula, cell: tuple[int, int]) -> Formula:
    place = subscript(cell[0] + 1, cell[1] + 1)
    if isinstance(name, Name) and not name.sub:
        return name._replace(sub=place)
    return Product((name, Listing((cell[0] + 1, cell[1] + 1), "[]")))
