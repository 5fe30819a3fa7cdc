"""Lines about a fitted equation, put in the form that its steps have.

It may not be solved for y, as in y − 4 = 0.6(x − 3) and log y = 0.29 + 0.44x, and it may be used
at an x that an earlier line sets. Its step lists in `logged` the columns whose logarithms it fits.
"""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from derive.checking.replay import Replay
from derive.core import exact
from derive.core.claims import Chain, Link
from derive.core.evaluation import scalar
from derive.core.exact import ONE, ZERO, Value, rational
from derive.core.formula import (
    Call,
    Formula,
    Grid,
    Name,
    Product,
    Quotient,
    call,
    map_operands,
    minus,
    walk,
)
from derive.core.names import typed
from derive.core.steps import Role

_X, _Y = Name("x"), Name("y")
_TARGETS = _Y, Name("y", "", "hat")
_NUMBER = r"-?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?"
_SETTING = rf"(?i:(?:when|at|for|if|put|substitut\w+) )?x *= *({_NUMBER})[:,]?"


class Rearranger:
    def __init__(self, run: Replay) -> None:
        steps = (done.step for done in run.done.values())
        step = next((step for step in steps if step.rule.role is Role.EQUATION), None)
        self._equation: Any = step and step.value
        self._logged = step.operands["logged"] if step else ()
        self._is_curve = _Y in self._logged
        self._point = ""

    def sets_x(self, text: str) -> bool:
        """Whether a line only says where the next y is taken: "When x = 10"."""
        setting = re.fullmatch(_SETTING, text) if self._equation is not None else None
        if setting:
            self._point = setting[1]
        return bool(setting)

    def applied(self, chain: Chain) -> Chain:
        left, right = chain.links[0].formula, chain.links[-1].formula
        point, self._point = self._point, ""
        if self._equation is None or left is None or right is None:
            return chain
        names = {node for side in (left, right) for node in walk(side) if isinstance(node, Name)}
        if point and left in _TARGETS and len(names) == 1 and not self._is_curve:
            at = Product((_Y, rational(*Fraction(point).as_integer_ratio())))
            return chain._replace(links=(Link(f"y({point})", at), *chain.links[1:]))
        if left in self._logged and isinstance(right, Grid) and len(names) == 1:
            # The data of a curve are a step only as their logarithms.
            logarithms = map_operands(right, lambda entry: call("ln", entry))
            return chain._replace(
                links=(_logarithm(left), chain.links[-1]._replace(formula=logarithms))
            )
        if len(chain.links) != 2 or left in _TARGETS or names not in ({_X, y} for y in _TARGETS):
            return chain
        if self._is_curve and isinstance(left, Call) and left.function == "log":
            name, formula = _logarithm(_Y), self._natural(right, left.base)
        elif factor := _coefficient(minus(left, right)):
            # The student's numbers stay as they were written, for they may be rounded.
            name, formula = Link("y", _Y), Quotient(_filled(minus(right, left), _X, ZERO), factor)
        else:
            return chain
        return chain._replace(links=(name, chain.links[-1]._replace(formula=formula)))

    def _natural(self, formula: Formula, base: int | None) -> Formula:
        """ln y, given log y. A log with no base has 10 or e, whichever is nearer the truth."""
        natural, scale = _with_logs(formula, call("ln", _X)), call("ln", base or 10)
        common = Product((scale, _with_logs(formula, Quotient(call("ln", _X), scale))))
        if base:
            return common
        true = exact.substitute(self._equation, dict.fromkeys(exact.letters(self._equation), ONE))
        with suppress(ArithmeticError):
            mine = scalar(_filled(_with_logs(formula, ONE), ONE, ZERO))
            # The exponent of a power curve is the same in any base.
            scaled = scalar(_filled(_with_logs(formula, ZERO), ONE, ZERO))
            gap, change = true - mine, scaled * (scalar(scale) - 1)
            if abs(exact.real(gap - change)) < abs(exact.real(gap)):
                return common
        return natural


def _logarithm(name: Formula) -> Link:
    return Link(f"ln {typed(name)}", call("ln", name))


def _with_logs(formula: Formula, log: Formula) -> Formula:
    if isinstance(formula, Call) and formula.function == "log" and formula.arguments == (_X,):
        return log
    return map_operands(formula, lambda operand: _with_logs(operand, log))


def _coefficient(difference: Formula) -> Value | None:
    """That of y, if y is only multiplied by a number."""
    with suppress(ArithmeticError):
        x = exact.symbol("x")
        a, b, c = (scalar(_filled(difference, x, y)) for y in (ZERO, ONE, rational(2)))
        if b - a == c - b and not exact.letters(b - a):
            return b - a
    return None


def _filled(formula: Formula, x: Formula, y: Value) -> Formula:
    if isinstance(formula, Name):
        return x if formula == _X else y
    return map_operands(formula, lambda operand: _filled(operand, x, y))
