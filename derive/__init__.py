"""Worked solutions for least squares, matrices and decision trees, exact at every step.

>>> import derive
>>> derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2).result.coefficients
[9/4, -31/20, 5/4]
"""

from typing import Any

from derive.api.registry import KINDS
from derive.core.errors import InputError, OutputWarning
lazy from derive.api import functions  # these load SymPy, which `derive --help` does without
lazy from derive.api.solution import Solution
lazy from derive.classroom.handouts import handout
lazy from derive.classroom.marking import mark

__all__ = ["InputError", "OutputWarning", "Solution", "handout", "mark"]
__all__ += KINDS


def __getattr__(name: str) -> Any:
    if name not in KINDS:
        raise AttributeError(f"module 'derive' has no attribute {name!r}")
    return globals().setdefault(name, functions.function(KINDS[name]))


def __dir__() -> list[str]:
    return sorted(__all__)
