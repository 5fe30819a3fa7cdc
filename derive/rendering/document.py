"""The document tree: what the wording templates give, and every format prints.

In a run of `Inline`s a plain `str` is text, ours or the user's, which each format escapes.
"""

from typing import NamedTuple

from derive.rendering.boxes import Box
from derive.rendering.scene import Scene


class Math(NamedTuple):
    box: Box


class Strong(NamedTuple):
    content: tuple[Inline, ...]


class Code(NamedTuple):
    """Text as it was typed, in a fixed-width font."""

    text: str


type Inline = str | Math | Strong | Code
type Inlines = tuple[Inline, ...]


class Heading(NamedTuple):
    """Level 1 is a step of the solution, its number already in the text; 2 and 3 are below it."""

    level: int
    content: Inlines


class Paragraph(NamedTuple):
    content: Inlines


class Items(NamedTuple):
    """A bulleted list."""

    items: tuple[Inlines, ...]


class Equation(NamedTuple):
    """`left`, then each link: a relation from `boxes.SIGNS` and what follows it.

    Without links it is one displayed formula. Without a left side it carries on from the equation
    before, as each matrix of a row reduction does.
    """

    left: Box | None
    links: tuple[tuple[str, Box], ...] = ()
    label: str = ""  # "iv", printed as (iv)
    beside: tuple[Box, ...] = ()  # row operations, one under another next to the matrix


class Table(NamedTuple):
    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    footer: tuple[Inlines, ...] = ()  # totals, under a rule
    align: str = ""  # "l" or "r" for each column; all "r" if empty


class Figure(NamedTuple):
    scene: Scene
    caption: Inlines
    sketch: str = ""  # the same in characters, for a terminal; without one it is left out there


class Listing(NamedTuple):
    """Lines as they were typed, in a fixed-width font."""

    text: str


class Space(NamedTuple):
    """Room to work in."""

    lines: int


class PageBreak(NamedTuple):
    """Starts a new "page", or the next "sheet" of a pile, which is numbered from 1 again.

    A "leaf" is a sheet that a PDF starts on an odd page, for printing on both sides.
    """

    starts: str = "sheet"


class Panel(NamedTuple):
    """The "problem" (set apart), the "answer" (boxed), or sub-steps that may "fold" away.

    A format that cannot fold prints a fold's title as a paragraph, and then its blocks.
    """

    kind: str
    title: Inlines
    blocks: tuple[Block, ...]


Block = (
    Heading | Paragraph | Items | Equation | Table | Figure | Listing | Space | PageBreak | Panel
)


class Document(NamedTuple):
    title: Inlines
    blocks: tuple[Block, ...]
