"""What every random generator is made of."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from derive.api.options import Option, choice, count
from derive.core.errors import InputError

type Arguments = dict[str, Any]
type Asked = Mapping[str, Any]  # every wish and every option of the kind, settled


class Recipe(NamedTuple):
    wishes: tuple[Option, ...]
    drawn: tuple[str, ...]  # the options that it fills in or replaces, so they cannot be given
    # A likely problem, or None for a miss. It raises `InputError` if there can be none.
    propose: Callable[[Random, Asked], Arguments | None]
    # Whether the method's result has the shape that was asked for.
    suits: Callable[[Any, Asked], bool] = lambda result, asked: True
    # How much larger than a matrix problem's its numbers may be; None if they take a calculator.
    room: Callable[[Asked], float] | None = lambda asked: 1
    cost: int = 1  # of a proposal, against that of a matrix
    aside: tuple[str, ...] = ()  # rules whose values may be awkward
    last: str = ""  # the last rule that is judged, if statistics follow it


def _refuse(rng: Random, asked: Asked) -> None:
    raise InputError("There are no random problems of this kind. Give one of your own.")


NO_RECIPE = Recipe((), (), _refuse)  # so that a new kind works everywhere before it has its own

LEVELS = (
    choice("difficulty", "how large the numbers are", "easy normal hard", "normal"),
    count("largest", "the largest number in the problem", None, 1, 99),
    count("denominator", "the largest denominator in the working", None, 1, 10**6),
)


def typed(rows: Iterable[Iterable[object]]) -> str:
    """A matrix as a user would type it."""
    return "; ".join(" ".join(map(str, row)) for row in rows)
