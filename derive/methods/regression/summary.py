"""A sample that is given only by its sums, as in "n=11 x=8 y=15 xx=41 xy=41 yy=55"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from derive.core.errors import InputError, excerpt
from derive.core.exact import Value, real
from derive.core.formula import Formula
from derive.core.names import typed
from derive.methods.regression.lines import mean_name, spread_name
from derive.methods.regression.model import Model
from derive.methods.regression.sample import Sample
from derive.methods.regression.terms import Term

_CENTRED = r"(?:ss?(xx|xy|yx|yy)|([xy])(?:bar|mean)|mean(?:of)?([xy]))"
_LINE = {"x": (1, 0), "y": (0, 1), "xx": (2, 0), "xy": (1, 1), "yy": (0, 2)}


class Summary(NamedTuple):
    features: int
    sums: dict[Term, Value]
    centred: dict[str, Value]  # x̄ as "x", and Sxy as "xy"


def understand(named: Mapping[str, Value]) -> Summary:
    """The names are `names.spelling`s. x2 is x², unless there is an x1 to make it a feature."""
    keys = [name.casefold() for name in named]
    numbers = [int(digit) for key in keys for digit in re.findall(r"x(\d)", key)]
    summary = Summary(max(numbers) if 1 in numbers else 1, {}, {})
    for name, key in zip(named, keys, strict=True):
        place: dict[Term, Value] | dict[str, Value] = summary.sums
        if (match := re.fullmatch(_CENTRED, key)) and summary.features == 1:
            place, meaning = summary.centred, "".join(sorted(match[match.lastindex or 0]))
        else:
            meaning = _term(name, summary.features, 1 in numbers)  # type: ignore[assignment]
        if meaning in place:
            raise InputError(f"--sums gives {excerpt(name)} twice, under two names.")
        place[meaning] = named[name]  # type: ignore[index]
    return summary


def _term(name: str, features: int, numbered: bool) -> Term:
    factor = r"(x[1-9]|y)(?:\^(\d\d?))?" if numbered else r"([xy])(?:\^?(\d\d?))?"
    key, exponents = name.casefold().removeprefix("sum"), [0] * (features + 1)
    if key != "n" and not re.fullmatch(f"(?:{factor})+", key):
        raise InputError(
            f"--sums does not know {excerpt(name)}. It takes n and sums such as x, y, xx, xy, yy, "
            "x^2y and x1x2, or for a line xbar, ybar, Sxx, Sxy and Syy."
        )
    for letter, power in re.findall(factor, key):
        exponents[-1 if letter == "y" else int(letter[1:] or 1) - 1] += int(power or 1)
    return tuple(exponents)


def stated(model: Model, summary: Summary) -> list[tuple[Formula, Value]]:
    """What was given, by the names that a page has for it."""
    centred = [
        ((spread_name if len(key) > 1 else mean_name)(model, key), value)
        for key, value in summary.centred.items()
    ]
    return [*((model.sum_name(term), value) for term, value in summary.sums.items()), *centred]


def sample_of(model: Model, summary: Summary) -> Sample:
    sums = dict(summary.sums)
    size = sums.get(model.one)
    if size is not None and (real(size) != size or real(size).denominator != 1 or real(size) < 1):
        raise InputError(f"In --sums, n counts the points, so it cannot be {excerpt(size)}.")
    if summary.centred and size is not None:
        _uncentre(sums, summary.centred)
    missing = [term for term in model.sums if term not in sums and term != model.yy]
    if missing:
        names = ", ".join(_key(model, term) for term in missing[:8]) + ", …" * (len(missing) > 8)
        raise InputError(f"--sums lacks what this fit needs: {names}.")
    _refuse_impossible(model, sums)
    wanted = {term: sums[term] for term in model.sums if term in sums}
    return Sample(None if size is None else int(real(size)), wanted)


def _uncentre(sums: dict[Term, Value], centred: Mapping[str, Value]) -> None:
    """Σx = n·x̄ and Σxy = Sxy + ΣxΣy/n"""
    n = sums[0, 0]
    for key, term in _LINE.items():
        parts = [sums.get(_LINE[axis]) for axis in key]
        if key not in centred:
            continue
        if len(key) == 1:
            value = n * centred[key]
        elif parts[0] is not None and parts[1] is not None:
            value = centred[key] + parts[0] * parts[1] / n
        else:
            raise InputError(f"With S{key}, --sums needs the sums x and y, or xbar and ybar.")
        if sums.setdefault(term, value) != value:
            other = f"S{key}" if len(key) > 1 else f"{key}bar"
            raise InputError(f"In --sums, {key} and {other} disagree. Give only one of them.")


def _refuse_impossible(model: Model, sums: Mapping[Term, Value]) -> None:
    """Real data give a positive semidefinite [X y]ᵀ[X y], which elimination tests."""
    rows = [[sums[term] for term in row] for row in model.layout]
    names = [row[j] for j, row in enumerate(model.layout)]
    if model.yy in sums:
        rows.append([*(row[-1] for row in rows), sums[model.yy]])
        names.append(model.yy)
    rank = 0
    for j, name in enumerate(names):
        pivot, *rest = rows[j][j:]
        if real(pivot) < 0 or (not pivot and any(rest)):
            raise InputError(
                f"No data have these sums: the sum of {_key(model, name)} is too small beside the "
                "others. Check each against the problem, and give rounded ones more digits."
            )
        rank += bool(pivot)
        for i in range(j + 1, len(rows)) if pivot else ():
            rows[i] = [p - rows[i][j] / pivot * q for p, q in zip(rows[i], rows[j], strict=True)]
    if model.one in sums and rank > real(sums[model.one]):
        raise InputError(f"No data have these sums: they need at least {rank} points. Check n.")


def _key(model: Model, term: Term) -> str:
    return typed(model.summand(term)).replace(" ", "") if any(term) else "n"
