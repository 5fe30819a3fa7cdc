"""Matrices that are laid out over several lines, each made one line with `[1 2; 3 4]` in it.

    ⎡1 2⎤                  A = 1 2 | 1 0                det = |1 2|
A = ⎢3 4⎥  R2 → R2 − 3R1       3 4 | 0 1   R2 − 3R1           |3 4| = -2
    ⎣5 6⎦
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from derive.reading.lines import Line, masked
from derive.reading.links import NUMBER, is_word
from derive.reading.moves import ROW
from derive.reading.plain import plain
from derive.reading.tokens import Unreadable, tokenize


class Statement(NamedTuple):
    line: int
    text: str  # empty for a table of data, which claims nothing
    raw: str
    beside: tuple[tuple[int, int, str], ...] = ()  # operations, with their line and their row


class Slice(NamedTuple):
    """One row of one matrix, and the columns that it takes up with its walls."""

    start: int
    end: int
    text: str
    wall: str  # "" for a bare row


class Strip(NamedTuple):
    """A line as rows of matrices. It is `pure` if nothing else is on it but operations."""

    line: Line
    text: str
    slices: list[Slice]
    pure: bool
    moves: str


_NUMBERS = re.compile(rf" *+{NUMBER}(?: ++(?:\| ++)?{NUMBER})*+")
_BOXED = re.compile(r"([⎡⎢⎣⎛⎜⎝])([^⎤⎥⎦⎞⎟⎠]*)[⎤⎥⎦⎞⎟⎠]")
_BRACKETED = re.compile(r"([\[(])[^\])]*[\])]")
_HEADING = re.compile(r"[\s|]*+(?:(?:\(?[xyXYŷe]|i\b)[^\s|=]*+(?: [-−] [^\s|=]++)?[\s|]*+){2,}+")
_TABLE_ROW = re.compile(r"(?:[\s|]*(?i:sums?|totals?|[Σ∑]):?)?[-−+:|\s\d.,/]++")
_BAR = re.compile("[|│]")
_EQUALS = re.compile("[=≈]")
_TWO_ENTRIES = re.compile(r"[\w)] *[,&] *\S|[\w)] +[-−]?[\w(.√]")
_SCALAR_NAME = re.compile(
    r"(?i:det|minor|cofactor(?!s| matrix))|\b[MCD]_?\{?[\d₀-₉xyz]|\b[DΔ]\b|\|"
)


def statements(lines: list[Line]) -> Iterator[Statement]:
    strips = [_strip(line) for line in lines]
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
        return len(strip.slices) == 1 and _width(strip.slices[0]) > 1
    return not strip.slices[0].wall and bool(
        _TWO_ENTRIES.search(masked(text)) and not re.fullmatch(r"-?\d+ \d+/\d+|-?[\d,]+", text)
    )


def _strip(line: Line) -> Strip:
    text, moves = line.text, ""
    if not text or text == "#" or "\n" in text or "\\begin" in text:
        return Strip(line, text, [], False, "")
    if _NUMBERS.fullmatch(text):
        return Strip(line, text, [_bare(text, 0)], True, "")
    if "[" in text and not text.isascii():  # the brackets that mark a pivot
        text = _BOXED.sub(lambda box: box[0].replace("[", " ").replace("]", " "), text)
    if ROW.search(text):
        text, moves = _apart(text)
    slices = _walled(text)
    outside = _without(text, slices)
    if slices and not outside.strip(" ,;"):
        return Strip(line, text, slices, True, moves)
    if not _EQUALS.search(text) and not slices[1:] and _is_entries(text):
        if not slices or slices[0].wall == "(":
            return Strip(line, text, [_bare(text, 0)], True, moves)
    return Strip(line, text, slices, False, moves)


def _bare(text: str, start: int) -> Slice:
    row = text[start:].lstrip()
    return Slice(len(text) - len(row), len(text), row.rstrip(";"), "")


def _without(text: str, slices: list[Slice]) -> str:
    for piece in slices:
        text = text[: piece.start] + " " * (piece.end - piece.start) + text[piece.end :]
    return text


def _walled(text: str) -> list[Slice]:
    slices = []
    if not text.isascii():
        slices = [Slice(*box.span(), box[2], box[1]) for box in _BOXED.finditer(text)]
        text = _without(text, slices)
    if "[" not in text and "(" not in text and "|" not in text and "│" not in text:
        return slices
    top = masked(text)
    for group in _BRACKETED.finditer(top):
        row = text[group.start() + 1 : group.end() - 1]
        is_row = _TWO_ENTRIES.search(masked(row)) if group[1] == "(" else "[" not in row[:2]
        if is_row and ";" not in row and _is_entries(row):
            slices.append(Slice(*group.span(), row, group[1]))
    bars = [bar.start() for bar in _BAR.finditer(top)]
    if len(bars) == 3 and not _EQUALS.search(top, bars[0], bars[2]):  # | 1 2 | 3 |
        del bars[1]
    for start, end in zip(bars[::2], bars[1::2], strict=False):
        row = text[start + 1 : end]
        if (
            ";" not in row and _is_entries(row) and not re.fullmatch(r"\s*[A-Z]\S*\s*", row)
        ):  # not |A|
            slices.append(Slice(start, end + 1, row, "|"))
    return sorted(slices)


def _is_entries(text: str) -> bool:
    """Whether a text can be a row: mathematics with no word and no name of a matrix in it."""
    if _NUMBERS.fullmatch(text := text.rstrip()):
        return True
    if re.match(r"\s*(?:[A-Z][a-z]{3}|det |[=~]|[-+] )", text) or text.endswith(
        (":", "+", "-", "*")
    ):
        return False
    try:
        tokens = tokenize(plain(text).removesuffix(";"))
    except Unreadable:
        return False
    foreign = any(token.kind in "[{;=<>→'!Σ" for token in tokens if token.kind != "{")
    words = [token for token in tokens if token.kind == "word"]
    if (
        foreign
        or ROW.search(text)
        or all(token.kind in "-_*+|" for token in tokens)
        and "_" not in text
    ):
        return False
    prose = [word for word in words if is_word(word) or word.text[0].isupper()]
    # One slip among numbers, as in `1 two 3`, leaves it a row, to be reported as unreadable.
    numbers = sum(token.kind == "number" for token in tokens)
    return not prose or (len(words) == 1 and numbers > 1 and tokens[0].kind != "word")


def _apart(text: str) -> tuple[str, str]:
    """A row, and the operations written to its right or its left."""
    mentions = [row for row in ROW.finditer(text) if row[0][0] != "[" or "]" in text[row.end() :]]
    if not mentions:
        return text, ""
    first = mentions[0].start()
    if label := re.match(r"\s*(?:[Rr]|[Rr]ow ?)[0-9₀-₉]+(?: *:| +(?=\[)|  ) *(?=[-−\d\[|])", text):
        if not ROW.search(text, label.end()):
            return " " * label.end() + text[label.end() :], ""
    # The operation starts after the last wall or wide gap before its first row, or with that row.
    gaps = [*re.finditer(r"(?<=[\]⎤⎥⎦⎞⎟⎠])|  +(?=\S)| (?=[(←→]|<-|->)", text[: first + 1])]
    gaps = [g for g in reversed(gaps) if g.start()] + [
        *re.finditer(r" (?=\S*\Z)", text[: first + 1])
    ]
    for gap in gaps:
        row, moves = text[: gap.start()].rstrip(), text[gap.end() :]
        if re.search(r"[\d\]⎤⎥⎦⎞⎟⎠|a-z)]\Z", row) and not re.search(
            r"  |[;|]", moves.split("R")[0]
        ):
            if _holds_row(row) and not _BOXED.search(moves):
                if arrow := re.search(r" +(?:<-+|-+>|[←→~])\Z", row):
                    row = row[: arrow.start()]
                return row, moves
    last = mentions[-1].end()
    if gap := re.compile(r"(?:/\d+|\))?(?: *(?::|=|->|=>|→|gives:?)| (?=[ \[])) *").match(
        text, last
    ):
        if _holds_row(row := text[gap.end() :]) and not _EQUALS.search(row):
            moves = text[: gap.end()].rstrip(" :=->→").removesuffix("gives")
            if re.search(r"[-+*/−↔←→×\d]", ROW.sub("", moves)):
                return " " * gap.end() + row, moves
    return text, ""


def _holds_row(text: str) -> bool:
    if _BOXED.search(text):
        return True
    row = _EQUALS.split(text)[-1].strip().removeprefix("[").removesuffix("]")
    return bool(_TWO_ENTRIES.search(row)) and _is_entries(row)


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
        if not first.slices[0].wall and not any(_TWO_ENTRIES.search(masked(s.text)) for s in rows):
            if not all(_NUMBERS.fullmatch(strip.text) for strip in rows):
                return [first]
        return rows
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
        piece, below = _bare(first.text, sign), strips[end].slices[0]
        if _width(piece) == _width(below) and (_width(piece) > 1 or below.start) and not below.wall:
            if _is_entries(piece.text):
                strips[at] = first = first._replace(slices=[piece])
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
            tail = strip.text[piece.end :].lstrip().startswith(("=", "≈", "^"))
            alone = not _without(strip.text, strip.slices)[: piece.end].strip()
            return end + (tail and alone and _width(piece) == _width(like.slices[-1]))
        end += 1
    return end


def _is_middle(strip: Strip, above: Strip) -> bool:
    """Whether a line has the name of the matrices that began above it."""
    if strip.pure or not above.pure or not (wall := above.slices[0].wall):
        return False
    starts = [piece.start for piece in strip.slices if piece.wall == wall and piece.start]
    return above.slices[0].start > 1 and any(abs(s - above.slices[0].start) < 2 for s in starts)


def _width(piece: Slice) -> int:
    return len(piece.text.replace(",", " ").replace("|", " ").split())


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
            tail += _without(strip.text, strip.slices).strip()
    for piece, rows in reversed([*zip(slices, matrices, strict=True)]):
        before, after = text[: piece.start], text[piece.end :] if main.slices else ""
        brackets = "[{}]"
        if piece.wall == "|" and _is_determinant(before, after + tail, rows):
            brackets = "|{}|"
        elif not piece.wall and len(rows) == 1 and not _TWO_ENTRIES.search(masked(rows[0])):
            brackets = "{}"
        text = before + brackets.format("; ".join(rows)) + after
    rows_only = [strip for strip in block if strip.slices]
    beside = tuple((s.line.number, i, s.moves) for i, s in enumerate(rows_only) if s.moves)
    raw = "\n".join(strip.line.raw for strip in block)
    return Statement(block[0].line.number, f"{text} {tail}".strip(), raw, beside)


def _is_determinant(before: str, after: str, rows: list[str]) -> bool:
    """Bars are a matrix's walls too, to people who have no tall brackets to type."""
    if any(map(_BAR.search, rows)):
        return False
    named = _SCALAR_NAME.search(_EQUALS.split(before)[0]) if _EQUALS.search(before) else None
    return bool(named or re.search(r"[=≈][^\[|│]*\Z", after))
