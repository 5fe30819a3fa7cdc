"""A Gauss-Jordan inverse with its LaTeX, against panchi, the fastest exact step-by-step peer."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import sympy

import derive
from benchmarks import harness
from benchmarks.harness import Cost, Row, call, output, peer, peer_python, race, typed

Rows = list[list[int]]

PANCHI = """
import json, sys, panchi
def work(rows):
    both = [row + [int(i == j) for j in range(len(rows))] for i, row in enumerate(rows)]
    return panchi.algorithms.rref(panchi.exact_matrix(both))._repr_latex_()
"""
PANCHI_ONCE = PANCHI + "print(work(json.loads(sys.argv[1])))"


def invertible(size: int, rng: Random) -> Rows:
    while True:
        matrix = [[rng.randint(-9, 9) for _ in range(size)] for _ in range(size)]
        if sympy.Matrix(matrix).to_DM().det():
            return matrix


def batch(size: int, rng: Random) -> list[Rows]:
    return [invertible(size, rng) for _ in range(max(2, 3000 // size**3))]


def each(work: Callable[[Rows], object], matrices: list[Rows]) -> Cost:
    return Cost(call(list, map(work, matrices)).seconds / len(matrices))


def ours(rows: Rows) -> object:
    return derive.inverse(rows, method="gauss").render("tex")


def panchi() -> Callable[[Rows], object]:
    """Its solver, in this process. It is pure Python, so it runs from the peers' own folder."""
    folder = output(peer_python(), "-c", "import panchi; print(panchi.__path__[0])").strip()
    sys.path.append(str(Path(folder).parent))
    names: dict[str, Any] = {}
    exec(PANCHI, names)
    sys.path.pop()
    return names["work"]


def is_abridged(size: int) -> bool:
    """Whether our page leaves out stages, and so does less than panchi's."""
    page = derive.inverse(invertible(size, Random(0)), method="gauss").render("tex")
    return page.count(r"\sim") < size


def command(rows: Rows) -> Cost:
    return harness.derive("inverse", typed(rows), "--method", "gauss", "--format", "tex")


def rows() -> Iterator[Row]:
    contenders = [partial(each, work) for work in (ours, panchi())]
    for size, target, rounds in (3, 3, 41), (5, 12, 25), (8, 40, 15), (12, 40, 5):
        we, they = race(*contenders, draw=partial(batch, size), rounds=rounds)
        task = f"Inverse {size}×{size} with LaTeX, in process" + " (abridged)" * is_abridged(size)
        yield Row(task, we, "panchi", they, target)
    # panchi does not load SymPy, so it starts faster.
    for size in (3, 8):
        we, they = race(command, partial(peer, PANCHI_ONCE), draw=partial(invertible, size))
        yield Row(f"Inverse {size}×{size} with LaTeX, whole process", we, "panchi", they)
