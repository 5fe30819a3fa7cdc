"""The errors in checked work: which are one and the same, which are slips, and which short cuts."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from derive.core.exact import Value
from derive.core.matrix import Matrix
from derive.core.verdicts import FOLLOWS, WRONG, Line, Report


def distinct(report: Report) -> list[Line]:
    """The first line of each error. A named mistake, or a wrong value, counts once."""
    first: dict[Hashable, Line] = {}
    for line in report.lines:
        if line.verdict == WRONG:
            same = line.line if line.given is None else repr((line.given, line.expected))
            first.setdefault(line.mistake or same, line)
    return list(first.values())


def is_mostly_right(line: Line) -> bool:
    """Whether a wrong matrix has at most a third of its entries wrong."""
    return isinstance(line.given, Matrix) and 0 < 3 * len(line.entries) <= len(_entries(line.given))


def is_slip(line: Line, report: Report) -> bool:
    """Whether a wrong value was worked out, as far as can be told, rather than made up."""
    carried = any(later.verdict == FOLLOWS and later.line >= line.line for later in report.lines)
    return bool(line.mistake or line.reason == "link" or is_mostly_right(line) or carried)


def short_cut(report: Report) -> Line | None:
    """The first wrong value that makes what follows from it easy: det = 1, or XᵀX = I."""
    return next((line for line in report.lines if line.verdict == WRONG and _eases(line)), None)


def _eases(line: Line) -> bool:
    right = line.expected if line.carried is None else line.carried
    given, due = _entries(line.given), _entries(right)
    if not given or len(given) != len(due) or line.step is None or line.reason == "coarse":
        return False
    gain = max(
        sum(a in plain for a in given) - sum(a in plain for a in due)
        for plain in ((0,), (0, 1, -1))
    )
    if len(given) > 1:
        return gain > 1 and not line.mistake
    # One cofactor of nine, or one entry of a matrix, leaves the rest as hard as it was.
    is_one_of_many = line.step.endswith("]") or isinstance(
        line.worked and line.worked.value, Matrix
    )
    return gain > 0 and not is_one_of_many


def _entries(value: Any) -> list[Value]:
    return list(value) if isinstance(value, Matrix) else [value] if isinstance(value, Value) else []
