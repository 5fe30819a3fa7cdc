"""The problem with blanks for its working, on paper or as a work file to fill in.

Only what can be told from the problem is shown: never a value, nor how many stages a reduction
takes, nor any case or branch.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from derive.core.exact import Value, letters
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.rows import ROWS
from derive.core.steps import Step
from derive.rendering.boxes import Array, Blank, Box, Text, sign
from derive.rendering.document import Block, Document, Equation, Space
from derive.rendering.formats import Page, write
from derive.rendering.numbers import Style
from derive.rendering.typesetting import row, typeset
from derive.rendering.wording import Voice

_GRID_ENTRIES = 60  # a larger matrix gets a plain blank
_ABREAST = 3  # boxes for single numbers on one line
_SHORT_NAME = 14  # characters
_MOST_ROOM = 36  # lines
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
    blanks = partial(_blanks, style=voice.style)
    return {"layout": "worksheet/layout.j2", "kind": kind, "parts": parts, "blanks": blanks}


def has_matrices(parts: list[Part]) -> bool:
    """Whether a blank may have to be filled with one."""
    return any(
        isinstance(step.value, Matrix) or step.rule.phrases or step.operands.get("blank")
        for part in parts
        for step in part.steps
    )


def work_file(
    document: Callable[..., Document], kind: str, parts: list[Part], voice: Voice, page: Page
) -> str:
    """The worksheet as text that the checker reads. `document` is the solution's."""
    told = {"layout": "worksheet/file.j2", "kind": kind}

    def comment(part: str) -> list[str]:
        said = document(voice, part=part, **told)
        text = str(write(said, "text", page._replace(width=_WIDTH)).content).strip("\n")
        return [f"# {line}".rstrip() for line in text.splitlines()]

    blocks = [comment("head")]
    for part in parts:
        names = [f"{typed(step.name)} = " for step in part.steps if step.name is not None]
        blocks.append(comment(part.rule) + (["", ""] if part.rule == ROWS.name else names))
    blocks.append(comment("tail"))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _blanks(part: Part, style: Style) -> Iterator[Block]:
    """Boxes for the steps of a part, and room for the working."""
    if part.rule == ROWS.name:
        yield Space(min(3 * len(part.steps[0].value.rows) ** 2, _MOST_ROOM))
        return
    sides = [(typeset(step.name or 0, style).box, blank(step)) for step in part.steps]
    short = all(len(typed(step.name or 0)) <= _SHORT_NAME for step in part.steps)
    abreast = _ABREAST if short and all(type(box) is Blank for _, box in sides) else 1
    for k in range(0, len(sides), abreast):
        (name, first), *others = sides[k : k + abreast]
        rest = [box for pair in others for box in (sign(" "), pair[0], sign("="), pair[1])]
        yield Equation(name, (("=", row([first, *rest])),))
        if type(first) is not Array:
            yield Space(2 if type(first) is Blank else 3)


def blank(step: Step) -> Box:
    """A box for each number, unless that would give away how many there are, or if there is one."""
    value = step.value
    shape = value.shape if isinstance(value, Matrix) and not step.rule.phrases else None
    shape = step.operands.get("blank", shape)
    if shape and shape[0] * shape[1] <= _GRID_ENTRIES:
        return Array(((Blank(),) * shape[1],) * shape[0])
    is_number = isinstance(value, int) or (isinstance(value, Value) and not letters(value))
    return Blank() if is_number and not step.rule.phrases else Text(" ")
