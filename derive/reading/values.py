"""Numbers, lists and matrices, typed or given as Python values.

`what` names the input in messages, as in "--x" or "matrix A". With `complex`, i is the imaginary
unit. With `constant`, letters are refused.

>>> read_matrix("1 -2; k - 1 ½", "matrix A")
[1, -2; k - 1, 1/2]
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.core.exact import Rational, Value
from derive.core.formula import Formula, Grid, walk
from derive.core.matrix import Matrix
from derive.core.names import spelling
from derive.reading import commas, objects
from derive.reading.scalars import refuse_unfit, value_of
from derive.reading.tokens import DECIMAL, GROUPS, Token, Unreadable, decimal, source, tokenize
lazy from derive.reading.grammar import Grammar
lazy from derive.reading.grids import cells, refuse_ragged
lazy from derive.reading.plain import plain
lazy from derive.reading.words import refuse_words


def read_number(given: Any, what: str, complex: bool = False, constant: bool = False) -> Value:
    with reading(what):
        return _number(given, complex, constant)


def read_list(given: Any, what: str, complex: bool = False, constant: bool = False) -> list[Value]:
    with reading(what):
        if isinstance(given, str):
            values = _typed_list(given, complex, constant)
        else:
            values = _values(_flat(given), "entry {}", complex, constant)
        if not values:
            raise Unreadable("it has no entries")
        refuse_unfit(values, complex=True)
        return values


def read_matrix(given: Any, what: str, complex: bool = False) -> Matrix:
    """One typed row, or a flat list, is a matrix of one row."""
    with reading(what):
        matrix = (_typed_matrix if isinstance(given, str) else _given_matrix)(given, complex)
        refuse_unfit(matrix, complex=True)
        return matrix


def read_assignments(text: str, what: str) -> dict[str, Value]:
    """Numbers by name, as in `n=11 x=8` or `Σx² = 41, sum y = 15`. Keys are `names.spelling`s."""
    with reading(what):
        refuse_long(text)
        first, *rest = re.split(r"(?<!_\{i)=", text)
        if not rest:
            raise Unreadable(f"{excerpt(text)} has no '='; write each as in n=11")
        names, numbers = [first], []
        for between in rest[:-1]:
            name = re.search(_NEXT_NAME, between)
            if not name:
                raise Unreadable(f"a number and then a name are expected in {excerpt(between)}")
            numbers.append(between[: name.start()])
            names.append(between[name.end() :])
        values: dict[str, Value] = {}
        for name_, number in zip(names, [*numbers, rest[-1]], strict=True):
            if not (key := spelling(name_)):
                raise Unreadable("an '=' has no name before it")
            if key in values:
                raise Unreadable(f"{excerpt(name_.strip())} is given twice")
            with at(f"in {excerpt(name_.strip())}"):
                values[key] = _number(number.strip().rstrip(",;"), False, True)
        return values


_NEXT_NAME = r"(?<=\S)[\s,;]+(?:and\s+)?(?=[^\W\d]|[∑\\])(?!sqrt|\\[dt]?frac|\\sqrt|[¼-¾⅐-⅞])"


@contextmanager
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise InputError(f"Cannot read {what}: {error}.") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{place}, {error}") from None


def refuse_long(text: str) -> None:
    if len(text) > limits.TEXT_LENGTH:
        raise Unreadable(f"it is longer than {limits.TEXT_LENGTH:,} characters")


def scalar_of(formula: Formula, complex: bool, constant: bool = False) -> Value:
    value = value_of(formula)
    if isinstance(value, Matrix):
        raise Unreadable("several numbers stand where one is expected")
    refuse_unfit([value], complex=complex, constant=constant)
    return value


def _tokens(text: str, constant: bool = False) -> list[Token]:
    refuse_long(text)
    if re.fullmatch(r"[^\n;]*[^\s.]\.(?:[a-z]{3,4}|md)", text.strip(), re.IGNORECASE):
        raise Unreadable(f"{excerpt(text)} looks like a file name, but there is no such file")
    if "N/A" in text or "n/a" in text.split():
        raise Unreadable("'N/A' is not a number")
    tokens = tokenize(plain(text).strip())
    if not constant:
        refuse_words(tokens)
    return tokens


def _entry(tokens: list[Token], grammar: Grammar, constant: bool) -> Value:
    if constant and _words(tokens) - {"pi", "π", "i" if grammar.complex else ""}:
        raise Unreadable(f"{excerpt(source(tokens))} is not a number")
    formula = grammar.one(tokens)
    try:
        return scalar_of(formula, grammar.complex, constant)
    except Unreadable as error:
        raise _about(source(tokens), error) from None


def _about(text: str, error: Unreadable) -> Unreadable:
    """A cause with the text that its "it" stands for."""
    cause = str(error)
    return Unreadable(excerpt(text) + cause[2:] if cause.startswith("it ") else cause)


def _words(tokens: list[Token]) -> set[str]:
    inner = (_words(token.items) for token in tokens if token.items)
    return {token.text for token in tokens if token.kind == "word"}.union(*inner)


def _number(given: Any, complex: bool, constant: bool) -> Value:
    if not isinstance(given, str):
        value = objects.number(given)
        if type(value) is not Rational:
            refuse_unfit([value], complex=complex or not constant, constant=constant)
        return value
    if re.fullmatch("[-+]?" + DECIMAL, given):
        return decimal(given)
    return _entry(_tokens(given, constant), Grammar(complex=complex), constant)


def _values(given: list[Any], place: str, complex: bool, constant: bool) -> list[Value]:
    values: list[Value] = []
    try:
        for item in given:
            values.append(_number(item, complex, constant))
    except Unreadable as error:
        raise Unreadable(f"in {place.format(len(values) + 1)}, {error}") from None
    return values


def _flat(given: Any) -> list[Any]:
    """The items of a list, or of a table of one row or one column."""
    items = objects.items(given)
    if items is None:
        return [given]
    if len(items) > limits.ROWS:
        raise Unreadable(f"it has more than {limits.ROWS:,} entries")
    if not items or (first := objects.items(items[0])) is None:
        return items
    if len(items) == 1:
        return first
    rows = [objects.items(item) or [item] for item in items]
    if any(len(row) != 1 for row in rows):
        raise Unreadable("it has several rows and columns, where one list of numbers is expected")
    return [row[0] for row in rows]


def _plain_rows(text: str) -> list[list[Value]] | None:
    """The rows, if the text is only decimals with spaces between: the common case, made quick."""
    refuse_long(text)
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if not re.fullmatch(rf"[\s;]*+(?:-?{DECIMAL}(?:[\s;]++|\Z))++", text):
        return None
    rows = (line.split() for line in text.replace(";", "\n").splitlines())
    return [list(map(decimal, row)) for row in rows if row]


def _unwrapped(text: str, constant: bool = False) -> list[Token]:
    """The tokens of a list or a matrix, without `A =`, `np.array` or the brackets round it."""
    text = text.replace("vmatrix", "bmatrix")  # the bars of `derive det` hold its matrix
    text = re.sub(r"\A\s*[^\W\d]\w?\s*=|\b(?:\w+\.)?(?:[aA]rray|[mM]atrix)(?=\()", "", text)
    tokens = _tokens(text, constant)
    while len(tokens) == 1 and tokens[0].kind in GROUPS:
        tokens = tokens[0].items
        while tokens and tokens[-1].kind == "\n":
            tokens = tokens[:-1]
        while tokens and tokens[0].kind == "\n":
            tokens = tokens[1:]
    return tokens


def _typed_list(text: str, complex: bool, constant: bool) -> list[Value]:
    if rows := _plain_rows(text):
        return [value for row in rows for value in row]
    if re.fullmatch(rf"\s*-?{commas.EITHER}\s*", text):
        raise commas.ambiguous(text.strip())
    table, _, usual = cells(_unwrapped(text, constant), None, listing=True)
    grammar, values = Grammar(complex=complex, usual=usual), []
    for place, entry in enumerate((entry for row in table for entry in row), 1):
        with at(f"in entry {place}"):
            values.append(_entry(entry, grammar, constant))
    return values


def _typed_matrix(text: str, complex: bool) -> Matrix:
    if rows := _plain_rows(text):
        _refuse_shape([len(row) for row in rows])
        return Matrix(rows)
    tokens, grammar = _unwrapped(text), Grammar(complex=complex)
    table, _, grammar.usual = cells(tokens, None)
    if len(table) == 1 and any(_holds_matrix(token) for token in tokens):
        # 1/80 [1 2; 3 4], or [1 2; 3 4]^T
        value = value_of(formula := grammar.one(tokens))
        if isinstance(value, Matrix) and any(isinstance(part, Grid) for part in walk(formula)):
            _refuse_shape([len(row) for row in value.rows])
            refuse_unfit(value, complex=complex)
            return value
    _refuse_shape([len(row) for row in table])
    read: dict[str, Value] = {}  # a large matrix repeats its entries
    for i, row in enumerate(table, 1):
        for j, entry in enumerate(row, 1):
            if (typed := source(entry)) not in read:
                with at(f"in row {i}, entry {j}"):
                    read[typed] = _entry(entry, grammar, False)
    return Matrix((read[source(entry)] for entry in row) for row in table)


def _holds_matrix(token: Token) -> bool:
    return (
        token.kind in GROUPS
        and sum(map(len, cells(token.items, commas.DECIMAL).rows)) > 1
        and (token.kind == "[" or any(item.kind in ";\n" for item in token.items))
    )


def _given_matrix(given: Any, complex: bool) -> Matrix:
    items = objects.items(given)
    if items is None:
        items = [given]
    nested = [objects.items(item) for item in items[: limits.MATRIX_SIZE + 1]]
    if all(row is None for row in nested):
        if len(items) > 1 and all(isinstance(item, str) and " " in item.strip() for item in items):
            return _typed_matrix("\n".join(items), complex)  # ["1 2", "3 4"]
        rows = [items]
    else:
        _refuse_shape([1] * len(items))
        rows = [[item] if row is None else row for item, row in zip(items, nested, strict=True)]
    _refuse_shape([len(row) for row in rows])
    return Matrix(
        _values(row, f"row {i}, entry {{}}", complex, False) for i, row in enumerate(rows, 1)
    )


def _refuse_shape(lengths: list[int]) -> None:
    if not any(lengths):
        raise Unreadable("it has no entries")
    refuse_ragged(lengths)
    for count, kind in ((len(lengths), "rows"), (lengths[0], "columns")):
        if count > limits.MATRIX_SIZE:
            raise Unreadable(f"it has {count:,} {kind}, where the limit is {limits.MATRIX_SIZE}")
