"""How hard a problem is by hand, judged on the trace of its method."""

from collections.abc import Iterator
from math import log10
from typing import Any, NamedTuple

from derive.api.drawing.recipes import Recipe
from derive.core.exact import Rational, Symbolic, denominator, letters, numerator, terms
from derive.core.logarithms import LogSum
from derive.core.matrix import Matrix
from derive.core.steps import Step

_OPERATION = 4  # choosing a row operation and writing it down, in digits


class Effort(NamedTuple):
    denominator: int  # the largest in any step
    numerator: int
    work: float  # about the digits that have to be worked out


def effort(trace: Step, recipe: Recipe) -> Effort:
    below, above, work = 1, 0, 0.0
    for step in trace.walk():
        for number in () if step.rule.name in recipe.aside else _numbers(_new(step)):
            p, q = abs(int(number.numerator)), int(number.denominator)
            below, above = max(below, q), max(above, p)
            work += 1 + log10(p) + 2 * log10(q) if p else 0.5
        work += _OPERATION * len(step.operands.get("operations", ()))
        if step.rule.name == recipe.last:
            break
    return Effort(below, above, work)


def _new(step: Step) -> Any:
    """What a step works out: of a stage of a reduction, only the rows that change."""
    before = step.operands.get("before")
    if isinstance(before, Matrix):
        return tuple(row for row in step.value.rows if row not in before.rows)
    return step.value


def _numbers(value: Any) -> Iterator[Rational]:
    """The fractions in a value: √6/12 has 1/12. A logarithm is the calculator's work."""
    if isinstance(value, Rational):
        yield value
    elif isinstance(value, LogSum):
        yield Rational(10)
    elif isinstance(value, Symbolic):
        for part in (numerator(value), denominator(value)) if letters(value) else (value,):
            yield from terms(part).values()
    elif isinstance(value, Matrix | tuple):
        for entry in value:
            yield from _numbers(entry)
