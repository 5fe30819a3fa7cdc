"""The addresses that are served.

A fault in a problem is an answer like any other, with status 200 and an `error`, since most of what
is sent while someone types is unfinished. Other statuses are for our faults and foreign requests.
"""

import json
import logging
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from derive.core import limits
from derive.core.errors import InputError
from derive.web import forms, pages
from derive.web.guard import Guard
from derive.web.workers import Workers

_JOBS = ("solve", "check", "practise", "download")
_JSON = "application/json"
_OUR_FAULT = "derive failed on this problem, through a fault of its own. The terminal has details."


def application(port: int, workers: Workers) -> ASGIApp:
    async def outcome(job: str, body: bytes, request: Request) -> Response:
        try:
            return Response(await workers.run(job, body, request.is_disconnected), 200, None, _JSON)
        except InputError as error:
            return JSONResponse({"error": str(error)})
        except RuntimeError as error:
            logging.getLogger("uvicorn.error").error("%s", error)
            return JSONResponse({"error": _OUR_FAULT}, 500)

    async def home(request: Request) -> Response:
        opening = forms.opening(request.query_params)
        reply: dict[str, Any] = {}
        if opening.view == "solution":
            body = json.dumps({"kind": opening.kind, "fields": opening.fields}).encode()
            reply = json.loads(bytes((await outcome("solve", body, request)).body))
        return HTMLResponse(pages.home(opening, reply))

    async def answer(job: str, request: Request) -> Response:
        if request.headers.get("content-type", "").partition(";")[0].strip() != _JSON:
            return JSONResponse({"error": f"A request is {_JSON}."}, 415)
        try:
            return await outcome(job, await request.body(), request)
        except ClientDisconnect:
            return Response(status_code=400)

    routes = [
        Route("/", home),
        *(
            Route(f"/{job}", partial(answer, job), methods=["POST"], max_body_size=limits.REQUEST)
            for job in _JOBS
        ),
        *(
            Route(f"/{name}", Response(content, media_type=type), methods=["GET"])
            for name, (content, type) in pages.assets().items()
        ),
    ]
    return Guard(Starlette(routes=routes), port)
