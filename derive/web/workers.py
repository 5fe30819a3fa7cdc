"""Mathematics runs in other processes, which can be stopped without stopping the page.

Quick jobs queue for a few warm workers. A job that turns out to be slow gives up its place in that
queue, and another worker is warmed to take its own.
"""

import asyncio
import faulthandler
import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from derive.core.errors import InputError
lazy from derive.web import jobs

_WARM, _MOST = 2, 8  # workers
_QUICK = 1.0  # seconds


class Workers:
    def __init__(self, time_limit: float) -> None:
        # A worker would otherwise import a student's random.py from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._time_limit = time_limit
        self._queue, self._processes = asyncio.Semaphore(_WARM), CapacityLimiter(_MOST)
        self._running: set[asyncio.Future[Any]] = set()
        self._warming: asyncio.Future[Any] | None = None
        self._stopped = False

    def warm(self) -> Awaitable[Any]:
        """Jobs that start together each need an idle worker, so any that is missing is started."""
        if self._warming is None or self._warming.done():
            jobs = (self._start("warm", b"", 600) for _ in range(_WARM))
            self._warming = asyncio.gather(*jobs, return_exceptions=True)
        return self._warming

    async def run(self, job: str, body: bytes, abandoned: Callable[[], Awaitable[bool]]) -> bytes:
        """What `derive.web.jobs` makes of a request. It is stopped if nobody waits for it."""
        async with self._queue:
            task = self._start(job, body, self._time_limit)
            deadline = asyncio.get_running_loop().time() + self._time_limit
            await asyncio.wait([task], timeout=_QUICK)
        if not task.done():
            self.warm()
        while not task.done():
            if asyncio.get_running_loop().time() > deadline or await abandoned():
                task.cancel()
                raise InputError(
                    f"This problem was stopped after {self._time_limit:g} seconds. Try less "
                    "detail or a smaller problem, or start derive serve with a longer --time-limit."
                )
            await asyncio.wait([task], timeout=0.1)
        if task.cancelled() or isinstance(task.exception(), BrokenWorkerProcess):
            raise InputError("The work on this problem was cut short. Try again.")
        return task.result()

    def stop(self) -> None:
        """Busy workers are killed now, and idle ones when the event loop closes."""
        self._stopped = True
        for task in self._running:
            task.cancel()

    def _start(self, job: str, body: bytes, seconds: float) -> asyncio.Task[bytes]:
        async def work() -> bytes:
            try:
                return await to_process.run_sync(
                    _work, job, body, seconds, cancellable=True, limiter=self._processes
                )
            except KeyboardInterrupt:  # the worker's own, for Ctrl-C reaches it too
                raise BrokenWorkerProcess from None

        task = asyncio.create_task(work())
        if self._stopped:
            task.cancel()
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task


def _work(job: str, body: bytes, seconds: float) -> bytes:
    """The worker's side."""
    # If the server is killed outright, nobody is left to stop a long job.
    faulthandler.dump_traceback_later(seconds + 5, exit=True, file=sys.stderr)
    try:
        return jobs.run(job, body)
    except InputError:
        raise
    except Exception:
        raise RuntimeError(traceback.format_exc()) from None  # a traceback cannot be pickled
    finally:
        faulthandler.cancel_dump_traceback_later()
