"""The recipes of least squares: points that miss a curve whose coefficients are simple."""

from math import lcm, prod
from random import Random
from typing import Any

from derive.api.drawing import integers, matrices
from derive.api.drawing.integers import Rows, dot
from derive.api.drawing.recipes import Arguments, Asked, Recipe, typed
from derive.api.options import count, flag
from derive.core.errors import InputError
from derive.core.exact import ZERO, Rational
from derive.core.matrix import Matrix
from derive.methods.regression.terms import polynomial_terms
from derive.reading.values import read_list, read_number

_TARGETS = 60  # tried on each design matrix
_MOST_POINTS = 12
_MOST_TERMS = 6


def _target(
    rng: Random, X: Rows, asked: Asked, weights: Any = None, penalty: Any = None
) -> list[int] | None:
    """Whole y near Xa, off it, and such that no coefficient is 0 or an awkward fraction."""
    design = Matrix.of_integers(X)
    left = design.T
    if weights:
        left = Matrix([a * w for a, w in zip(row, weights, strict=True)] for row in left.rows)
    gram = left @ design
    solver: Any = (gram + penalty if penalty else gram).solve(left)
    if solver is None:
        return None
    # In integers, because most targets fail.
    scale = lcm(*(int(a.denominator) for a in solver))
    K = [[int(a * scale) for a in row] for row in solver.rows if any(row)]
    level, top = asked["difficulty"], asked["largest"]
    unit = {"easy": 2, "normal": rng.choice((2, 6, 10, 10)), "hard": 420}[level]
    unit = scale if asked["denominator"] > 20 else unit
    reach = [max(1, max(map(abs, column)) / 4) for column in integers.transposed(X)]
    for _ in range(_TARGETS):
        a = [rng.uniform(-top / 3, top / 2) / size for size in reach]
        y = [round(dot(row, a) + rng.uniform(-2, 2)) for row in X]  # type: ignore[arg-type]
        found = [dot(row, y) for row in K]
        if any(not c or c * unit % scale for c in found) or max(map(abs, y)) > 2 * top:
            continue
        if len(set(y)) > 2 and design.solve(Matrix.of_integers([v] for v in y)) is None:
            return y
    return None


def _whole(values: Any, what: str) -> list[int]:
    numbers = read_list(values, what, constant=True)
    if not all(isinstance(a, Rational) and a.denominator == 1 for a in numbers):
        raise InputError(f"A random fit needs whole numbers in {what}.")
    return [int(a) for a in numbers]  # type: ignore[arg-type]


