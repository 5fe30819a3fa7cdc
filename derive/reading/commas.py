"""What a comma between digits is: a decimal comma, a thousands mark, or a separator."""

import re
from collections.abc import Iterable, Iterator

from derive.core.errors import excerpt
from derive.reading.tokens import GROUPS, Token, Unreadable, source

DECIMAL, THOUSANDS = "decimal", "thousands"
EITHER = r"[1-9][0-9]{0,2},[0-9]{3}"  # decimal or thousands
_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?"
_DECIMAL = r"[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?"


def runs(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Where numbers are joined by commas with no space: the start and end of each such run."""
    start = 0
    while start < len(tokens) - 2:
        end = start + 1
        while (
            tokens[start].kind == "number"
            and end + 1 < len(tokens)
            and (tokens[end].kind, tokens[end + 1].kind) == (",", "number")
            and not (tokens[end].spaced or tokens[end + 1].spaced)
        ):
            end += 2
        if end > start + 1:
            yield start, end
        start = end


def habit(numbers: Iterable[str]) -> str | None:
    """How these numbers show their writer to use commas, if they do."""
    found = None
    for number in numbers:
        if re.fullmatch(EITHER, number):
            continue
        if re.fullmatch(_DECIMAL, number):
            return DECIMAL
        if "." in number or re.fullmatch(_GROUPED, number):
            found = THOUSANDS
    return found


def numbers(tokens: list[Token]) -> list[str]:
    """The numbers among tokens, with their commas, as evidence of a habit."""
    return re.findall(r"[0-9.]+(?:,[0-9.]+)*", source([t for t in tokens if t.kind not in GROUPS]))


def without_commas(number: str, usual: str | None) -> str | None:
    """One number respelt with a decimal point, or None if it cannot be one number."""
    if re.fullmatch(EITHER, number) and usual is None:
        raise ambiguous(number)
    if re.fullmatch(_GROUPED, number) and not (usual == DECIMAL and re.fullmatch(EITHER, number)):
        return number.replace(",", "")
    return number.replace(",", ".") if re.fullmatch(_DECIMAL, number) else None


def ambiguous(number: str) -> Unreadable:
    return Unreadable(
        f"{excerpt(number)} is ambiguous; write thousands with no comma, decimals with a point,"
        " and a space between entries"
    )


def joined(tokens: list[Token], usual: str | None) -> list[Token]:
    """The tokens with each run that can be one number made one."""
    result: list[Token] = []
    done = 0
    for start, end in runs(tokens):
        if number := without_commas(source(tokens[start:end]), usual):
            result += [*tokens[done:start], Token("number", number, tokens[start].spaced)]
            done = end
    return result + tokens[done:]
