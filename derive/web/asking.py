"""From a request to a solved problem. Nothing in a request is ever taken for a path."""

import json
from base64 import b64decode
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from derive.api.drawing import draw, wishes_of
from derive.api.options import FILE, Option, settle
from derive.api.registry import KINDS
from derive.api.solution import Solution, pose
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content
from derive.rendering.numbers import Style
from derive.rendering.wording import Voice
from derive.web import forms


class Request(NamedTuple):
    kind: str
    fields: dict[str, str]
    files: dict[str, list[str]]  # for a field, a file's name and its bytes in base 64
    seed: int  # of a random problem, which the fields then describe; otherwise 0
    work: str
    reveal: list[str]  # the claims whose right values are asked for
    drafts: list[str]  # the work up to each matrix that is half filled in
    view: str  # what a download is of
    format: str

    @property
    def form(self) -> forms.Form:
        return forms.form(self.kind, bool(self.seed))

    @property
    def showing(self) -> dict[str, Any]:
        given = {o.name: self.fields.get(o.name, "").strip() or None for o in forms.SHOWING}
        return settle(forms.SHOWING, given)

    @property
    def voice(self) -> Voice:
        chosen = self.showing
        return Voice(chosen["detail"], Style(chosen["numbers"], chosen["digits"]))


EMPTY = Request("", {}, {}, 0, "", [], [], forms.VIEWS[0], "pdf")


def read(body: bytes) -> Request:
    try:
        request = EMPTY._replace(**json.loads(body))
        sound = (
            list(map(type, request)) == list(map(type, EMPTY))
            and {*map(type, chain(request.fields.values(), request.reveal, request.drafts))}
            <= {str}
            and {*map(type, request.files.values())} <= {list}
            and all(list(map(type, file)) == [str, str] for file in request.files.values())
        )
    except ValueError, TypeError, RecursionError:
        sound = False
    if not sound:
        raise InputError("This is not a request that the page makes. Reload the page.")
    if request.kind not in KINDS:
        raise InputError(f"There is no kind of problem called {excerpt(request.kind)}.")
    options = [field.option for field in request.form.fields]
    unknown = request.fields.keys() - {option.name for option in options}
    unknown |= request.files.keys() - {o.name for o in options if forms.takes_file(o)}
    if unknown:
        raise InputError(f"The form has no field {excerpt(min(unknown))} to take that.")
    return request


def solution(request: Request) -> Solution:
    options = (field.option for field in request.form.fields if field.option not in forms.SHOWING)
    given = ((option.name, _value(option, request)) for option in options)
    return _solved(request.kind, tuple(pair for pair in given if pair[1] is not None), request.seed)


@lru_cache(maxsize=2)  # work is checked against one problem at every pause in the typing
def _solved(kind: str, given: tuple[tuple[str, Any], ...], seed: int) -> Solution:
    arguments = {name: list(value) if type(value) is tuple else value for name, value in given}
    if seed:
        wishes = {o.name: arguments.pop(o.name) for o in wishes_of(kind) if o.name in arguments}
        arguments = draw(kind, Random(seed), wishes, arguments)
    return Solution(pose(KINDS[kind], arguments))


def _value(option: Option, request: Request) -> Any:
    if option.name in request.files:
        name, data = request.files[option.name]
        try:
            return Content("".join(filter(str.isprintable, name[-100:])), b64decode(data))
        except ValueError:
            raise InputError(f"{excerpt(name)} did not arrive whole. Choose it again.") from None
    text = request.fields.get(option.name, "").encode(errors="replace").decode()
    if not text.strip() or (option in FILE and not request.files):
        return None
    if option.type == "table":
        return Content(forms.labels()["pasted"], text.encode())
    if option.type == "flag":
        return {"on": True, "true": True, "false": False}.get(text, text)
    if option.repeat:
        return tuple(line.strip() for line in text.splitlines() if line.strip())
    return text if option.positional else text.strip()
