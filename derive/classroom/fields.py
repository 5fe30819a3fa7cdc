"""The values of a handout file, checked one by one. A fault is reported with its place."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any

from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion


@contextmanager
def place(where: str) -> Iterator[None]:
    """Say where bad input is, and spell the command's options in the message as a file's keys."""
    try:
        yield
    except InputError as error:
        message = re.sub(r"(?<![\w'-])--([a-z][a-z-]*)", _as_key, str(error))
        raise InputError(f"{where}: {message}") from None


def _as_key(option: re.Match[str]) -> str:
    return option[1].replace("-", "_")


def table(given: Any, known: Iterable[str], what: str) -> dict[str, Any]:
    """A table's entries by their known names, whatever the case, and with - or _ between words."""
    if not isinstance(given, Mapping):
        raise InputError(f"{what} is a table of keys and values, not {excerpt(given)}.")
    names = {name.casefold(): name for name in known}
    found: dict[str, Any] = {}
    for key, value in given.items():
        name = names.get(key.casefold().replace("-", "_"))
        if name is None:
            hint = suggestion(key, [*names.values()]) or f" It takes {', '.join(names.values())}."
            raise InputError(f"{what} has no key {excerpt(key)}.{hint}")
        if name in found:
            raise InputError(f"{name} is given twice.")
        found[name] = value
    return found


def text(value: Any, name: str) -> str:
    if isinstance(value, date):
        return f"{value.day} {value:%B %Y}"
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"{name} is text in quotes, not {excerpt(value)}.")
    limits.within(len(str(value)), limits.SHEET_TEXT, f"characters in {name}")
    return str(value).strip()


def amount(value: Any, name: str, low: str, high: int) -> Decimal:
    """A number such as 2.5, which may come as text from the command line."""
    written = f"{Decimal(str(value)):f}" if isinstance(value, float) else str(value)  # not 1e-05
    plain = re.fullmatch(r"\d{1,9}(?:\.\d{0,6})?|\.\d{1,6}", written.strip(), re.ASCII)
    if not plain or not Decimal(low) <= Decimal(plain[0]) <= high:
        raise InputError(f"{name} is a number from {low} to {high:,}, not {excerpt(value)}.")
    return Decimal(plain[0])


def numeral(number: Decimal) -> str:
    """7.5 or 10, never 7.50 or 1E+1."""
    return f"{number.normalize():f}"
