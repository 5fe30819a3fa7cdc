"""The problem with blanks for its working, on paper or as a work file to fill in.

Only what can be told from the problem is shown: never a value, nor how many stages a reduction
takes, nor any case or branch.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.rows import ROWS
from derive.core.steps import Step
from derive.rendering.boxes import Array, Blank, Box
from derive.rendering.document import Document, Equation, Space
from derive.rendering.formats import Page, write
from derive.rendering.typesetting import typeset
from derive.rendering.wording import Voice

_GRID_ENTRIES = 60  # a larger matrix gets a plain blank
_WIDTH = 76  # of a work file's comments


class Part(NamedTuple):
    """The asked steps of one rule, or a row reduction."""

    rule: str
    steps: tuple[Step, ...]


def parts(trace: Step) -> list[Part]:
    found: dict[str, list[Step]] = {}
    exceptional = False  # what follows "there is no inverse" would give that away
    for step in trace.walk():
        if "/" in step.id:
            continue
        if step.rule.name == ROWS.name and not exceptional:
            found.setdefault(ROWS.name, [step])
        elif step.rule.asked and step.name is not None:
            found.setdefault(step.rule.name, []).append(step)
            exceptional |= step.value is None and bool(step.rule.phrases)
    return [Part(rule, tuple(group)) for rule, group in found.items()]


def layout(kind: str, parts: list[Part], voice: Voice) -> dict[str, Any]:
    """What turns a problem's own template into the worksheet."""

    def blank(step: Step) -> Equation:
        assert step.name is not None
        shape, gap = _shape(step), Blank()
        box: Box = Array(((gap,) * shape[1],) * shape[0]) if shape else gap
        return Equation(typeset(step.name, voice.style).box, (("=", box),))

    helpers = {"blank": blank, "shape": _shape, "room": Space}
    return {"layout": "worksheet/layout.j2", "kind": kind, "parts": parts, **helpers}


def work_file(
    document: Callable[..., Document], kind: str, parts: list[Part], voice: Voice, page: Page
) -> str:
    """The worksheet as text that the checker reads. `document` is the solution's."""

    def comment(part: str) -> list[str]:
        said = document(voice, layout="worksheet/file.j2", kind=kind, part=part)
        text = str(write(said, "text", page._replace(width=_WIDTH)).content).strip("\n")
        return [f"# {line}".rstrip() for line in text.splitlines()]

    blocks = [comment("head")]
    for part in parts:
        if part.rule == ROWS.name:
            blocks.append([*comment("rows"), "", ""])
        else:
            blocks.append([f"{typed(step.name or 0)} = " for step in part.steps])
    blocks.append(comment("tail"))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _shape(step: Step) -> tuple[int, int] | None:
    """The shape of a step's blank, where knowing it gives nothing away."""
    if "blank" in step.operands:
        return step.operands["blank"]  # type: ignore[no-any-return]
    if step.rule.phrases or not isinstance(step.value, Matrix):
        return None
    rows, columns = step.value.shape
    return (rows, columns) if rows * columns <= _GRID_ENTRIES else None
