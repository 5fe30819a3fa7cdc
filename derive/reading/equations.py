"""Typed linear equations, as a matrix and a right-hand side.

>>> read_equations("kx + y = 5; x = y + 1")
([k, 1; 1, -1], [5; 1], ('x', 'y'))
"""

import re
from collections.abc import Iterable

from derive.core import exact, limits
from derive.core.errors import InputError, excerpt
from derive.core.exact import ZERO, Value
from derive.core.forms import letter_of
from derive.core.formula import Formula, Name, walk
from derive.core.matrix import Matrix
from derive.reading import commas
from derive.reading.grammar import Grammar
from derive.reading.linear import Nonlinear, linear_terms
from derive.reading.plain import plain
from derive.reading.scalars import refuse_unfit
from derive.reading.tokens import GROUPS, Token, Unreadable, source, split, tokenize
from derive.reading.values import at, reading, refuse_long, scalar_of
from derive.reading.words import letters_of, refuse_words

type Equation = tuple[Formula, Formula]
_USUAL = "xyzwuv"  # the letters that are taken for unknowns first, in their usual order
_PARAMETERS = "khλμαβθ"  # and those that are taken last


def read_equations(
    text: str, unknowns: str | Iterable[object] | None = None, complex: bool = False
) -> tuple[Matrix, Matrix, tuple[str, ...]]:
    """A, the column b, and the unknowns as `exact.symbol` names them: "x", "x_1"."""
    with reading("the equations"):
        equations = _equations(text, complex)
        sides = (side for equation in equations for side in equation)
        letters = {n for side in sides for n in walk(side) if isinstance(n, Name)} - {Name("π")}
        if len(letters) > limits.MATRIX_SIZE + limits.SYMBOLS:
            raise Unreadable(f"they have {len(letters)} different letters, which is too many")
        names = _guess(equations, letters) if unknowns is None else _named(unknowns, letters)
        if not names:
            raise Unreadable("they have no unknowns")
        if len(names) > limits.MATRIX_SIZE:
            raise Unreadable(f"they have {len(names)} unknowns; the limit is {limits.MATRIX_SIZE}")
        rows = []
        for number, equation in enumerate(equations, 1):
            with at(f"in equation {number}"):
                rows.append(_row(equation, names, complex))
        both = Matrix(rows)
        refuse_unfit(both, complex=complex)
    return both.columns(0, len(names)), both.column(len(names)), tuple(map(letter_of, names))


def read_unknowns(unknowns: str | Iterable[object]) -> tuple[str, ...]:
    """The letters of --unknowns, for a system that is given by its matrix."""
    return tuple(map(letter_of, _named(unknowns, None)))


def _equations(text: str, complex: bool) -> list[Equation]:
    refuse_long(text)
    if (count := text.replace("==", "=").count("=")) > limits.MATRIX_SIZE:
        raise Unreadable(f"there are {count:,}, where the limit is {limits.MATRIX_SIZE}")
    text = re.sub(r"\\(?:begin|end)\{(?:cases|align|gather|eq|system)[^{}]*\}", "", text)
    text = re.sub(r"\\left\s*\\?\{(?=.*\\right\.)", "", text, count=1, flags=re.DOTALL)
    text = re.sub(r"\band\b|&&", ";", plain(text)).replace("==", "=").replace("$", "")
    text = re.sub(r"&(?=[^=&;\n]*[^\s=&;][^=&;\n]*=)", lambda m: _ampersand(text, m.start()), text)
    tokens = tokenize(text.replace("&", " ").strip().rstrip("."))
    while len(tokens) == 1 and tokens[0].kind in GROUPS:
        tokens = tokens[0].items
    refuse_words(tokens)
    usual = commas.habit(commas.numbers(tokens))
    lines = [part for line in split(tokens, ";", "\n") for part in _by_commas(line) if part]
    equations = []
    for number, line in enumerate(lines, 1):
        with at(f"in equation {number}"):
            sides = split(line, "=")
            if len(sides) != 2:
                many = "no" if len(sides) == 1 else "more than one"
                raise Unreadable(f"{excerpt(source(line))} has {many} '='")
            left, right = map(Grammar(complex=complex, usual=usual).one, sides)
            equations.append((left, right))
    return equations


