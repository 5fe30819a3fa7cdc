"""The form of each kind of problem, made from the registry. Every field holds text."""

from __future__ import annotations

import re
import shlex
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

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
def form(name: str) -> Form:
    kind, words = KINDS[name], labels()
    example = words["examples"].get(name) or _example(kind)
    method = next((option for option in kind.options if option.type == "choice"), None)
    method = next((option for option in kind.options if option.name == "method"), method)

    def field(option: Option) -> Field:
        main = option == method or option.name in (*example, "detail")
        place = "file" if option in FILE else "main" if main else "more"
        label = words["fields"].get(option.name) or option.name.replace("_", " ")
        if len(label) > 1:  # a letter keeps its case
            label = label[0].upper() + label[1:]
        hint = words["hints"].get(option.help, option.help)
        return Field(option, label, hint, "input" if option.positional else place)

    fields = tuple(map(field, (*kind.options, *SHOWING)))
    titles = {field.option.flag: field.label for field in fields}
    fields = tuple(field._replace(hint=_relabelled(field.hint, titles)) for field in fields)
    return Form(kind, words["kinds"].get(name, kind.summary), fields, example)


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
    kind = query.get("kind", "")
    chosen = form(kind if kind in KINDS else next(iter(KINDS)))
    fields = {f.option.name: query[f.option.name] for f in chosen.fields if f.option.name in query}
    view = query.get("view", "")
    if not fields or view == "practise":  # whose address holds a method, but no problem
        fields = chosen.example | fields
    return Opening(chosen.kind.name, view if view in VIEWS else VIEWS[0], fields)


def complaint(message: str, chosen: Form) -> dict[str, Any]:
    """A message in the form's own terms, where it names the command's options, and those fields."""
    titles = {field.option.flag: field.label for field in chosen.fields}
    flags = {*_FLAG.findall(message), *re.findall(r"\b[Mm]atrix (\w)\b", message)}
    named = [field.option.name for field in chosen.fields if field.option.flag in flags]
    return {"error": _relabelled(message, titles), "fields": named}


_FLAG = re.compile(r"(?<![\w'\"-])--[a-z]+(?:-[a-z]+)*")


def _relabelled(text: str, titles: Mapping[str, str]) -> str:
    return _FLAG.sub(lambda flag: f"“{titles[flag[0]]}”" if flag[0] in titles else flag[0], text)
