"""Every kind of problem in every format, through Python, the command and the page.

Each has a usual size, and one with ten times as many numbers. A row gives the slowest format,
and for a command the most memory that any format takes.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import NamedTuple

import derive
from benchmarks import harness
from benchmarks.harness import Cost, Row, call, process, race, typed
from benchmarks.serving import ask, serving

FORMATS = ("text", "md", "tex", "html", "pdf", "json")
DOWNLOADS = ("md", "tex", "pdf")


class Problem(NamedTuple):
    kind: str
    texts: dict[str, str]  # its matrices, or its table

    def arguments(self) -> list[str]:
        if "table" not in self.texts:
            return list(self.texts.values())
        Path("table.csv").write_text(self.texts["table"])
        return ["table.csv"]


def matrix(height: int, width: int, rng: Random) -> str:
    return typed([[rng.randint(-9, 9) for _ in range(width)] for _ in range(height)])


def with_whole_eigenvalues(n: int, rng: Random) -> str:
    """A triangular matrix, disguised by similarities."""
    A = [[rng.randint(-5, 5) * (j >= i) for j in range(n)] for i in range(n)]
    for _ in range(n):
        i, j = rng.sample(range(n), 2)
        A[i] = [a + b for a, b in zip(A[i], A[j], strict=True)]
        for row in A:
            row[j] -= row[i]
    return typed(A)


def table(kind: str, size: int, rng: Random) -> str:
    if kind == "fit":
        return "x,y\n" + "".join(f"{x},{rng.gauss(2 * x, 3):.1f}\n" for x in range(size))
    cells = ((rng.choice("abc"), rng.randrange(90), rng.choice("pq")) for _ in range(size))
    return "f,g,h,y\n" + "".join(f"{f},{g},{h},{rng.choice([h, h, 'r'])}\n" for f, g, h in cells)


def problem(kind: str, size: int, rng: Random) -> Problem:
    if kind in ("fit", "tree"):
        return Problem(kind, {"table": table(kind, size, rng)})
    if kind == "eigen":
        return Problem(kind, {"A": with_whole_eigenvalues(size, rng)})
    height = size + 1 if kind == "lstsq" else size
    texts = {"A": matrix(height, size, rng)}
    if kind in ("solve", "lstsq"):
        texts["b"] = matrix(height, 1, rng)
    elif kind == "multiply":
        texts["B"] = matrix(size, size, rng)
    return Problem(kind, texts)


def in_python(format: str, given: Problem) -> Cost:
    solve, arguments = getattr(derive, given.kind), given.arguments()
    return call(lambda: solve(*arguments).render(format))


def as_command(format: str, given: Problem) -> Cost:
    return harness.derive(given.kind, *given.arguments(), "--format", format)


def on_page(connection: HTTPConnection, format: str, given: Problem) -> Cost:
    job, more = ("solve", {}) if format == "html" else ("download", {"format": format})
    start = time.perf_counter()
    reply = ask(connection, job, {"kind": given.kind, "fields": given.texts, **more})
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return Cost(time.perf_counter() - start)


def slowest(
    way: Callable[[str, Problem], Cost], formats: tuple[str, ...], kind: str, size: int, rounds: int
) -> tuple[Cost, str]:
    """Each format gets problems of its own, so that none is answered from memory."""
    draw = partial(problem, kind, size)
    return max((race(partial(way, f), draw=draw, rounds=rounds)[0], f) for f in formats)


def rows() -> Iterator[Row]:
    matrices = ("det", "inverse", "multiply", "rref", "solve", "lstsq", "lu", "qr", "eigen")
    sizes = {"fit": (8, 80), "tree": (14, 140), **dict.fromkeys(matrices, (3, 10))}
    with serving() as server:
        for kind, both in sizes.items():
            usual = None
            for size in both:
                task = f"{kind} {size}×{size}" if kind in matrices else f"{kind} of {size} rows"
                cost, format = slowest(in_python, FORMATS, kind, size, 5)
                against = "the usual size" if usual else ""
                yield Row(f"{task}, Python, {format}", cost, against, usual)
                usual = cost
                with closing(server.connect()) as connection:
                    way = partial(on_page, connection)
                    cost, format = slowest(way, ("html", *DOWNLOADS), kind, size, 5)
                yield Row(f"{task}, page, {format}", cost)
                *costs, sympy = race(
                    *(partial(as_command, format) for format in FORMATS),
                    lambda _: process(sys.executable, "-c", "import sympy"),
                    draw=partial(problem, kind, size),
                    rounds=3,
                    warm=False,
                )
                cost, format = max(zip(costs, FORMATS, strict=True))
                cost = cost._replace(megabytes=max(each.megabytes for each in costs))
                yield Row(f"{task}, command, {format}", cost, "import sympy", sympy, megabytes=200)
