"""What the wording templates may call. docs/templates.md lists it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from operator import itemgetter
from typing import Any

from markupsafe import Markup

from derive.core import exact, forms
from derive.core.evaluation import stages
from derive.core.exact import Value
from derive.core.formula import (
    Formula,
    Grid,
    Label,
    Listing,
    Name,
    Relation,
    Series,
    dot,
    subscript,
    walk,
)
from derive.core.matrix import Matrix, Quantity
from derive.core.names import typed
from derive.core.rows import RowOperation
from derive.core.steps import Step
from derive.rendering.boxes import Array, Box, Fenced, Scripts, sign
from derive.rendering.chains import chain
from derive.rendering.document import Code, Equation, Figure
from derive.rendering.markup import Displayed, Reader, Reference
from derive.rendering.moves import move_box
from derive.rendering.numbers import Style, rounded
from derive.rendering.precision import interval_digits
from derive.rendering.telling import TELLING
from derive.rendering.typesetting import ATOM, SIGNED, Setting, name_box, row, typeset

_changed = lru_cache(maxsize=64)(Style._replace)


def show(step: Step, deeper: bool = False, rule: str = "", **more: Any) -> Markup:
    """A step in the words of its rule. `deeper` puts its headings one level down."""
    text = TELLING.get().text(
        f"rules/{rule or step.rule.name}.j2", step=step, **step.operands, **more
    )
    return Markup(re.sub(r"(?m)^ *##", "###", text) if deeper else text)


def once(remark: str) -> bool:
    """Whether this is the first time in the document that a remark is called for."""
    said = TELLING.get().said
    is_new = remark not in said
    said.add(remark)
    return is_new


def number() -> int:
    """The number of the next step of the solution."""
    telling = TELLING.get()
    telling.step_number += 1
    return telling.step_number


def equation(
    step: Step,
    value: bool = True,
    decimal: bool = False,
    working: bool = True,
    first: int = 0,
    digits: int | None = None,
    name: Formula | None = None,
) -> Displayed:
    """A step's chain from its formula `first` on: name, formulas, arithmetic and value."""
    telling = TELLING.get()
    formulas = list(step.formulas[first:]) if working else []
    if value and isinstance(step.value, Quantity | int):
        if telling.context["brief"]:
            formulas = formulas[-1:]
        elif formulas and _is_arithmetic(formulas[-1]):
            formulas += stages(formulas[-1])
        formulas.append(step.value)
        if decimal and isinstance(step.value, exact.Symbolic):
            formulas.append(forms.factored(step.value))
    name = name or step.name
    named = [] if name is None else [name]
    style = telling.style._replace(digits=digits) if digits else telling.style
    return Displayed(step.id, chain(named + formulas, style, decimal))


def _is_arithmetic(formula: Formula) -> bool:
    return all(
        type(node) not in (Name, Label, Series, Relation, Listing)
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
    style = TELLING.get().style
    style = style._replace(digits=digits) if digits else style
    if not fractions and style.numbers == "auto":
        style = style._replace(numbers="decimal")
    return Displayed(key, chain(formulas, style, decimal))


def inline(*formulas: Formula, decimal: bool = False) -> Setting:
    """The same inside a sentence."""
    style = TELLING.get().style
    left, links, _, _ = chain(formulas, style, decimal)
    parts = [box for symbol, side in links for box in (sign(symbol), side)]
    printed = {} if links else typeset(formulas[-1], style).printed  # a chain has its own signs
    return Setting(row(parts if left is None else [left, *parts]), SIGNED, "", printed)


def ref(step: Step | str, otherwise: Any = "") -> Reference:
    """The label of a step's equation, or its name where the equation is not shown."""
    if isinstance(step, str):
        return Reference(step, otherwise)
    return Reference(step.id, otherwise or step.name or step.formulas[0])


def stage(step: Step, operations: bool = True) -> tuple[Equation, bool]:
    """A matrix of a row reduction with the operations that gave it, and whether it is exact."""
    operands = step.operands
    grid = Grid(step.value.rows, bar=operands["bar"], pivot=operands["pivot"])
    return reached(grid, operands["operations"], operations)


def clearing(step: Step) -> tuple[int, int, bool, bool, bool]:
    """The row and column of a stage's pivot, counted from 1, and three facts for its sentence.

    They are whether the pivot was scaled, whether entries are left above it, and whether a row was
    divided. A template would be slow to find them.
    """
    told, rows = step.operands, step.value.rows
    i, j = told["pivot"]
    scaled = rows[i][j] != told["before"].rows[i][j]
    divided = any(move.divisor != 1 for move in told["operations"])
    return i + 1, j + 1, scaled, any(map(itemgetter(j), rows[:i])), divided


def reached(
    grid: Grid, operations: Sequence[RowOperation], listed: bool = True
) -> tuple[Equation, bool]:
    """The same for any grid. Operations are `listed` only if they and it are printed exactly."""
    style = TELLING.get().style
    exactly = _changed(style, exact=True)
    matrix = typeset(grid, exactly)
    if matrix.printed:
        return Equation(typeset(grid, style).box), False
    if not operations:
        return Equation(matrix.box), True
    moves: Any = tuple([move_box(move, exactly) for move in operations if listed])
    return Equation(None, (("∼", matrix.box),), "", moves if all(moves) else ()), True


def multiplied(step: Step) -> Any:
    """The two matrices that a step ends by multiplying, if it does."""
    factors = getattr(step.formulas[-1], "factors", ()) if step.formulas else ()
    return factors if len(factors) == 2 and all(isinstance(f, Matrix) for f in factors) else ()


def dot_products(step: Step, names: Sequence[Formula] = ()) -> list[Equation]:
    """Each entry of a step's product of two matrices, written out. `names` are theirs."""
    style = TELLING.get().style
    if not (factors := multiplied(step)):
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
    return typeset(formula, _changed(TELLING.get().style, **changes))


def is_rounded(formula: Formula | Setting, **changes: Any) -> bool:
    return bool((formula if isinstance(formula, Setting) else styled(formula, **changes)).printed)


def short(value: Value) -> Setting:
    """A real constant for comparing by eye: a decimal of no more digits than a rounded one has."""
    style = TELLING.get().style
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
    telling = TELLING.get()
    drawn = import_module(f"derive.rendering.figures.{kind}").draw(*arguments, **options)
    return drawn._replace(caption=Reader(telling.values, telling.style).inlines(caption.strip()))  # type: ignore[no-any-return]


_CALLED = show, number, once, equation, display, inline, ref, stage, clearing, dot_products, figure
FUNCTIONS: dict[str, Any] = {
    **{function.__name__: function for function in _CALLED},
    "interval_digits": interval_digits,
    "lazily": lambda function, *arguments: cache(partial(function, *arguments)),
    "name": Name,
    "listing": lambda items, brackets="()": Listing(tuple(items), brackets),
}
FILTERS: dict[str, Any] = {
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
TESTS: dict[str, Any] = {"rounded": is_rounded}
