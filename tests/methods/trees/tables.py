"""Seeded tables, as dicts of columns with the target last."""


def numeric(rng, rows, features=3, top=9, target="ABC"):
    table = {f"x{j}": [rng.randint(-top, top) / 2 for _ in range(rows)] for j in range(features)}
    return table | {"y": _target(rng, rows, target)}


def mixed(rng, rows, target="PQ", colours=4):
    names = ["red", "green", "blue", "grey", "pink", "tan", "gold", "teal"][:colours]
    return {
        "colour": rng.choices(names, k=rows),
        "size": [rng.randint(-3, 6) / 2 for _ in range(rows)],
        "shape": rng.choices(["round", "flat"], k=rows),
        "y": _target(rng, rows, target),
    }


def _target(rng, rows, classes):
    if classes is None:
        return [rng.randint(-20, 30) / 4 for _ in range(rows)]
    return rng.choices(classes, k=rows)


def options(rng):
    """A criterion and its kind of target, with some of the stopping rules."""
    criterion = rng.choice(["entropy", "entropy", "gini", "gain-ratio", "error", "variance"])
    target = None if criterion == "variance" else rng.choice(["PQ", "PQR"])
    stops = [{}, {}, {"max_depth": 2}, {"min_samples_leaf": 2}, {"min_impurity_decrease": 0.05}]
    return target, {"criterion": criterion, "binary": rng.random() < 0.4, **rng.choice(stops)}
