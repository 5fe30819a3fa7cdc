"""Results and steps as users get them: SymPy values in Python, strings in JSON."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from derive.core.exact import Rational, Symbolic, Value, to_sympy
from derive.core.logarithms import LogRatio, LogSum
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.steps import Step

FORMAT = 1
_RESERVED = frozenset(sympy.__all__)


_numbered_root = lru_cache(maxsize=64)(str)  # every entry of a case or a vector repeats it


class _Syntax(StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, number: Any) -> str:
        return str(Rational(number.p, number.q))  # Python's own str stops at 4,300 digits

    _print_Integer = _print_Rational

    def _print_ComplexRootOf(self, root: Any) -> str:
        return _numbered_root(root)

    def _print_Symbol(self, symbol: Any) -> str:
        # SymPy would read a bare E or I as its own constant.
        return f"Symbol('{symbol.name}')" if symbol.name in _RESERVED else str(symbol.name)


def _text(value: Value) -> str:
    if not isinstance(value, Symbolic) or isinstance(value, LogSum | LogRatio):
        return str(value)
    if type(value) is Symbolic:  # a row reduction repeats most of its entries at each stage
        return _remembered(value.numer.ring, value.numer, value.denom)
    return _printed(value)


@lru_cache(maxsize=1024)
def _remembered(ring: Any, numer: Any, denom: Any) -> str:
    return _printed(Symbolic(numer, denom))


def _printed(value: Symbolic) -> str:
    # Sorting the terms of a long constant would evaluate each of them many times over.
    expr = to_sympy(value)
    slow = value.lazy or expr.has(sympy.CRootOf)
    return str(_Syntax({"order": "none"} if slow else {}).doprint(expr))


def _convert(
    thing: Any,
    value: Callable[[Value], Any],
    matrix: Callable[[list[list[Any]]], Any],
    record: Callable[..., Any],
) -> Any:
    def convert(part: Any) -> Any:
        if isinstance(part, Rational | Symbolic):
            return value(part)
        if isinstance(part, sympy.Expr):  # a value that a method wants kept in this form
            return part if value is to_sympy else str(_Syntax().doprint(part))
        if isinstance(part, Matrix):
            return matrix([list(map(value, row)) for row in part.rows])
        if hasattr(part, "_asdict"):
            return record(**convert(part._asdict()))
        if isinstance(part, Mapping):
            return {key: convert(item) for key, item in part.items()}
        return list(map(convert, part)) if isinstance(part, list | tuple) else part

    return convert(thing)


def to_python(result: Any) -> Any:
    """A named tuple becomes a namespace, a tuple a list, and a value or a matrix SymPy's."""
    return _convert(result, to_sympy, sympy.Matrix, SimpleNamespace)


def to_json(thing: Any) -> Any:
    return _convert(thing, _text, list, dict)


def value_json(value: Any) -> Any:
    """The value of a step, where a matrix of one column is a vector."""
    return to_json(tuple(value) if isinstance(value, Matrix) and value.shape[1] == 1 else value)


def step_json(step: Step) -> dict[str, Any]:
    record = {"id": step.id, "rule": step.rule.name, "value": value_json(step.value)}
    if step.name is not None:
        record["name"] = typed(step.name)
    if operations := step.operands.get("operations"):
        record["operations"] = [typed(operation.formula()) for operation in operations]
    if step.steps:
        record["steps"] = list(map(step_json, step.steps))
    return record
