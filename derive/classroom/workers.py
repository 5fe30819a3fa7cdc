"""Independent jobs on every core, where the process can be copied safely, and otherwise in turn."""

import multiprocessing
import os
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

_JOBS_EACH = 8  # fewer do not repay a worker's start
_MOST_WORKERS = 8


def run[T](
    jobs: Sequence[Callable[[], T]], progress: Callable[[float], None]
) -> Iterator[tuple[int, T]]:
    """The number and the result of each job, as soon as it is done."""
    waiting = dict(enumerate(jobs))

    def results() -> Iterator[tuple[int, T]]:
        if (workers := min(_cores(), len(jobs) // _JOBS_EACH, _MOST_WORKERS)) > 1:
            yield from _share_out(jobs, workers)
        # A job that failed in a worker is done again here, where its error can be reported.
        yield from ((k, job()) for k, job in list(waiting.items()))

    for k, result in results():
        del waiting[k]
        progress(1 - len(waiting) / len(jobs))
        yield k, result


def _cores() -> int:
    """A copy of a process has none of its threads, and Python does not know of those of Typst."""
    is_alone = len(list(Path("/proc/self/task").glob("*"))) == 1  # so only on Linux
    if not is_alone or multiprocessing.current_process().daemon:
        return 1
    return os.process_cpu_count() or 1


def _share_out[T](jobs: Sequence[Callable[[], T]], count: int) -> Iterator[tuple[int, T]]:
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
                yield k, result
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
