"""The documents of a handout: a sheet, its key and its work file, made of each problem's own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any

from derive.api.printable import Printable
from derive.api.solution import Solution
from derive.classroom import fields, prose
from derive.classroom.record import FORMAT, Posed
from derive.classroom.sheets import VOICE, Question, Sheet
from derive.core.errors import InputError, excerpt
from derive.rendering import formats
from derive.rendering.document import (
    Block,
    Document,
    Equation,
    Heading,
    PageBreak,
    Panel,
    Space,
    Table,
)
from derive.rendering.formats import Page
from derive.rendering.numbers import Style
from derive.rendering.wording import Voice, compose

_DATA = "{data}"
_COMMENT_WIDTH = 76


class Paper(Printable):
    """A document from one of the templates in classroom/, in any format."""

    def __init__(
        self,
        template: str,
        sheet: Sheet,
        data: Callable[[], dict[str, Any]],
        presentation: Mapping[str, Any],
        **context: Any,
    ) -> None:
        self._template, self._data = f"classroom/{template}.j2", data
        self._context = {
            **sheet.head,
            "sheet": sheet,
            "prose": prose.blocks,
            "numeral": fields.numeral,
            "room": Space,
            "new_page": PageBreak("page"),
            **context,
        }
        self.presentation = {"paper": sheet.settings["paper"], **presentation}

    def document(self, voice: Voice) -> Document:
        return compose(self._template, self._context | {"voice": voice}, voice)

    def data(self, detail: str = "normal") -> dict[str, Any]:
        return {"format": FORMAT, "title": self._context["title"], **self._data()}

    def comments(self) -> str:
        """As the comment lines of a work file."""
        voice, page = self._settings(Page(width=_COMMENT_WIDTH), {})
        text = str(formats.write(self.document(voice), "text", page).content)
        return "".join(f"# {line}".rstrip() + "\n" for line in text.strip("\n").splitlines())


class Task:
    """A problem of a variant, solved. One that every variant shares is worked and worded once."""

    def __init__(self, question: Question, posed: Posed, presentation: Mapping[str, Any]) -> None:
        self.question, self.solution = question, posed.solve()
        self.solution.presentation = {**presentation, **{k: question.style[k] for k in VOICE}}
        # A student has the sheet but not the data file, so it lists every row and names no line.
        problem, self._set = self.solution.problem, copy(self.solution)
        self._set.problem = problem._replace(
            context={**problem.context, **(problem.on_paper or {})}
        )
        # The method is part of the question only where the lecturer chose it.
        self.method = self.solution.problem.method if posed.arguments.get("method") else ""
        self._made: dict[tuple[str, Voice], tuple[Block, ...]] = {}

    @property
    def fills_page(self) -> bool:
        style = self.question.style
        return style["working"] == "worksheet" or (
            style["working"] == "space" and style["space"] is None
        )

    def voice(self, voice: Voice) -> Voice:
        style = self.question.style
        return voice._replace(
            detail=style["detail"], style=Style(style["numbers"], style["digits"])
        )

    def blocks(self, part: str, voice: Voice) -> tuple[Block, ...]:
        """The "question" and the "room" to work in, or the key's "statement" and "solution"."""
        if (part, voice) not in self._made:
            make: dict[str, Callable[[Voice], Iterable[Block]]] = {
                "question": partial(self._statement, self._set),
                "room": self._room,
                "statement": partial(self._statement, self.solution),
                "solution": self._solution,
            }
            self._made[part, voice] = tuple(make[part](self.voice(voice)))
        return self._made[part, voice]

    def _statement(self, solution: Solution, voice: Voice) -> Iterable[Block]:
        stated = solution.document(voice, layout="classroom/statement.j2").blocks
        before, mark, after = self.question.text.partition(_DATA)
        if mark:
            stated = tuple(block for block in stated if isinstance(block, Equation | Table))
            if not stated:
                raise InputError(
                    f"The text {excerpt(self.question.text)} cannot use {_DATA}: that problem has "
                    "no matrix or table."
                )
        context = {"kind": self.question.kind, "method": self.method}
        method = compose("classroom/method.j2", context, voice).blocks
        return [
            Panel("problem", (), (*prose.blocks(before), *stated, *prose.blocks(after), *method))
        ]

    def _room(self, voice: Voice) -> Iterable[Block]:
        style = self.question.style
        if style["working"] == "worksheet":
            return below_statement(self.solution.worksheet().document(voice))
        return [Space(style["space"])] if style["working"] == "space" and style["space"] else []

    def _solution(self, voice: Voice) -> Iterable[Block]:
        return below_statement(self.solution.document(voice))

    @cached_property
    def values(self) -> dict[str | None, Any]:
        """Those of the key's steps, by id."""
        return {step.id: step.value for step in self.solution.trace.walk()}

    @cached_property
    def blanks(self) -> str:
        return str(self._set.worksheet().render("text"))


def below_statement(document: Document) -> list[Block]:
    """What follows the problem, with its headings one level down."""
    return [
        block._replace(level=min(block.level + 1, 3)) if isinstance(block, Heading) else block
        for block in document.blocks
        if not (isinstance(block, Panel) and block.kind == "problem")
    ]


def papers(
    sheet: Sheet, variant: int, count: int, tasks: Sequence[Task], presentation: Mapping[str, Any]
) -> tuple[Paper, Paper, Callable[[], str]]:
    """A variant's sheet, its key and its work file. `count` is the number of variants."""

    def data(solved: bool) -> dict[str, Any]:
        problems = [
            {"points": float(task.question.points), "text": task.question.text}
            | (task.solution if solved else task.solution.worksheet()).data(
                task.question.style["detail"]
            )
            for task in tasks
        ]
        return {"variant": variant, "problems": problems}

    context = {"variant": variant, "count": count, "tasks": tasks}
    questions = Paper("sheet", sheet, lambda: data(False), presentation, **context)
    key = Paper("key", sheet, lambda: data(True), presentation, **context)

    def work() -> str:
        head = Paper("work", sheet, dict, presentation, **context).comments()
        parts = (f"problem {number}\n{task.blanks}" for number, task in enumerate(tasks, 1))
        return "\n\n".join([f"variant = {variant}\n{head}", *parts])

    return questions, key, work
