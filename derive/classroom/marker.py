"""Marks one script after another against the problems as they were drawn."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from derive.api.checking import Checked
from derive.classroom import scripts
from derive.classroom.record import Record
from derive.classroom.scheme import Scheme
from derive.classroom.scoring import Score, score
from derive.classroom.tasks import Task, tasks_of
from derive.classroom.weighing import Method, method_of
from derive.core.errors import InputError
from derive.core.verdicts import UNREADABLE, Line


class Answer(NamedTuple):
    """A student's work on one problem."""

    number: int
    task: Task
    checked: Checked
    scheme: Scheme
    score: Score

    @property
    def unread(self) -> list[int]:
        lines = self.checked.report.lines
        return sorted({line.line for line in lines if line.verdict == UNREADABLE})


class Marked(NamedTuple):
    """A script. One that could not be marked has a `fault`, and no variant or answers."""

    student: str
    variant: int | None = None
    answers: tuple[Answer, ...] = ()
    stray: tuple[int, ...] = ()
    fault: str = ""
    resembles: int | None = None  # another variant, which the work fits better than its own

    @property
    def points(self) -> list[Decimal]:
        return [answer.score.points for answer in self.answers]

    @property
    def total(self) -> Decimal | None:
        return None if self.fault else sum(self.points, Decimal())

    @property
    def first(self) -> tuple[int, Line] | None:
        """The first error, and the number of its problem."""
        found = ((answer.number, answer.checked.report.first) for answer in self.answers)
        return next(((number, line) for number, line in found if line), None)

    @property
    def unread(self) -> list[int]:
        """The lines that may hold work, but were not checked."""
        return sorted([*self.stray, *(line for answer in self.answers for line in answer.unread)])


class Marker:
    def __init__(self, record: Record, changes: Mapping[str, Any]) -> None:
        self._record = record
        self._schemes = [question.marking.changed(changes) for question in record.sheet.questions]
        columns = zip(*record.variants, strict=True)
        self._varies = [any(posed != column[0] for posed in column) for column in columns]
        self._task = tasks_of(record, {})
        self._methods: dict[tuple[Task, str], Method] = {}

    def mark(self, student: str, path: Path) -> Marked:
        try:
            script = scripts.read(path, len(self._record.variants), len(self._schemes))
            answers = tuple(self._answer(script, k) for k in range(len(self._schemes)))
            resembles = self._resembled(answers)
        except InputError as error:
            return Marked(student, fault=str(error))
        except Exception as error:  # one script must not cost the class its marks
            return Marked(student, fault=f"The checker failed ({type(error).__name__}).")
        return Marked(student, script.variant, answers, script.stray, resembles=resembles)

    def _resembled(self, answers: tuple[Answer, ...]) -> int | None:
        """The variant that the script's values are right for, if most are wrong for its own."""
        claims = [
            (answer.number - 1, line)
            for answer in answers
            if self._varies[answer.number - 1]
            for line in answer.checked.report.lines
            if line.step and line.given is not None
        ]
        own = sum(line.is_right for _, line in claims)
        if 2 * own >= len(claims):
            return None

        def right_for(variant: int) -> int:
            return sum(
                self._task(variant, k).values.get(line.step) == line.given for k, line in claims
            )

        best = max(range(len(self._record.variants)), key=right_for)
        return best + 1 if right_for(best) > max(own + 1, len(claims) // 3) else None

    def _answer(self, script: scripts.Script, k: int) -> Answer:
        task = self._task(script.variant - 1, k)
        given = task.solution.problem.given
        columns = [*given.get("features", ()), given.get("target", "")]
        checked = Checked(task.solution, script.work_on(k + 1, columns))
        report, scheme = checked.report, self._schemes[k]
        if (key := (task, report.method)) not in self._methods:
            self._methods[key] = method_of(task.solution.problem.runs[report.method])
        mark = score(report, self._methods[key], task.question.points, scheme)
        return Answer(k + 1, task, checked, scheme, mark)
