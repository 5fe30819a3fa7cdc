"""A solved problem."""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from derive.api import exports, files
from derive.api.options import TABLE, Kind, settle
from derive.api.printable import Printable
from derive.api.problem import Problem
from derive.core.recorder import Recorder
from derive.core.steps import Rule, Step
from derive.reading.content import Content, decode
from derive.rendering.document import Document
from derive.rendering.wording import Voice, compose
lazy from derive.api.checking import Checked, Worksheet
lazy from derive.reading.tables import WORKBOOKS


@cache
def _poser(family: str, name: str) -> Callable[..., Problem]:
    return getattr(import_module(f"derive.api.posing.{family}"), name)  # type: ignore[no-any-return]


def pose(
    kind: Kind, arguments: Mapping[str, Any], progress: Callable[[float], None] | None = None
) -> Problem:
    """Read a problem. Text is never a path here: a file comes as its `Content`."""
    options = settle(kind.options, arguments)
    if TABLE in kind.options:
        options["progress"] = progress
    problem = _poser(kind.family, kind.name)(**options)
    matrices = (options[option.name] for option in kind.options if option.type == "matrix")
    if problem.fractions or not any(map(_has_fractions, matrices)):
        return problem
    return problem._replace(fractions=True)


def _has_fractions(matrix: Any) -> bool:
    """Whether it is written with 1/2 rather than 0.5, which its values no longer show."""
    if isinstance(matrix, Content):
        matrix = "" if matrix.data.startswith(WORKBOOKS) else matrix.data.decode(errors="ignore")
    return bool(re.search("/|[Ff]rac|[¼-¾⅐-⅞]", str(matrix)))


class Solution(Printable):
    """A problem with its working. `result` holds the answer, as SymPy values."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._traces: dict[str, Step] = {}
        self.traced("answer")

    def traced(self, detail: str) -> Step:
        """The working, as far as a level of detail shows it."""
        problem = self.problem
        detail = detail if problem.by_detail else "normal"
        if detail not in self._traces:
            rec = Recorder(detail)
            self.answer = problem.runs[problem.method](rec)  # `result` before it is exported
            self._traces[detail] = Step(
                "", Rule(problem.kind), (), None, (), None, {}, (*rec.steps,)
            )
        return self._traces[detail]

    @property
    def trace(self) -> Step:
        return self.traced("normal")

    @cached_property
    def result(self) -> Any:
        return exports.to_python(self.answer)

    def check(self, work: str | os.PathLike[str] | Content) -> Checked:
        """Judge a hand calculation, given as text or as the `Path` of a work file."""
        source = (Path(work),) if isinstance(work, os.PathLike) else ()
        content = files.read(work) if isinstance(work, os.PathLike) else work
        checked = Checked(self, decode(content) if isinstance(content, Content) else content)
        checked.presentation, checked.inputs = self.presentation, self.inputs + source
        return checked

    def worksheet(self) -> Worksheet:
        """The problem with blanks in place of the working."""
        worksheet = Worksheet(self)
        worksheet.presentation, worksheet.inputs = self.presentation, self.inputs
        return worksheet

    def document(self, voice: Voice, **more: Any) -> Document:
        """The problem's template in a `layout`, which decides which of its blocks are used."""
        problem = self.problem
        context = {
            "method": problem.method,
            "trace": self.traced(voice.detail),
            "result": self.answer,
        }
        context |= {**problem.given, **problem.context, **more}
        style = voice.style._replace(fractions=problem.fractions)
        return compose(f"problems/{problem.kind}.j2", context, voice._replace(style=style))

    def data(self, detail: str = "normal") -> dict[str, Any]:
        steps = () if detail == "answer" else self.traced(detail).steps
        return {
            "format": exports.FORMAT,
            "kind": self.problem.kind,
            "problem": exports.to_json({**self.problem.given, "method": self.problem.method}),
            "result": exports.to_json(self.answer),
            "steps": list(map(exports.step_json, steps)),
        }

    def __repr__(self) -> str:
        return f"<derive.Solution: {self.problem.kind} by {self.problem.method}>"
