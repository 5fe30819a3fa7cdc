"""The mark for one problem, from the checker's report. docs/classroom.md states the rule."""

from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from derive.classroom import arithmetic, slips
from derive.classroom.scheme import Scheme
from derive.classroom.weighing import Method, Plan, is_given, is_stage, part_of, plan
from derive.core.matrix import Matrix
from derive.core.steps import Step
from derive.core.verdicts import FOLLOWS, IMPRECISE, UNREADABLE, WRONG, Line, Report

NONE, ALL = Fraction(0), Fraction(1)
_FURTHER, _ALL_FURTHER = Fraction(1, 10), Fraction(1, 2)  # of the points: for each, and at most
_LINE = Fraction(1, 4)  # of the working, for an equation or a worked line of the answer


class Score(NamedTuple):
    """A mark, and what the feedback needs in order to explain it. Shares are from 0 to 1."""

    points: Decimal
    answer: Fraction  # the share of the answer that earns credit
    working: Fraction
    for_working: Decimal  # in points
    at_stake: Decimal  # the points for the answer and its working, without the further results
    missing: tuple[Step, ...]  # the further results that earn nothing
    errors: tuple[Line, ...]
    paid: dict[Decimal, list[int]]  # the lines of the errors that cost each number of points
    rounding: Line | None
    short_cut: Line | None


def score(report: Report, method: Method, points: Decimal, scheme: Scheme) -> Score:
    """`method` is the one that the student used."""
    weights, cut = plan(report, method.steps), slips.short_cut(report)
    lines = [line for line in report.lines if line.step and line.verdict != UNREADABLE]
    earning = [line for line in lines if _earns(line, report, cut)]
    if not any(_is_sound(line, weights) for line in earning):
        earning = []
    credited = _credited(report, lines, earning)
    answer = Fraction(len(credited.intersection(weights.answer)), max(len(weights.answer), 1))

    if weights.expected:
        unnamed = arithmetic.equations(report.lines, method) + len(
            {
                line.step
                for line in earning
                if line.step in weights.answer and arithmetic.is_worked(line)
            }
        )
        shown = _parts_shown(weights, method, earning, credited, answer) / weights.expected
        working = min(ALL, shown + _LINE * (unnamed if answer == ALL else min(unnamed, 1)))
        if answer == ALL:
            working = min(ALL, working / Fraction(scheme.enough)) if scheme.enough else ALL
    else:
        working = answer
    bare, worked = Fraction(scheme.answer), (1 - Fraction(scheme.answer)) * working
    # Further results earn at the same rate as the answer, so that bare ones earn no more.
    aside = min(_FURTHER * len(weights.further), _ALL_FURTHER)
    done, missing = _further(weights, method, credited)
    earned = (1 - aside) * (bare * answer + worked) + aside * done * (bare + worked)

    errors = slips.distinct(report)
    rounding = next((line for line in report.lines if line.verdict == IMPRECISE), None)
    # A wrong step that has earned nothing is not paid for twice, but it does bar full marks.
    paid = [e for e in errors if e.step is None or e in earning]

    def cost(error: Line) -> Fraction:
        # A try at a further result must not cost more than leaving it out.
        return min(Fraction(scheme.slip), _FURTHER if error.step in weights.after else ALL)

    share, most = earned - sum(map(cost, paid)), ALL - sum(map(cost, errors))
    if share > most:
        share, paid = most, errors
    charged: dict[Decimal, list[int]] = {}
    for error in paid:
        charged.setdefault(_of(cost(error), points), []).append(error.line)
    share -= Fraction(scheme.rounding) if rounding else 0
    follows = cut and any(line.verdict == FOLLOWS and line.line >= cut.line for line in lines)
    mark = _rounded(max(share, NONE), points, scheme.round_to)
    at_stake = _of(1 - aside, points)
    for_working = _rounded(working, at_stake * (1 - scheme.answer), scheme.round_to)
    told = (*errors,), charged, rounding, cut if follows else None
    return Score(mark, answer, working, for_working, at_stake, missing, *told)


