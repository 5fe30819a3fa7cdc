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
        # A note goes before the sentence that leads up to the block, so as not to cut into it.
        start = len(fitted) - (bool(fitted) and type(fitted[-1]) is Paragraph)
        if type(block) is Equation:
            fitted += fit_equation(block, metric, notes, inset)
        elif type(block) is Paragraph:
            fitted.append(Paragraph(fit_prose(block.content, metric, notes, room)))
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
        for note in notes.due():
            fitted.insert(start, Paragraph((note,)))
    return tuple(fitted)
