"""What a tree takes besides a table: class counts, and rows to classify."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from derive.core import limits
from derive.core.data import Column, Labels
from derive.core.errors import InputError, excerpt, suggestion
from derive.core.exact import Rational, Value
from derive.reading.tabular.grid import key
from derive.reading.values import read_list, read_matrix, read_number
lazy from derive.reading.tabular.frames import columns_of, entries, texts

type Counts = tuple[int, ...]
type Branches = tuple[Counts, ...]

_QUOTED = r'"[^"]*"'


def read_counts(counts: Any, splits: Any) -> tuple[Counts, list[tuple[str, Branches]]]:
    """A node's class counts, and each split's name (or "") and branches, which must add up."""
    tally = None
    if counts is not None:
        if isinstance(counts, str):  # [9+, 5-]
            counts = re.sub(r"(?<=\d)[-+−](?=[\s,\])]|$)", "", counts)
        tally = _whole(read_list(counts, "--counts", constant=True), "--counts")
        if not any(tally):
            raise InputError("--counts holds no rows: every count is 0.")
    found = []
    for number, (name, given) in enumerate(_each_split(splits), 1):
        what = f"--split {excerpt(name) if name else number}"
        branches = tuple(_whole(row, what) for row in read_matrix(given, what).rows)
        sums = tuple(map(sum, zip(*branches, strict=True)))
        limits.within(sum(sums), limits.COUNT, f"rows in {what}")
        if sum(map(any, branches)) < 2:
            raise InputError(f'{what} needs two branches with rows, such as "2 3; 4 0".')
        if (tally := tally or sums) != sums:
            raise InputError(
                f"The branches of {what} add up to the class counts {_spaced(sums)},"
                f" but the node has {_spaced(tally)}. Give one row of counts for each branch."
            )
        found.append((name, branches))
    if tally is None:
        raise InputError("--counts is missing.")
    return tally, found


def _each_split(given: Any) -> list[tuple[str, Any]]:
    if isinstance(given, Mapping):
        return [(str(name), branches) for name, branches in given.items()]
    given = given.tolist() if hasattr(given, "tolist") else given
    several = isinstance(given, list | tuple) and all(map(_is_whole_split, given))
    found = []
    for split in given if several else [] if given is None else [given]:
        named = isinstance(split, str) and re.fullmatch(r"(?s)([^:=]+)[:=](.*)", split)
        found.append((named[1].strip(), named[2]) if named else ("", split))
    return found


def _is_whole_split(item: Any) -> bool:
    """Rather than one branch of a split."""
    if isinstance(item, list | tuple):
        return any(isinstance(row, list | tuple) for row in item)
    return isinstance(item, str) or len(getattr(item, "shape", ())) == 2


def _whole(values: Sequence[Value], what: str) -> Counts:
    for value in values:
        if not isinstance(value, Rational) or value.denominator != 1 or value < 0:
            raise InputError(f"{what} holds {excerpt(value)}, which is not a number of rows.")
    counts = tuple(int(value) for value in values)  # type: ignore[arg-type]
    limits.within(len(counts), limits.CATEGORIES, f"classes in {what}")
    limits.within(sum(counts), limits.COUNT, f"rows in {what}")
    return counts


def _spaced(counts: Counts) -> str:
    return " ".join(map(str, counts))


def read_rows(given: Any, features: Sequence[Column]) -> list[dict[str, str | Rational]]:
    """The rows of --predict. Each gives all the features in order, or some of them by name."""
    if hasattr(given, "columns") and (frame := columns_of(given)):
        columns = (entries(values, "--predict") for _, values in frame)
        given = [dict(zip(dict(frame), row, strict=False)) for row in zip(*columns, strict=True)]
    elif hasattr(given, "to_dict"):  # one row of a data frame
        given = dict(zip(given.to_dict(), entries(given, "--predict"), strict=False))
    elif getattr(given, "shape", None):
        given = entries(given, "--predict")
    if given is None:
        return []
    if not isinstance(given, list | tuple) or _is_one_row(given, features):
        given = [given]
    limits.within(len(given), limits.PREDICTED_ROWS, "rows in --predict")
    return [
        {column.name: _cell(value, column) for column, value in _pairs(row, features)}
        for row in given
    ]


def _is_one_row(items: Sequence[Any], features: Sequence[Column]) -> bool:
    if len(features) == 1 or any(isinstance(item, list | tuple | Mapping) for item in items):
        return False
    if not all(isinstance(item, str) for item in items):
        return True
    return len(items) == len(features) and not all(
        "=" in item or len(_fields(item)) == len(features) for item in items
    )


def _fields(text: str) -> list[str]:
    """Split at the strongest separator that is outside quotes."""
    bare = re.sub(_QUOTED, "", text)
    separator = next((s for s in ";\t," if s in bare), r"\s")
    return [field.strip() for field in re.findall(rf"(?:{_QUOTED}|[^{separator}])+", text)]


def _pairs(row: Any, features: Sequence[Column]) -> Iterable[tuple[Column, Any]]:
    if isinstance(row, str):
        row = _named(row, features) or (_fields(row) if len(features) > 1 else row)
    if isinstance(row, Mapping):
        return [(_column(str(name), features), value) for name, value in row.items()]
    cells = row if isinstance(row, list | tuple) else [row]
    if len(cells) != len(features):
        names = excerpt(", ".join(column.name for column in features), 100)
        raise InputError(
            f"--predict needs one value for each of {names}, and has {len(cells)}."
            " Separate them with commas, or name each: feature=value."
        )
    return zip(features, cells, strict=True)


def _named(text: str, features: Sequence[Column]) -> dict[str, str]:
    """The values of "a=1, b=2". The = of a category such as <=30 names nothing."""
    if not re.search(r"[^<>=!\s,;]\s*=", text):
        return {}
    known = "|".join(re.escape(c.name) for c in sorted(features, key=lambda c: -len(c.name)))
    first, *pieces = re.split(rf"(?i)(?:^|[\s,;])({known}|\w+)\s*=", text)
    if first.strip() or not pieces:
        raise InputError(f"--predict: {excerpt(first.strip())} is not of the form feature=value.")
    names = [_column(name, features).name for name in pieces[::2]]
    if len(set(names)) < len(names):
        raise InputError(f"--predict gives a feature twice in {excerpt(text)}.")
    return dict(zip(names, (value.strip(" \t,;") for value in pieces[1::2]), strict=True))


def _column(name: str, features: Sequence[Column]) -> Column:
    for column in sorted(features, key=lambda column: column.name != name):
        if key(column.name) == key(name):
            return column
    hint = suggestion(name, [column.name for column in features])
    raise InputError(f"--predict: the tree has no feature {excerpt(name)}.{hint}")


def _cell(given: Any, column: Column) -> str | Rational:
    what = f"--predict, {excerpt(column.name)}"
    if isinstance(column, Labels):
        text = texts([given], what)[0].strip()
        text = text[1:-1] if re.fullmatch(_QUOTED, text) else text
        if not text:
            raise InputError(f"{what} has no value.")
        # The code 2.0 is the code 2.
        keys = key(text), re.sub(r"^(-?\d+)\.0*$", r"\1", text)
        return next((c for wanted in keys for c in column.categories if key(c) == wanted), text)
    value = read_number(given, what, constant=True)
    if not isinstance(value, Rational):
        raise InputError(f"{what} must be a plain number, not {excerpt(given)}.")
    return value
