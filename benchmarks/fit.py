"""Hard fits and long fits, as whole processes."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.harness import SHARED_DATA, Cost, Row, Unavailable, derive, peer, race

STATSMODELS = """
import sys, numpy, pandas
from statsmodels.regression.linear_model import OLS
table = pandas.read_csv(sys.argv[1])
print(OLS(table.y, numpy.vander(table.x, 4, increasing=True)).fit().summary())
"""


def noisy_cubic(count: int, rng: Random) -> Path:
    a, b, c, d = (rng.uniform(-5, 5) for _ in range(4))
    table = Path("cubic.csv")
    with table.open("w") as file:
        file.write("x,y\n")
        for _ in range(count):
            x = rng.uniform(-10, 10)
            file.write(f"{x:.3f},{a + x * (b + x * (c + x * d)) + rng.gauss(0, 5):.4f}\n")
    return table


def cubic(table: Path) -> Cost:
    return derive("fit", table, "--degree", 3, "--format", "md")


def long_tables() -> Iterator[Row]:
    contenders, name = (cubic, partial(peer, STATSMODELS)), "pandas with statsmodels"
    short, theirs = race(*contenders, draw=partial(noisy_cubic, 100_000), rounds=5)
    yield Row("Cubic of 100,000 rows", short, name, theirs, faster=2, megabytes=200)
    long, theirs = race(*contenders, draw=partial(noisy_cubic, 1_000_000), rounds=3, warm=False)
    yield Row("Cubic of 1,000,000 rows", long, name, theirs, megabytes=200)
    yield Row("Cubic of 1,000,000 rows", long, "ours at 100,000 rows", short, within=12)


def nist() -> Iterator[Row]:
    folder = SHARED_DATA / "nist"
    if not folder.is_dir():
        raise Unavailable("the NIST sets in ../shared/data are absent")
    for name, model in json.loads((folder / "certified.json").read_text()).items():
        arguments = ["fit", folder / f"{name}.csv", "--degree", model["degree"], "--format", "md"]
        arguments += [] if model["intercept"] else ["--no-intercept"]
        (cost,) = race(lambda _, arguments=arguments: derive(*arguments), rounds=3, warm=False)
        yield Row(f"NIST {name} with Markdown", cost, seconds=2)


def rows() -> Iterator[Row]:
    yield from long_tables()
    yield from nist()
