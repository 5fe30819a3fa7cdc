"""A problem sheet as the lecturer describes it, in a TOML file."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from derive.api import files
from derive.api.functions import is_path
from derive.api.options import PRESENTATION, Option, choice, count, settle
from derive.api.registry import KINDS
from derive.classroom import fields
from derive.classroom.scheme import Scheme
from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion
from derive.reading.content import Content, decode

_SHOWN = {option.name: option for option in PRESENTATION}
VOICE = ("detail", "numbers", "digits")
# What the sheet sets for all of its problems, and each problem may set for itself.
_STYLE = (
    choice("working", "what follows the question", "space worksheet none", "space"),
    count("space", "lines of working space, if not the rest of the page", None, 0, 200),
    *(_SHOWN[name] for name in VOICE),
)
DRAW = (
    count("variants", "how many different sheets", None, 1, limits.VARIANTS),
    count("seed", "the same seed gives the same sheets", None, 0, 10**18),
)
_PRINTING = (
    Option("name_line", "a line for the student's name", "flag", True),
    Option("duplex", "each sheet of the pile starts on a new leaf", "flag", False),
    _SHOWN["paper"],
)
_HEAD = ("title", "course", "date", "instructions")
_INHERITED = ("points", "marking", *(option.name for option in _STYLE))
_SHEET_KEYS = (*_HEAD, *(option.name for option in (*DRAW, *_PRINTING)), *_INHERITED, "problem")
_PROBLEM_KEYS = ("kind", "title", "text", "random", *_INHERITED)
_POINTS = 10


class Question(NamedTuple):
    kind: str
    title: str
    text: str  # the lecturer's own wording
    points: Decimal
    marking: Scheme
    style: Mapping[str, Any]
    arguments: Mapping[str, Any]  # of the kind's function, with a file as its `Content`
    random: Mapping[str, Any] | None


class Sheet(NamedTuple):
    head: Mapping[str, str]
    settings: Mapping[str, Any]  # of the draw and of the printing
    questions: tuple[Question, ...]
    inputs: tuple[Path, ...] = ()

    @property
    def points(self) -> Decimal:
        return sum((question.points for question in self.questions), Decimal())


def read_sheet(path: Path) -> Sheet:
    content = files.read(path)
    with fields.place(excerpt(content.name, 200)):
        sheet = sheet_of(_parse(content))
        inputs, questions = [path], []
        for number, question in enumerate(sheet.questions, 1):
            with fields.place(f"Problem {number}"):
                questions.append(_with_files(question, path.parent, inputs))
    return sheet._replace(questions=tuple(questions), inputs=tuple(inputs))


def _parse(content: Content) -> dict[str, Any]:
    limits.within(len(content.data), limits.SHEET_BYTES, "bytes in a handout file")
    try:
        text = decode(content)
    except InputError:
        raise InputError("This is not text. Save it as UTF-8.") from None
    try:
        # Text copied from a web page has no-break spaces.
        return tomllib.loads(re.sub("\r+\n?", "\n", text).replace("\xa0", " "), parse_float=_number)
    except (ValueError, ArithmeticError, RecursionError) as error:
        reason = str(error)[:200] if isinstance(error, tomllib.TOMLDecodeError) else "Too large"
        hint = ""
        if "Unescaped" in reason or "hex value" in reason:
            hint = " Put text that has backslashes in 'single quotes'."
        elif "Invalid value" in reason:
            hint = ' Text and fractions go in "straight quotes"; true and false are in lower case.'
        raise InputError(f"This is not TOML. {reason}.{hint}") from None


def _number(text: str) -> float | Decimal:
    """A float means the decimal that it prints as, so it serves unless digits would be lost."""
    return float(text) if Decimal(repr(float(text))) == Decimal(text) else Decimal(text)


def sheet_of(given: Any) -> Sheet:
    top = fields.table(given, _SHEET_KEYS, "A sheet")
    listed = top.get("problem")
    listed = [listed] if isinstance(listed, Mapping) else listed
    if not listed or not isinstance(listed, list):
        raise InputError("A sheet needs at least one problem, under a line [[problem]].")
    limits.within(len(listed), limits.SHEET_PROBLEMS, "problems on a sheet")
    head = {name: fields.text(top.get(name, ""), name) for name in _HEAD}
    settings = _settle((*DRAW, *_PRINTING), top)
    inherited = {**_settle(_STYLE, top), "points": _points(top.get("points", _POINTS))}
    scheme = Scheme().changed(top.get("marking", {}))
    questions = []
    for number, problem in enumerate(listed, 1):
        with fields.place(f"Problem {number}"):
            questions.append(_question(problem, inherited, scheme))
    return Sheet(head, settings, tuple(questions))


def _settle(options: tuple[Option, ...], given: Mapping[str, Any]) -> dict[str, Any]:
    return settle(options, {option.name: given.get(option.name) for option in options})


def _points(value: Any) -> Decimal:
    return fields.amount(value, "points", "0", 1000)


def _kind(problem: Any) -> str:
    if not isinstance(problem, Mapping):
        raise InputError(f"A problem is a table of keys and values, not {excerpt(problem)}.")
    names = [str(value).strip().lower() for key, value in problem.items() if key.lower() == "kind"]
    if not names:
        close = next((key for key in problem if suggestion(key, ["kind"])), None)
        hint = f" Did you mean 'kind' by {excerpt(close)}?" if close else ""
        raise InputError(f"Its kind is missing: one of {', '.join(KINDS)}.{hint}")
    if names[0] not in KINDS:
        hint = suggestion(names[0], [*KINDS]) or f" Choose from {', '.join(KINDS)}."
        raise InputError(f"There is no kind {excerpt(names[0])}.{hint}")
    return names[0]


def _question(problem: Any, inherited: Mapping[str, Any], scheme: Scheme) -> Question:
    kind = _kind(problem)
    options = [option.name for option in KINDS[kind].options]
    if misplaced := problem.keys() & set(_SHEET_KEYS) - {*_PROBLEM_KEYS, *options}:
        raise InputError(
            f"{min(misplaced)} belongs to the whole sheet: move it above the first [[problem]]."
        )
    given = fields.table(problem, (*_PROBLEM_KEYS, *options), f"A problem of kind {kind}")
    random = given.get("random", False)
    if not isinstance(random, bool | Mapping):
        raise InputError(f"random is true or a table such as {{size = 3}}, not {excerpt(random)}.")
    return Question(
        kind,
        fields.text(given.get("title", ""), "title"),
        fields.text(given.get("text", ""), "text"),
        _points(given.get("points", inherited["points"])),
        scheme.changed(given.get("marking", {})),
        _settle(_STYLE, {**inherited, **given}),
        {name: given[name] for name in options if name in given},
        {} if random is True else None if random is False else random,
    )


def _with_files(question: Question, folder: Path, inputs: list[Path]) -> Question:
    """Read the files that a problem names, relative to the sheet's own folder."""
    arguments = dict(question.arguments)
    for option in KINDS[question.kind].options:
        value = arguments.get(option.name)
        if not isinstance(value, str):
            continue
        if option.type == "table" and "\n" in value:
            arguments[option.name] = Content("table", value.encode())
        elif is_path(option, str(folder / value)):
            inputs.append(folder / value)
            arguments[option.name] = files.read(inputs[-1])
    return question._replace(arguments=arguments)
