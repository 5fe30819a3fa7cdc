"""Tokens cut into rows and entries, however a matrix or a list was laid out."""

import re
from itertools import pairwise
from typing import NamedTuple

from derive.reading import commas
from derive.reading.tokens import ENDS, GROUPS, STARTS, Token, Unreadable, source, split


class Cells(NamedTuple):
    rows: list[list[list[Token]]]
    bar: int  # columns to the left of the bar of an augmented matrix
    usual: str | None  # what commas inside numbers were found to be


def cells(tokens: list[Token], usual: str | None, listing: bool = False) -> Cells:
    """In a `listing`, the end of a row is one more separator, so `1,5; 2,5` has decimal commas."""
    nested = _bracketed_rows(tokens)
    rows = nested or [row for row in map(_unwalled, split(tokens, ";", "\n")) if row]
    if any(token.kind == "," for row in rows for token in row):
        rows, usual = _settle_commas(rows, usual, listing and not nested and len(rows) > 1)
    table, bars = [], set()
    for row in rows:
        left, *right = [_entries(part) for part in split(row, "|", ":") if part] or [[]]
        table.append(left + [entry for part in right for entry in part])
        bars.add(len(left) if len(right) == 1 else 0)
    if len(bars - {0}) > 1 and len(set(map(len, table))) == 1:
        raise Unreadable("the bar is not in the same place in every row")
    return Cells(table, max(bars, default=0), usual)


def refuse_ragged(lengths: list[int]) -> None:
    for i, length in enumerate(lengths, 1):
        if length != lengths[0]:
            entries = "entry" if length == 1 else "entries"
            raise Unreadable(f"row {i} has {length} {entries}, where row 1 has {lengths[0]}")


def _bracketed_rows(tokens: list[Token]) -> list[list[Token]]:
    """The rows of `[1,1],[-1,1]` and the like; none if the rows have no brackets of their own."""
    groups = [token for token in tokens if token.kind not in (",", ";", "\n")]
    if not groups or any(group.kind not in GROUPS for group in groups):
        return []
    rows = [[token for token in group.items if token.kind != "\n"] for group in groups]
    if any(token.kind == ";" for row in rows for token in row) or len(rows) == 1 or not all(rows):
        return []
    # Round brackets may as well hold entries: (k - 1) (k + 1).
    if groups[0].kind == "(" and not any(map(_has_entries, rows)):
        return []
    return rows


def _has_entries(row: list[Token]) -> bool:
    return any(
        b.kind == "," or (b.spaced and a.kind == b.kind == "number") for a, b in pairwise(row)
    ) or (len(_by_spaces(row)) > 1 and source(row).count(" ") > 1)


def _unwalled(row: list[Token]) -> list[Token]:
    """A row without the bars or brackets at its ends."""
    if len(row) == 1 and row[0].kind == "[" and all(t.kind not in ";\n" for t in row[0].items):
        return row[0].items
    start, end = 0, len(row)
    while start < end and row[start].kind in "|:":
        start += 1
    while start < end and row[end - 1].kind in "|:,":
        end -= 1
    return row[start:end]


def _settle_commas(
    rows: list[list[Token]], usual: str | None, separated: bool
) -> tuple[list[list[Token]], str | None]:
    """Join the numbers that have commas in them, where another separator is evident."""
    tight = [source(row[start:end]) for row in rows for start, end in commas.runs(row)]
    if not tight:
        return rows, usual
    parts = [part for row in rows for part in split(row, "|", ":")]
    ampersands = any(token.kind == "&" for part in parts for token in part)
    if separated or ampersands or any(len(_by_spaces(part)) > 1 for part in parts):
        usual = commas.habit(number for row in rows for number in commas.numbers(row)) or usual
        joined = [commas.joined(row, usual) for row in rows]
        if not any(token.kind == "," for row in joined for token in row):
            return joined, usual
    spaced = any(a.kind == "," and b.spaced for row in rows for a, b in pairwise(row))
    pairs = all(re.fullmatch("[0-9]+,[0-9]+", run) for run in tight)
    for run in tight:
        # No entry starts with a needless 0. And `1,5, 2,5` may be two entries or four.
        if re.search(",0[0-9]", run) or (spaced and pairs and len(rows) == 1):
            raise commas.ambiguous(run)
    return rows, usual


def _entries(row: list[Token]) -> list[list[Token]]:
    kinds = {token.kind for token in row}
    if "&" not in kinds and "," not in kinds:
        return _by_spaces(row)
    entries = split(row, "&" if "&" in kinds else ",")
    if not entries[-1] and "&" not in kinds:  # 1, 2, | 3
        entries.pop()
    for entry in entries:
        if re.fullmatch(r"[-+]?[\d./]+( [-+][\d./]+)+", text := source(entry)):
            raise Unreadable(f"a separator or a space is missing in '{text}'")
    return entries


def _by_spaces(row: list[Token]) -> list[list[Token]]:
    """`1 -2` is two entries, and `k - 1` is one."""
    entries: list[list[Token]] = []
    for place, token in enumerate(row):
        after = row[place + 1 : place + 2]
        signed = token.kind in "+-" and bool(after) and not after[0].spaced
        if not place or (
            token.spaced and row[place - 1].kind in ENDS and (token.kind in STARTS or signed)
        ):
            entries.append([])
        entries[-1].append(token)
    return entries
