"""Checked work, and the worksheet that it may be written on."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from derive.api import exports
from derive.api.printable import Printable, format_of
from derive.core.errors import InputError, excerpt
from derive.core.names import typed
from derive.core.verdicts import Line
from derive.rendering import report, worksheet
from derive.rendering.document import Block, Document
from derive.rendering.formats import Output, Page
from derive.rendering.wording import Voice
lazy from derive.api.solution import Solution
lazy from derive.checking import check
lazy from derive.reading.work import read_work


class Verdict(NamedTuple):
    """The verdict on one claim. `expected` is the true value of its step, in SymPy's terms."""

    line: int
    verdict: str
    mistake: str | None
    expected: Any
    text: str
    step: str | None


class Checked(Printable):
    """The report on a hand calculation. `report` has all that the checker found."""

    def __init__(self, solution: Solution, text: str, first_line: int = 1) -> None:
        if not isinstance(text, str):
            raise InputError(f"Work is text or the Path of a file, not {excerpt(text)}.")
        self.solution, problem = solution, solution.problem
        self.report = check(problem.runs, read_work(text, first_line, problem.complex))

    @property
    def ok(self) -> bool:
        """Whether some claim matches a step, and every claim is correct or rounded."""
        return self.report.ok

    @property
    def complete(self) -> bool:
        """Whether the final answer is claimed, rightly or not."""
        return self.report.complete

    @property
    def first_error(self) -> int | None:
        """The line of the first claim that is wrong or imprecise."""
        return self.report.first.line if self.report.first else None

    @property
    def lines(self) -> list[Verdict]:
        return [_verdict(line, exports.to_python(line.expected)) for line in self.report.lines]

    def document(self, voice: Voice, reveal: bool = True) -> Document:
        """Without `reveal`, the report gives no right value away."""
        return self.solution.document(voice, **report.layout(self.report, reveal))

    def data(self, detail: str = "normal") -> dict[str, Any]:
        lines = (_verdict(line, exports.value_json(line.expected)) for line in self.report.lines)
        check = {
            "ok": self.ok,
            "complete": self.complete,
            "first_error": self.first_error,
            "method": self.report.method,
            "lines": [line._asdict() for line in lines],
        }
        return {**self.solution.data(detail), "check": check}

    def __repr__(self) -> str:
        state = f"first error on line {self.first_error}" if self.first_error else f"ok={self.ok}"
        return f"<checked work on {self.solution.problem.kind}: {state}>"


def _verdict(line: Line, expected: Any) -> Verdict:
    return Verdict(line.line, line.verdict, line.mistake, expected, line.text, line.step)


class Worksheet(Printable):
    """The problem with blanks. As text it is a work file to fill in."""

    # As a problem sheet words it. Such a work file has the instructions once, for all its problems.
    question: Callable[[Voice], Sequence[Block]] | None = None

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.parts = worksheet.parts(solution.trace)
        self.has_matrices = worksheet.has_matrices(self.parts)

    def document(self, voice: Voice) -> Document:
        return self.solution.document(
            voice, **worksheet.layout(self.solution.problem.kind, self.parts, voice)
        )

    def output(self, format: str, page: Page, options: Mapping[str, Any]) -> Output:
        if format not in ("text", "txt"):
            return super().output(format, page, options)
        voice, page = self._settings(page, options)
        kind = self.solution.problem.kind
        asked = self.question(voice) if self.question else None
        document = partial(self.solution.document, as_set=asked, has_matrices=self.has_matrices)
        return Output(worksheet.work_file(document, kind, self.parts, voice, page), {})

    def save(self, *paths: str | os.PathLike[str], **options: Any) -> None:
        for path in paths:
            if format_of(Path(path)) == "text" and os.path.lexists(path):
                raise InputError(
                    f"{excerpt(path, 200)} exists and may hold someone's work, so it is not "
                    "overwritten. Choose another name, or delete it first."
                )
        super().save(*paths, **options)

    def data(self, detail: str = "normal") -> dict[str, Any]:
        solved = self.solution.data("answer")
        blanks = [
            {"id": step.id, "name": typed(step.name)}
            for part in self.parts
            for step in part.steps
            if step.name is not None
        ]
        return {key: solved[key] for key in ("format", "kind", "problem")} | {"blanks": blanks}
