"""A progress bar, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

lazy from tqdm import tqdm


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the fraction that is done. A job of one part shows nothing."""
    bar: Any = None

    def advance(fraction: float) -> None:
        nonlocal bar
        if bar is None and 0 < fraction < 1 and sys.stderr.isatty():
            layout = "{desc} {percentage:3.0f}% |{bar}| {remaining}"
            bar = stack.enter_context(tqdm(desc=title, total=1, leave=False, bar_format=layout))
        if bar is not None:
            bar.update(min(fraction, 1) - bar.n)

    with ExitStack() as stack:
        yield advance
