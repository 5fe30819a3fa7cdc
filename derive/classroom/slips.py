"""The errors in checked work: which are one and the same, which are slips, and which short cuts."""

from collections.abc import Hashable
from typing import Any

from derive.classroom.weighing import is_given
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


def is_set_up_right(line: Line) -> bool:
    """Whether a line has the right value until its arithmetic goes wrong: 2(3) + 3(2) = 13."""
    return line.reason == "link" and line.details[1] == line.expected


def is_slip(line: Line, report: Report) -> bool:
    """Whether a wrong value was worked out, as far as can be told, rather than made up."""
    carried = any(later.verdict == FOLLOWS and later.line >= line.line for later in report.lines)
    return bool(line.mistake or line.reason == "link" or is_mostly_right(line) or carried)


def is_another_problem(line: Line) -> bool:
    """Whether a matrix of the problem is written with most of its entries changed."""
    is_copy = line.verdict == WRONG and is_given(line.step or "") and not line.mistake
    return is_copy and 2 * len(line.entries) > max(len(_entries(line.given)), 2)


def short_cut(report: Report) -> Line | None:
    """The first wrong value that makes what follows from it easy: det = 1, or XᵀX = I."""
    if other := next(filter(is_another_problem, report.lines), None):
        return other
    easier = [
        line for line in report.lines if line.verdict in (WRONG, FOLLOWS) and _is_easier(line)
    ]
    for line in easier:
        # One cofactor of nine, or one entry of a matrix, may leave the rest as hard as it was.
        is_one_of_many = not isinstance(line.given, Matrix) and (
            str(line.step).endswith("]") or isinstance(line.worked and line.worked.value, Matrix)
        )
        if line.verdict == WRONG and (not is_one_of_many or line is not easier[-1]):
            return line
    return None


def _is_easier(line: Line) -> bool:
    """Whether a value has 0 or ±1 where the right one has not. A matrix needs two more of them."""
    right = line.expected if line.carried is None or line.verdict == FOLLOWS else line.carried
    given, due = _entries(line.given), _entries(right)
    if not given or len(given) != len(due) or line.step is None or line.reason == "coarse":
        return False
    gain = max(
        sum(a in plain for a in given) - sum(a in plain for a in due)
        for plain in ((0,), (0, 1, -1))
    )
    return gain > 1 and not line.mistake if len(given) > 1 else gain > 0


def _entries(value: Any) -> list[Value]:
    return list(value) if isinstance(value, Matrix) else [value] if isinstance(value, Value) else []
