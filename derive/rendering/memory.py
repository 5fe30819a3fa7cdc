"""Work on a page that need not be done twice."""

from collections.abc import Callable
from functools import wraps
from typing import Any

_REMEMBERED = 256


def by_identity[F: Callable[..., Any]](function: F) -> F:
    """Remember the last result for each object that is given as the first argument.

    Formulas and runs of text cannot be keys: they are tuples, so a sum equals the product of its
    terms. But a fixed sentence, or a matrix that is shown twice, is the same object each time.
    """
    known: dict[int, tuple[object, tuple[object, ...], Any]] = {}

    @wraps(function)
    def remembering(thing: object, *more: object) -> Any:
        if (found := known.get(id(thing))) and found[1] == more:
            return found[2]
        if len(known) >= _REMEMBERED:
            known.clear()
        result = function(thing, *more)
        known[id(thing)] = thing, more, result  # holding it keeps its id from being used again
        return result

    return remembering  # type: ignore[return-value]
