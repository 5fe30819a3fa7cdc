"""The fitted tree: a document whose equations and tables are cut to the page.

Two things appear in its boxes that a document's do not have. Brackets round a formula that was
broken over lines are operators of the kinds "open" and "close". A block of a matrix that was split
has a space in `Array.brackets` on each side where the matrix goes on: "[ ", "  ", " ]".
"""

from typing import NamedTuple

from derive.rendering.boxes import Box
from derive.rendering.document import (
    Figure,
    Heading,
    Inlines,
    Items,
    Listing,
    PageBreak,
    Paragraph,
    Space,
)


class Line(NamedTuple):
    """Lines are aligned just before the relation. Only the first can have a left side.

    Without a relation, a first line is flush with that point and a later one is indented from it,
    since it carries on the line before. `right` may hold further links of the chain.
    """

    left: Box | None
    relation: str
    right: Box
    beside: tuple[Box, ...] = ()  # one under another, to the right


class Aligned(NamedTuple):
    """An equation. The label goes at the margin of its last line; a page may end between lines."""

    lines: tuple[Line, ...]
    label: str = ""
    size: int = 0  # in points, if it has to be smaller than the text


class Grid(NamedTuple):
    """A table, or a block of one, that fits on a page."""

    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    footer: tuple[Inlines, ...]
    align: str  # "l" or "r" for every column
    widths: tuple[float, ...]  # in ems for a column whose cells must wrap, else 0
    size: int = 0


class Framed(NamedTuple):
    """A `Panel` of fitted blocks."""

    kind: str
    title: Inlines
    blocks: tuple[Fitted, ...]


type Fitted = (
    Heading | Paragraph | Items | Aligned | Grid | Figure | Listing | Space | PageBreak | Framed
)
