"""Rendered wording becomes a document. Values are numbered tokens in it, so they are never markup.

    # Title                  ## Heading           ### Below it, and ####
    A paragraph, with **strong** words and $x^2$. A blank line ends it.
    - an item
    $$ a = (X^T X)^{-1} X^T y $$
    | header | header |      then a line for each row, and |= for a row of totals
    ::: answer Title         then blocks, and ::: alone. Also `problem` and `fold`

A token for an equation, a figure or any other block stands on a line of its own.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from derive.core.formula import Label
from derive.rendering import notation
from derive.rendering.boxes import Box, Text
from derive.rendering.document import (
    Block,
    Code,
    Document,
    Equation,
    Heading,
    Inline,
    Inlines,
    Items,
    Math,
    Panel,
    Paragraph,
    Strong,
    Table,
)
from derive.rendering.notation import CLOSE, OPEN
from derive.rendering.numbers import Style
from derive.rendering.typesetting import ATOM, Setting, is_formula, typeset

_INLINE = re.compile(rf"\$([^$]+)\$|\*\*(.+?)\*\*|{OPEN}(\d+){CLOSE}")
_MARKS = f"{OPEN}#$:|-"  # that a line starts with, if it is anything but prose
_BAR = re.compile(r"(?<= )\|(?= )")  # between cells, unlike those of $|x|$
_PANELS = ("problem", "answer", "fold")
_BLOCKS = frozenset(Block.__args__)
_ROMAN = {100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}


class Displayed(NamedTuple):
    """An equation that a sentence may refer to. It gets a label only if one does."""

    key: str
    equation: Equation


class Reference(NamedTuple):
    key: str
    otherwise: Any  # what to print when the equation is not on the page


def roman(number: int) -> str:
    text = ""
    for size, letters in _ROMAN.items():
        count, number = divmod(number, size)
        text += letters * count
    return text


@lru_cache(maxsize=2048)
def _fixed_math(source: str) -> Math:
    return Math(notation.inline(source, _no_value))


@lru_cache(maxsize=2048)
def _fixed(text: str) -> Inlines:
    """Wording that has no value in it."""
    return Reader([], Style()).parsed(text)


@lru_cache(maxsize=2048)
def _fixed_paragraph(text: str) -> Paragraph:
    return Paragraph(_fixed(text))


def _no_value(number: int) -> Setting:
    raise LookupError(number)


class Reader:
    def __init__(self, values: list[Any], style: Style) -> None:
        self.values, self.style = values, style
        self.title: Inlines = ()
        wanted = {value.key for value in values if type(value) is Reference}
        shown = (value.key for value in values if type(value) is Displayed and value.key in wanted)
        self.labels = {key: roman(k) for k, key in enumerate(dict.fromkeys(shown), 1)}
        self.unlabelled = dict(self.labels)

    def document(self, text: str) -> Document:
        lines = iter(text.split("\n"))
        blocks = self.blocks(lines)
        if any(map(str.strip, lines)):
            raise ValueError("a line ::: has no panel to end")
        return Document(self.title, blocks)

    def blocks(self, lines: Iterator[str]) -> tuple[Block, ...]:
        blocks: list[Block] = []
        run: list[str] = []  # the lines of a paragraph, a list or a table
        kind = ""  # of that run
        for line in map(str.strip, lines):
            if line and line[0] not in _MARKS and not kind:
                run.append(line)
                continue
            block = self.block(line, lines) if line else None
            gathers = line and block is None and line != ":::" and not line.startswith("# ")
            if run and not (gathers and _kind(line) == kind):
                blocks.append(self.gathered(run, kind))
                run, kind = [], ""
            if block is not None:
                blocks.append(block)
            elif gathers:
                run.append(line)
                kind = _kind(line)
            elif line == ":::":
                break
            elif line:
                self.title = self.inlines(line[2:])
        return (*blocks, self.gathered(run, kind)) if run else tuple(blocks)

    def block(self, line: str, lines: Iterator[str]) -> Block | None:
        """The block that a line is, or opens."""
        if line[0] == OPEN and line[1:-1].isdigit():
            value = self.values[int(line[1:-1])]
            if type(value) is Displayed:
                label = self.unlabelled.pop(value.key, "")
                return value.equation._replace(label=label) if label else value.equation
            return value if type(value) in _BLOCKS else None
        if line.startswith("##"):
            marks, _, text = line.partition(" ")
            return Heading(min(len(marks) - 1, 3), self.inlines(text))
        if line.startswith("$$"):
            return notation.equation(line.strip("$"), self.setting)
        if line.startswith("::: "):
            kind, _, title = line[4:].partition(" ")
            if kind not in _PANELS:
                raise ValueError(f"a panel is one of {', '.join(_PANELS)}, not {kind!r}")
            return Panel(kind, self.inlines(title), self.blocks(lines))
        return None

    def gathered(self, run: list[str], kind: str) -> Block:
        if not kind:
            text = " ".join(run)
            return Paragraph(self.parsed(text)) if OPEN in text else _fixed_paragraph(text)
        if kind == "- ":
            return Items(tuple(self.inlines(line[2:]) for line in run))
        header, *rows = (
            tuple(self.inlines(cell.strip()) for cell in _BAR.split(f" {line[2:]} ")[:-1])
            for line in run
        )
        footer = rows.pop() if run[-1].startswith("|=") else ()
        align = "".join(
            "l" if any(map(_is_words, cells)) else "r" for cells in zip(*rows, strict=True)
        )
        return Table(header, tuple(rows), footer, align)

    def inlines(self, text: str) -> Inlines:
        return self.parsed(text) if OPEN in text else _fixed(text)

    def parsed(self, text: str) -> Inlines:
        pieces = _INLINE.split(text)
        found: list[Inline] = [pieces[0]]
        for k in range(1, len(pieces), 4):
            source, strong, number, after = pieces[k : k + 4]
            inline: Inline
            if number:
                inline = self.inline(self.values[int(number)])
            elif strong:
                inline = Strong(self.inlines(strong))
            elif OPEN in source:
                inline = Math(notation.inline(source, self.setting))
            else:
                inline = _fixed_math(source)
            if type(inline) is str:
                found[-1] += inline + after  # type: ignore[operator]
            else:
                found += inline, after
        return tuple(filter(None, found))

    def inline(self, value: Any) -> Inline:
        if isinstance(value, str | Math | Code):
            return value
        if type(value) is int:
            return f"{value:,}" if value >= 10_000 else str(value)
        if type(value) is Label:
            return value.text
        if type(value) is Reference:
            label = self.labels.get(value.key)
            return f"({label})" if label else self.inline(value.otherwise)
        return Math(self.set(value).box)

    def setting(self, number: int) -> Setting:
        return self.set(self.values[number])

    def set(self, value: Any) -> Setting:
        if type(value) is Setting:
            return value
        if is_formula(value):
            return typeset(value, self.style)
        if not isinstance(value, str | Math):
            raise TypeError(f"a {type(value).__name__} cannot be printed here")
        box: Box = Text(value) if isinstance(value, str) else value.box
        return Setting(box, ATOM, "", {})


def _kind(line: str) -> str:
    return "|" if line.startswith(("| ", "|=")) else "- " if line.startswith("- ") else ""


def _is_words(cell: Inlines) -> bool:
    """Or a list of numbers, which reads better from the left too."""
    for part in cell:
        if type(part) is Strong:
            if _is_words(part.content):
                return True
        elif type(part) is not Math and (", " in str(part) or any(map(str.isalpha, str(part)))):
            return True
    return False
