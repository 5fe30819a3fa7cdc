"""Parts of the page, as HTML. Their mathematics and sentences are those of every other format."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from markupsafe import Markup

from derive.api.solution import Solution
from derive.core.verdicts import SEVERITY, UNREADABLE, Line, Report
from derive.rendering import formats, report
from derive.rendering.document import Document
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

    def said(template: str, line: Line, reveal: bool = False) -> Document:
        return compose(f"web/{template}", context | {"line": line, "reveal": reveal}, voice)

    def note(line: Line) -> str:
        reveal = line.text in revealed
        remark = said("remark.j2", line, reveal)
        hidden = line.is_error and not reveal and said("remark.j2", line, True) != remark
        return fill("note.html", line=line, remark=html(remark), hidden=hidden)

    marks, room = [], _NOTES
    for number, group in groupby(found.lines, lambda line: line.line):
        lines = list(group)
        worst = max(lines, key=lambda line: _GRAVITY.index(line.verdict))
        faulty = [line for line in lines if line.is_error or line.verdict == UNREADABLE]
        if not any(line is found.first for line in faulty):
            faulty, room = faulty[:room], max(room - len(faulty), 0)
        marks.append(
            {
                "line": number,
                "verdict": worst.verdict,
                "words": html(said("verdict.j2", worst)),
                "note": "".join(map(note, faulty[:_NOTES])),
                "cells": [cell for line in faulty for cell in cells(line)],
            }
        )
    return {
        "summary": html(compose("web/summary.j2", context, voice)),
        "marks": marks,
        "first": found.first.line if found.first else None,
        "done": found.ok and found.complete,
    }


def cells(line: Line) -> list[Any]:
    """The row and column of each entry of a matrix that is not right."""
    return [entry.place for entry in line.entries if type(entry.place) is tuple]


def refusal(message: str) -> dict[str, Any]:
    """In place of verdicts, for work that cannot be checked at all."""
    summary = Markup('<p class="error">{}</p>').format(message)
    return {"summary": summary, "marks": [], "first": None, "done": False}
