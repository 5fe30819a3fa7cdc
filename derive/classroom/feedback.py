"""What a student gets back: the marks, the reasons for them, and the checker's reports."""

from collections.abc import Mapping
from typing import Any

from derive.classroom.marker import Answer, Marked
from derive.classroom.pages import Paper
from derive.classroom.record import Record
from derive.classroom.slips import is_another_problem
from derive.classroom.tasks import below_statement
from derive.rendering.document import Block
from derive.rendering.wording import Voice


def feedback_for(marked: Marked, record: Record, presentation: Mapping[str, Any]) -> Paper:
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

    context = {
        "marked": marked,
        "report": report,
        "is_another_problem": is_another_problem,
        "count": len(record.variants),
    }
    return Paper("feedback", record.sheet, data, presentation, **context)
