"""A cap on algebra. Each costly operation is priced from its operands before it is begun.

Prices are in rough microseconds, but no clock is read: the same problem always has the same fate.
"""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from contextvars import ContextVar


class Exhausted(Exception):
    """The algebra would cost more than its budget."""


class _Account:
    def __init__(self, allowed: float) -> None:
        self.left = allowed
        self.bought: set[Hashable] = set()


_ACCOUNT: ContextVar[_Account | None] = ContextVar("account", default=None)


def budget(allowed: float) -> AbstractContextManager[object]:
    return _ACCOUNT.set(_Account(allowed))


def spend(price: float) -> None:
    if account := _ACCOUNT.get():
        account.left -= min(price, 10**12)
        if account.left < 0:
            raise Exhausted


def spend_once(price: float, result: Hashable) -> None:
    """Pay for a result that is remembered: once in each problem, whatever came before it."""
    if (account := _ACCOUNT.get()) and result not in account.bought:
        account.bought.add(result)
        spend(price)
