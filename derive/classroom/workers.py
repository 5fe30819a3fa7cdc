"""Independent jobs on every core, where the process can be copied safely, and otherwise in turn."""

import multiprocessing
import os
import signal
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

_JOBS_EACH = 8  # fewer do not repay a worker's start
_MOST_WORKERS = 8


def run[T](jobs: Sequence[Callable[[], T]], progress: Callable[[float], None]) -> list[T]:
    done: dict[int, T] = {}

    def take(k: int, result: T) -> None:
        done[k] = result
        progress(len(done) / len(jobs))

    if (workers := min(_cores(), len(jobs) // _JOBS_EACH, _MOST_WORKERS)) > 1:
        _share_out(jobs, workers, take)
    # A job that failed in a worker is done again here, where its error can be reported.
    for k, job in enumerate(jobs):
        if k not in done:
            take(k, job())
    return [done[k] for k in range(len(jobs))]


def _cores() -> int:
    """A copy of a process has none of its threads, and Python does not know of those of Typst."""
    is_alone = len(list(Path("/proc/self/task").glob("*"))) == 1  # so only on Linux
    if not is_alone or multiprocessing.current_process().daemon:
        return 1
    return os.process_cpu_count() or 1


def _share_out[T](
    jobs: Sequence[Callable[[], T]], count: int, take: Callable[[int, T], None]
) -> None:
    context = multiprocessing.get_context("fork")
    readers: list[Any] = []
    processes = []
    try:
        for first in range(count):
            reader, writer = context.Pipe(duplex=False)
            readers.append(reader)
            share = list(enumerate(jobs))[first::count]
            process = context.Process(target=_work, args=(share, writer, readers), daemon=True)
            with writer, suppress(OSError):
                process.start()
                processes.append(process)
        while readers:
            for ready in wait(readers):
                assert isinstance(ready, Connection)
                try:
                    k, result, said = ready.recv()
                except EOFError, OSError:
                    readers.remove(ready)
                    continue
                for warning in said:
                    warnings.warn(warning, stacklevel=1)
                take(k, result)
    finally:
        for process in processes:
            process.kill()
            process.join()


def _work(share: list[tuple[int, Callable[[], Any]]], out: Connection, readers: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for reader in readers:  # so that sending fails, and the worker ends, if its parent has gone
        reader.close()
    with suppress(Exception):
        for k, job in share:
            with warnings.catch_warnings(record=True) as said:
                result = job()
            out.send((k, result, [warning.message for warning in said]))
