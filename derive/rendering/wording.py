"""Runs the wording templates over a trace. docs/templates.md lists what they may call."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from derive.core import exact, forms
from derive.core.evaluation import stages
from derive.core.exact import Value
from derive.core.formula import Formula, Grid, Listing, Name, dot, subscript, walk
from derive.core.matrix import Matrix, Quantity
from derive.core.names import typed
from derive.core.steps import Step
from derive.rendering.boxes import Array, Box, Fenced, Scripts, sign
from derive.rendering.chains import chain
from derive.rendering.document import Code, Document, Equation, Figure
from derive.rendering.environment import blame, environment
from derive.rendering.markup import Displayed, Reader, Reference
from derive.rendering.moves import move_box
from derive.rendering.notation import CLOSE, OPEN
from derive.rendering.numbers import Style, rounded
from derive.rendering.typesetting import ATOM, SIGNED, Setting, name_box, row, typeset

DETAILS = ("answer", "brief", "normal", "full")


class Voice(NamedTuple):
    """How a solution is told."""

    detail: str = "normal"
    style: Style = Style()
    templates: Path | None = None
    pictures: bool = True  # whether the format can show a figure that has no sketch


class _Telling:
    """One document in the making."""

    def __init__(self, voice: Voice, context: Mapping[str, Any]) -> None:
        self.style, self.detail = voice.style, DETAILS.index(voice.detail)
        self.environment = _environment(voice.templates)
        self.context = {
            "detail": voice.detail,
            "brief": self.detail < 2,
            "full": self.detail > 2,
            "pictures": voice.pictures,
            "digits": voice.style.digits,
            "layout": "layouts/solution.j2",
            **context,
        }
        self.values: list[Any] = []
        self.step_number = 0
        self.said: set[str] = set()

    def text(self, template: str, **more: Any) -> str:
        return self.environment.get_template(template).render(self.context, **more)


_SMALL = [Markup(number) for number in range(100)]
_TELLING: ContextVar[_Telling] = ContextVar("telling")


def compose(template: str, context: Mapping[str, Any], voice: Voice) -> Document:
    """The document that a template, such as "problems/fit.j2", gives."""
    telling = _Telling(voice, context)
    token = _TELLING.set(telling)
    try:
        with blame(voice.templates):
            text = telling.text(template)
            return Reader(telling.values, voice.style).document(text)
    finally:
        _TELLING.reset(token)


@jinja2.pass_context  # which keeps Jinja from calling it on constants while it compiles
def _finalize(_: object, value: Any) -> Markup:
    """Wording passes. Any other value is set aside, and a token takes its place."""
    if type(value) is Markup:
        return value
    if type(value) is int and 0 <= value < 100:
        return _SMALL[value]  # which reads the same as wording, and leaves its sentence fixed
    if isinstance(value, jinja2.Undefined):
        value._fail_with_undefined_error()
    if type(value) is Step:
        value = inline(value.name, value.value) if value.name else value.value
    values = _TELLING.get().values
    values.append(value)
    return _token(len(values) - 1)


@lru_cache(maxsize=256)
def _token(number: int) -> Markup:
    return Markup(f"{OPEN}{number}{CLOSE}")


def show(step: Step, deeper: bool = False, rule: str = "", **more: Any) -> Markup:
    """A step in the words of its rule. `deeper` puts its headings one level down."""
    text = _TELLING.get().text(
        f"rules/{rule or step.rule.name}.j2", step=step, **step.operands, **more
    )
    return Markup(re.sub(r"(?m)^ *##", "###", text) if deeper else text)


def once(remark: str) -> bool:
    """Whether this is the first time in the document that a remark is called for."""
    said = _TELLING.get().said
    is_new = remark not in said
    said.add(remark)
    return is_new


def number() -> int:
    """The number of the next step of the solution."""
    telling = _TELLING.get()
    telling.step_number += 1
    return telling.step_number


def equation(
    step: Step,
    value: bool = True,
    decimal: bool = False,
    working: bool = True,
    first: int = 0,
    digits: int | None = None,
) -> Displayed:
    """A step's chain from its formula `first` on: name, formulas, arithmetic and value."""
    telling = _TELLING.get()
    formulas = list(step.formulas[first:]) if working else []
    if value and isinstance(step.value, Quantity | int):
        if telling.detail < 2:
            formulas = formulas[-1:]
        elif formulas and _is_arithmetic(formulas[-1]):
            formulas += stages(formulas[-1])
        formulas.append(step.value)
        if decimal and isinstance(step.value, exact.Symbolic):
            formulas.append(forms.factored(step.value))
    named = [] if step.name is None else [step.name]
    style = telling.style._replace(digits=digits) if digits else telling.style
    return Displayed(step.id, chain(named + formulas, style, decimal))


def _is_arithmetic(formula: Formula) -> bool:
    return all(
        type(node).__name__ not in ("Name", "Label", "Series", "Relation", "Listing")
        and not (type(node) is Grid and node.gap)
        for node in walk(formula)
    )


