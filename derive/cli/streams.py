"""The standard streams, set up so that a write either arrives whole or fails."""

import codecs
import os
import sys

lazy from derive.rendering.formats.text_cells import spelled


def prepare() -> None:
    codecs.register_error("spell", _spell)
    # Python has None for a stream that is closed. Reading these finds nothing, and writing fails.
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode, closefd=False))
    for name in "stdout", "stderr":
        old = getattr(sys, name)
        # Python writes UTF-8 in any locale, which suits a file but not every terminal.
        local = old.isatty() and os.name == "posix" and "PYTHONIOENCODING" not in os.environ
        # Always buffered: under PYTHONUNBUFFERED, what a full disk cuts short is dropped unseen.
        new = os.fdopen(
            old.fileno(),
            "w",
            buffering=1 if name == "stderr" else -1,
            encoding="locale" if local else old.encoding,
            errors="spell",
            closefd=False,
        )
        setattr(sys, name, new)


def _spell(error: UnicodeError) -> tuple[str, int]:
    """Help and messages are spelt as a solution is: 2x3 for 2×3."""
    assert isinstance(error, UnicodeEncodeError)
    return spelled(error.object[error.start : error.end], ascii=True), error.end
