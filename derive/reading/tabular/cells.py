"""What one cell holds: nothing, a number as tables write them, or text."""

import re
from functools import lru_cache
from typing import NamedTuple

from derive.core.errors import InputError, excerpt
from derive.core.exact import Value, rational
from derive.reading.tabular.grid import narrowed
from derive.reading.values import read_number

# Among numbers these mean that there is none. Among labels they are labels.
GAPS = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nil", "missing", "unknown", "nd"}
    | {"n.d.", "tbd", "?", "??", ".", "..", "...", "…", "-", "--", "---", "–", "—", "*"}
)
CURRENCIES = "$€£¥₹₩₽"
UNITS = frozenset(
    """% ‰ ° °c °f °k ℃ deg degc rad k m cm mm km µm μm um nm in ft yd mi g kg mg µg μg t lb lbs oz
    s ms sec min h hr hrs d yr yrs l ml dl gal n kn pa kpa mpa bar atm psi j kj kcal cal w kw kwh
    mw v mv a ma ω ohm hz khz mhz mol mmol ppm db mph kph mpg rpm hp sqft sqm ha kb mb gb pcs usd
    eur gbp chf inr jpy kr zł second seconds minute minutes hour hours day days week weeks month
    months year years metre metres meter meters inch inches feet mile miles gram grams pounds
    litres liters dollars euros degrees percent points marks unit units count""".split()  # noqa: SIM905
) | set(CURRENCIES)

_DECIMAL = re.compile(r"[-+−]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?(?<!,)")
_SIGNS = str.maketrans("−–‒‐‑’٫", "-----'.", "\u200b\u200e\u200f\ufeff")
_WRITTEN = (
    rf"([-+]?) ?((?:US|R|A|C)?[{CURRENCIES}]|USD|EUR|GBP|CHF|Rs\.?|) ?([-+]?)"
    r"(\d(?:[\d.,]|[ '](?=\d{3}(?!\d)))*|[.,]\d+)([eE][-+]?\d+)?( ?)(\D.*|)"
)
# Arithmetic goes to the grammar only with one of these in it: 10-30 is a range, not −20.
_MATHEMATICS = r"[/^√∛π×·*⁄¼-¾⅐-⅞²³¹⁰-⁻]|sqrt|frac|\bpi\b|(log|ln|exp)\("
_FRACTION = re.compile(r"(-?[0-9]{1,18})/([1-9][0-9]{0,17})")
_DATE = r"\d+/\d+/\d+|([1-9]|1[0-2])/(199\d|20(?!00)[0-3]\d)$|0\d/\d"


class Unclear(InputError):
    """A cell that holds a number, though not plainly which. It is never dropped as missing."""


class Notation(NamedTuple):
    """Whether the mark in 1,234 and in 1.234 is a decimal mark. None if nothing settles it."""

    comma: bool | None = None
    point: bool | None = True


class Written(NamedTuple):
    """A number in digits, taken apart."""

    sign: str
    digits: str  # with their decimal and thousands marks
    exponent: str
    unit: str


def is_decimal(cell: str) -> bool:
    return _DECIMAL.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    return cell.casefold() in GAPS or is_error(cell)


def is_error(cell: str) -> bool:
    """Whether this is a spreadsheet's error value, such as #DIV/0!."""
    return cell[:1] == "#" and bool(re.fullmatch(r"#(N/[AV]|NV|[A-Z/0]+[!?]|###+)", cell))


