"""What a worker does for each request: the parts of the page that it changes, as JSON."""

import gc
import json
import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from typing import Any

from derive.api.files import encoded
from derive.api.printable import Printable
from derive.core.errors import InputError, OutputWarning, excerpt
from derive.rendering.formats import Page
from derive.web import asking, forms, parts, practice
from derive.web.asking import Request


def run(job: str, body: bytes) -> bytes:
    if job == "warm":
        return _warm()
    request = asking.read(body)
    try:
        reply = _JOBS[job](request)
    except InputError as error:
        reply = forms.complaint(str(error), request.form)
    return json.dumps(reply).encode()


def solve(request: Request) -> dict[str, Any]:
    return {"solution": parts.html(asking.solution(request).document(request.voice))}


def check(request: Request) -> dict[str, Any]:
    solution, voice = asking.solution(request), request.voice
    problem = parts.statement(solution, voice)
    try:
        report = solution.check(request.work).report
        drafts = [practice.doubtful(solution, draft) for draft in request.drafts]
    except InputError as error:  # a fault of the work, not of the form
        return {"problem": problem, **parts.refusal(str(error))}
    report = practice.without_advice(report) if request.seed else report
    return {"problem": problem, "drafts": drafts, **parts.verdicts(report, voice, request.reveal)}


def practise(request: Request) -> dict[str, Any]:
    return {"sheet": practice.sheet(asking.solution(request), request.voice)}


def download(request: Request) -> dict[str, Any]:
    if request.format not in forms.labels()["formats"]:
        raise InputError(f"There is no download as {excerpt(request.format)}.")
    solution = asking.solution(request)
    page: Printable = solution
    ending = ""
    if request.view == "check":
        page, ending = solution.check(request.work), "-checked"
    elif request.view == "practise":
        page, ending = solution.worksheet(), "-worksheet"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", OutputWarning)
        content, figures = page.output(request.format, Page(figures="figure"), request.showing)
    data = encoded(content)
    for name, svg in figures.items():  # a download is one file, so its figures go inside it
        data = data.replace(
            f"]({name})".encode(), b"](data:image/svg+xml;base64,%s)" % b64encode(svg)
        )
    return {
        "name": f"{request.kind}{ending}.{request.format}",
        "data": b64encode(data).decode(),
        "warning": " ".join(str(w.message) for w in caught if w.category is OutputWarning),
    }


_JOBS: dict[str, Callable[[Request], dict[str, Any]]] = {
    job.__name__: job for job in (solve, check, practise, download)
}


@cache
def _warm() -> bytes:
    """Load the code and templates that a first request would wait for."""
    kind, _, fields = forms.opening({})
    request = asking.EMPTY._replace(kind=kind, fields=fields, work="1 + 1 = 3")
    solve(request)
    check(request)
    gc.freeze()  # so that a full collection, in the middle of a request, has little to look at
    gc.set_threshold(50_000)  # most of what a request makes is gone by its end
    return b""
