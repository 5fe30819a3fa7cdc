"""Text as rows of cells: CSV in its dialects, aligned columns, Markdown and LaTeX tables."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from derive.core import limits
from derive.core.errors import InputError
from derive.reading.tabular.cells import is_decimal
from derive.reading.tabular.grid import BLOCK, Block, Grid, Row

# In order of preference. Two spaces stand for columns that are set wider apart than words.
SEPARATORS = ("\t", ";", "|", ",", "&", "  ", " ")
SPACES = ("  ", " ")
PIECE = 1 << 18  # characters split into lines at a time; no line may be longer
SAMPLE = 60  # lines that choose the separator
END = "\uffff"  # a last line of our own, which an unclosed quote swallows


def read_text(text: str, name: str) -> Grid:
    text = _from_points(text)
    height = max(text.count("\n"), text.count("\r"))
    limits.within(height - 1, limits.ROWS, f"rows in {name}")
    lines = chain.from_iterable(_pieces(text, name))
    head = list(islice(lines, 20 * SAMPLE))
    if head and (declared := re.fullmatch(r'(?i)"?sep=([^"\n])"?[,;\s]*', head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        sample = [line[:4000] for line in head if line.strip(" \t\n,;")]
        # Lines from further down outvote a long preamble.
        separator = _separator(sample[:SAMPLE] + sample[SAMPLE:][-SAMPLE:])
    return Grid(name, _blocks(chain(head, lines), separator, name), height, separator)


def _from_points(text: str) -> str:
    """Points as a book lists them, (1, 2), (2, 4) and (3, 7), with a row for each."""
    point = r"\(([^()\n,;]*+[,;][^()\n]*+)\)"
    if len(text) < PIECE and text.lstrip("[{ \n").startswith("("):
        between = re.sub(point, "", text)
        if re.fullmatch(r"(?:[\[\]{},;.\s]|and)*", between):
            return "\n".join(re.findall(point, text))
    return text


def _pieces(text: str, name: str) -> Iterator[Iterable[str]]:
    start = 0
    while start < len(text):
        stop = start + PIECE
        if stop < len(text):
            stop = text.rfind("\n", start, stop) + 1 or text.rfind("\r", start, stop) + 1
        if not stop:
            line = max(text.count("\n", 0, start), text.count("\r", 0, start)) + 1
            raise InputError(f"{name}, row {line} is too long: over {PIECE:,} characters.")
        piece = text[start:stop].replace("\r\r\n", "\n").rstrip("\x1a")
        if "```" in piece or "~~~" in piece:
            piece = re.sub(r"(?m)^(```|~~~)\w*", "", piece)
        yield StringIO(piece, newline=None)
        start = stop


def _separator(sample: list[str]) -> str:
    """The separator that gives rows of one length and, among those, the most numbers."""
    text = "".join(sample)
    present = [s for s in SEPARATORS if s in text or (s in SPACES and "\t" in text)]
    if "│" in text:
        return "|"
    if len(present) < 2:
        return present[0] if present else ","
    return max(present, key=lambda separator: _score(sample, separator))


def _score(sample: list[str], separator: str) -> float:
    try:
        rows = [row for row in _split(sample, separator) if row]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:20]]
    cells = list(filter(None, cells)) or [""]
    numbers = sum(map(is_decimal, cells)) / len(cells)
    # A cell that still holds another separator was probably not split.
    unsplit = sum(not is_decimal(c) and any(s in c for s in "\t;|,") for c in cells) / len(cells)
    # Names have spaces in them, so spaces must do clearly better to count.
    doubt = 0.1 if separator in SPACES else 0
    return count / len(rows) + numbers / 2 - unsplit / 2 - doubt


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator in SPACES:
        return map(_words if separator == " " else _aligned, lines)
    if separator in "|&":
        return map(_markdown if separator == "|" else _latex, lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _words(line: str) -> Row:
    if line.isascii() and '"' not in line and "(" not in line and "[" not in line:
        return line.split()
    # A unit in brackets belongs to the name before it, and a no-break space to its number.
    words = re.findall(r'"([^"]*)"|([^ \t\n]+(?: [(\[][^\d()\[\]][^()\[\]]*[)\]])?)', line)
    return [quoted or bare for quoted, bare in words]


def _aligned(line: str) -> Row:
    return [cell.strip('"') for cell in re.split(r"[ \t]{2,}|\t", line.strip()) if cell]


def _markdown(line: str) -> Row:
    line = line.strip().replace("│", "|")
    if not line.strip("|+-:= ─┌┬┐├┼┤└┴┘") and ("--" in line or ":-" in line or "|" not in line):
        return []
    cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    return [_unmarked(cell.replace("\\|", "|")) for cell in cells]


def _latex(line: str) -> Row:
    line = re.sub(r"\\(begin|end|caption|label)\b.*|\\(hline|\w+rule|centering)|\\\\", "", line)
    cells = re.split(r"(?<!\\)&", line) if line.strip() else []
    return [_unmarked(re.sub(r"\\(?=[&%_#])", "", cell)) for cell in cells]


def _unmarked(cell: str) -> str:
    """A cell without the marks for bold, code or mathematics around it."""
    cell = cell.strip()
    while marked := re.fullmatch(r'(\*\*?|__|[`$"])([^*`$"]+)\1|\\text(?:bf)?\{(.*)\}', cell):
        cell = (marked[2] or marked[3]).strip()
    return cell.replace("\\$", "$")


def _blocks(lines: Iterator[str], separator: str, name: str) -> Iterator[Block]:
    reader = _split(chain(lines, [END]), separator)
    line = 1
    while True:
        try:
            rows = list(islice(reader, BLOCK))
        except csv.Error:
            raise InputError(
                f"{name} has a quote that is never closed, or a huge cell, after row {line}."
            ) from None
        if not rows:
            return
        starts: range | list[int] = range(line, line + len(rows))
        if getattr(reader, "line_num", starts[-1]) != starts[-1]:
            starts = list(_starts(rows, line, separator, name))
        line = getattr(reader, "line_num", starts[-1]) + 1
        if rows[-1] == [END]:
            starts, rows = starts[:-1], rows[:-1]
        yield Block(starts, rows)


def _starts(rows: list[Row], line: int, separator: str, name: str) -> Iterator[int]:
    """The line of each row, where cells run over several. A stray quote must not eat rows."""
    for row in rows:
        yield line
        for cell in row:
            breaks = cell.count("\n")
            if (cell.endswith(END) and row != [END]) or (
                breaks and cell.count(separator) >= breaks * max(len(row) - 1, 1)
            ):
                raise InputError(f"{name}, row {line} has a quote that is not closed on that row.")
            line += breaks
        line += 1
