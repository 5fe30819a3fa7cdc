"""A column of cells as exact numbers or as labels."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, repeat
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

from derive.core import limits
from derive.core.data import Labels, Numbers
from derive.core.errors import InputError, PastLimit, excerpt
from derive.core.exact import Symbolic, Value, rational
from derive.reading.tabular.cells import Notation, Unclear, decimal_mark, is_error, read_cell
from derive.reading.tabular.grid import BLOCK, Cells, key, tidy
from derive.reading.tabular.integers import Wide, packed

LARGEST_SCALE = 10 ** (4 * limits.DIGITS)  # many different denominators have no useful multiple
_SHAPE = str.maketrans("123456789+E", "000000000-e")


class Fault(NamedTuple):
    """Why a cell could not be read."""

    reason: str
    droppable: bool = True


class Reading(NamedTuple):
    """A column's numbers, with 0 wherever there is a fault."""

    numbers: Numbers
    faults: dict[int, Fault]  # in the order of their rows


_UNREAD = Fault("thousands of numbers above this one are unclear.", droppable=False)


class _Part(NamedTuple):
    scaled: Sequence[Any]
    scale: int | None  # None when `scaled` holds values


def notations(columns: Sequence[Cells], separator: str | None) -> list[Notation]:
    """How to read 1,234 and 1.234 in each numeric column: as the column shows, or the table."""
    chunks = (chunk for column in columns for chunk in column.chunks)
    if separator != ";" and not any("," in chunk or _has_two_points(chunk) for chunk in chunks):
        return [Notation()] * len(columns)
    examples = list(map(_examples, columns))
    # A workbook's own numbers have a point, whatever its text cells use.
    shown = [_marks(cell for cell in cells if separator or "," in cell) for cells in examples]
    anywhere = set().union(*shown)
    result = []
    for cells, own in zip(examples, shown, strict=True):
        marks = own or anywhere
        if marks == {","}:
            notation = Notation(comma=True, point=False if separator else None)
        elif marks:
            notation = Notation(comma=False if marks == {"."} else None)
        elif separator == ";":  # which a spreadsheet saves where the comma is the decimal mark
            notation = Notation(comma=True, point=None)
        else:
            notation = Notation()
        result.append(notation._replace(point=True) if "." in _marks(cells) else notation)
    return result


def _has_two_points(chunk: str) -> bool:
    return ".000." in chunk.translate(_SHAPE)


