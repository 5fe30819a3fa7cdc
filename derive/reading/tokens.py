"""Plain text cut into tokens. What stands between brackets is one token, with items of its own."""

import re
from functools import cache

from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.core.exact import ONE, Rational
from derive.core.formula import Written

DECIMAL = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
GROUPS = {"(": ")", "[": "]", "{": "}"}
# The kinds of token with which an operand can start, and end.
STARTS = frozenset({"number", "word", "function", "command", "Σ", *GROUPS})
ENDS = frozenset({"number", "word", "'", "%", *GROUPS})


class Unreadable(InputError):
    """The cause alone, as a clause. Whoever knows the place puts it in front."""


class Token:
    """`kind` is "number", "word", "function", "command", or else the sign or bracket itself."""

    __slots__ = ("items", "kind", "spaced", "text")

    def __init__(self, kind: str, text: str, spaced: bool) -> None:
        self.kind, self.text, self.spaced = kind, text, spaced
        self.items: list[Token] = []


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(
        r"([^\S\n]*+)(?:"
        r"(?P<number>(?:[0-9]+(?:\.[0-9]+|\.(?![.\w]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?:\.{3})?"
        r"|(?P<transpose>\^(?:T|\{(?:T|')\})|(?<=[A-Z\])])(?:\^t(?![a-z]{2})|\^\{t\}|\.T\b))"
        r"|(?P<function>sqrt|cbrt|[√∛∜]|log(?:_\{\w+\}|_[0-9]+|_e|[0-9]+(?=\s*[({\[\\]|\s+[\w.]))"
        r"|(?:log|ln|exp|abs)(?![a-z]{2}))"
        r"|(?P<series>(?:Σ|[sS]um(?![a-w]))(?:_\{[^{}]*\}|_i\b)?(?:\^\{\w+\}|\^\w)?(?:_| of\b)?)"
        r"|(?P<word>(?:(?!sqrt|log[\W\d_]|Σ)[^\W\d_])+"
        r"(?:[0-9]++(?!\.[0-9])|_\{[^{}]*\}|_[0-9]+|_i(?=[a-z]_)|_[^\W_]+)?)"
        r"|(?P<command>\\[a-zA-Z]+)"
        r"|(?P<sign>.))",
        re.DOTALL,
    )


_KINDS = {"transpose": "'", "series": "Σ"}


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    opened: list[tuple[list[Token], int]] = []
    for match in _pattern().finditer(text.rstrip()):
        kind = match.lastgroup or ""
        word = match[kind]
        kind = word if kind == "sign" else _KINDS.get(kind, kind)
        if kind in ")]}":
            if not opened or GROUPS[opened[-1][0][-1].kind] != kind:
                raise Unreadable(f"the bracket {excerpt(kind)} closes nothing")
            tokens, start = opened.pop()
            tokens[-1].text = text[start : match.end()]
            continue
        tokens.append(token := Token(kind, word, bool(match[1])))
        if kind in GROUPS:
            if len(opened) == limits.NESTING:
                raise Unreadable(f"brackets are nested more than {limits.NESTING} deep")
            opened.append((tokens, match.end() - 1))
            tokens = token.items
    if opened:
        raise Unreadable(f"the bracket {excerpt(opened[-1][0][-1].kind)} is never closed")
    return tokens


def source(tokens: list[Token]) -> str:
    """The text that tokens were cut from."""
    return "".join(" " * token.spaced + token.text for token in tokens).strip()


def split(tokens: list[Token], *kinds: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in kinds:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def decimal(text: str) -> Rational:
    """The value of a text that matches `DECIMAL`, perhaps after a sign."""
    if len(text) > limits.DIGITS or "e" in text or "E" in text:
        return written(text).value
    whole, _, places = text.partition(".")
    return Rational(int(whole + places), 10 ** len(places))


def written(text: str) -> Written:
    """A decimal, perhaps with a sign and an exponent, and the worth of its last digit."""
    if len(text) < 20 and text.isdigit():
        return Written(Rational(int(text)), ONE)
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, places = mantissa.partition(".")
    if (
        len(whole.lstrip("+-") + places) > limits.DIGITS
        or len(exponent) > 6
        or abs(int(exponent or 0)) > limits.DIGITS
    ):
        raise Unreadable(f"{excerpt(text)} has more than {limits.DIGITS} digits when written out")
    shift = int(exponent or 0) - len(places)
    unit = Rational(10**shift) if shift >= 0 else Rational(1, 10**-shift)
    return Written(int(whole + places) * unit, unit)
