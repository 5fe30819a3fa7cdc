"""Working that is not a named step: arithmetic written out in a line, and equations."""

import re
from collections.abc import Iterable

from derive.classroom.weighing import Method
from derive.core.exact import Rational
from derive.core.matrix import Matrix
from derive.core.steps import GIVEN
from derive.core.verdicts import FOLLOWS, Line


def is_worked(line: Line) -> bool:
    """Whether a value has its working on its own line: det = 2(3) - 5(1) = 1, or det = 6 - 5."""
    links = re.split("[=≈]", line.text)[1:]
    if isinstance(line.given, Matrix):
        return any(len(_numbers(link)) > len(list(line.given)) for link in links[:-1])
    if not isinstance(line.given, Rational):
        links = links[:-1]
    idle = {"0", str(line.given).lstrip("-")}  # 12 + 0 shows nothing about 12
    return any(len(found) > 1 + bool(idle.intersection(found)) for found in map(_numbers, links))


def equations(lines: Iterable[Line], method: Method) -> int:
    """How many different equations in several unknowns hold, apart from those of the problem."""
    copied = [step.value for step in method.steps.values() if step.rule == GIVEN]
    rows = zip(*(matrix.rows for matrix in copied if isinstance(matrix, Matrix)), strict=False)
    stated = {_signature(" ".join(str(entry) for part in row for entry in part)) for row in rows}
    written = {
        _signature(line.text): None
        for line in lines
        if line.step is None and (line.is_right or line.verdict == FOLLOWS)
        if len(set(re.findall(r"[^\W\d_]\w*", line.text.partition("=")[0]))) > 1
    }
    return len(written.keys() - stated)


def _numbers(text: str) -> list[str]:
    return re.findall(r"(?<![\w.])\d[\d./]*", text)


def _signature(text: str) -> tuple[str, ...]:
    """The numbers of an equation that are written however it is arranged."""
    return tuple(sorted(number for number in _numbers(text) if number not in ("0", "1")))
