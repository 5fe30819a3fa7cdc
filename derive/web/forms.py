"""The form of each kind of problem, made from the registry. Every field holds text."""

import re
import shlex
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from derive.api.drawing import RECIPES, wishes_of
from derive.api.options import FILE, PRESENTATION, Kind, Option
from derive.api.registry import KINDS

VIEWS = ("solution", "check", "practise")
# Never `templates`, which is a path.
SHOWING = tuple(o for o in PRESENTATION if o.name in ("detail", "numbers", "digits", "paper"))
_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$")


class Field(NamedTuple):
    option: Option
    label: str
    hint: str
    place: str  # "input", "main", "more", or "file" if it only says how to read one


class Form(NamedTuple):
    kind: Kind
    title: str
    fields: tuple[Field, ...]
    example: dict[str, str]


class Opening(NamedTuple):
    """What an address asks for."""

    kind: str
    view: str
    fields: dict[str, str]


def takes_file(option: Option) -> bool:
    return option.type in ("table", "matrix")


@cache
def labels() -> dict[str, Any]:
    return tomllib.loads((files("derive.templates") / "web/labels.toml").read_text("utf-8"))


@cache
def form(name: str, random: bool = False) -> Form:
    """The form for a problem of one's own, or for what a `random` one is to be like."""
    kind, words = KINDS[name], labels()
    example = words["examples"].get(name) or _example(kind)
    choices = [option.name for option in kind.options if option.type == "choice"]
    main = {*example, *(["method"] if "method" in choices else choices[:1]), "detail"}
    options = [*kind.options, *SHOWING]
    if random:
        wishes = wishes_of(name)
        free = main - {*RECIPES[name].drawn}
        options = [*(o for o in kind.options if o.name in free and not o.positional), *wishes]
        main |= {wishes[0].name, "difficulty"}

    def worded(table: str, option: Option, otherwise: str) -> str:
        keys = (f"{name} {option.name}", option.name, option.type)
        text: str = next(filter(None, map(words[table].get, keys)), otherwise)
        return text[0].upper() + text[1:] if len(text) > 1 else text  # b is not B

    def title(option: Option) -> str:
        return worded("fields", option, option.name.replace("_", " "))

    titles = {option.flag: title(option) for option in options}

    def field(option: Option) -> Field:
        place = "file" if option in FILE else "main" if option.name in main else "more"
        hint = _relabelled(worded("hints", option, option.help), titles)
        return Field(option, title(option), hint, "input" if option.positional else place)

    fields = tuple(map(field, options))
    return Form(kind, words["kinds"].get(name, kind.summary), fields, {} if random else example)


def _example(kind: Kind) -> dict[str, str]:
    """The matrices of the first of the command's examples that names no file."""
    names = [option.name for option in kind.options if option.positional]
    for line in kind.examples:
        given = shlex.split(re.split(r"(?:^| )--?[a-z]{2}| -o ", line)[0])
        if given and not any(map(_FILE_NAME.search, given)):
            return {name: re.sub("; *", "\n", text) for name, text in zip(names, given)}  # noqa: B905
    return {}


def opening(query: Mapping[str, str]) -> Opening:
    """An address with no problem in it opens on the example of its kind."""
    kind, view = query.get("kind", ""), query.get("view", "")
    kind, view = kind if kind in KINDS else next(iter(KINDS)), view if view in VIEWS else VIEWS[0]
    chosen = form(kind, view == "practise")
    fields = {f.option.name: query[f.option.name] for f in chosen.fields if f.option.name in query}
    return Opening(kind, view, fields or chosen.example)


def complaint(message: str, chosen: Form) -> dict[str, Any]:
    """A message in the form's own terms, where it names the command's options, and those fields."""
    titles = {field.option.flag: field.label for field in chosen.fields}
    flags = {*_FLAG.findall(message), *re.findall(r"\b[Mm]atrix (\w)\b", message)}
    named = [field.option.name for field in chosen.fields if field.option.flag in flags]
    return {"error": _relabelled(message, titles), "fields": named}


_FLAG = re.compile(r"(?<![\w'\"-])--[a-z]+(?:-[a-z]+)*")


def _relabelled(text: str, titles: Mapping[str, str]) -> str:
    return _FLAG.sub(lambda flag: f"“{titles[flag[0]]}”" if flag[0] in titles else flag[0], text)
