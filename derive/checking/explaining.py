"""What a report says of a wrong line: the mistake, the false link, and the step done right."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from derive.checking.diagnosis import Detective, Supposition
from derive.checking.figures import (
    WHOLE,
    Figure,
    Place,
    cells,
    quantity,
    size,
)
from derive.checking.grading import Grade, entries
from derive.checking.ledger import Ledger, Target, View
from derive.checking.links import Reading
from derive.checking.replay import ROUTE
from derive.checking.slips import is_telling, slip
from derive.core.evaluation import Undefined, evaluate
from derive.core.exact import ZERO, Rational, Value
from derive.core.formula import Formula
from derive.core.matrix import Matrix
from derive.core.steps import Step
from derive.core.verdicts import WRONG, Line


def explained(
    detective: Detective,
    line: Line,
    figure: Figure,
    result: Grade,
    target: Target,
    others: Callable[[], list[Target]],
    fits: Callable[[Any], bool],
    strays: list[Value],
) -> Line:
    """A wrong line with the mistake behind it, or else with the steps that it may be in."""
    if line.reason == "value" and _is_coarse(figure, line, result.faults):
        return line._replace(reason="coarse")
    if _is_near_miss(figure, line):
        return line
    telling = is_telling(figure, result.faults)
    freely = telling or min(figure.units.values(), default=1) >= 1  # no rounding to hide in
    found = detective.explain(target, fits) or detective.trace(target, fits, freely)
    for other in () if found else others():
        found = found or detective.explain(other, fits)
    if found:
        return named(line, found)
    right = line.carried if line.after_mistake else line.expected
    if mistake := slip(figure, right, result.faults):
        return line._replace(mistake=mistake)
    for supposition in detective.trace_numbers(target, fits, strays) if strays else ():
        [step], [value] = supposition.slipped, supposition.values.values()
        mistake = slip(Figure(value), step.value, [WHOLE])
        return line._replace(mistake=mistake, slipped=(_consistent(step),), stray=strays[0])
    for other in () if found else others():
        found = found or detective.trace(other, fits, freely)
    if not found and len(line.entries) > 1 and isinstance(right, Matrix):
        # The mistake may have been made in some entries only.
        wrong = [(cell, figure.value[cell]) for cell, _ in result.faults if cell]
        found = detective.trace(target, lambda v: all(e in cells(v) for e in wrong))
        places = {entry.place for entry in line.entries}
        found = [
            s._replace(slipped=tuple(t for t in s.slipped if t.indices in places)) for s in found
        ]
    if not found and telling:
        found = detective.trace_slips(target, fits)
    if found:
        return named(line, found)
    steps = [done.step for group in detective.upstream(target) for done in group]
    shown = [step for step in steps if step.name is not None]
    main = [step for step in shown if step.rule.asked] or [s for s in shown if s.formulas]
    return line._replace(stretch=tuple(main))


def worked(ledger: Ledger, target: Target, view: View) -> Step:
    """The target's step, or the one that it is only read off: the vector that holds a0."""
    step = _consistent(ledger.done(target, view).step)
    step = step._replace(steps=tuple(_consistent(inner) for inner in step.steps))
    if step.formulas or not isinstance(step.value, Value):
        return step
    steps = (done.step for done in ledger.reaching(target, view).done.values())
    for earlier in reversed(list(takewhile(lambda other: other.id != step.id, steps))):
        if earlier.rule != step.rule:
            is_vector = isinstance(earlier.value, Matrix) and earlier.value.shape[1] == 1
            holds = is_vector and earlier.formulas and step.value in earlier.value
            return earlier if holds and earlier.rule.asked else step
    return step


def named(line: Line, found: list[Supposition]) -> Line:
    found = [supposition for supposition in found if supposition.mistake != ROUTE]
    if not found:
        return line
    first, *others = dict.fromkeys(supposition.mistake for supposition in found)
    return line._replace(
        mistake=first, slipped=tuple(map(_consistent, found[0].slipped)), others=tuple(others)
    )


def broken(line: Line, left: Reading, right: Reading) -> Line:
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


def _is_near_miss(figure: Figure, line: Line) -> bool:
    """Whether only the last of many digits is off. A mistake would give that by chance."""
    unit = figure.units.get(WHOLE, 1)
    if unit >= 1 or not isinstance(figure.value, Rational) or not isinstance(line.carried, Value):
        return False
    gap = size(figure.value - line.carried)
    return gap is not None and gap <= 2 * unit and abs(figure.value) >= 100 * unit


def _is_coarse(figure: Figure, line: Line, faults: Iterable[Place]) -> bool:
    """Whether each fault is a decimal that was only rounded to too few digits."""
    units = [figure.units.get(place, ZERO) for place in faults]
    if not units or not line.entries or (unit := max(units)) >= 1:
        return False
    gaps = [size(e.given - e.expected) for e in line.entries if isinstance(e.given, Value)]
    return all(gap is not None and 2 * gap <= unit for gap in gaps)


def _consistent(step: Step) -> Step:
    """A step without the formulas that the student's values have not reached."""

    def holds(formula: Formula) -> bool:
        try:
            return bool(quantity(evaluate(formula)) == quantity(step.value))
        except ArithmeticError as error:
            return isinstance(error, Undefined)  # a formula in names

    return step._replace(formulas=tuple(filter(holds, step.formulas)))
