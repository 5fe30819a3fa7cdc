"""The bytes of a file that someone else has opened, and the text that they hold."""

import codecs
from typing import NamedTuple

lazy from charset_normalizer import from_bytes

from derive.core import limits
from derive.core.errors import InputError, excerpt

USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_GARBLED = 0.3  # the chaos at which bytes are not taken for Windows-1252


class Content(NamedTuple):
    name: str  # for messages
    data: bytes


def decode(content: Content, encoding: str | None = None) -> str:
    """The text of a file, without a byte order mark."""
    limits.within(len(content.data), limits.FILE_BYTES, f"bytes in {content.name}")
    allowed = [_known(encoding)] if encoding else USUAL_ENCODINGS
    matches = from_bytes(content.data, cp_isolation=allowed, threshold=99)
    # Not `best()`: it reads UTF-8 that is full of signs such as − and Σ as Windows-1252.
    for match in sorted(matches, key=lambda match: match.encoding == "cp1252"):
        if encoding or match.encoding != "cp1252" or match.chaos < _GARBLED:
            return str(match).removeprefix("\ufeff")
    tried = excerpt(encoding) if encoding else "UTF-8, UTF-16 or Windows-1252"
    raise InputError(
        f"{content.name} is not text in {tried}. "
        "Name its encoding with --encoding, or save it as UTF-8."
    )


def _known(encoding: str) -> str:
    try:
        return codecs.lookup(str(encoding)).name.removesuffix("-sig")
    except LookupError, ValueError:
        raise InputError(f"Unknown --encoding {excerpt(encoding)}. Try utf-8 or cp1252.") from None
