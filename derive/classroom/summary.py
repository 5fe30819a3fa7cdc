"""The class as a whole: its marks, its commonest mistakes, and the scripts to look at."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean
from typing import Any, NamedTuple

from derive.classroom.marker import Answer, Marked
from derive.classroom.pages import Paper
from derive.classroom.record import Record
from derive.classroom.slips import is_another_problem
from derive.classroom.table import Row, row
from derive.classroom.weighing import rule_of
from derive.core.names import typed
from derive.core.verdicts import IMPRECISE, Line

_LISTED = 10  # mistakes


class Mistake(NamedTuple):
    problem: int
    named: str  # its id, if it is a known one
    rule: str  # or else the kind of step that it is in


class Outcome(NamedTuple):
    """What is kept of a script once its feedback is made."""

    row: Row
    fault: str
    unread: list[int]
    mistakes: dict[Mistake, str]  # each with the name of its step
    doubts: list[tuple[str, int, int]]  # each with its problem (or variant) and line


def outcome(marked: Marked) -> Outcome:
    mistakes = {
        _mistake(answer.number, line): typed(line.name) if line.name is not None else ""
        for answer in marked.answers
        for line in (*answer.score.errors, answer.score.rounding)
        if line
    }
    doubts = [doubt for answer in marked.answers for doubt in _doubts(answer)]
    doubts += [("variant", marked.resembles, 0)] if marked.resembles else []
    return Outcome(row(marked), marked.fault, marked.unread, mistakes, doubts)


def _mistake(problem: int, line: Line) -> Mistake:
    named = IMPRECISE if line.verdict == IMPRECISE else line.mistake or ""
    return Mistake(problem, named, "" if named else rule_of(line.step or ""))


def _doubts(answer: Answer) -> Iterator[tuple[str, int, int]]:
    if cut := answer.score.short_cut:
        yield "another" if is_another_problem(cut) else "short-cut", answer.number, cut.line
    method, used = answer.task.method, answer.checked.report.method
    if method and answer.score.working and not used.startswith(method):
        yield "method", answer.number, 0


def summary_of(everyone: Sequence[Outcome], record: Record, shown: Mapping[str, Any]) -> Paper:
    rows = [result.row for result in everyone if not result.fault]
    columns = zip(*([*row.points, sum(row.points)] for row in rows), strict=True)
    most = [*(question.points for question in record.sheet.questions), record.sheet.points]
    spread = [
        {"points": top, "mean": round(mean(c), 1), "full": c.count(top), "zero": c.count(0)}
        for c, top in zip(columns, most, strict=False)
    ]
    students: dict[Mistake, list[str]] = {}
    steps: dict[Mistake, dict[str, None]] = {}
    for result in everyone:
        for mistake, step in result.mistakes.items():
            students.setdefault(mistake, []).append(result.row.student)
            steps.setdefault(mistake, {})[step] = None
    common = sorted(students, key=lambda mistake: (-len(students[mistake]), mistake))

    def data() -> dict[str, Any]:
        marks = [{name: float(value) for name, value in column.items()} for column in spread]
        listed = [{**mistake._asdict(), "students": students[mistake]} for mistake in common]
        return {"problems": marks[:-1], "total": marks[-1] if marks else None, "mistakes": listed}

    return Paper(
        "summary",
        record.sheet,
        data,
        shown,
        everyone=everyone,
        spread=spread,
        mistakes=[(m, len(students[m]), sorted(filter(None, steps[m]))) for m in common[:_LISTED]],
        count=len(record.variants),
    )
