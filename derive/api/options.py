"""What a kind of problem takes, as plain data. The command, Python and the web form all read it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import index
from typing import Any, NamedTuple

from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion


class Option(NamedTuple):
    """`name` is the Python keyword. The command spells it with hyphens."""

    name: str
    help: str
    # "text" (or values), "flag", "count", "choice"; a "table" or a "matrix" may also be a file.
    type: str = "text"
    default: Any = None
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 10**9)  # of a count
    repeat: bool = False
    positional: bool = False
    required: bool = False
    metavar: str = ""

    @property
    def flag(self) -> str:
        return self.name if self.positional else "--" + self.name.replace("_", "-")


class Kind(NamedTuple):
    name: str
    summary: str
    # The module of derive.api.posing whose function of this name makes a `Problem` of the options.
    family: str
    options: tuple[Option, ...]
    examples: tuple[str, ...]  # each as the command's arguments


def choice(name: str, help: str, choices: str, default: str | None = None) -> Option:
    return Option(name, help, "choice", default, tuple(choices.split()))


def flag(name: str, help: str) -> Option:
    return Option(name, help, "flag", False)


def count(name: str, help: str, default: int | None, low: int, high: int) -> Option:
    return Option(name, help, "count", default, bounds=(low, high))


FILE = (
    Option("encoding", "the file's text encoding, if not UTF-8, UTF-16 or cp1252", metavar="NAME"),
    Option("sheet", "the sheet of a workbook, by name or number", metavar="NAME"),
)
TABLE = Option(
    "table", "a CSV, TSV, Markdown or workbook file, or - for standard input", "table",
    positional=True,
)  # fmt: skip
TABLE_FILE = (*FILE, flag("drop_missing", "leave out rows with a missing cell, and list them"))

FORMAT = choice("format", "what goes to standard output", "text md tex html pdf json", "text")
TEMPLATES = Option(
    "templates", "a folder of templates that replace the built-in ones", metavar="DIR"
)
PRESENTATION = (
    choice("detail", "how much of the working is shown", "answer brief normal full", "normal"),
    choice("numbers", "how values are shown", "auto fraction decimal", "auto"),
    count("digits", "significant digits where rounded", 4, 1, limits.SHOWN_DIGITS),
    choice("paper", "the page size", "a4 letter", "a4"),
    flag("fragment", "the body alone, to paste into a document of your own"),
    TEMPLATES,
)


def settle(options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's value: the one given, once it is checked, or else its default."""
    known, defaults, required = _table(tuple(options))
    for name in given:
        if name not in known:
            raise InputError(f"There is no option {excerpt(name)}.{suggestion(name, list(known))}")
    for option in required:
        if given.get(option.name) is None:
            raise InputError(f"The {option.type} {option.flag} is missing.")
    return defaults | {k: _settled(known[k], v) for k, v in given.items() if v is not None}


@lru_cache(maxsize=64)
def _table(options: tuple[Option, ...]) -> tuple[dict[str, Option], dict[str, Any], list[Option]]:
    known = {option.name: option for option in options}
    defaults = {name: option.default for name, option in known.items()}
    return known, defaults, [option for option in known.values() if option.required]


def _settled(option: Option, value: Any) -> Any:
    if option.type == "flag" and not isinstance(value, bool):
        raise InputError(f"{option.name} is true or false, not {excerpt(value)}.")
    if option.type == "choice":
        word = str(value).strip().lower().replace("_", "-")
        if word not in option.choices:
            choices = ", ".join(option.choices)
            raise InputError(f"{option.flag} cannot be {excerpt(value)}: choose from {choices}.")
        return word
    if option.type == "count":
        low, high = option.bounds
        try:
            number = int(value) if isinstance(value, str) else index(value)
        except TypeError, ValueError:
            number = low - 1
        if isinstance(value, bool) or not low <= number <= high:
            raise InputError(
                f"{option.flag} is a whole number from {low} to {high:,}, not {excerpt(value)}."
            )
        return number
    return value
