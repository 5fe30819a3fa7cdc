"""The bytes of a file that someone else has opened, and the text that they hold."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from derive.core import limits
from derive.core.errors import InputError, excerpt

# With every encoding allowed, a short Windows file is mostly taken for something else.
USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class Content(NamedTuple):
    name: str  # for messages
    data: bytes


def decode(content: Content, encoding: str | None = None) -> str:
    """The text of a file, without a byte order mark."""
    from charset_normalizer import from_bytes

    limits.within(len(content.data), limits.FILE_BYTES, f"bytes in {content.name}")
    allowed = [_known(encoding)] if encoding else USUAL_ENCODINGS
    match = from_bytes(content.data, cp_isolation=allowed).best()
    if match is None:
        tried = excerpt(encoding) if encoding else "UTF-8, UTF-16 or Windows-1252"
        raise InputError(
            f"{content.name} is not text in {tried}. "
            "Name its encoding with --encoding, or save it as UTF-8."
        )
    return str(match).removeprefix("\ufeff")


def _known(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise InputError(f"Unknown --encoding {excerpt(encoding)}. Try utf-8 or cp1252.") from None
