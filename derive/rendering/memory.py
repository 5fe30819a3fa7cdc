"""Work on a page that need not be done twice."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

_REMEMBERED = 256


def by_identity[F: Callable[..., Any]](function: F) -> F:
    """Remember results by which object the first argument is, and by the values of the others.

    Formulas and runs of text cannot be keys: they are tuples, so a sum equals the product of its
    terms. But a fixed sentence, or a matrix that is shown twice, is the same object each time.
    """
    known: dict[Hashable, tuple[object, Any]] = {}

    @wraps(function)
    def remembering(thing: object, *more: Hashable) -> Any:
        if (found := known.get(key := (id(thing), more))) is None:
            if len(known) >= _REMEMBERED:
                known.clear()
            found = known[key] = thing, function(thing, *more)  # which keeps the id from reuse
        return found[1]

    return remembering  # type: ignore[return-value]