def _features(rng: Random, asked: Asked, n: int, positive: bool) -> Rows:
    if asked["features"] > 1:
        return [[rng.randint(-1, 2) for _ in range(n)] for _ in range(asked["features"])]
    if asked["degree"] > 2:  # only points that are symmetric about 0 keep high powers manageable
        half = rng.sample(range(1, n // 2 + 1 + rng.randrange(2)), n // 2)
        return [sorted([*half, *(-x for x in half), *[0] * (n % 2)])]
    if positive or (asked["degree"] < 2 and rng.random() < 0.6):
        first = 1 if positive or asked["no_intercept"] else rng.randrange(2)
    else:
        first = -((n + rng.randrange(2)) // 2)
    return [sorted(rng.sample(range(first, first + n + rng.randint(1, 2)), n))]


def _fit(rng: Random, asked: Asked) -> Arguments | None:
    terms = polynomial_terms(asked["features"], asked["degree"], not asked["no_intercept"])
    x = _whole(asked["x"], "x") if asked["x"] is not None else None
    weights = _whole(asked["weights"], "weights") if asked.get("weights") is not None else None
    sizes = {len(given) for given in (x, weights) if given} | {asked["size"]} - {None}
    if len(sizes) > 1 or (x and asked["features"] > 1):
        raise InputError("The size, the features, x and the weights disagree about the points.")
    n = sizes.pop() if sizes else max(5, len(terms) + 1 + (asked["features"] > 1))
    if not 0 < len(terms) <= _MOST_TERMS or n > _MOST_POINTS:
        raise InputError(
            f"A random fit has 1 to {_MOST_TERMS} coefficients and up to {_MOST_POINTS} points, "
            f"not {len(terms)} and {n}."
        )
    if n <= len(terms):
        raise InputError(
            f"{len(terms)} coefficients would fit {n} points exactly: ask for more points."
        )
    model = asked.get("model") or "polynomial"
    columns = [x] if x else _features(rng, asked, n, model != "polynomial")
    if model != "polynomial":
        y: Any = _growth(rng, columns[0], model)
    else:
        X = [
            [prod(map(pow, row, term, strict=True)) for term in terms]
            for row in integers.transposed(columns)
        ]
        y = _target(rng, X, asked, weights, _penalty(asked.get("ridge"), terms))
    if y is None:
        return None
    if asked["sums"]:
        return _sums(asked, columns, y)
    xs = [typed([column]) for column in columns]
    return {"x": xs if len(xs) > 1 else xs[0], "y": typed([y])}


def _penalty(ridge: Any, terms: list[Any]) -> Matrix | None:
    if ridge is None:
        return None
    amount = read_number(ridge, "ridge", constant=True)
    if not isinstance(amount, Rational):
        raise InputError("A random fit needs a whole number, a fraction or a decimal as its ridge.")
    return Matrix([amount if s is t and any(t) else ZERO for s in terms] for t in terms)


def _growth(rng: Random, x: list[int], model: str) -> list[int] | None:
    first, last = rng.uniform(1.5, 9), rng.uniform(25, 95)
    if len(set(x)) < 2:
        raise InputError("A fit needs at least two different values of x.")
    shares = [(v - min(x)) / (max(x) - min(x)) for v in x]
    bend = 0.7 if model == "power" else 1
    y = [round(first * (last / first) ** (s**bend) * rng.uniform(0.9, 1.1)) for s in shares]
    return y if len(set(y)) >= len(set(x)) else None


def _sums(asked: Asked, columns: Rows, y: list[int]) -> Arguments:
    if len(columns) > 1 or asked["degree"] != 1 or asked["x"] is not None:
        raise InputError("Sums are drawn for a straight line only, and without x.")
    (x,) = columns
    sums = {
        "n": len(x),
        "x": sum(x),
        "y": sum(y),
        "xx": dot(x, x),
        "xy": dot(x, y),
        "yy": dot(y, y),
    }
    return {"sums": " ".join(f"{name}={value}" for name, value in sums.items())}


def _room(asked: Asked) -> float:
    """Sums of powers grow with the degree and with the number of points."""
    return float(15 * 6 ** max(0, asked["degree"] - 2) * max(1, (asked["size"] or 0) / 6) ** 3)


def _lstsq(rng: Random, asked: Asked) -> Arguments | None:
    n = asked["columns"] or asked["size"]
    m, largest = asked["rows"] or n + 2, asked["largest"]
    rank = matrices.rank_of(asked, m, n, min(m, n))
    if n > 5:
        raise InputError("A random least-squares problem has at most 5 columns.")
    if rank == m:
        raise InputError(f"{m} equations of rank {m} can be solved exactly: ask for more rows.")
    if rank < n:
        A: Any = integers.of_rank(rng, m, n, rank, largest * 2 // 3)
    elif asked["method"] == "qr" or n > 2:
        A = matrices.orthogonalisable(rng, {**asked, "largest": largest // 3}, m, n)
    else:
        A = integers.entries(rng, m, n, largest // 2)
    if not A or not integers.is_fit_to_set(A, largest, rank if rank == n else 1):
        return None
    b = _target(rng, A, asked)
    return {"A": typed(A), "b": typed([v] for v in b)} if b else None


RECIPES = {
    "fit": Recipe(
        (
            count("size", "points", None, 3, _MOST_POINTS),
            count("features", "how many x there are", 1, 1, 3),
            flag("sums", "give the sums in place of the points"),
        ),
        ("table", "y", "sums"),
        _fit,
        lambda result, asked: result.unique,
        room=_room,
        cost=8,
        aside=("inverse",),  # which is shown as 1/det times whole numbers
        last="equation",
    ),
    "lstsq": Recipe(
        (count("size", "unknowns", 2, 2, 4), matrices.ROWS, matrices.COLUMNS, matrices.RANK),
        ("A", "b"),
        _lstsq,
        room=lambda asked: 5,
        cost=2,
        aside=("inverse",),
    ),
}
