"""Characters that would act on a terminal or a compiler instead of being seen."""

from unicodedata import category

_DIRECTIONS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def hidden(character: str) -> bool:
    """Is it a control character, half a pair, or one that turns the text after it round?"""
    return category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTIONS


def visible(text: str) -> str:
    """Text on one line, with hidden characters written as their codes."""
    if text.isprintable():
        return text
    return "".join(" " if c in "\t\n" else ascii(c)[1:-1] if hidden(c) else c for c in text)
