"""What marking writes: the table of marks, each student's feedback and the class's summary."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from decimal import Decimal
from statistics import mean
from typing import Any, NamedTuple

from derive.classroom.fields import numeral
from derive.classroom.marker import Answer, Marked
from derive.classroom.pages import Paper, below_statement
from derive.classroom.record import Record
from derive.classroom.weighing import rule_of
from derive.core.verdicts import IMPRECISE, Line
from derive.rendering.document import Block, Paragraph
from derive.rendering.formats.characters import visible
from derive.rendering.wording import Voice, compose

_LISTED = 10  # mistakes in the summary


class Row(NamedTuple):
    """A row of the table. A script that could not be marked has only a name and the reason."""

    student: str
    variant: int | None
    points: list[Decimal]
    total: Decimal | None
    first_error: str


class Mistake(NamedTuple):
    problem: int
    students: tuple[str, ...]
    line: Line  # one instance


def row(marked: Marked) -> Row:
    (paragraph,) = compose("classroom/first_error.j2", {"marked": marked}, Voice()).blocks or (
        Paragraph(()),
    )
    assert isinstance(paragraph, Paragraph)
    note = "".join(map(str, paragraph.content))
    return Row(marked.student, marked.variant, marked.points, marked.total, note)


def table(rows: Sequence[Row], problems: int) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    names = [f"problem_{number}" for number in range(1, problems + 1)]
    writer.writerow(["student", "variant", *names, "total", "first_error"])
    for student, variant, points, total, note in rows:
        marks = [""] * (problems + 1) if total is None else map(numeral, [*points, total])
        writer.writerow([_as_text(student), variant, *marks, _as_text(note)])
    # Without a byte order mark, Excel garbles any name that is not ASCII.
    return out.getvalue() if out.getvalue().isascii() else "\ufeff" + out.getvalue()


def _as_text(cell: str) -> str:
    """Never a formula, even to a spreadsheet that takes semicolons to separate the cells."""
    parts = visible(cell).split(";")
    return ";".join(
        "'" * part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) + part for part in parts
    )


def feedback(marked: Marked, record: Record, presentation: Mapping[str, Any]) -> Paper:
    def report(answer: Answer, voice: Voice) -> list[Block]:
        voice = answer.task.voice(voice)._replace(
            detail="answer" if answer.checked.ok else "normal"
        )
        return below_statement(answer.checked.document(voice))

    def data() -> dict[str, Any]:
        problems = [
            {"points": float(a.score.points), "check": a.checked.data("answer")["check"]}
            for a in marked.answers
        ]
        total = None if marked.total is None else float(marked.total)
        about = {"student": marked.student, "variant": marked.variant, "total": total}
        return about | {"not_marked": marked.fault or None, "problems": problems}

    context = {"marked": marked, "report": report, "count": len(record.variants)}
    return Paper("feedback", record.sheet, data, presentation, **context)


def mistakes(everyone: Sequence[Marked]) -> list[Mistake]:
    """The commonest first. Errors with no name are grouped by the kind of step they are in."""
    found: dict[tuple[int, str], tuple[Line, dict[str, None]]] = {}
    for marked in everyone:
        for answer in marked.answers:
            rounding = [answer.score.rounding] if answer.score.rounding else []
            for line in (*answer.score.errors, *rounding):
                key = answer.number, kind_of(line)
                found.setdefault(key, (line, {}))[1][marked.student] = None
    listed = [Mistake(key[0], tuple(who), line) for key, (line, who) in found.items()]
    return sorted(listed, key=lambda mistake: (-len(mistake.students), mistake.problem))


def summary(everyone: Sequence[Marked], record: Record, presentation: Mapping[str, Any]) -> Paper:
    done = [marked for marked in everyone if not marked.fault]
    columns = zip(*([*marked.points, sum(marked.points)] for marked in done), strict=True)
    most = [*(question.points for question in record.sheet.questions), record.sheet.points]
    spread = [
        {
            "points": top,
            "mean": round(mean(column), 1),
            "full": column.count(top),
            "zero": column.count(0),
        }
        for column, top in zip(columns, most, strict=False)
    ]
    common = mistakes(done)

    def data() -> dict[str, Any]:
        listed = [
            {"problem": m.problem, "mistake": kind_of(m.line), "students": m.students}
            for m in common
        ]
        return {
            "problems": [{k: float(v) for k, v in s.items()} for s in spread],
            "mistakes": listed,
        }

    context: dict[str, Any] = {"everyone": everyone, "spread": spread, "mistakes": common[:_LISTED]}
    context["count"] = len(record.variants)
    return Paper("summary", record.sheet, data, presentation, kind_of=kind_of, **context)


def kind_of(line: Line) -> str:
    """The name of an error's mistake, or else the rule of its step."""
    if line.verdict == IMPRECISE:
        return IMPRECISE
    return line.mistake or (rule_of(line.step) if line.step else "arithmetic")
