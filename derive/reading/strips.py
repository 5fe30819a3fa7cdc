"""The rows of matrices that one line of work holds, and the operations written beside them."""

import re
from typing import NamedTuple

from derive.reading.lines import Line, masked
from derive.reading.links import NUMBER, is_word
from derive.reading.moves import ROW
from derive.reading.plain import plain
from derive.reading.tokens import Unreadable, tokenize


class Slice(NamedTuple):
    """One row of one matrix, and the columns that it takes up with its walls."""

    start: int
    end: int
    text: str
    wall: str  # "" for a bare row


class Strip(NamedTuple):
    """A line as rows of matrices. It is `pure` if nothing else is on it but operations."""

    line: Line
    text: str
    slices: list[Slice]
    pure: bool
    moves: str


NUMBERS = re.compile(rf" *+{NUMBER}(?: ++(?:\| ++)?{NUMBER})*+")
_BOXED = re.compile(r"([⎡⎢⎣⎛⎜⎝])([^⎤⎥⎦⎞⎟⎠]*)[⎤⎥⎦⎞⎟⎠]")
_BRACKETED = re.compile(r"([\[(])[^\])(\[]*[\])]")
BAR = re.compile("[|│]")
EQUALS = re.compile("[=≈]")
TWO_ENTRIES = re.compile(r"[\w)] *[,&] *\S|[\w)] +[-−]?[\w(.√]")
_ROW_LABEL = re.compile(r"\s*(?:[Rr]|[Rr]ow ?)[0-9₀-₉]+(?: *:| +(?=\[)|  ) *(?=[-−\d\[|])")
_GAP = re.compile(r"(?<=[\]⎤⎥⎦⎞⎟⎠])|  +(?=\S)| (?=[(←→]|<-|->)")
_GIVES = re.compile(r"(?:/\d+|\))?(?: *(?::|=|->|=>|→|gives:?)| (?=[ \[])) *")


def strip_of(line: Line) -> Strip:
    text, moves = line.text, ""
    if not text or text == "#" or "\n" in text or "\\begin" in text:
        return Strip(line, text, [], False, "")
    if NUMBERS.fullmatch(text):
        return Strip(line, text, [bare_row(text, 0)], True, "")
    if "[" in text and not text.isascii():  # the brackets that mark a pivot
        text = _BOXED.sub(lambda box: box[0].replace("[", " ").replace("]", " "), text)
    if ROW.search(text):
        text, moves = _apart(text)
    slices = _walled(text)
    if slices and not outside(text, slices).strip(" ,;"):
        return Strip(line, text, slices, True, moves)
    unwalled = [piece.wall for piece in slices] in ([], ["("])
    if unwalled and not EQUALS.search(text) and is_entries(text):
        return Strip(line, text, [bare_row(text, 0)], True, moves)
    return Strip(line, text, slices, False, moves)


def bare_row(text: str, start: int) -> Slice:
    row = text[start:].lstrip()
    return Slice(len(text) - len(row), len(text), row.rstrip(";"), "")


def outside(text: str, slices: list[Slice]) -> str:
    for piece in slices:
        text = text[: piece.start] + " " * (piece.end - piece.start) + text[piece.end :]
    return text


def _walled(text: str) -> list[Slice]:
    slices = []
    if not text.isascii():
        slices = [Slice(*box.span(), box[2], box[1]) for box in _BOXED.finditer(text)]
        text = outside(text, slices)
    if "[" not in text and "(" not in text and "|" not in text and "│" not in text:
        return slices
    top = masked(text)
    for group in _BRACKETED.finditer(top):
        row = text[group.start() + 1 : group.end() - 1]
        is_row = TWO_ENTRIES.search(masked(row)) if group[1] == "(" else "[" not in row[:2]
        if is_row and ";" not in row and is_entries(row):
            slices.append(Slice(*group.span(), row, group[1]))
    bars = [bar.start() for bar in BAR.finditer(top)]
    if len(bars) == 3 and not EQUALS.search(top, bars[0], bars[2]):  # | 1 2 | 3 |
        del bars[1]
    for start, end in zip(bars[::2], bars[1::2], strict=False):
        row = text[start + 1 : end]
        if (
            ";" not in row and is_entries(row) and not re.fullmatch(r"\s*[A-Z]\S*\s*", row)
        ):  # not |A|
            slices.append(Slice(start, end + 1, row, "|"))
    return sorted(slices)