def _ampersand(text: str, place: int) -> str:
    """`&` joins two equations, unless it aligns the terms of one."""
    return ";" if "=" in re.split("[;\n&]", text[:place])[-1] else " "


def _by_commas(line: list[Token]) -> list[list[Token]]:
    """A line cut at the commas between its equations. Those inside numbers stay."""
    inside = {place for start, end in commas.runs(line) for place in range(start, end)}
    signs = [place for place, token in enumerate(line) if token.kind == "="]
    parts, start = [], 0
    for before, after in zip(signs, [*signs[1:], len(line)], strict=False):
        between = [place for place in range(before, after) if line[place].kind == ","]
        cuts = [place for place in between if place not in inside]
        if not cuts and after < len(line) and len(between) == 1:  # x+y=1,2x-y=5
            cuts = between
        if cuts:
            parts.append(line[start : cuts[0]])
            start = cuts[0] + 1
    return [*parts, line[start:]]


def _named(unknowns: str | Iterable[object], letters: set[Name] | None) -> list[Name]:
    if not isinstance(unknowns, Iterable):
        unknowns = [unknowns]
    text = unknowns if isinstance(unknowns, str) else " ".join(map(str, unknowns))
    with reading("--unknowns"):
        refuse_long(text)
        names = []
        for token in tokenize(re.sub(r"[,;()\[\]]", " ", plain(text))):
            if token.kind != "word":
                raise Unreadable(f"{excerpt(token.text)} is not a letter")
            names += letters_of(token.text)
        for name in names:
            if names.count(name) > 1:
                raise Unreadable(f"{excerpt(letter_of(name))} is named twice")
    if names and letters is not None and letters.isdisjoint(names):
        raise InputError("None of the letters in --unknowns occurs in the equations.")
    return names


def _guess(equations: list[Equation], letters: set[Name]) -> list[Name]:
    """The letters that a reader would take for the unknowns, in the usual order."""
    chosen = {name for name in letters if name.text in _USUAL}
    if not chosen:
        chosen = {name for name in letters if name.sub and _is_linear(equations, {name})}
        if not _is_linear(equations, chosen):
            chosen = set()
    others = sorted(letters - chosen, key=_order)
    if chosen:
        # The t of x + y + z + t = 1 is an unknown; the a of x + y = a and x + ay = 1 is not.
        on_right = {name for _, right in equations for name in walk(right) if type(name) is Name}
        others = [name for name in others if name not in on_right and name.text in "rst"]
    for name in others:
        is_parameter = name.text in _PARAMETERS and chosen
        if not is_parameter and _is_linear(equations, chosen | {name}):
            chosen.add(name)
    return sorted(chosen or letters, key=_order)


def _order(name: Name) -> tuple[object, ...]:
    usual = _USUAL.find(name.text) if name.text in _USUAL else len(_USUAL)
    return name.text in _PARAMETERS, usual, name.text, len(name.sub), name.sub


def _is_linear(equations: list[Equation], unknowns: set[Name]) -> bool:
    try:
        for equation in equations:
            for side in equation:
                linear_terms(side, unknowns)
    except Nonlinear:
        return False
    return True


def _row(equation: Equation, unknowns: list[Name], complex: bool) -> list[Value]:
    totals: dict[Name | None, Value] = dict.fromkeys([*unknowns, None], ZERO)
    for side, sign in zip(equation, (exact.ONE, -exact.ONE), strict=True):
        try:
            terms = linear_terms(side, set(unknowns))
        except Nonlinear as error:
            listed = ", ".join(map(letter_of, unknowns))
            raise Unreadable(
                f"{error} in the unknowns {listed}; name other unknowns with --unknowns"
            ) from None
        for coefficient, name in terms:
            totals[name] += sign * scalar_of(coefficient, complex)
    return [*(totals[name] for name in unknowns), -totals[None]]
