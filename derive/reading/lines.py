"""The lines of a work file, without their comments, labels and LaTeX scaffolding."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from derive.reading.plain import ANGLED

LONGEST_MATRIX = 60  # lines that an open bracket may wait for its partner
HIDDEN = "\ue000"  # stands for each character inside brackets


class Line(NamedTuple):
    number: int
    text: str  # with its columns kept, for matrices that are drawn; "#" for a comment
    raw: str


_BRACKET = re.compile(r"\\begin\{[^{}]*\}|\\end\{[^{}]*\}|[(\[{)\]}]")
_BARS = re.compile(r"\|([^|=\[\]]*+)\|")
_SCAFFOLD = re.compile(
    r"\\(?:begin|end)\{(?:align|gather|eqn|equation|split|multline|displaymath|document|cases"
    r"|center|enumerate|itemize)[^{}]*\}|(?<!\\)\\[\[\]()]|\\(?:tag\*?|label)\{[^{}]*\}"
    r"|\\(?:nonumber|notag|item|noindent|displaystyle|checkmark|newline|par)\b|(?<=\\\\)\[\d+\w\w\]"
)
_LABEL = re.compile(
    r"\s*(?:(?:(?i:step) ?\d+\w?(?:[.:)]| [-–])?|\d{1,2}\)|\d{1,2}\.(?= +[^\d\s.-]|\Z)"
    r"|\(\d{1,2}\)(?= +-?\w)"
    r"|\(?(?:[a-h]|[ivx]{1,4})\)(?= +[^-+*/=\s])|Q\d+\w?[.:)]|[•*>]|-(?= +[A-Za-z]))(?: +|\Z)"
    r"|(?:[⇒⟹∴⇔→∼]|~(?!=)|[=-]{1,2}>|\\(?:Rightarrow|Longrightarrow|implies|therefore|sim)\b) *)+"
)
_TAG = re.compile(
    r"(?:(?:\.{2,}|…|-{2,}|—|\s\s|\t)[\s.…]*+\((?:[ivx]{1,5}|\d{1,2})\)"
    r"|\s\((?:i{1,3}|iv|vi{1,3}|ix|xi{1,3})\)|[✓✔✗☑∎]|(?<![\d.]\.)[.!]|(?<=\d)…)\s*\Z"
)
_BRACED = re.compile(r"(?:\A\s*|\\boxed)\{(.*)\}\Z")
_PANEL = re.compile(r"\A *│(?=[^│]*(?:[⎡⎢⎣]|\Z))|(?<=[⎤⎥⎦]) +│\Z")  # its edges, in a terminal
_CORNERS = str.maketrans("┌└┐┘", "││││")
_FRAME = re.compile(r"\s*[┌└][\s─┌└┐┘]*")
_TAG_ENDS = tuple(")✓✔✗☑∎.!…")


def masked(text: str) -> str:
    """The text with all that is inside brackets hidden, so that a search sees the top level."""
    if "|" in text and ";" in text:
        text = _BARS.sub(
            lambda bars: f"|{HIDDEN * len(bars[1])}|" if ";" in bars[1] else bars[0], text
        )
    if "<" in text or "⟨" in text or "\\langle" in text:
        text = ANGLED.sub(lambda angled: f"[{HIDDEN * (len(angled[0]) - 2)}]", text)
    if "(" not in text and "[" not in text and "{" not in text:
        return text
    pieces, depth, done = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([{" or bracket[0].startswith("\\b"):
            depth += 1
            if depth == 1:
                pieces.append(
                    text[done : bracket.start()] + ("[" if bracket[0][1:] else bracket[0])
                )
                done = bracket.start() + 1
        elif depth:
            depth -= 1
            if not depth:
                pieces.append(HIDDEN * (bracket.end() - 1 - done))
                pieces.append("]" if bracket[0][1:] else bracket[0])
                done = bracket.end()
    return "".join(pieces) + text[done:]


def _open(text: str) -> int:
    """How many more brackets a text opens than it closes."""
    count = text.count
    brackets = count("[") + count("(") - count("]") - count(")")
    return brackets + count("{") - count("}") + count("\\begin") - count("\\end")


def lines(text: str, first: int) -> list[Line]:
    physical = [
        Line(number, _cleaned(raw), raw)
        for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), first)
        if raw.isascii() or not _FRAME.fullmatch(raw)
    ]
    return [part for line in _joined(physical) for part in _latex_rows(line)]


def _cleaned(raw: str) -> str:
    text = raw.rstrip().expandtabs(4)
    if text.lstrip().startswith(("#", "%", "//", "```")):
        return "#"
    if "#" in text or " //" in text:
        text = re.split(r"(?<!\\)#| //", text)[0].rstrip()
    if "\\" in text:
        text = _SCAFFOLD.sub(" ", text).rstrip()
    if "$" in text and not re.search(r"\${3}|[=(] *\$+\)?:?\Z", text):  # `$$` can be a category
        text = text.replace("$", " ").rstrip()
    if not text.isascii():
        text = _PANEL.sub(lambda edge: " " * len(edge[0]), text.translate(_CORNERS)).rstrip()
    if "array(" in text:  # as NumPy prints it
        text = re.sub(r"\b(?:np\.)?array\((?=\[)", "(", text)
    if "`" in text or "**" in text:
        text = re.sub(r"(?<![\w)\]])\*\*(.+?)\*\*(?![\w(])", r"\1", text.replace("`", ""))
    if "{" in text and "=" in text:  # braces round a whole equation hide its sign
        text = _BRACED.sub(_unbraced, untagged(text))
    if label := _LABEL.match(text):
        if not text[label.end() :]:
            return "#"
        text = " " * label.end() + text[label.end() :]
    return untagged(text)


def _unbraced(group: re.Match[str]) -> str:
    depths = accumulate((c == "{") - (c == "}") for c in group[1])
    return group[1] if min(depths, default=0) >= 0 and "=" in masked(group[1]) else group[0]


def untagged(text: str) -> str:
    """Without an equation's label or a full stop."""
    for _ in range(3):
        if not text.endswith(_TAG_ENDS) or text.endswith("right."):
            break
        if not (tag := _TAG.search(text, max(len(text) - 60, 0))):
            break
        # With its spaces aside, `(2)` is the value of `x =`, or the last factor of a product.
        if (rest := text[: tag.start()].rstrip()).endswith(tuple("=+*/-")):
            break
        text = rest.rstrip(".…") if text.endswith(")") else rest
    return text


