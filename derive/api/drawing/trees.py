"""The recipe of a decision tree: a small made-up table that follows a hidden rule."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from derive.api.drawing.recipes import Arguments, Asked, Recipe, typed
from derive.api.options import count, flag
from derive.core.errors import InputError

_FEATURES = {
    "Sky": ("Clear", "Cloudy", "Wet"),
    "Wind": ("Calm", "Gusty"),
    "Road": ("Quiet", "Busy", "Icy"),
    "Load": ("Light", "Heavy"),
    "Season": ("Summer", "Winter"),
}
_MEASURED = {"Distance": range(1, 13), "Hour": range(6, 19)}
_CLASSES = {2: ("Cycle", ("Yes", "No")), 3: ("Travel", ("Cycle", "Bus", "Walk"))}
_MINUTES = range(10, 31, 2)


def _tree(rng: Random, asked: Asked) -> Arguments | None:
    if asked["splits"]:
        return _counts(rng, asked)
    k, numeric, depth = asked["features"], asked["numeric"], _depth(asked)
    if numeric > k:
        raise InputError(f"{numeric} of {k} features cannot be numeric.")
    if depth > k and not numeric and not asked["binary"]:
        raise InputError(f"A tree on {k} categorical features cannot be {depth} deep.")
    columns: dict[str, Any] = dict([*_FEATURES.items()][: k - numeric])
    columns |= {name: rng.sample(values, 4) for name, values in [*_MEASURED.items()][:numeric]}
    cases = list(product(*columns.values()))
    size = asked["size"] or 4 + 3 * depth
    rows = rng.sample(cases * -(-size // len(cases)), size)
    measured = asked["criterion"] == "variance"
    target, outcomes = ("Minutes", _MINUTES) if measured else _CLASSES[asked["classes"]]
    labels: dict[Any, Any] = {}
    _label(rng, rows, rng.sample(range(k), k), depth, outcomes, labels)
    column = [labels[row] + rng.choice((-2, 0, 2)) if measured else labels[row] for row in rows]
    if not measured and min(map(column.count, outcomes)) < size / (len(outcomes) + 1.5):
        return None
    table = dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)) | {target: column}
    return {"table": table, "max_depth": depth} if measured else {"table": table}


def _depth(asked: Asked) -> int:
    most = asked["max_depth"]
    if most is not None and (asked["depth"] or 1) > most:
        raise InputError(f"A tree cannot be {asked['depth'] or 1} deep when max_depth is {most}.")
    return int(asked["depth"] or min(2, most or 2))


def _label(
    rng: Random,
    rows: list[Any],
    order: list[int],
    depth: int,
    outcomes: Any,
    labels: dict[Any, Any],
) -> None:
    """Split on the next feature. One branch goes on, and each other gets one outcome."""
    j = order[0]
    cut = rng.choice(rows)[j]
    groups: dict[Any, list[Any]] = {}
    for row in rows:
        groups.setdefault(row[j] if isinstance(cut, str) else row[j] <= cut, []).append(row)
    largest = max(groups.values(), key=len)
    turn = rng.sample(outcomes, len(outcomes))
    for k, group in enumerate(groups.values()):
        if group is largest and depth > 1:
            _label(rng, group, [*order[1:], j], depth - 1, outcomes, labels)
        else:
            labels |= dict.fromkeys(group, turn[k % len(turn)])


def _counts(rng: Random, asked: Asked) -> Arguments | None:
    size, classes = asked["size"] or 16, asked["classes"]
    rows = [rng.randrange(classes) for _ in range(size)]
    splits = []
    for _ in range(asked["splits"]):
        odds = [rng.uniform(0.1, 0.9) for _ in range(classes)]
        left = [c for c in rows if rng.random() < odds[c]]
        if not 2 < len(left) < size - 2:
            return None
        splits.append([[left.count(c) for c in range(classes)]])
        splits[-1].append([rows.count(c) - left.count(c) for c in range(classes)])
    tally = [rows.count(c) for c in range(classes)]
    if min(tally) < 3 or len({typed(sorted(split)) for split in splits}) < len(splits):
        return None
    return {"counts": typed([tally]), "split": list(map(typed, splits))}


def _nodes(node: Any, depth: int = 0) -> Iterator[tuple[Any, int]]:
    yield node, depth
    for child in node.children:
        yield from _nodes(child, depth + 1)


def _suits(result: Any, asked: Asked) -> bool:
    nodes = list(_nodes(result.tree))
    if any(node.tied for node, _ in nodes) != asked["ties"]:
        return False
    for node, _ in nodes:
        counts = list(node.counts.values())
        undecided = not node.children and counts.count(max(counts, default=0)) > 1
        if not node.rows or (undecided and not asked["ties"]):
            return False
    return bool(max(depth for _, depth in nodes) == (1 if asked["splits"] else _depth(asked)))


RECIPES = {
    "tree": Recipe(
        (
            count("size", "rows", None, 6, 30),
            count("features", "columns to split on", 3, 2, len(_FEATURES)),
            count("numeric", "how many of the features are numbers", 0, 0, len(_MEASURED)),
            count("classes", "classes", 2, 2, max(_CLASSES)),
            count("depth", "splits on the longest path", None, 1, 3),
            flag("ties", "two splits tie somewhere"),
            count("splits", "class counts with this many splits, in place of a table", 0, 0, 4),
        ),
        ("table", "x", "y", "counts", "split"),
        _tree,
        _suits,
        room=None,
    )
}
