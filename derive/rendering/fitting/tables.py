"""A table in smaller type, with wrapped cells, or in parts: whichever it takes to fit."""

from collections.abc import Sequence
from math import ceil

from derive.rendering.document import Inlines, Math, Table
from derive.rendering.fitting.measuring import COMFORTABLE, LINE, Metric, height
from derive.rendering.fitting.notes import Notes
from derive.rendering.fitting.prose import fit_prose
from derive.rendering.fitting.splitting import runs
from derive.rendering.fitting.tree import Grid


def fit_table(table: Table, metric: Metric, notes: Notes, inset: float) -> list[Grid]:
    every = [row for row in (table.header, *table.rows, table.footer) if row]
    count = max(map(len, every), default=0)
    if not count:
        return []
    columns = list(zip(*(row + ((),) * (count - len(row)) for row in every), strict=True))
    natural = [max(map(metric.prose, column)) for column in columns]
    align = table.align.ljust(count, "r")
    gap = metric.table_gap

    def parts(chosen: Sequence[int], widths: list[float], size: int) -> list[Grid]:
        wraps = tuple(widths[j] if widths[j] < natural[j] else 0 for j in chosen)
        cells = [
            [fit_prose(cell, metric, notes, wrap) for cell in columns[j]] if wrap else columns[j]
            for j, wrap in zip(chosen, wraps, strict=True)
        ]
        rows = list(zip(*cells, strict=True))
        header = rows.pop(0) if table.header else ()
        footer = rows.pop() if table.footer else ()
        grid = Grid(header, tuple(rows), footer, "".join(align[j] for j in chosen), wraps, size)
        return _by_page(grid, metric)

    sizes = [size for size in metric.rooms if not size or size >= COMFORTABLE]
    for size in sizes[:2]:
        if sum(natural) + gap * count <= metric.rooms[size] - inset:
            return parts(range(count), natural, size)
    # Text wraps before formulas do, and those only if they take half the page.
    half = (metric.rooms[sizes[-1]] - inset) / 2 - gap
    least = [
        min(width, half, max(metric.narrowest, _widest_formula(column, metric)))
        for width, column in zip(natural, columns, strict=True)
    ]
    for size in sizes[1:] or sizes:
        room = metric.rooms[size] - inset - gap * count
        if sum(least) <= room:
            return parts(range(count), _shared(least, natural, room), size)

    notes.explain("split_table")
    room = metric.rooms[size] - inset
    grids = []
    for run in runs([width + gap for width in least[1:]], room - least[0] - gap, 1):
        chosen = [0, *run]
        shares = _shared(
            [least[j] for j in chosen], [natural[j] for j in chosen], room - gap * len(chosen)
        )
        widths = least.copy()
        for j, share in zip(chosen, shares, strict=True):
            widths[j] = share
        grids += parts(chosen, widths, size)
    return grids


def _widest_formula(column: Sequence[Inlines], metric: Metric) -> float:
    formulas = (part.box for cell in column for part in cell if isinstance(part, Math))
    return max(map(metric.width, formulas), default=0)


def _shared(least: list[float], natural: list[float], room: float) -> list[float]:
    """Share out what is spare, first to the columns that need little more to stay unwrapped."""
    widths, spare = least.copy(), room - sum(least)
    order = sorted(range(len(least)), key=lambda j: natural[j] - least[j])
    for done, j in enumerate(order):
        widths[j] = min(natural[j], least[j] + max(0, spare) / (len(order) - done))
        spare -= widths[j] - least[j]
    return widths


def _by_page(grid: Grid, metric: Metric) -> list[Grid]:
    """A table that is taller than a page as several, each with the header."""
    if not metric.heights or not grid.rows:
        return [grid]

    def tall(row: tuple[Inlines, ...]) -> float:
        tallest = 0.0
        for cell, wrap in zip(row, grid.widths, strict=False):
            line = max((height(part.box) for part in cell if type(part) is Math), default=LINE)
            tallest = max(tallest, line * (ceil(1.4 * metric.prose(cell) / wrap) if wrap else 1))
        return tallest + (0.3 if tallest <= LINE else 0.6)

    room = metric.heights[grid.size] - tall(grid.header) - tall(grid.footer)
    *earlier, last = runs(list(map(tall, grid.rows)), room)
    return [
        *(grid._replace(rows=grid.rows[run.start : run.stop], footer=()) for run in earlier),
        grid._replace(rows=grid.rows[last.start :]),
    ]
