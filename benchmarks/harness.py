"""Timing that a busy machine disturbs little: contenders take turns, and medians are compared."""

import os
import shutil
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SHARED_DATA = ROOT.parent / "shared" / "data"

# A process starts with its parent's peak memory, so a small parent does the measuring.
_STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
print(min(time.perf_counter() - start, used.ru_utime + used.ru_stime), used.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Unavailable(Exception):
    """A topic needs a program or data that this machine lacks."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0  # the peak, of a whole process


class Row(NamedTuple):
    """One comparison. Give at most one of `faster`, `within` and `seconds` as its target."""

    task: str
    ours: Cost
    peer: str = ""
    theirs: Cost | None = None
    faster: float = 0  # at least this many times as fast as the peer
    within: float = 0  # at most this many times as long as the peer
    seconds: float = 0  # at most this long
    megabytes: float = 0  # and at most this much memory


def race(
    *contenders: Callable[[Any], Cost],
    draw: Callable[[Random], Any] = lambda rng: None,
    rounds: int = 9,
    warm: bool = True,
) -> list[Cost]:
    """The median cost of each contender. Each round gives them all one new input, in turn."""
    rng = Random()
    costs: list[list[Cost]] = [[] for _ in contenders]
    for _ in range(rounds + warm):
        given = draw(rng)
        for index in rng.sample(range(len(contenders)), len(contenders)):
            costs[index].append(contenders[index](given))
    return [Cost(*map(median, zip(*runs[warm:], strict=True))) for runs in costs]


def call(function: Callable[..., object], *arguments: object) -> Cost:
    """The processor time of a call in this process."""
    start = time.process_time()
    function(*arguments)
    return Cost(time.process_time() - start)


def output(*command: object) -> str:
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(f"This failed: {' '.join(map(str, command[-8:]))}\n{run.stderr}")
    return run.stdout


def process(*command: object) -> Cost:
    """The cost of a command: the lesser of its elapsed time and its processor time.

    Waiting for a busy machine adds only to the first, and using threads only to the second.
    """
    if not shutil.which(str(command[0])):
        raise Unavailable(f"{command[0]} is not installed")
    seconds, peak = output(sys.executable, "-S", "-c", _STOPWATCH, *command).split()
    return Cost(float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def typed(rows: list[list[Any]]) -> str:
    """A matrix as it is typed."""
    return "; ".join(" ".join(map(str, row)) for row in rows)


def derive(*arguments: object) -> Cost:
    """The cost of our command, as a whole process."""
    return process(Path(sys.executable).with_name("derive"), *arguments)


def peer(script: str, *arguments: object) -> Cost:
    """The cost of a script that uses the peers, as a whole process."""
    return process(peer_python(), "-c", script, *arguments)


@cache
def peer_python() -> Path:
    """The Python that has the peers: that of $DERIVE_PEERS, or one made on first use."""
    if given := os.environ.get("DERIVE_PEERS"):
        return Path(given, "bin", "python")
    folder, wanted = HERE / ".peers", HERE / "peers.txt"
    python, installed = folder / "bin" / "python", folder / wanted.name
    if not installed.exists() or installed.read_text() != wanted.read_text():
        print(f"Installing the peers in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        output(python, "-m", "pip", "install", "--requirement", wanted)
        shutil.copy(wanted, installed)
    return python