def _examples(column: Cells) -> list[str]:
    """One cell of each shape: from a few chunks along a column if they show a mark, else all."""
    few = _one_of_each_shape(column.chunks[:: len(column.chunks) // 8 + 1])
    if _marks(few):
        return few
    return _one_of_each_shape(chunk for chunk in column.chunks if "," in chunk or "." in chunk)


def _one_of_each_shape(chunks: Iterable[str]) -> list[str]:
    examples: dict[str, str] = {}
    for chunk in chunks:
        examples.update(zip(chunk.translate(_SHAPE).split("\n"), chunk.split("\n"), strict=True))
        # 0,125 has the shape of 1,125 but cannot hold thousands.
        examples.update((m, m) for m in set(re.findall(r"(?m)^-?(0[.,]\d)", chunk)))
    return list(examples.values())


def _marks(cells: Iterable[str]) -> set[str]:
    return set(filter(None, map(decimal_mark, cells)))


def read_numbers(cells: Cells, notation: Notation, advance: Callable[[], object]) -> Reading:
    """Read a column. `advance` is called after each chunk."""
    faults: dict[int, Fault] = {}
    units: dict[int, str] = {}
    parts, start, unclear = [], 0, 0
    known: dict[str, tuple[Value, str] | Fault] = {}
    for chunk in cells.chunks:
        scaled, scale, others = _decimals(chunk, notation)
        if unclear > BLOCK:  # one of those will be reported, so the slow cells are left unread
            faults |= dict.fromkeys((start + i for i in others), _UNREAD)
            others = {}
        values = {}
        for i, cell in others.items():
            if (read := known.get(cell)) is None:
                read = _attempt(cell, notation)
                if len(known) < 10_000:
                    known[cell] = read
            if isinstance(read, Fault):
                faults[start + i] = read
                unclear += not read.droppable
            else:
                values[i] = read[0]
                if read[1]:
                    units[start + i] = read[1]
        parts.append(_with_values(scaled, scale, values))
        start += len(scaled)
        advance()
    if units:
        faults = dict(sorted((faults | _odd_unit(cells, units, faults)).items()))
    return Reading(_joined(cells.name, parts), faults)


def _attempt(cell: str, notation: Notation) -> tuple[Value, str] | Fault:
    try:
        return read_cell(cell, notation)
    except InputError as error:
        return Fault(str(error), not isinstance(error, Unclear))


def _decimals(chunk: str, notation: Notation) -> tuple[list[int], int, dict[int, str]]:
    """A chunk's plain decimals as integers over a power of ten, and the other cells by position.

    Cells have few shapes, such as -00.000, so each shape is examined once and no cell is.
    """
    shapes = chunk.translate(_SHAPE).split("\n")
    mark, other = ".," if notation.point else ",."
    thousands = notation in ((False, True), (True, False)) and other in chunk
    thousands = thousands and not re.search(rf"(?m)^[-+]?0\d*[{other}]", chunk)
    places, powers = {}, set()
    for shape in set(shapes):
        mantissa, e, exponent = shape.partition("e")
        whole, _, part = mantissa.removeprefix("-").partition(mark)
        if thousands and not e and re.fullmatch(rf"0{{1,3}}([{other}]000)+", whole):
            whole = whole.replace(other, "")
        if 0 < len(whole + part) <= limits.DIGITS // 2 and not (whole + part).strip("0"):
            if not e:
                places[shape] = len(part)
            elif exponent.removeprefix("-") in ("0", "00"):
                powers.add(shape)
    digits = chunk.replace(mark, "").replace(other, "").split("\n")
    shifts = list(map(places.get, shapes))
    others = {}
    if None in shifts:
        cells = chunk.split("\n")
        for i in [i for i, shift in enumerate(shifts) if shift is None]:
            if shapes[i] in powers:
                mantissa, _, exponent = cells[i].lower().partition("e")
                whole, _, part = mantissa.partition(mark)
                digits[i], shifts[i] = whole + part, len(part) - int(exponent)
            else:
                digits[i], shifts[i], others[i] = "0", 0, cells[i]
    distinct: set[Any] = set(shifts)
    most = max(*distinct, 0)
    scaled: Iterable[int] = map(int, digits)
    if distinct != {most}:
        factors = {shift: 10 ** (most - shift) for shift in distinct}
        scaled = map(mul, scaled, map(factors.__getitem__, shifts), strict=True)
    return list(scaled), 10**most, others


def _with_values(scaled: list[int], scale: int, values: dict[int, Value]) -> _Part:
    """Put values among scaled integers, over their least common denominator if there is one."""
    common = scale
    for value in values.values():
        if isinstance(value, Symbolic) or common > LARGEST_SCALE:
            exact = [values.get(i, rational(n, scale)) for i, n in enumerate(scaled)]
            return _Part(exact, None)
        common = lcm(common, int(value.denominator))
    if common != scale:
        scaled = list(map(mul, scaled, repeat(common // scale)))
    for i, value in values.items():
        scaled[i] = int(value * common)  # type: ignore[arg-type]
    if (shared := gcd(common, *scaled)) > 1:
        scaled = [n // shared for n in scaled]
    return _Part(packed([scaled]), common // shared)


def _joined(name: str, parts: list[_Part]) -> Numbers:
    scale = 1
    for part in parts:
        if part.scale is None or (scale := lcm(scale, part.scale)) > LARGEST_SCALE:
            unscaled = (Numbers(name, p.scaled, p.scale or 1).values() for p in parts)
            return Numbers(name, list(chain.from_iterable(unscaled)))

    def rescaled() -> Iterator[Sequence[int]]:
        while parts:  # each is let go once it is copied
            scaled, own = parts.pop(0)
            yield scaled if own == scale else list(map(mul, scaled, repeat(scale // (own or 1))))

    integers = packed(rescaled())
    # Only a long column is worth the slower access of `Wide`.
    short = isinstance(integers, Wide) and len(integers) < 200_000
    return Numbers(name, list(integers) if short else integers, scale)


def numbers_of(name: str, values: Sequence[Value]) -> Numbers:
    return _joined(name, [_with_values([0] * len(values), 1, dict(enumerate(values)))])


def _odd_unit(cells: Cells, units: dict[int, str], faults: dict[int, Fault]) -> dict[int, Fault]:
    """Units are passed over only when the column has one. 5 kg and 300 g are not 5 and 300."""
    spelt = {unit: unit.removesuffix("s") if len(unit) > 3 else unit for unit in units.values()}
    found = {i: spelt.get(units.get(i, ""), "") for i in range(len(cells)) if i not in faults}
    usual = Counter(found.values()).most_common(1)[0][0]
    if not usual and len(spelt) == 1 and (unit := next(iter(spelt))) in "$€£¥":
        usual = unit
    for i, unit in found.items():
        # Accounts give the currency in some rows only.
        if unit != usual and (unit or usual not in "$€£¥"):
            others = f"in {excerpt(usual)}" if usual else "without a unit"
            reason = f"{excerpt(cells[i])} is among numbers {others}. Give them all in one unit."
            return {i: Fault(reason, droppable=False)}
    return {}


def blank_cells(cells: Cells) -> dict[int, Fault]:
    """The faults of a column of labels, where None and NA are labels like any other."""
    if not any("\n\n" in f"\n{chunk}\n" or "#" in chunk for chunk in cells.chunks):
        return {}
    return {
        i: Fault(f"{excerpt(cell)} is an error value." if cell else "the cell is empty.")
        for i, cell in enumerate(cells)
        if not cell or is_error(cell)
    }


def read_labels(cells: Cells, keep: bytes | None) -> Labels:
    """The kept rows as categories, in the order first seen, each in its commonest spelling."""
    texts = list(cells if keep is None else compress(cells, keep))
    spellings: dict[str, Counter[str]] = {}
    keys = {}
    for text, count in Counter(texts).items():
        # The codes 1 and 1.0 are one category, as a data frame with a gap in it writes them.
        label = tidy(text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text)
        keys[text] = key(label)
        spellings.setdefault(keys[text], Counter())[label] += count
        if len(spellings) > limits.CATEGORIES:
            raise PastLimit(
                f"Too many different labels in column {excerpt(cells.name)}: the limit is "
                f"{limits.CATEGORIES}. Name the columns to use with --x and --y."
            )
    position = {name: i for i, name in enumerate(spellings)}
    code = {text: position[name] for text, name in keys.items()}
    labels = tuple(map(_best_spelling, spellings.values()))
    return Labels(cells.name, array("h", map(code.__getitem__, texts)), labels)


def _best_spelling(counts: Counter[str]) -> str:
    """The commonest; of those, the plainest; of those, the first."""
    return min(counts, key=lambda s: (-counts[s], not s.isascii(), len(s), s.isupper()))


def kept(numbers: Numbers, keep: bytes | None) -> Numbers:
    if keep is None:
        return numbers
    if isinstance(numbers.scaled, list) and not isinstance(numbers.scaled[0], int):
        return numbers_of(numbers.name, list(compress(numbers.scaled, keep)))
    step = 1 << 14
    chunks = (
        list(compress(numbers.scaled[i : i + step], keep[i : i + step]))
        for i in range(0, len(keep), step)
    )
    return _joined(numbers.name, [_with_values(c, numbers.scale, {}) for c in chunks if c])
