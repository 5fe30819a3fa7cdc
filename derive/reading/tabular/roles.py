"""Which columns of a table are the target and the features, and which are left out."""

import re
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion
from derive.reading.tabular.cells import is_number
from derive.reading.tabular.grid import Cells, Table, key, listing
from derive.reading.tabular.survey import Survey

# The last word of a header that may stand over row identifiers. Under the first kind any
# distinct whole numbers are labels; under the second, numbers must be 1, 2, 3, …
CODES = frozenset({"", "id", "rid", "tid", "uid", "uuid", "idx", "rowid", "identifier"})
COUNTERS = frozenset(
    """# № no nr num number n° nº sn sno slno srno serial index i row day name label key code obs
    observation sample example ex instance case record item point trial run subject student person
    patient participant customer""".split()  # noqa: SIM905
)
TESTED = 50_000  # rows that are enough to tell an identifier
NOTES = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "source"})
_BY_HAND = 200  # columns; nobody works a wider table by hand, and each is compared with each
_RESULTS = r"ŷ|y[_ ]?(hat|pred|fit)|fitted|predicted|resid(ual)?s?"


class Roles(NamedTuple):
    features: list[Cells]
    target: Cells
    left_out: tuple[tuple[str, str], ...]


def find(table: Table, wanted: Any, option: str) -> Cells:
    """The column with a name, in any letter case, with or without its unit, or at a position."""
    name, columns = str(wanted), table.columns
    for matches in (
        [c for c in columns if (c.header or c.name) == name],
        [c for c in columns if key(name) in (key(c.name), key(c.header or c.name))],
        [c for c in columns if key(name) in _aliases(c.name)],
        [c for c in columns if _joined(name) == _joined(c.name)],
        [c for j, c in enumerate(columns, 1) if name.strip() == str(j)],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " or ".join(str(columns.index(c) + 1) for c in matches)
            raise InputError(
                f"{table.name} has {len(matches)} columns that {option} {excerpt(name)} could "
                f"mean. Give the number of one: {numbers}."
            )
    names = [c.name for c in columns]
    hint = suggestion(name, names) or f" Its columns are {listing(names)}."
    raise InputError(f"{table.name} has no column {excerpt(name)} for {option}.{hint}")


def find_all(table: Table, wanted: Any, option: str) -> list[Cells]:
    """Columns named one by one, or in one text with commas between them."""
    if wanted is None:
        return []
    found = []
    for name in [wanted] if isinstance(wanted, str) or not hasattr(wanted, "__iter__") else wanted:
        try:
            found.append(find(table, name, option))
        except InputError:
            if not isinstance(name, str) or "," not in name:
                raise
            found += [find(table, part.strip(), option) for part in name.split(",")]
    return found


def _joined(name: str) -> str:
    return key(name).replace(" ", "").replace("_", "")


def _aliases(name: str) -> set[str]:
    """For `Height (cm)` or `Hours (x)`: the name alone, and what is in the brackets if a letter."""
    match = re.fullmatch(r"(.+?) ?[(\[](.+)[)\]]", key(name))
    return {match[1], *({match[2]} & {"x", "y"})} if match else set()


def assign(survey: Survey, x: Any, y: Any, weights: Cells | None) -> Roles:
    table, fit = survey.table, survey.fit
    features = find_all(table, x, "--x")
    for column in features:
        if features.count(column) > 1:
            raise InputError(f"--x names column {excerpt(column.name)} twice.")
    free = [c for c in table.columns if c is not weights and c not in features]
    working = _working(survey) if fit else []
    if y is None:
        target = _target(survey, free, working)
    elif len(targets := find_all(table, y, "--y")) != 1:
        raise InputError("--y takes the name of one column.")
    elif (target := targets[0]) in features:
        raise InputError(f"Column {excerpt(target.name)} cannot be both --x and --y.")
    free = [c for c in free if c is not target]
    reasons = dict.fromkeys(free, "unused")
    if not features:
        for column in free:
            if column.is_blank or _is_aside(table, column):
                continue
            if column in working:
                reasons[column] = "working"
            elif fit and not survey.is_numeric(column):
                reasons[column] = "identifier" if _is_identifier(survey, column) else "text"
            elif _is_notes(survey, column):
                reasons[column] = "text"
            else:
                features.append(column)
        identifiers = [c for c in features if _is_identifier(survey, c)]
        if len(identifiers) == len(features):  # of `No.` and `Day`, the later is the feature
            identifiers = identifiers[:-1]
        reasons |= dict.fromkeys(identifiers, "identifier")
        features = [c for c in features if c not in identifiers]
    if not features:
        raise InputError(_no_feature(survey, target, free))
    left_out = tuple((c.name, why) for c, why in reasons.items() if c not in features)
    return Roles(features, target, left_out)


def _target(survey: Survey, free: list[Cells], working: list[Cells]) -> Cells:
    table = survey.table
    if survey.fit:
        named = [c for c in free if key(c.name) == "y"]
        if len([c for c in free if c.header == "y"]) > 1:
            return find(table, "y", "--y")
        if named := named or [c for c in free if "y" in _aliases(c.name)]:
            return named[-1]
    for column in reversed(free):
        if not (column in working or _is_aside(table, column) or _is_notes(survey, column)):
            return column
    raise InputError(f"{table.name} has no column left for the target. Name it with --y.")


def why_not_numbers(table: Table, column: Cells) -> str:
    row, cell = next(((i, c) for i, c in enumerate(column) if c and not is_number(c)), (0, ""))
    cause = f"{excerpt(cell)} is not a number" if cell else "the cell is empty"
    return f"{table.place(row, column)}: {cause}"


def _no_feature(survey: Survey, target: Cells, free: list[Cells]) -> str:
    table = survey.table
    for column in free:
        if not survey.is_numeric(column):
            return f"{why_not_numbers(table, column)}, and no other column can be a feature."
    if free:
        return f"{table.name} has no feature beside {excerpt(target.name)}. Name one with --x."
    return (
        f"{table.name} has no column beside {excerpt(target.name)} to use as a feature. "
        "Separate columns with commas, semicolons, tabs or spaces."
    )


def _is_notes(survey: Survey, column: Cells) -> bool:
    """Whether a column holds remarks. For a tree, `Remarks` may be Pass and Fail in every row."""
    if key(column.name) not in NOTES or survey.is_numeric(column) or column in survey.categorical:
        return False
    cells = {cell for i, cell in enumerate(column) if i not in survey.summary}
    return survey.fit or "" in cells or not 1 < len(cells) <= limits.CATEGORIES


def _is_aside(table: Table, column: Cells) -> bool:
    """Whether a column is jottings beside the table: nameless, and blank in most rows."""
    return not column.header and 2 * sum(map(bool, column)) < len(table.lines)


def _is_identifier(survey: Survey, column: Cells) -> bool:
    if not survey.table.headed or column in survey.categorical:
        return False
    header = re.sub(r"(?<=[a-z])(?=I[Dd]$)|^Unnamed: \d+$", " ", column.header)
    words = re.findall(r"[^\W_]+°?|[#№]", key(header)) or [""]
    coded = words[-1] in CODES or words[0] == "id"
    counted = "".join(words) in COUNTERS or words[-1] in ("#", "no", "nr", "name")
    if not (coded or counted or (words[-1] == "number" and words[0] in COUNTERS)):
        return False
    rows = [i for i in range(min(len(survey.table.lines), TESTED)) if i not in survey.summary]
    top = list(islice(column, TESTED))
    cells = [top[i].removesuffix(".0") for i in rows if top[i]]
    if not survey.is_numeric(column) or (coded and all(map(str.isdecimal, cells))):
        return len(set(map(str.casefold, cells))) == len(cells)
    numbers, faults = survey.numbers(column)
    return any(
        all(
            i in faults or numbers.scaled[i] == n * numbers.scale for n, i in enumerate(rows, first)
        )
        for first in ((0, 1) if words[-1] in ("index", "i", "row", "#") else (1,))
    )


def _working(survey: Survey) -> list[Cells]:
    """Columns such as x², xy and x − x̄, which a hand calculation adds to the data."""
    columns = survey.table.columns
    if not 3 <= len(columns) <= _BY_HAND or not survey.table.headed:
        return []
    names = {c: _compact(c.name) for c in columns}
    symbols = {c: {names[c], *map(_compact, _aliases(c.name))} for c in columns}
    # A column xy shows that x and y are meant, whatever the data's own columns are called.
    implied = {"x", "y"} if "xy" in names.values() else set()
    found = []
    for column, name in names.items():
        others = {s for c in columns if c is not column for s in symbols[c] if s} | implied
        if _is_formula(name, others) or _is_product(survey, column, names):
            found.append(column)
    plain = [c for c in columns if c not in found and survey.is_numeric(c)]
    return found if len(plain) >= 2 else []


def _compact(name: str) -> str:
    """A header without the spaces and subscripts that vary: x_i y_i is xy."""
    return re.sub(r"(?<=[xy])_?[iᵢ](?![a-wz])|[\s${}]", "", key(name)).replace("**", "^")


def _is_formula(name: str, symbols: set[str]) -> bool:
    """Whether a header is made of other columns' names and arithmetic."""
    if "y" in symbols and re.fullmatch(rf"\(?(y[-−–])?({_RESULTS})\)?(\^2|²)?", name):
        return True
    if (
        name.isascii()
        and name.isalnum()
        and name.strip("xy")
        and not name.startswith(("ln", "log"))
    ):
        return False  # HR beside H and R need not be their product
    used = sorted((s for s in symbols if s in name and s != name), key=len, reverse=True)
    if not used:
        return False
    form = re.sub("|".join(map(re.escape, used)), "\0", name.replace("ȳ", "y\u0304"))
    form = re.sub(r"\0(\u0304|\u0305|_?bar|_?mean)|mean(\(\0\)|\0)?|[μµ]\0?", "\1", form)
    factor = r"(\0|\(\0[-−–]\1\))".replace(r"\1", r"\x01")
    power = r"(\^\d|[²³⁴⁵⁶]|_?squared|_?sq|_?cubed)"
    return any(
        re.fullmatch(pattern, form)
        for pattern in (
            rf"{factor}{power}",
            rf"{factor}{power}?([*·×⋅.]?{factor}{power}?){{1,3}}",
            r"\(?\0[-−–]\x01\)?",
            r"(ln|log(10)?)\(?\0\)?",
        )
    )


def _is_product(survey: Survey, column: Cells, names: dict[Cells, str]) -> bool:
    """Whether `x2` is x squared, or `ab` is a times b. Only the numbers can tell."""
    name = names[column]
    parts = {n: c for c, n in names.items() if n and n != name and n in name}
    if not parts:
        return False
    factor = f"({'|'.join(map(re.escape, sorted(parts, key=len, reverse=True)))})([2-6]?)"
    factors = [(parts[n], power) for n, power in re.findall(factor, name)]
    if re.sub(factor, "", name) or not all(survey.is_numeric(c) for c in (column, *dict(factors))):
        return False

    def top(c: Cells) -> list[Any]:
        return survey.numbers(c).numbers.values(slice(20))

    powers = [[value ** int(power or 1) for value in top(c)] for c, power in factors]
    rows = enumerate(zip(top(column), *powers, strict=True))
    return all(i in survey.summary or given == prod(rest) for i, (given, *rest) in rows)
