"""Parts of the page, as HTML. Their mathematics and sentences are those of every other format."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup

from derive.api.solution import Solution
from derive.core.names import typed
from derive.core.rows import ROWS
from derive.core.steps import Step
from derive.core.verdicts import SEVERITY, UNREADABLE, Line, Report
from derive.rendering import formats, report, worksheet
from derive.rendering.boxes import Array, Blank
from derive.rendering.document import Document
from derive.rendering.formats.mathml import pieces
from derive.rendering.typesetting import typeset
from derive.rendering.wording import Voice, compose
from derive.web.pages import fill

_GRAVITY = (*SEVERITY[:3], UNREADABLE, *SEVERITY[3:])  # the last of these stands for a whole line
_NOTES = 20  # lines that are explained


def html(document: Document) -> Markup:
    return Markup(formats.write(document, "html", formats.Page(fragment=True)).content)


def statement(solution: Solution, voice: Voice) -> Markup:
    """The problem as it was read, and none of its working."""
    return html(solution.document(voice, layout="web/statement.j2"))


def verdicts(found: Report, voice: Voice, revealed: Collection[str]) -> dict[str, Any]:
    """A mark for each line, and notes on what is wrong. No right value leaves unless asked for."""
    context = report.layout(found, reveal=False)

    def said(template: str, line: Line, reveal: bool = False) -> Markup:
        return html(compose(f"web/{template}", context | {"line": line, "reveal": reveal}, voice))

    def note(line: Line) -> str:
        reveal = line.text in revealed
        remark = said("remark.j2", line, reveal)
        hidden = line.is_error and not reveal and said("remark.j2", line, True) != remark
        return fill("note.html", line=line, remark=remark, hidden=hidden)

    marks, room = [], _NOTES
    for number, group in groupby(found.lines, lambda line: line.line):
        lines = list(group)
        worst = max(lines, key=lambda line: _GRAVITY.index(line.verdict))
        faulty = [line for line in lines if line.is_error or line.verdict == UNREADABLE]
        if not any(line is found.first for line in faulty):
            faulty, room = faulty[:room], max(room - len(faulty), 0)
        places = (entry.place for line in faulty for entry in line.entries)
        marks.append(
            {
                "line": number,
                "verdict": worst.verdict,
                "words": said("verdict.j2", worst),
                "note": "".join(map(note, faulty[:_NOTES])),
                "cells": [place for place in places if type(place) is tuple],
            }
        )
    return {
        "summary": html(compose("web/summary.j2", context, voice)),
        "marks": marks,
        "first": found.first.line if found.first else None,
        "done": found.ok and found.complete,
    }


def refusal(message: str) -> dict[str, Any]:
    """In place of verdicts, for work that cannot be checked at all."""
    summary = Markup('<p class="error">{}</p>').format(message)
    return {"summary": summary, "marks": [], "first": None, "done": False}


class _Blank(NamedTuple):
    name: str  # as it is typed
    shown: Markup
    shape: tuple[int, int] | None  # of a matrix that has a box for each entry
    short: bool


def sheet(solution: Solution, voice: Voice) -> str:
    """The worksheet with fields for blanks. Each is a line of a work file, and checked as one."""

    def said(part: str) -> Markup:
        more = {"layout": "worksheet/file.j2", "kind": solution.problem.kind, "part": part}
        document = solution.document(voice, **more)
        return html(document) if document.blocks else Markup()

    def blank(step: Step) -> _Blank:
        assert step.name is not None
        box = worksheet.blank(step)
        is_grid = type(box) is Array and step.value is not None
        shape = (len(box.rows), len(box.rows[0])) if is_grid else None  # type: ignore[union-attr]
        shown = Markup(pieces([typeset(step.name, voice.style).box], display=False))
        return _Blank(typed(step.name), shown, shape, type(box) is Blank)

    asked = [
        (said(part.rule), [] if part.rule == ROWS.name else list(map(blank, part.steps)))
        for part in solution.worksheet().parts
    ]
    if (rest := said("tail")) or not asked:
        asked.append((rest, []))
    return fill("sheet.html", statement=statement(solution, voice), parts=asked)