def is_entries(text: str) -> bool:
    """Whether a text can be a row: mathematics with no word and no name of a matrix in it."""
    if NUMBERS.fullmatch(text := text.rstrip()):
        return True
    if re.match(r"\s*(?:[A-Z][a-z]{3}|det |[=~]|[-+] )", text) or text.endswith(
        (":", "+", "-", "*")
    ):
        return False
    try:
        tokens = tokenize(plain(text).removesuffix(";"))
    except Unreadable:
        return False
    foreign = any(token.kind in "[;=<>→'!Σ" for token in tokens)
    words = [token for token in tokens if token.kind == "word"]
    ruled = "_" not in text and all(token.kind in "-*+|" for token in tokens)
    if foreign or ruled or ROW.search(text):
        return False
    prose = [word for word in words if is_word(word) or word.text[0].isupper()]
    if len(tokens) == 1 and words and len(words[0].text) > 4:  # a heading, such as "transpose"
        return False
    # One slip among numbers, as in `1 two 3`, leaves it a row, to be reported as unreadable.
    numbers = sum(token.kind == "number" for token in tokens)
    return not prose or (len(words) == 1 and numbers > 1 and tokens[0].kind != "word")


def _apart(text: str) -> tuple[str, str]:
    """A row, and the operations written to its right or its left."""
    mentions = [row for row in ROW.finditer(text) if row[0][0] != "[" or "]" in text[row.end() :]]
    if not mentions:
        return text, ""
    if (label := _ROW_LABEL.match(text)) and not ROW.search(text, label.end()):
        return " " * label.end() + text[label.end() :], ""
    return _on_right(text, mentions[0].start()) or _on_left(text, mentions[-1].end()) or (text, "")


def _on_right(text: str, first: int) -> tuple[str, str] | None:
    """Operations start after the last wall or wide gap before their first row, or with that row."""
    before = text[: first + 1]
    wide = [gap for gap in _GAP.finditer(before) if gap.start()]
    for gap in [*wide[:-4:-1], *re.finditer(r" (?=\S*\Z)", before)]:
        row, moves = text[: gap.start()].rstrip(), text[gap.end() :]
        row = re.sub(r" (?:<-+|-+>|[←→~])\Z", "", row).rstrip()
        ends_well = re.search(r"[\d\]⎤⎥⎦⎞⎟⎠|a-z)]\Z", row)
        starts_well = not re.search(r"  |[;|]", moves.split("R")[0]) and not _BOXED.search(moves)
        if ends_well and starts_well and _holds_row(row):
            return row, moves
    return None


def _on_left(text: str, last: int) -> tuple[str, str] | None:
    if not (gap := _GIVES.match(text, last)):
        return None
    moves, row = text[: gap.end()].rstrip(" :=->→").removesuffix("gives"), text[gap.end() :]
    operates = re.search(r"[-+*/−↔←→×\d]", ROW.sub("", moves))
    if operates and _holds_row(row) and not EQUALS.search(row):
        return " " * gap.end() + row, moves
    return None


def _holds_row(text: str) -> bool:
    if _BOXED.search(text):
        return True
    row = EQUALS.split(text)[-1].strip().removeprefix("[").removesuffix("]")
    return bool(TWO_ENTRIES.search(row)) and is_entries(row)


def width(piece: Slice) -> int:
    return len(piece.text.replace(",", " ").replace("|", " ").split())
