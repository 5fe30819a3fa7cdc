"""A cap on algebra. Each costly operation is priced from its operands before it is begun.

Prices are in rough microseconds, but no clock is read: the same problem always has the same fate.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LEFT: ContextVar[list[float] | None] = ContextVar("left", default=None)


class Exhausted(Exception):
    """The algebra would cost more than its budget."""


@contextmanager
def budget(allowed: float) -> Iterator[None]:
    token = _LEFT.set([allowed])
    try:
        yield
    finally:
        _LEFT.reset(token)


def spend(price: float) -> None:
    if (left := _LEFT.get()) is not None:
        left[0] -= min(price, 10**12)
        if left[0] < 0:
            raise Exhausted