def _further(
    weights: Plan, method: Method, credited: set[str]
) -> tuple[Fraction, tuple[Step, ...]]:
    """The share of the further results that earns credit, and those that do not."""
    # "A is not diagonalisable" answers for P and D.
    is_concluded = any(
        isinstance(method.steps[id].value, str) for id in credited & method.steps.keys()
    )
    share, missing = ALL, []
    for ids in weights.further.values():
        left = [method.steps[id] for id in ids if id in method.steps and id not in credited]
        left = [step for step in left if not (step.value is None and is_concluded)]
        share -= Fraction(len(left), len(ids) * len(weights.further))
        missing += left
    return share, tuple(missing)


def _earns(line: Line, report: Report, cut: Line | None) -> bool:
    if cut and line.line >= cut.line and line.verdict in (FOLLOWS, WRONG):
        return False
    return line.verdict != WRONG or slips.is_slip(line, report)


def _is_sound(line: Line, weights: Plan) -> bool:
    """Whether a line does something right. Without one, there is nothing to give credit for."""
    assert line.step is not None
    if line.verdict == WRONG:
        return slips.is_set_up_right(line) or (not weights.expected and slips.is_mostly_right(line))
    if is_stage(line.step):
        return not line.step.endswith("[0]")
    return not is_given(line.step)


def _credited(report: Report, lines: list[Line], earning: list[Line]) -> set[str]:
    """The steps that earn credit. One that is only read off a last matrix stands or falls by it."""
    credited = {line.step for line in earning if line.step in report.covered}
    stages = [line for line in lines if is_stage(line.step or "")]
    if earning and (stages or lines)[-1] in earning:
        credited |= report.covered - {line.step for line in lines}
    return {id for id in credited if id}


def _parts_shown(
    weights: Plan, method: Method, earning: list[Line], credited: set[str], answer: Fraction
) -> Fraction:
    asked, other = NONE, Fraction(any(map(arithmetic.is_worked, earning)))
    for part, ids in weights.parts.items():
        if is_stage(part) and ids[0] in method.steps:
            own = [line for line in earning if part_of(line.step or "") == part]
            share = _reduction(own, [method.steps[id] for id in ids], finished=answer == ALL)
        else:
            needed = min(n for n in (method.needed[part], weights.asked[part], len(ids)) if n)
            share = min(ALL, Fraction(len(credited.intersection(ids)), needed))
        if part in weights.asked or not weights.asked:
            asked += share
        else:
            other += share
    # Minors, then cofactors, then their matrix show the same work three times, not its next part.
    return asked + (other if answer == ALL else min(other, ALL))


def _reduction(lines: list[Line], stages: list[Step], finished: bool) -> Fraction:
    """The share of a row reduction that is shown, by whatever route. Its end is the answer."""
    matrices = {line.given for line in lines if isinstance(line.given, Matrix)}
    start, end = stages[0].operands["before"], stages[-1].value
    matrices.discard(start)
    if finished:
        operations = {"".join(line.text.split()) for line in lines if line.given is None}
        steps = max(len(matrices) - 1, len(operations))
        return min(ALL, Fraction(steps, max(len(stages) - 1, 1)))

    def zeros(matrix: Matrix) -> int:
        left = matrix.columns(0, stages[0].operands["bar"] or None)
        return sum(not entry for entry in left)

    gained = max(map(zeros, [start, *matrices])) - zeros(start)
    progress = Fraction(gained, max(zeros(end) - zeros(start), 1))
    return min(ALL, Fraction(len(matrices), len(stages)), progress)


def _of(share: Fraction, points: Decimal) -> Decimal:
    return points * share.numerator / share.denominator


def _rounded(share: Fraction, points: Decimal, unit: Decimal) -> Decimal:
    if share == ALL:
        return points
    return min(points, unit * floor(share * Fraction(points) / Fraction(unit) + Fraction(1, 2)))
