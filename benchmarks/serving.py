"""`derive serve` on a free port, and a client for it. The tests use these too."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple


class Server(NamedTuple):
    process: subprocess.Popen[str]
    port: int

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def interrupt(self) -> str:
        """Ctrl-C, which reaches the workers too. Returns whatever was said on standard error."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=30)[1]


@contextmanager
def serving(*options: str, folder: Path | None = None) -> Iterator[Server]:
    command = [Path(sys.executable).with_name("derive"), "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *options], cwd=folder, process_group=0, **pipes) as process:
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        if not found:
            raise RuntimeError(f"The server did not start.\n{process.stderr.read()}")
        server = Server(process, int(found[1]))
        try:
            yield server
        finally:
            if process.poll() is None:
                server.interrupt()


def send(connection: HTTPConnection, job: str, request: dict[str, Any]) -> None:
    body = json.dumps(request).encode()
    connection.request("POST", f"/{job}", body, {"Content-Type": "application/json"})


def ask(connection: HTTPConnection, job: str, request: dict[str, Any]) -> dict[str, Any]:
    send(connection, job, request)
    response = connection.getresponse()
    reply = response.read()
    if response.status != 200:
        raise RuntimeError(f"Status {response.status}: {reply[:200]!r}")
    return json.loads(reply)
