"""Decision trees as whole processes, against reading the table and fitting with scikit-learn."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.harness import Cost, Row, derive, peer, race

SCIKIT_LEARN = """
import sys
import pandas
from sklearn import tree

table = pandas.read_csv(sys.argv[1])
y = table.pop("y")
learner = tree.DecisionTreeRegressor() if y.dtype.kind == "f" else None
(learner or tree.DecisionTreeClassifier(criterion="entropy")).fit(table, y)
"""

Target = Callable[[float, Random], object]


def three_classes(signal: float, rng: Random) -> str:
    return "low" if signal < -0.6 else "middle" if signal < 0.6 else "high"


def coin(signal: float, rng: Random) -> str:
    """A target that no feature tells anything about, which gives the largest tree."""
    return rng.choice(["heads", "tails"])


def measured(signal: float, rng: Random) -> str:
    return f"{signal:.3f}"


def table(rows: int, features: int, target: Target, rng: Random) -> Path:
    lines = [",".join([*(f"x{j}" for j in range(features)), "y"])]
    for _ in range(rows):
        x = [rng.gauss(0, 1) for _ in range(features)]
        y = target(x[0] + x[1] * x[2] + rng.gauss(0, 0.5), rng)
        lines.append(",".join([*(f"{value:.4f}" for value in x), str(y)]))
    path = Path("table.csv")
    path.write_text("\n".join(lines) + "\n")
    return path


def ours(detail: str, path: Path) -> Cost:
    return derive("tree", path, "--detail", detail)


def rows() -> Iterator[Row]:
    tasks = [
        ("Tree of 150 × 4, with its working", 150, 4, three_classes, "normal", 3),
        ("Tree of 10,000 × 10, answer only", 10_000, 10, three_classes, "answer", 1),
        ("The same with random classes", 10_000, 10, coin, "answer", 1),
        ("The same with a measured target", 10_000, 10, measured, "answer", 1),
    ]
    for task, size, features, target, detail, faster in tasks:
        draw = partial(table, size, features, target)
        costs = race(partial(ours, detail), partial(peer, SCIKIT_LEARN), draw=draw, rounds=9)
        yield Row(f"{task}, whole process", costs[0], "scikit-learn", costs[1], faster)
