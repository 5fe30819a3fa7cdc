"""The report on checked work: the first wrong line, why, and the verdict on every other."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from markupsafe import Markup

from derive.core.exact import Value, letters
from derive.core.forms import term_by_term
from derive.core.formula import Formula, Grid, Name, dot, walk
from derive.core.matrix import Matrix, Quantity
from derive.core.rows import RowOperation
from derive.core.steps import Step
from derive.core.verdicts import UNREADABLE, Line, Report
from derive.rendering.document import Code, Document, Equation, Listing
from derive.rendering.vocabulary import multiplied, reached
from derive.rendering.wording import Voice, compose

_ENTRIES_WORKED = 3


def layout(report: Report, reveal: bool = True) -> dict[str, Any]:
    """What turns a problem's own template into the report."""
    return {
        **_HELPERS,
        "layout": "check/layout.j2",
        "report": report,
        "reveal": reveal,
        "errors": [line for line in report.lines if line.is_error],
        "unreadable": [line for line in report.lines if line.verdict == UNREADABLE],
    }


def summary(report: Report, voice: Voice) -> Document:
    """The report's opening sentences alone."""
    return compose("check/summary.j2", layout(report), voice)


def remark(line: Line, voice: Voice, reveal: bool = True) -> Document:
    """What there is to say of one line. Without `reveal` it gives no right value away."""
    return compose("check/remark.j2", {**_HELPERS, "line": line, "reveal": reveal}, voice)


def _excerpt(text: str, length: int = 44) -> Code:
    """A claim on one line, with the middle of a long one left out."""
    text = "; ".join(" ".join(row.split()) for row in text.strip().splitlines())
    text = text.replace("=; ", "= ").replace(";;", ";").replace("[ ", "[")
    if len(text) <= length:
        return Code(text)
    head, tail = text[: length * 3 // 5], text[-length * 2 // 5 + 2 :]
    if ";" in head and ";" in tail:  # leave out whole rows, so that no two seem to be one
        return Code(f"{head.rpartition(';')[0]}; …;{tail.partition(';')[2]}")
    return Code(f"{head.rpartition(' ')[0] or head} … {tail.partition(' ')[2] or tail}")


def _stage(line: Line) -> Equation:
    """The matrix that a line's operations give."""
    return reached(Grid(line.carried.rows, bar=line.details[1]), line.operations)[0]


def _cells(line: Line) -> list[Any]:
    places = [entry.place for entry in line.entries if type(entry.place) is tuple]
    return places if len(places) <= _ENTRIES_WORKED else []


def _leading_to(line: Line) -> list[Step]:
    """The steps just under the worked one that the mistake is in: a minor, or an entry."""
    assert line.worked is not None
    inner = line.worked.steps
    chosen = [step for step in inner if len(inner) == 1 or step.indices in _cells(line)]
    chosen += line.slipped[:1] if line.slipped[:1] and line.slipped[0].id != line.step else ()
    under = (step.steps if len(step.steps) == 1 else () for step in chosen)
    steps = {
        s.id: s for step, parts in zip(chosen, under, strict=True) for s in (*parts, step)
    }.values()
    return [s for s in steps if s.name and s.formulas and isinstance(s.value, Quantity)]


def _wrong_products(line: Line) -> list[int]:
    """Which of the dot products of a step that multiplies two matrices were got wrong."""
    assert line.worked is not None
    value = line.worked.value
    if not multiplied(line.worked) or not isinstance(value, Matrix):
        return []
    if value.shape[1] == 1 and type(line.worked.name) is Name:  # a's first entry may be a₀ or a₁
        return []
    return [(i - 1) * value.shape[1] + j - 1 for i, j in _cells(line)]


def _own_product(line: Line) -> list[Formula]:
    """The chain for a number that is one entry of a worked matrix times a vector."""
    assert line.worked is not None
    right = line.carried if line.after_mistake else line.expected
    factors = multiplied(line.worked)
    if line.worked.id == line.step or not factors or right not in line.worked.value:
        return []
    formula = dot(factors[0].rows[list(line.worked.value).index(right)], factors[1])
    return [line.name or 0, formula, right]


def _is_equation(step: Step) -> bool:
    """Whether a step's last formula, with its x, is already the way to write its value."""
    named = step.formulas and any(type(node) is Name for node in walk(step.formulas[-1]))
    return bool(named and isinstance(step.value, Value) and letters(step.value))


def _stretches(steps: Iterable[Step]) -> list[list[Formula | None]]:
    return [[s.name for s in group] for _, group in groupby(steps, lambda step: step.rule.name)]


def _moves(operations: Iterable[RowOperation]) -> list[Formula]:
    return [operation.formula() for operation in operations]


def _unbroken(wording: str) -> Markup:
    """Wording on one line, as a list item or a table cell needs."""
    return Markup(" ".join(wording.split()))


_HELPERS: dict[str, Any] = {
    "quoted": Listing,
    "excerpt": _excerpt,
    "stage_of": _stage,
    "leading_to": _leading_to,
    "wrong_products": _wrong_products,
    "own_product": _own_product,
    "is_equation": _is_equation,
    "term_by_term": term_by_term,
    "stretches": _stretches,
    "moves": _moves,
    "unbroken": _unbroken,
    "is_value": lambda value: isinstance(value, Value),
    "is_matrix": lambda value: isinstance(value, Matrix),
    "is_quantity": lambda value: isinstance(value, Quantity | int),
    "is_cell": lambda place: type(place) is tuple,
}
