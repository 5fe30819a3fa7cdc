"""A matrix that is too large for the page, as blocks of columns and rows."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import inf

from derive.rendering.boxes import Array, Box, Row, Text, sign
from derive.rendering.fitting.measuring import Metric, row_heights
from derive.rendering.fitting.notes import Notes


def runs(lengths: list[float], room: float, start: int = 0) -> list[range]:
    """The fewest runs of neighbours that each fit in `room`, made about equally long."""

    ends = [*accumulate(lengths, initial=0.0)]
    if ends[-1] <= room:
        return [range(start, start + len(lengths))]

    def greedy(limit: float) -> list[range]:
        found, first = [], 0
        while first < len(lengths):
            stop = max(first + 1, bisect(ends, ends[first] + limit) - 1)
            found.append(range(start + first, start + stop))
            first = stop
        return found

    fewest = greedy(room)
    even = ends[-1] / len(fewest)
    for share in (0.001, 0.25, 0.5, 0.75):
        tighter = greedy(min(room, even + share * (room - even)))
        if len(tighter) == len(fewest):
            return tighter
    return fewest


def entry_room(room: float, metric: Metric, notes: Notes) -> float:
    """What is left for entries in a block, after its brackets, marks and caption."""
    return room - _frame(metric, notes.words("columns", 10))


@lru_cache(maxsize=16)
def _frame(metric: Metric, word: str) -> float:
    caption = Array(((Text(word),), (Text("11–20"),)), "  ")
    return metric.width(Row((Array((("0",),), pivot=(0, 0)), sign(" "), caption)))


def blocks(array: Array, room: float, tallest: float, metric: Metric, notes: Notes) -> list[Box]:
    """The blocks in reading order, each with a caption that says which part it is."""
    widths = [width + metric.matrix_gap for width in metric.columns(array)]
    room = entry_room(room, metric, notes)
    across = runs(widths, room)
    if array.bar and len(across) > 1:
        halves = runs(widths[: array.bar], room) + runs(widths[array.bar :], room, array.bar)
        if len(halves) == len(across) and min(map(len, halves)) > 1:
            across = halves
    down = runs(row_heights(array.rows), tallest) if tallest < inf else [range(len(array.rows))]
    if len(down) == len(across) == 1:  # one narrow column, deep inside a formula
        return [array]
    notes.explain("split_matrix")
    found: list[Box] = []
    for rows in down:
        for columns in across:
            parts = [("rows", rows)] * (len(down) > 1) + [("columns", columns)] * (len(across) > 1)
            found.append(Row((_block(array, rows, columns), sign(" "), _caption(parts, notes))))
    return found


def _block(array: Array, rows: range, columns: range) -> Array:
    def moved(place: tuple[int, int] | None) -> tuple[int, int] | None:
        return place and (place[0] - rows.start, place[1] - columns.start)

    opening = array.brackets[0] if columns.start == 0 else " "
    closing = array.brackets[1] if columns.stop == len(array.rows[0]) else " "
    pivot = array.pivot
    return Array(
        tuple([row[columns.start : columns.stop] for row in array.rows[rows.start : rows.stop]]),
        opening + closing,
        array.bar - columns.start if array.bar - 1 in columns else 0,
        moved(pivot) if pivot and pivot[0] in rows and pivot[1] in columns else None,
        moved(array.struck),
    )


def _caption(parts: list[tuple[str, range]], notes: Notes) -> Array:
    lines = []
    for name, span in parts:
        numbers = f"{span.start + 1}–{span.stop}" if len(span) > 1 else str(span.stop)
        lines += [notes.words(name, len(span)), numbers]
    return Array(tuple((Text(line),) for line in lines), "  ")
