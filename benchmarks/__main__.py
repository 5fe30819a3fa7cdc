"""Measure derive against its peers, and print a Markdown table. Exits 1 if a target is missed."""

import argparse
import compileall
import os
import pkgutil
import platform
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import chdir
from importlib import import_module

from benchmarks.harness import HERE, ROOT, Cost, Row, Unavailable

COLUMNS = {"Task": 50, "Ours": 16, "Peer": 26, "Theirs": 16, "Ratio": 15, "Target": 18, "Met": 3}


def topics() -> dict[str, Callable[[], Iterable[Row]]]:
    names = (module.name for module in pkgutil.iter_modules([str(HERE)]))
    modules = {name: import_module(f"benchmarks.{name}") for name in names if name != "__main__"}
    return {name: module.rows for name, module in modules.items() if hasattr(module, "rows")}


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def cost(measured: Cost | None, memory: bool) -> str:
    if measured is None:
        return ""
    return duration(measured.seconds) + (f", {measured.megabytes:.0f} MB" if memory else "")


def targets(row: Row) -> dict[str, bool]:
    """Each of the row's targets, and whether it is met."""
    ours, theirs = row.ours.seconds, row.theirs.seconds if row.theirs else 0
    candidates = [
        (row.faster, f"≥ {row.faster:g}×", ours * row.faster <= theirs),
        (row.within, f"≤ {row.within:g}×", ours <= theirs * row.within),
        (row.seconds, f"≤ {duration(row.seconds)}", ours <= row.seconds),
        (row.megabytes, f"≤ {row.megabytes:g} MB", row.ours.megabytes <= row.megabytes),
    ]
    return {text: met for given, text, met in candidates if given}


def cells(row: Row) -> list[str]:
    ratio, goals = "", targets(row)
    if row.theirs:
        share = row.ours.seconds / row.theirs.seconds
        as_long = row.within or (share > 1 and not row.faster)
        ratio = f"{share:.2f}× as long" if as_long else f"{1 / share:.2f}× as fast"
    met = "" if not goals else "yes" if all(goals.values()) else "NO"
    ours, theirs = (cost(side, bool(row.megabytes)) for side in (row.ours, row.theirs))
    return [row.task, ours, row.peer, theirs, ratio, ", ".join(goals), met]


def show(texts: Iterable[str]) -> None:
    print("|", " | ".join(map(str.ljust, texts, COLUMNS.values(), strict=True)), "|", flush=True)


def main() -> int:
    known = topics()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topic", nargs="*", help=f"{', '.join(known)}; all by default")
    chosen = parser.parse_args().topic or known
    if unknown := sorted(set(chosen) - set(known)):
        parser.error(f"no topic {unknown[0]}; choose from {', '.join(known)}")
    # As pip does on installing. A checkout has no bytecode where Python is told to write none.
    compileall.compile_dir(ROOT / "derive", quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    show(COLUMNS)
    show("-" * width for width in COLUMNS.values())
    missed, notes = False, []
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            try:
                for row in known[name]():
                    show(cells(row))
                    missed |= not all(targets(row).values())
            except Unavailable as reason:
                notes.append(f"\nNot measured: {name}, because {reason}.")
    print(*notes, sep="")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
