"""The web page's requests on loopback. Unlike the other topics, these are elapsed times."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from operator import mul
from random import Random
from statistics import median
from typing import Any

from benchmarks.harness import Cost, Row
from benchmarks.serving import Server, ask, send, serving

CLIENTS, ROUNDS = 20, 10


def quadratic(last: int) -> dict[str, Any]:
    """Each value gives a problem of its own, so no request is answered from memory."""
    return {"kind": "fit", "fields": {"table": f"x,y\n1,2\n2,4\n3,9\n4,{last}", "degree": "2"}}


def work(last: int, stray: int = 0) -> str:
    """The whole working with a cofactor's sign lost, and with Xᵀy out by `stray` for no reason."""
    moment = [15 + last, 37 + 4 * last + stray, 99 + 16 * last]
    adjugate = [[620, -540, 100], [-540, 516, 100], [100, 100, 20]]
    a = [sum(map(mul, row, moment, strict=True)) / 80 for row in adjugate]
    return f"""X'X = [4 10 30; 10 30 100; 30 100 354]
X'y = {moment}^T
C11 = 620, C12 = -540, C13 = 100
det = 4(620) - 10(540) + 30(100) = 80
C22 = 4(354) - 30(30) = 516
C23 = C32 = 4(100) - 10(30) = 100
C33 = 20
adj = {adjugate}
a = {a}^T
y = {a[0]} + {a[1]}x + {a[2]}x^2"""


def heavy() -> dict[str, Any]:
    """A tree on noise, which takes many seconds."""
    rng = Random(0)
    lines = (",".join(str(rng.randrange(n)) for n in (9999, 9999, 9999, 5)) for _ in range(200_000))
    return {"kind": "tree", "fields": {"table": "\n".join(["a,b,c,class", *lines])}}


def timed(connection: HTTPConnection, job: str, last: int, stray: int) -> float:
    """The seconds that a request takes. It fails unless the reply is to this very problem."""
    request = quadratic(last) | ({"work": work(last, stray)} if job == "check" else {})
    start = time.perf_counter()
    reply = ask(connection, job, request)
    seconds = time.perf_counter() - start
    if f"<mn>{last}</mn>" not in reply.get("solution" if job == "solve" else "problem", ""):
        raise RuntimeError(f"Not the reply to the problem with {last}: {str(reply)[:200]}")
    if job == "check" and reply["first"] != (2 if stray else 6):
        raise RuntimeError(f"The slip was not found: {reply['summary']}")
    return seconds


def client(server: Server, jobs: list[str], first: int, stray: int = 0) -> list[float]:
    with closing(server.connect()) as connection:
        return [timed(connection, job, last, stray) for last, job in enumerate(jobs, first)]


def crowd(server: Server, rounds: int) -> list[float]:
    jobs = ["solve", "check"] * (rounds // 2)
    with ThreadPoolExecutor(CLIENTS) as pool:
        each = pool.map(lambda k: client(server, jobs, 70_001 + k * rounds), range(CLIENTS))
        return [seconds for times in each for seconds in times]


def rows() -> Iterator[Row]:
    with serving() as server:
        for task, job, stray in [
            ("solve the quadratic fit", "solve", 0),
            ("check its working, with one slip", "check", 0),
            ("the same, with an unexplained slip too", "check", 13),
        ]:
            times = client(server, [job] * 41, 17, stray)
            yield Row(f"Web page: {task}", Cost(median(times)), seconds=0.05)
        yield Row(
            f"Web page: {CLIENTS} clients at once, every reply right",
            Cost(median(crowd(server, ROUNDS))),
        )
        with closing(server.connect()) as waiting:
            send(waiting, "solve", heavy())
            times = client(server, ["solve"] * 41, 17)
        yield Row("Web page: solve it beside a heavy problem", Cost(median(times)))
