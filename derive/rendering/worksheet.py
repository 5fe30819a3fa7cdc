"""The problem with blanks for its working, on paper or as a work file to fill in.

Only what can be told from the problem is shown: never a value, nor how many stages a reduction
takes, nor any case or branch.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.rows import ROWS
from derive.core.steps import Step
from derive.rendering import formats
from derive.rendering.boxes import Array, Blank, Box
from derive.rendering.document import Document, Equation, Space
from derive.rendering.typesetting import typeset
from derive.rendering.wording import Voice, compose

_GRID_ENTRIES = 60  # a larger matrix gets a plain blank
_WIDTH = 76  # of a work file's comments


class Part(NamedTuple):
    """The asked steps of one rule, or a row reduction."""

    rule: str
    steps: tuple[Step, ...]


def parts(steps: Iterable[Step]) -> list[Part]:
    found: dict[str, list[Step]] = {}
    exceptional = False  # what follows "there is no inverse" would give that away
    for step in _walk(steps):
        if "/" in step.id:
            continue
        if step.rule.name == ROWS.name and not exceptional:
            found.setdefault(ROWS.name, [step])
        elif step.rule.asked and step.name is not None:
            found.setdefault(step.rule.name, []).append(step)
            exceptional |= step.value is None and bool(step.rule.phrases)
    return [Part(rule, tuple(group)) for rule, group in found.items()]


def worksheet(
    kind: str, context: Mapping[str, Any], steps: Iterable[Step], voice: Voice
) -> Document:
    """`context` is that of the problem's own templates, and `steps` its whole trace."""

    def blank(step: Step) -> Equation:
        assert step.name is not None
        shape, gap = _shape(step), Blank()
        box: Box = Array(((gap,) * shape[1],) * shape[0]) if shape else gap
        return Equation(typeset(step.name, voice.style).box, (("=", box),))

    told = {"kind": kind, "parts": parts(steps), "blank": blank, "shape": _shape, "room": Space}
    return compose("worksheet/sheet.j2", {**context, **told}, voice)


def work_file(kind: str, context: Mapping[str, Any], steps: Iterable[Step], voice: Voice) -> str:
    """The same as text that the checker reads."""

    def comment(part: str) -> list[str]:
        document = compose("worksheet/file.j2", {**context, "kind": kind, "part": part}, voice)
        page = formats.Page(templates=voice.templates, ascii=True, width=_WIDTH)
        text = str(formats.write(document, "text", page).content).strip("\n")
        return [f"# {line}".rstrip() for line in text.splitlines()]

    blocks = [comment("head")]
    for part in parts(steps):
        if part.rule == ROWS.name:
            blocks.append([*comment("rows"), "", ""])
        else:
            blocks.append([f"{typed(step.name or 0)} = " for step in part.steps])
    blocks.append(comment("tail"))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _walk(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield from step.walk()
        yield step


def _shape(step: Step) -> tuple[int, int] | None:
    """The shape of a step's blank, where knowing it gives nothing away."""
    if "blank" in step.operands:
        return step.operands["blank"]  # type: ignore[no-any-return]
    if step.rule.phrases or not isinstance(step.value, Matrix):
        return None
    rows, columns = step.value.shape
    return (rows, columns) if rows * columns <= _GRID_ENTRIES else None
