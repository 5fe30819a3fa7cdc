"""Formulas as TeX, for LaTeX and for the mathematics in Markdown."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from derive.rendering.boxes import (
    Array,
    Blank,
    Box,
    Fenced,
    Fraction,
    Letter,
    Operator,
    Radical,
    Row,
    Scripts,
    Text,
    Word,
)
from derive.rendering.fitting.measuring import all_numerals
from derive.rendering.fitting.tree import Line
from derive.rendering.formats.spacing import is_numeric
from derive.rendering.formats.tex_escaping import GREEK, SYMBOLS, escape

_OPENING = {"{": r"\lbrace ", "|": r"\lvert ", "‖": r"\lVert ", "(": "(", "[": "[", " ": "."}
_CLOSING = {"}": r"\rbrace ", "|": r"\rvert ", "‖": r"\rVert ", ")": ")", "]": "]", " ": "."}


@lru_cache(maxsize=4096)
def numeral(text: str) -> str:
    if "/" in text:
        top, bottom = text.split("/")
        if top[0] == "-":
            return rf"-\frac{{{top[1:]}}}{{{bottom}}}"
        return rf"\frac{{{top}}}{{{bottom}}}"
    if "e" in text:
        digits, exponent = text.split("e")
        return rf"{digits} \times 10^{{{int(exponent)}}}"
    return text


def full_size(tex: str) -> str:
    """Fractions as large as the text, where TeX would make them smaller."""
    return tex.replace(r"\frac", r"\dfrac")


def _is_tall(tex: str) -> bool:
    return "frac{" in tex or r"\begin" in tex or r"\sum" in tex or r"\prod" in tex


class Formulas:
    """LaTeX's spelling. Markdown overrides what GitHub and KaTeX need otherwise."""

    thin = r"\,"
    blank = r"\boxed{\phantom{\rule[-0.3em]{2.3em}{1.2em}}}"
    signs = SYMBOLS | {"%": r"\%", "|": r"\vert", " ": r"\quad"}

    def __init__(self) -> None:
        self._printers: dict[type, Callable[[Any], str]] = {
            str: numeral,
            Letter: cache(self._letter),
            Word: _word,
            Text: self.text,
            Operator: cache(self.operator),
            Row: self._row,
            Fraction: self._fraction,
            Scripts: lru_cache(maxsize=1024)(self._scripts),
            Radical: self._radical,
            Fenced: self._fenced,
            Array: lru_cache(maxsize=8)(self._array),  # a matrix is often shown twice
            Blank: lambda box: self.blank,
        }

    def tex(self, box: Box) -> str:
        return self._printers[type(box)](box)

    def inline(self, box: Box) -> str:
        """A sign that carries on from an earlier formula keeps the space after it."""
        tex = self._printers[type(box)](box).rstrip()
        carries_on = type(box) is Row and tex.startswith((" + ", " - ", r" \pm "))
        return "{}" + tex if carries_on else tex.lstrip()

    def lines(self, lines: tuple[Line, ...]) -> str:
        """The inside of an alignment, or just the formula if there is one line."""
        if len(lines) == 1:
            return self._line(lines[0], "", "")
        first, *rest = lines
        printed = [self._line(first, "&", ""), *(self._line(l, "&", r"\quad ") for l in rest)]
        return self.joined(printed)

    def joined(self, lines: list[str]) -> str:
        """Matrices stand apart, and no page ends on the formula that leads up to one."""
        tex = lines[0]
        for before, after in pairwise(lines):
            closes, opens = r"\end{array}" in before, r"\begin{array}" in after
            tex += rf" \\{'*' * (opens and not closes)}{'[1ex]' * (opens or closes)}" f"\n{after}"
        return tex

    def _line(self, line: Line, point: str, indent: str) -> str:
        left, relation, right, beside = line
        start = f"{self.signs.get(relation, relation)} " if relation else indent
        tex = f"{point}{start}{self.inline(right)}"
        if left is not None:
            tex = f"{self.inline(left)} {tex}"
        if beside:
            tex += "\n\\quad " + self._stack([*map(self.tex, beside)], "l")
        return tex

    def _letter(self, box: Letter) -> str:
        text, accent = box
        if not text.isascii():
            text = GREEK[text] + " " if text in GREEK else self.foreign(text)
        return rf"\{accent}{{{text.rstrip()}}}" if accent else text

    def foreign(self, letter: str) -> str:
        """A letter such as é or Ж, which pdflatex has only in text."""
        return rf"\textit{{{escape(letter)}}}"

    def text(self, box: Text) -> str:
        return rf"\text{{{escape(box.text)}}}".replace("  ", r" \ ")

    def operator(self, box: Operator) -> str:
        symbol, kind = box
        if kind == "open":
            return _OPENING[symbol]
        if kind == "close":
            return _CLOSING[symbol]
        tex = r"\mid" if box == ("|", "relation") else self.signs.get(symbol, symbol)
        if kind in ("binary", "relation", "space"):
            return f" {tex} "
        return f"{tex} " if kind == "punctuation" or tex[-1].isalpha() else tex

    def _row(self, box: Row) -> str:
        printers, parts = self._printers, []
        printed = [printers[type(item)](item) for item in box.items]
        if r"\mathrm" not in (whole := "".join(printed)):  # only a word needs space beside it
            return whole
        before: type = Operator
        for item, tex in zip(box.items, printed, strict=True):
            kind = type(item)
            if type(item) is Scripts and type(item.base) is Word:
                kind = Word
            if before is Word:
                if kind is not Operator and kind is not Fenced and kind is not Text:
                    parts.append(self.thin)
            elif kind is Word and before is not Operator and before is not Text:
                parts.append(self.thin)
            parts.append(tex)
            before = kind
        return "".join(parts)

    def _fraction(self, box: Fraction) -> str:
        inside = f"{{{self.tex(box.numerator)}}}{{{self.tex(box.denominator)}}}"
        return r"\frac" + full_size(inside)

    def _scripts(self, box: Scripts) -> str:
        base, sub, sup = box
        tex = self.tex(base).rstrip()
        if type(base) is not Letter and ("^" in tex or "_" in tex) and type(base) is not Fenced:
            tex = f"{{{tex}}}"
        if sub is not None:
            tex += f"{self.lowered(tex)}{{{self._script(sub)}}}"
        if sup is not None:
            tex += f"^{{{self._script(sup)}}}"
        return tex

    def lowered(self, base: str) -> str:
        return "_"

    def _script(self, box: Box) -> str:
        return box if type(box) is str and "e" not in box else self.tex(box)

    def _radical(self, box: Radical) -> str:
        degree = "" if box.degree == 2 else f"[{box.degree}]"
        return rf"\sqrt{degree}{{{self.tex(box.radicand)}}}"

    def _fenced(self, box: Fenced) -> str:
        body = self.tex(box.body)
        opening, closing = _OPENING[box.brackets[0]], _CLOSING[box.brackets[1]]
        if _is_tall(body):
            return rf"\left{opening}{body}\right{closing}"
        return f"{opening}{body}{closing}"

    def _array(self, box: Array) -> str:
        rows, brackets, bar, pivot, struck = box
        printers = self._printers
        if numerals := all_numerals(box):
            plain = "/" not in numerals and "e" not in numerals
            cells: Any = [*rows] if plain else [[*map(numeral, row)] for row in rows]
            align = "c" if struck else "r"
        else:
            cells = [[printers[type(entry)](entry) for entry in row] for row in rows]
            align = "r" if is_numeric(box) and not struck else "c"
        if pivot:
            marked = cells[pivot[0]] = list(cells[pivot[0]])
            marked[pivot[1]] = rf"\boxed{{{marked[pivot[1]]}}}"
        if struck:
            cells = [*map(list, cells)]
            for i, row in enumerate(cells):
                for j, cell in enumerate(row):
                    if i == struck[0] or j == struck[1]:
                        row[j] = self.struck(cell, i == struck[0], j == struck[1])
        count = len(rows[0])
        columns = f"{align * bar}|{align * (count - bar)}" if bar else align * count
        tex = self._stack([*map(" & ".join, cells)], columns)
        if brackets == "  ":
            return tex
        return rf"\left{_OPENING[brackets[0]]}{tex}\right{_CLOSING[brackets[1]]}"

    def struck(self, cell: str, across: bool, down: bool) -> str:
        return rf"\struck{'row' * across}{'column' * down}{{{cell}}}"

    def spaced(self, body: str) -> str:
        """The rows of an array, with room for fractions, blanks and sums."""
        if "frac{" in body:
            return full_size(body).replace("\\\\\n", "\\\\[2ex]\n")
        close = r"\phantom" in body or r"\sum" in body
        return body.replace("\\\\\n", "\\\\[1ex]\n") if close else body

    def _stack(self, rows: list[str], columns: str) -> str:
        body = self.spaced(" \\\\\n".join(rows))
        if "\n[" in body:  # which would be read as the height of the row before
            body = body.replace("\n[", "\n{}[")
        return f"\\begin{{array}}{{{columns}}}\n{body}\n\\end{{array}}"


def _word(box: Word) -> str:
    return rf"\mathrm{{{box.text}}}"
