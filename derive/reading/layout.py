"""Matrices that are laid out over several lines, each made one line with `[1 2; 3 4]` in it.

    ⎡1 2⎤                  A = 1 2 | 1 0                det = |1 2|
A = ⎢3 4⎥  R2 → R2 − 3R1       3 4 | 0 1   R2 − 3R1           |3 4| = -2
    ⎣5 6⎦
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from derive.reading.lines import Line, masked
from derive.reading.strips import (
    BAR,
    EQUALS,
    NUMBERS,
    TWO_ENTRIES,
    Strip,
    bare_row,
    is_entries,
    outside,
    strip_of,
    width,
)


class Statement(NamedTuple):
    line: int
    text: str  # empty for a table of data, which claims nothing
    raw: str
    beside: tuple[tuple[int, int, str], ...] = ()  # operations, with their line and their row


_HEADING = re.compile(r"[\s|]*+(?:(?:\(?[xyXYŷe]|i\b)[^\s|=]*+(?: [-−] [^\s|=]++)?[\s|]*+){2,}+")
_TABLE_ROW = re.compile(r"(?:[\s|]*(?i:sums?|totals?|[Σ∑]):?)?[-−+:|\s\d.,/]++")
_SCALAR_NAME = re.compile(
    r"(?i:det|minor|cofactor(?!s| matrix))|\b[MCD]_?\{?[\d₀-₉xyz]|\b[DΔ]\b|\|"
)


def statements(lines: list[Line]) -> Iterator[Statement]:
    strips = [strip_of(line) for line in lines]
    at = 0
    while at < len(strips):
        strip = strips[at]
        if not strip.text or strip.text == "#":
            at += 1
            continue
        if height := _table(strips, at):
            raw = "\n".join(strip.line.raw for strip in strips[at : at + height])
            yield Statement(strip.line.number, "", raw)
            at += height
            continue
        block = _block(strips, at)
        at += len(block)
        block = [strip for strip in block if strip.text]
        if len(block) == 1 and not strip.moves and not (strip.pure and _is_row(strip)):
            yield Statement(strip.line.number, strip.text.strip(), strip.line.raw)
        else:
            yield _assembled(block)


def _table(strips: list[Strip], at: int) -> int:
    """How many lines a table of data takes up, under a heading such as `x y xy x²`."""
    if not _HEADING.fullmatch(strips[at].text):
        return 0
    end = at + 1
    while end < len(strips) and _TABLE_ROW.fullmatch(strips[end].text):
        end += 1
    return end - at if end - at > 3 else 0


def _is_row(strip: Strip) -> bool:
    """Whether a line alone is a row of a matrix. `4 -6` is, and `1 1/2` is one number."""
    text = strip.text.strip()
    if strip.slices[0].wall == "|":
        return len(strip.slices) == 1 and width(strip.slices[0]) > 1
    return not strip.slices[0].wall and bool(
        TWO_ENTRIES.search(masked(text)) and not re.fullmatch(r"-?\d+ \d+/\d+|-?[\d,]+", text)
    )


def _block(strips: list[Strip], at: int) -> list[Strip]:
    """The lines from `at` on that hold the same matrices."""
    first = strips[at]
    if any(piece.wall in "⎡⎛" and piece.wall for piece in first.slices):
        return _boxes(strips, at)
    end = at + 1
    if first.pure:
        end = _rows_below(strips, at, first)
        if end < len(strips) and _is_middle(strips[end], strips[end - 1]):
            below = _rows_below(strips, end, first)
            if below < len(strips) and _is_middle(strips[below], strips[below - 1]):
                below = max(below - (end - at), end + 1)  # the next matrix follows at once
            return strips[at:below]
        rows = strips[at:end]
        # Lines of arithmetic are no column.
        wide = first.slices[0].wall or any(TWO_ENTRIES.search(masked(s.text)) for s in rows)
        return rows if wide or all(NUMBERS.fullmatch(strip.text) for strip in rows) else [first]
    if end == len(strips):
        return [first]
    if _awaits_rows(first.text):
        end += not strips[end].text and end + 1 < len(strips)  # as MATLAB prints it
        after = strips[end]
        if after.pure and not any(piece.wall in "⎡⎛" and piece.wall for piece in after.slices):
            return strips[at : _rows_below(strips, end, after)]
        return [first]
    if not strips[end].slices:
        return [first]
    if not first.slices and (sign := max(first.text.rfind(mark) for mark in "=≈:") + 1):
        top, second = bare_row(first.text, sign), strips[end].slices[0]
        alike = width(top) == width(second) and (width(top) > 1 or second.start)
        if alike and not second.wall and is_entries(top.text):  # the first row follows the name
            strips[at] = first = first._replace(slices=[top])
    return strips[at : _rows_below(strips, at, first)] if first.slices else [first]


def _awaits_rows(text: str) -> bool:
    """`adj =`, or `inverse = 1/80` with the matrix still to come."""
    return text.endswith(("=", "≈")) or bool(
        re.search(
            r"(?:(?i:inv)|-1|⁻¹)[^=]*=(?:.*=)? *\(?[-−]?1/\(?[-−]?[\d.]+\)?\)? *[*×·x]?\Z", text
        )
    )


def _boxes(strips: list[Strip], at: int) -> list[Strip]:
    depth = 0
    for end in range(at, len(strips)):
        walls = [piece.wall for piece in strips[end].slices]
        depth += walls.count("⎡") + walls.count("⎛") - walls.count("⎣") - walls.count("⎝")
        if not walls:
            return strips[at:end]
        if depth <= 0:
            return strips[at : end + 1]
    return strips[at:]


def _rows_below(strips: list[Strip], at: int, like: Strip) -> int:
    """Where the rows under a line end. The last may go on with `= -2`."""
    walls, end = {piece.wall for piece in like.slices}, at + 1
    while end < len(strips) and (strip := strips[end]).slices and strip.slices[0].wall in walls:
        if not strip.pure:
            piece = strip.slices[-1]
            tail = _goes_on(strip) and not _goes_on(like)  # |u| = 2 over |v| = 3 is no matrix
            alone = not outside(strip.text, strip.slices)[: piece.end].strip()
            return end + (tail and alone and width(piece) == width(like.slices[-1]))
        end += 1
    return end


def _goes_on(strip: Strip) -> bool:
    return strip.text[strip.slices[-1].end :].lstrip().startswith(("=", "≈", "^"))


def _is_middle(strip: Strip, above: Strip) -> bool:
    """Whether a line has the name of the matrices that began above it."""
    if strip.pure or not above.pure or not (wall := above.slices[0].wall):
        return False
    starts = [piece.start for piece in strip.slices if piece.wall == wall and piece.start]
    return above.slices[0].start > 1 and any(abs(s - above.slices[0].start) < 2 for s in starts)


def _assembled(block: list[Strip]) -> Statement:
    main = next((strip for strip in block if not strip.pure), block[0])
    text, slices = main.text, main.slices
    if not slices:  # the rows come after the name
        slices = [piece._replace(start=len(text) + 1) for piece in block[-1].slices]
        text += " "
    matrices: list[list[str]] = [[] for _ in slices]
    tail = ""
    for strip in block:
        for place, piece in enumerate(strip.slices):
            if len(strip.slices) != len(slices):  # matrices of different heights
                place = min(range(len(slices)), key=lambda k: abs(slices[k].start - piece.start))
            matrices[place].append(piece.text.strip())
        if strip is not main and not strip.pure:
            tail += outside(strip.text, strip.slices).strip()
    for piece, rows in reversed([*zip(slices, matrices, strict=True)]):
        before, after = text[: piece.start], text[piece.end :] if main.slices else ""
        brackets = "[{}]"
        if piece.wall == "|" and _is_determinant(before, after + tail, rows):
            brackets = "|{}|"
        elif not piece.wall and len(rows) == 1 and not TWO_ENTRIES.search(masked(rows[0])):
            brackets = "{}"
        text = before + brackets.format("; ".join(rows)) + after
    rows_only = [strip for strip in block if strip.slices]
    beside = tuple((s.line.number, i, s.moves) for i, s in enumerate(rows_only) if s.moves)
    raw = "\n".join(strip.line.raw for strip in block)
    return Statement(block[0].line.number, f"{text} {tail}".strip(), raw, beside)


def _is_determinant(before: str, after: str, rows: list[str]) -> bool:
    """Bars are a matrix's walls too, to people who have no tall brackets to type."""
    if any(map(BAR.search, rows)):
        return False
    named = _SCALAR_NAME.search(EQUALS.split(before)[0]) if EQUALS.search(before) else None
    return bool(named or re.search(r"[=≈][^\[|│]*\Z", after))
