"""Small jobs as whole processes, where starting up is most of the time."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.harness import Row, derive, peer, process, race

MA1522 = """
import csv, sys, ma1522
rows = [list(map(int, row)) for row in list(csv.reader(open(sys.argv[1])))[1:]]
X = ma1522.Matrix([[1, x, x * x] for x, _ in rows])
print(X.solve_least_squares(ma1522.Matrix([y for _, y in rows]), verbosity=1))
"""


def four_points(rng: Random) -> Path:
    """A table like examples/quadratic.csv."""
    lines = (f"{x},{rng.randint(1, 20)}\n" for x in sorted(rng.sample(range(1, 8), 4)))
    table = Path("points.csv")
    table.write_text("x,y\n" + "".join(lines))
    return table


def rows() -> Iterator[Row]:
    ours, sympy, ma1522 = race(
        lambda table: derive("fit", table, "--degree", 2),
        lambda _: process(sys.executable, "-c", "import sympy"),
        lambda table: peer(MA1522, table),
        draw=four_points,
        rounds=21,
    )
    yield Row("Quadratic fit, whole process", ours, "import sympy", sympy, within=1)
    yield Row("Quadratic fit, whole process", ours, "ma1522", ma1522, faster=1)
    yield Row("derive --help", *race(lambda _: derive("--help"), rounds=21), seconds=0.08)
