"""A whole document, fitted block by block."""

from pathlib import Path
from typing import NamedTuple

from derive.rendering.document import (
    Block,
    Document,
    Equation,
    Figure,
    Heading,
    Inlines,
    Items,
    Panel,
    Paragraph,
    Table,
)
from derive.rendering.fitting.equations import fit_equation
from derive.rendering.fitting.measuring import Metric
from derive.rendering.fitting.notes import Notes
from derive.rendering.fitting.prose import fit_prose
from derive.rendering.fitting.tables import fit_table
from derive.rendering.fitting.tree import Fitted, Framed


class Pages(NamedTuple):
    title: Inlines
    blocks: tuple[Fitted, ...]


def fit(document: Document, metric: Metric, templates: Path | None = None) -> Pages:
    notes = Notes(templates)
    title = fit_prose(document.title, metric, notes, metric.rooms[0] / 2)
    return Pages(title, _blocks(document.blocks, metric, notes, 0))


def _blocks(
    blocks: tuple[Block, ...], metric: Metric, notes: Notes, inset: float
) -> tuple[Fitted, ...]:
    room = metric.rooms[0] - inset - 2 * metric.indent  # bullets and punctuation take the rest
    fitted: list[Fitted] = []
    for block in blocks:
        start = len(fitted)
        if type(block) is Equation:
            fitted += fit_equation(block, metric, notes, inset)
        elif type(block) is Paragraph:
            content = fit_prose(block.content, metric, notes, room)
            fitted.append(block if content is block.content else Paragraph(content))
        elif type(block) is Heading:
            fitted.append(Heading(block.level, fit_prose(block.content, metric, notes, room / 2)))
        elif isinstance(block, Table):
            fitted += fit_table(block, metric, notes, inset)
        elif isinstance(block, Panel):
            title = fit_prose(block.title, metric, notes, room)
            inner = inset if block.kind == "fold" else inset + metric.inset
            fitted.append(Framed(block.kind, title, _blocks(block.blocks, metric, notes, inner)))
        elif isinstance(block, Items):
            fitted.append(Items(tuple(fit_prose(i, metric, notes, room) for i in block.items)))
        elif isinstance(block, Figure):
            fitted.append(block._replace(caption=fit_prose(block.caption, metric, notes, room)))
        else:
            fitted.append(block)  # type: ignore[arg-type]
        if notes.due:
            # A note goes before the sentence that leads up to the block, so as not to cut into it.
            start -= start > 0 and type(fitted[start - 1]) is Paragraph
            fitted[start:start] = (Paragraph((note,)) for note in reversed(notes.due))
            notes.due.clear()
    return tuple(fitted)
