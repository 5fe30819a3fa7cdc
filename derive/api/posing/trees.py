"""Decision trees, from a table or from class counts."""

from functools import partial
from math import ceil
from typing import Any

from derive.api.problem import Problem
from derive.core import limits
from derive.core.data import Dataset, Labels
from derive.core.errors import InputError, excerpt
from derive.core.exact import ZERO, Rational
from derive.core.formula import Name, Relation
from derive.methods.trees import counts as from_counts
from derive.methods.trees.criteria import FOR_CLASSES, Criterion
from derive.methods.trees.effort import LISTED_ROWS
from derive.methods.trees.naming import merged, unrounded
from derive.methods.trees.outcome import rules
from derive.methods.trees.table import Settings, default_criterion
from derive.methods.trees.tree import Learner
from derive.reading.datasets import read_dataset
from derive.reading.trees import read_counts, read_rows
from derive.reading.values import read_number

_FIRST_ROWS = 10  # shown of a table that is too long to list
_FIRST_COLUMNS = 20


def tree(
    table: Any,
    criterion: str | None,
    binary: bool,
    max_depth: int | None,
    min_samples_leaf: Any,
    min_impurity_decrease: Any,
    predict: Any,
    counts: Any,
    split: Any,
    **reading: Any,
) -> Problem:
    if counts is not None or split is not None:
        others = {
            "a table": table,
            "--binary": binary or None,
            "--max-depth": max_depth,
            "--min-samples-leaf": min_samples_leaf,
            "--min-impurity-decrease": min_impurity_decrease,
            "--predict": predict,
            **{f"--{name}": reading[name] for name in ("x", "y", "categorical")},
            "--criterion variance": criterion == "variance" or None,
        }
        for name, value in others.items():
            if value is not None:
                raise InputError(f"Class counts (--counts, --split) cannot be used with {name}.")
        return _from_counts(counts, split, criterion or "entropy")
    if table is None and reading["x"] is None and reading["y"] is None:
        raise InputError("A tree needs a table, or class counts in --counts and --split.")
    if reading["categorical"] is None:
        reading["categorical"] = ()
    data = read_dataset(table, purpose="tree", **reading)
    settings = Settings(
        criterion or default_criterion(data.target),
        binary,
        max_depth,
        _leaf_size(min_samples_leaf, data.size),
        _least_decrease(min_impurity_decrease),
    )
    new_rows = read_rows(predict, data.features)
    learner = Learner(data, settings, new_rows)
    given = {
        "features": [feature.name for feature in data.features],
        "target": data.target.name,
        "classes": learner.table.classes,
        "size": data.size,
        **settings._asdict(),
    }
    context = {
        "data": data,
        "rows": _first_rows(data),
        "numeric": [column.name for column in data.features if not isinstance(column, Labels)],
        "guessed": criterion is None,
        "predictions": new_rows,
        **_for_templates(learner.table.criterion, [column.name for column in data.features]),
    }
    is_listed = data.size <= LISTED_ROWS and len(data.features) <= _FIRST_COLUMNS
    on_paper = {"data": data.without_file()} if is_listed else None
    runs = {settings.criterion: learner.run}
    return Problem("tree", given, runs, context, by_detail=True, on_paper=on_paper)


def _from_counts(counts: Any, split: Any, criterion: str) -> Problem:
    tally, given = read_counts(counts, split)
    free = (
        name for name in map(from_counts.letter, range(2 * len(given))) if name not in dict(given)
    )
    splits = {name or next(free): parts for name, parts in given}
    if len(splits) < len(given):
        raise InputError("Two of the splits in --split have the same name.")
    limits.within(len(splits), limits.CATEGORIES, "splits")
    run = partial(from_counts.compare, tally=tally, splits=splits, name=criterion)
    asked = {"counts": tally, "splits": splits, "criterion": criterion}
    context = {"classes": from_counts.class_names(tally), "features": [*splits], "data": None}
    context |= _for_templates(FOR_CLASSES[criterion], [*splits])
    return Problem("tree", asked, {criterion: run}, context)


def _for_templates(criterion: Criterion, features: list[str]) -> dict[str, Any]:
    """What the wording needs in order to read a tally, a threshold or a tree."""
    return {
        "size_of": criterion.size,
        "sums": getattr(criterion, "sums", None),
        "named": lambda numbers: [features[k] for k in numbers],
        "unrounded": unrounded,
        "rules": rules,
        "merged": merged,
        "zip": zip,
        "S_given_F": Relation(Name("S"), "|", Name("F")),
    }


def _plain(given: Any, flag: str) -> Rational:
    value = read_number(given, flag, constant=True)
    if not isinstance(value, Rational) or value < 0:
        raise InputError(f"{flag} must be a plain number that is not negative: {excerpt(given)}.")
    return value


def _leaf_size(given: Any, rows: int) -> int:
    if given is None:
        return 1
    value = _plain(given, "--min-samples-leaf")
    if not value or (value > 1 and value.denominator != 1):
        raise InputError(
            "--min-samples-leaf is a whole number of rows, or a share between 0 and 1,"
            f" not {excerpt(given)}."
        )
    return int(ceil(value * rows) if value < 1 else value)


def _least_decrease(given: Any) -> Rational:
    return ZERO if given is None else _plain(given, "--min-impurity-decrease")


def _first_rows(data: Dataset) -> list[tuple[Any, ...]]:
    rows = slice(None if data.size <= LISTED_ROWS else _FIRST_ROWS)
    columns = (
        [column.categories[code] for code in column.codes[rows]]
        if isinstance(column, Labels)
        else [unrounded(value) for value in column.values(rows)]  # type: ignore[arg-type]
        for column in (*data.features[:_FIRST_COLUMNS], data.target)
    )
    return list(zip(*columns, strict=True))