def is_unit(text: str) -> bool:
    parts = re.split(r"[/·*]| per ", text.casefold().replace(" ft", "ft"))
    return all(part.strip().rstrip("²³23^.") in UNITS for part in parts)


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number. Reading it may still fail."""
    if is_decimal(cell):
        return not re.fullmatch(r"\d\d?\.\d\d?\.\d+", cell) if cell.count(".") == 2 else True
    if _written(cell) or _accounting(cell):
        return True
    if not _is_mathematics(cell):
        return False
    try:
        _value(cell)
    except InputError:
        return not any(map(str.isalpha, cell)) and cell[-1].isdigit()
    return True


def is_text(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def read_cell(cell: str, notation: Notation) -> tuple[Value, str]:
    """A cell's number and its unit. An error's message goes on from the cell's place."""
    if _FRACTION.fullmatch(cell) and not is_date(cell):
        return _value(cell), ""
    if written := _written(cell):
        plain = written.sign + _with_point(written.digits, notation, cell) + written.exponent
        value = _value(plain)
        return (value / 100 if written.unit == "%" else value), written.unit
    if _accounting(cell):
        raise Unclear(f"{excerpt(cell)} may be negative. If so, write it with a minus sign first.")
    if "-" in cell[1:] and re.fullmatch(r"\d+-\d+/\d+", cell):
        mixed = cell.replace("-", " ")
        raise Unclear(f"{excerpt(cell)} may be a mixed number. If so, write {excerpt(mixed)}.")
    if _is_mathematics(cell) and is_number(cell):
        return _value(cell), ""
    if not cell:
        raise InputError("the cell is empty.")
    raise InputError(f"{excerpt(cell)} is not a number.")


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that this cell shows its table to use, if it shows one."""
    written = _written(cell)
    return _mark(written.digits) if written else None


def _value(text: str) -> Value:
    if fraction := _FRACTION.fullmatch(text):  # the grammar would take twenty times as long
        return rational(int(fraction[1]), int(fraction[2]))
    try:
        return read_number(text, "the cell", constant=True)
    except InputError as error:
        message = str(error)
        raise Unclear(message[0].lower() + message[1:]) from None


def _is_mathematics(cell: str) -> bool:
    return len(cell) < 400 and bool(re.search(_MATHEMATICS, cell)) and not is_date(cell)


def is_date(cell: str) -> bool:
    """Whether a cell that could be a quotient is more likely a date: 3/2024."""
    return bool(re.match(_DATE, cell))


def _accounting(cell: str) -> bool:
    """Whether this is (12) or 12-."""
    inner = cell[1:-1] if cell[:1] + cell[-1:] == "()" else cell[:-1] if cell[-1:] == "-" else ""
    return bool(inner) and _written(inner) is not None


def _written(cell: str) -> Written | None:
    if not cell.isascii():
        cell = " ".join(narrowed(cell).translate(_SIGNS).split())
    if cell[:1] in ("'", "="):  # how spreadsheets keep a number as text
        cell = cell[1:].strip('"')
    if not (match := re.fullmatch(_WRITTEN, cell, re.ASCII)):
        return None
    sign, currency, late_sign, digits, exponent, space, unit = match.groups("")
    # 1A and 3D are labels, where 1 A is a current.
    label = not space and len(unit) == 1 and unit.isalpha() and unit not in "mgshlV"
    if (sign and late_sign) or (unit and (label or not is_unit(unit))):
        return None
    return Written(sign or late_sign, digits, exponent, currency + unit)


def _mark(digits: str) -> str | None:
    marks = [c for c in digits if c in ".,"]
    if not marks:
        return None
    if len(marks) > 1:
        grouping = marks[0]
        return ("," if grouping == "." else ".") if _grouped(digits, grouping) else None
    return None if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) else marks[0]


def _grouped(digits: str, mark: str) -> bool:
    """Whether a mark sets off thousands, or lakhs, before any decimals."""
    groups = rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return bool(re.fullmatch(rf"(?:{groups})(?:(?![{mark}])[.,]\d*)?", digits))


def _with_point(digits: str, notation: Notation, cell: str) -> str:
    """Digits with a decimal point and no other mark."""
    for space in " '":
        if space in digits and _grouped(digits, space):
            digits = digits.replace(space, "")
    marks = [c for c in digits if not c.isdigit()]
    if not marks:
        return digits
    mark = _mark(digits)
    if " " in marks or "'" in marks or (mark is None and len(marks) > 1):
        raise InputError(f"{excerpt(cell)} is not a number.")
    if mark is None:
        decimal = notation.comma if marks == [","] else notation.point
        whole, part = digits.replace(marks[0], ""), digits.replace(",", ".")
        if decimal is None:
            raise Unclear(
                f"{excerpt(cell)} is ambiguous: its {'comma' if marks == [','] else 'point'} may "
                f"mark thousands or decimals. Write {whole} or {part}0."
            )
        return part if decimal else whole
    return digits.replace("." if mark == "," else ",", "").replace(",", ".").rstrip(".")
