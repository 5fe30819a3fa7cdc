"""A table, or values given one by one, as the columns that a fit or a tree works on."""

from __future__ import annotations

from math import lcm
from typing import Any

from derive.core.data import Column, Dataset, Labels, Numbers
from derive.core.errors import InputError
from derive.reading.tables import read_rows
from derive.reading.values import read_list


def _column(name: str, given: Any, labels: bool) -> Column:
    if labels and not given[0].lstrip("-.")[:1].isdigit():
        categories = tuple(dict.fromkeys(given))
        return Labels(name, [categories.index(cell) for cell in given], categories)
    values: Any = read_list(given, name)
    scale = lcm(*(int(v.denominator) for v in values))
    return Numbers(name, [int(v * scale) for v in values], scale)


def read_dataset(table: Any, *, purpose: str, x: Any = None, y: Any = None, **_: Any) -> Dataset:
    if table is None:
        several = isinstance(x, list) and isinstance(x[0], str)
        xs = x if several else [x]
        names = [f"x{i + 1}" if len(xs) > 1 else "x" for i in range(len(xs))]
        columns = tuple(_column(n, v, False) for n, v in zip(names, xs, strict=True))
        return Dataset(columns, _column("y", y, False))
    header, *rows = read_rows(table)
    if not rows:
        raise InputError(f"{table.name} has no data.")
    found = {n: _column(n, [r[j] for r in rows], purpose == "tree") for j, n in enumerate(header)}
    target = found.pop(y or ("y" if "y" in found else header[-1]))
    return Dataset(tuple(found[n] for n in x or found), target, from_table=True)
