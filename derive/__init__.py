"""Worked solutions for least squares, matrices and decision trees, exact at every step.

>>> import derive
>>> derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2).result.coefficients
[9/4, -31/20, 5/4]
"""

# Nothing is loaded until it is used: the command starts here, before it can catch a Ctrl-C, and
# `derive --help` does without SymPy.
lazy from typing import Any

lazy from derive.api import functions
lazy from derive.api.registry import KINDS
lazy from derive.api.solution import Solution as Solution
lazy from derive.classroom.handouts import handout as handout
lazy from derive.classroom.marking import mark as mark
lazy from derive.core.errors import InputError as InputError
lazy from derive.core.errors import OutputWarning as OutputWarning


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name not in KINDS:
        raise AttributeError(f"module 'derive' has no attribute {name!r}")
    return globals().setdefault(name, functions.function(KINDS[name]))


def __dir__() -> list[str]:
    return ["InputError", "OutputWarning", "Solution", "handout", "mark", *KINDS]
