"""A problem of a variant, solved and worded: what a sheet, a key and feedback are made of."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, cached_property, partial
from typing import Any

from derive.api.checking import Worksheet
from derive.api.solution import Solution
from derive.classroom import fields, prose
from derive.classroom.record import Posed, Record
from derive.classroom.sheets import VOICE, Question
from derive.core.errors import InputError, excerpt
from derive.rendering.document import Block, Document, Equation, Heading, Panel, Space, Table
from derive.rendering.numbers import Style
from derive.rendering.wording import Voice, compose

_DATA = "{data}"


class Task:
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
    def worksheet(self) -> Worksheet:
        worksheet = self._set.worksheet()
        worksheet.question = self._worded
        return worksheet

    def _worded(self, voice: Voice) -> list[Block]:
        panels = self.blocks("question", voice)
        return [block for panel in panels if isinstance(panel, Panel) for block in panel.blocks]

    @cached_property
    def blanks(self) -> str:
        return str(self.worksheet.render("text"))


def tasks_of(record: Record, presentation: Mapping[str, Any]) -> Callable[[int, int], Task]:
    """Gives problem k of a variant, both counted from 0. One that they share is worked once."""

    @cache
    def task(variant: int, k: int) -> Task:
        posed = record.variants[variant][k]
        if variant and posed == record.variants[0][k]:
            return task(0, k)
        with fields.place(f"Problem {k + 1}"):
            return Task(record.sheet.questions[k], posed, presentation)

    return task


def below_statement(document: Document) -> list[Block]:
    """What follows the problem, with its headings one level down."""
    return [
        block._replace(level=min(block.level + 1, 3)) if isinstance(block, Heading) else block
        for block in document.blocks
        if not (isinstance(block, Panel) and block.kind == "problem")
    ]
