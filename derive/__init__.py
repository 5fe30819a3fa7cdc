"""Worked solutions for least squares, matrices and decision trees, exact at every step.

>>> import derive
>>> derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2).result.coefficients
[9/4, -31/20, 5/4]
"""

from importlib import import_module
from typing import Any

from derive.api.registry import KINDS
from derive.core.errors import InputError, OutputWarning

# Imported on use, so that `derive --help` never loads SymPy.
_HOMES = {
    "Solution": "derive.api.solution",
    "handout": "derive.classroom.handouts",
    "mark": "derive.classroom.marking",
}

__all__ = ["InputError", "OutputWarning", *KINDS, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in KINDS:
        globals()[name] = import_module("derive.api.functions").function(KINDS[name])
    elif name in _HOMES:
        globals()[name] = getattr(import_module(_HOMES[name]), name)
    else:
        raise AttributeError(f"module 'derive' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