def _joined(physical: list[Line]) -> Iterator[Line]:
    """Lines made one while a bracket is open. One that is never closed spoils only its line."""
    at, depths = 0, [_open(line.text) for line in physical]
    while at < len(physical):
        line, end = physical[at], at + 1
        depth = depths[at]
        for after in physical[end : end + LONGEST_MATRIX] if depth > 0 else ():
            before, sign, _ = after.text.partition("=")
            if sign and depth + _open(before) > 0:
                break
            depth, end = depth + depths[end], end + 1
            if depth <= 0:
                break
        if depth > 0 or end == at + 1:
            yield line
            at += 1
            continue
        group = physical[at:end]
        text = "\n".join(line.text for line in group if line.text != "#")
        yield Line(line.number, text, "\n".join(line.raw for line in group))
        at = end


def _latex_rows(line: Line) -> Iterator[Line]:
    r"""A line cut at each `\\` of an alignment, and without the `&` at its equals signs."""
    text = line.text
    if "&" in text:
        text = re.sub(r"&(?=\s*(?:=|\\approx|\\to|\\[a-z]*arrow))|(?<==)&|\A\s*&", " ", text)
    if "\\\\" not in text:
        yield line if text is line.text else line._replace(text=text)
        return
    start = 0
    for end in [*(mark.start() for mark in re.finditer(r"\\\\", masked(text))), len(text)]:
        if (part := text[start:end].rstrip()).strip():
            number = line.number + text.count("\n", 0, end - len(text[start:end].lstrip()))
            yield Line(number, untagged(part.lstrip("& \n")), part)
        start = end + 2