def display(
    *formulas: Formula,
    decimal: bool = False,
    key: str = "",
    fractions: bool = True,
    digits: int = 0,
) -> Displayed:
    """Formulas that are equal, as a chain. Without `fractions`, it has them only on request."""
    style = _TELLING.get().style
    style = style._replace(digits=digits) if digits else style
    if not fractions and style.numbers == "auto":
        style = style._replace(numbers="decimal")
    return Displayed(key, chain(formulas, style, decimal))


def inline(*formulas: Formula, decimal: bool = False) -> Setting:
    """The same inside a sentence."""
    left, links, _, _ = chain(formulas, _TELLING.get().style, decimal)
    parts = [box for symbol, side in links for box in (sign(symbol), side)]
    return Setting(row(parts if left is None else [left, *parts]), 0, "", {})


def ref(step: Step | str, otherwise: Any = "") -> Reference:
    """The label of a step's equation, or its name where the equation is not shown."""
    if isinstance(step, str):
        return Reference(step, otherwise)
    return Reference(step.id, otherwise or step.name or step.formulas[0])


def stage(step: Step, operations: bool = True) -> tuple[Equation, bool]:
    """A matrix of a row reduction with the operations that gave it, and whether it is exact."""
    style, operands = _TELLING.get().style, step.operands
    grid = Grid(step.value.rows, bar=operands["bar"], pivot=operands["pivot"])
    exactly = style._replace(exact=True)
    matrix = typeset(grid, exactly)
    if matrix.printed:
        return Equation(typeset(grid, style).box), False
    if not operands["operations"]:
        return Equation(matrix.box), True
    moves = [move_box(move, exactly) for move in operands["operations"] if operations]
    beside = () if None in moves else tuple(filter(None, moves))
    return Equation(None, (("∼", matrix.box),), "", beside), True


def dot_products(step: Step, names: Sequence[Formula] = ()) -> list[Equation]:
    """Each entry of a step's product of two matrices, written out. `names` are theirs."""
    style = _TELLING.get().style
    factors: Any = getattr(step.formulas[-1], "factors", ()) if step.formulas else ()
    if len(factors) != 2 or not all(isinstance(factor, Matrix) for factor in factors):
        return []
    whole = typeset(step.name or 0, style)
    name: Box = whole.box if whole.strength == ATOM else Fenced(whole.box)
    columns = factors[1].T.rows
    equations: list[Equation] = []
    for i, entries in enumerate(factors[0].rows):
        for j, column in enumerate(columns):
            place = subscript(i + 1, j + 1) if len(columns) > 1 else str(i + 1)
            formula = dot(entries, column)
            written = chain([Name("c"), formula, *stages(formula), step.value[i, j]], style)
            index = name_box("c", place).sub  # type: ignore[union-attr]
            left = typeset(names[len(equations)], style).box if names else Scripts(name, index)
            equations.append(written._replace(left=left))
    return equations


def styled(formula: Formula, **changes: Any) -> Setting:
    return typeset(formula, _TELLING.get().style._replace(**changes))


def short(value: Value) -> Setting:
    """A real constant for comparing by eye: a decimal of no more digits than a rounded one has."""
    style = _TELLING.get().style
    if style.numbers == "fraction":
        return typeset(value, style)
    numeral, shown, _ = rounded(exact.real(value), style.digits)
    if shown == value:
        return styled(value, numbers="decimal")
    return Setting(numeral, SIGNED, "rounded", {value: shown})


def column(values: Iterable[Formula], **changes: Any) -> list[Setting]:
    """Values for one column of a table, all in one notation."""
    whole = styled(Grid(tuple((value,) for value in values)), **changes)
    assert type(whole.box) is Array
    return [whole._replace(box=entries[0]) for entries in whole.box.rows]


def columns(rows: Iterable[Iterable[Formula]], **changes: Any) -> list[tuple[Setting, ...]]:
    """The rows of a table, with each column in one notation."""
    return list(zip(*(column(c, **changes) for c in zip(*rows, strict=True)), strict=True))


def figure(kind: str, caption: Markup, *arguments: Any, **options: Any) -> Figure:
    """The figure that `derive.rendering.figures.<kind>.draw` makes of the arguments."""
    from importlib import import_module

    telling = _TELLING.get()
    drawn = import_module(f"derive.rendering.figures.{kind}").draw(*arguments, **options)
    return drawn._replace(caption=Reader(telling.values, telling.style).inlines(caption.strip()))  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def _environment(folder: Path | None) -> jinja2.Environment:
    wording = environment(folder, _finalize)
    functions = show, number, once, equation, display, inline, ref, stage, dot_products, figure
    wording.globals |= {function.__name__: function for function in functions}
    wording.globals |= {"name": Name, "listing": lambda items, b="()": Listing(tuple(items), b)}
    wording.filters |= {
        "column": column,
        "columns": columns,
        "math": styled,
        "typed": typed,
        "code": Code,
        "exact": lambda formula: styled(formula, exact=True),
        "decimal": lambda formula: styled(formula, numbers="decimal"),
        "short": short,
        "factored": forms.factored,
        "non_zero": forms.non_zero,
        "letter": forms.name_of,
    }
    wording.tests["rounded"] = lambda x, **changes: bool(
        (x if type(x) is Setting else styled(x, **changes)).printed
    )
    return wording
