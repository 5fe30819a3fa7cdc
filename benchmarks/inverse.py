"""A Gauss-Jordan inverse with its LaTeX, against panchi, the fastest exact step-by-step peer."""

from collections.abc import Iterator
from functools import partial
from random import Random

import sympy

import derive
from benchmarks import harness
from benchmarks.harness import Cost, Row, call, output, peer, peer_python, race

Rows = list[list[int]]

PANCHI = """
import json, sys, time, panchi
def work(rows):
    both = [row + [int(i == j) for j in range(len(rows))] for i, row in enumerate(rows)]
    return panchi.algorithms.rref(panchi.exact_matrix(both))._repr_latex_()
"""
PANCHI_ONCE = PANCHI + "print(work(json.loads(sys.argv[1])))"
PANCHI_TIMED = f"""{PANCHI}
work([[2, 1], [1, 3]])
matrices = json.loads(sys.argv[1])
start = time.process_time()
for rows in matrices:
    work(rows)
print((time.process_time() - start) / len(matrices))
"""


def invertible(size: int, rng: Random) -> Rows:
    while True:
        matrix = [[rng.randint(-9, 9) for _ in range(size)] for _ in range(size)]
        if sympy.Matrix(matrix).to_DM().det():
            return matrix


def batch(size: int, rng: Random) -> list[Rows]:
    return [invertible(size, rng) for _ in range(max(1, 300 // size**2))]


def ours(matrices: list[Rows]) -> Cost:
    derive.inverse([[2, 1], [1, 3]], method="gauss").render("tex")  # as panchi is warmed up
    total = call(lambda: [derive.inverse(rows, method="gauss").render("tex") for rows in matrices])
    return Cost(total.seconds / len(matrices))


def panchi(matrices: list[Rows]) -> Cost:
    return Cost(float(output(peer_python(), "-c", PANCHI_TIMED, matrices)))


def is_abridged(size: int) -> bool:
    """Whether our page leaves out stages, and so does less than panchi's."""
    page = derive.inverse(invertible(size, Random(0)), method="gauss").render("tex")
    return page.count(r"\sim") < size


def command(rows: Rows) -> Cost:
    typed = "; ".join(" ".join(map(str, row)) for row in rows)
    return harness.derive("inverse", typed, "--method", "gauss", "--format", "tex")


def rows() -> Iterator[Row]:
    for size, target in {3: 3, 5: 12, 8: 40, 12: 40}.items():
        we, they = race(ours, panchi, draw=partial(batch, size), rounds=5)
        task = f"Inverse {size}×{size} with LaTeX, in process" + " (abridged)" * is_abridged(size)
        yield Row(task, we, "panchi", they, target)
    # panchi does not load SymPy, so it starts faster.
    for size in (3, 8):
        we, they = race(command, partial(peer, PANCHI_ONCE), draw=partial(invertible, size))
        yield Row(f"Inverse {size}×{size} with LaTeX, whole process", we, "panchi", they)
