"""The worksheet with fields for blanks. Each is a line of a work file, and is checked as one."""

from typing import Any, NamedTuple

from markupsafe import Markup

from derive.api.solution import Solution
from derive.core.names import typed
from derive.core.rows import ROWS
from derive.core.steps import Step
from derive.core.verdicts import FOLLOWS, Report
from derive.rendering import worksheet
from derive.rendering.boxes import Array, Blank
from derive.rendering.formats.mathml import pieces
from derive.rendering.typesetting import typeset
from derive.rendering.wording import Voice
from derive.web import parts
from derive.web.pages import fill


class _Field(NamedTuple):
    name: str  # as it is typed
    shown: Markup
    shape: tuple[int, int] | None  # of a matrix that has a box for each entry
    short: bool


def sheet(solution: Solution, voice: Voice) -> str:
    """A part without fields gets lines to write on."""

    def prompt(part: str) -> Markup:
        more = {"layout": "worksheet/file.j2", "kind": solution.problem.kind, "part": part}
        document = solution.document(voice, **more)
        return parts.html(document) if document.blocks else Markup()

    def field(step: Step) -> _Field:
        assert step.name is not None
        box, shape = worksheet.blank(step), None
        if isinstance(box, Array) and step.value is not None:  # "none" does not go into boxes
            shape = len(box.rows), len(box.rows[0])
        shown = Markup(pieces([typeset(step.name, voice.style).box], display=False))
        return _Field(typed(step.name), shown, shape, isinstance(box, Blank))

    asked = solution.worksheet().parts
    laid_out = [
        (prompt(part.rule), [] if part.rule == ROWS.name else list(map(field, part.steps)))
        for part in asked
    ]
    ids = {step.id for part in asked for step in part.steps if step.value is not None}
    if (rest := prompt("tail")) or not any(map(ids.issuperset, solution.check("").report.answers)):
        laid_out.append((rest, []))
    return fill("sheet.html", statement=parts.statement(solution, voice), parts=laid_out)


def without_advice(report: Report) -> Report:
    """A sheet has no room for the further steps that would narrow a mistake down."""
    return report._replace(lines=tuple(line._replace(stretch=()) for line in report.lines))


def doubtful(solution: Solution, draft: str) -> list[Any] | None:
    """The entries to withhold a tick from, or None for all.

    `draft` is work that ends in a matrix with zeros for the entries still to come. The others are
    not called wrong yet: many a matrix has more than one right value.
    """
    last = draft.count("\n") + 1
    for line in solution.check(draft).report.lines:
        if line.line == last and line.is_right:
            return []
        if line.line == last and line.verdict != FOLLOWS and not line.after_mistake:
            return parts.cells(line) or None
    return None
