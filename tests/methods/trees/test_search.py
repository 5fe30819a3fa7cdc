"""Every split against brute force in 50-digit decimals, and whole trees against scikit-learn."""

from collections import Counter
from decimal import Decimal, localcontext
from functools import cache
from itertools import combinations, pairwise
from random import Random

import pytest
lazy from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import derive
from tests.methods.trees import tables

TIE = Decimal("1e-40")


@cache
def log2(n):
    return Decimal(n).ln() / Decimal(2).ln()


def impurity(ys, criterion):
    n = Decimal(len(ys))
    if criterion == "variance":
        mean = sum(map(Decimal, ys)) / n
        return sum((Decimal(y) - mean) ** 2 for y in ys) / n
    counts = Counter(ys).values()
    if criterion == "gini":
        return 1 - sum((c / n) ** 2 for c in counts)
    if criterion == "error":
        return 1 - max(counts) / n
    return sum(c / n * (log2(len(ys)) - log2(c)) for c in counts)


def partitions(cells, rows, binary):
    values = sorted({cells[r] for r in rows})
    if not isinstance(values[0], str):
        lefts = [values[: k + 1] for k in range(len(values) - 1)]
    elif binary:
        lefts = [left for k in range(1, len(values)) for left in combinations(values, k)]
    else:
        return [[[r for r in rows if cells[r] == v] for v in values]] * (len(values) > 1)
    return [[[r for r in rows if (cells[r] in v) == side] for side in (1, 0)] for v in lefts]


def confirm(node, table, rows, options):
    """Returns how many splits were held against all the others."""
    criterion, y = options["criterion"], table["y"]

    def gain(parts):
        after = sum(len(p) * impurity([y[r] for r in p], criterion) for p in parts if p)
        return impurity([y[r] for r in rows], criterion) - after / len(rows)

    def ratio(parts):
        return gain(parts) / impurity([k for k, p in enumerate(parts) for _ in p], "entropy")

    assert node.rows == len(rows)
    if node.stop in ("empty", "pure", "max-depth"):
        assert node.stop == "max-depth" or len({y[r] for r in rows}) == (node.stop == "pure")
        return 0
    best = {}
    for name in [*table][:-1]:
        ways = partitions(table[name], rows, options["binary"])
        ways = [w for w in ways if min(map(len, w)) >= options.get("min_samples_leaf", 1)]
        if ways:
            top = max(gains := [*map(gain, ways)])
            best[name] = [way for way, g in zip(ways, gains, strict=True) if g > top - TIE]
    scores = {name: gain(ways[0]) for name, ways in best.items()}
    if not best:
        assert node.stop in ("no-feature", "min-samples-leaf")
        return 0
    if node.stop:
        assert node.stop == "min-impurity-decrease"
        return 0
    cells = table[node.feature]
    if node.threshold is None:
        made = [[r for r in rows if cells[r] in child.categories] for child in node.children]
        assert abs(gain(made) - scores[node.feature]) < TIE
    else:
        made = best[node.feature][0]  # the lowest threshold
        ends = max(cells[r] for r in made[0]), min(cells[r] for r in made[1])
        assert float(node.threshold) == sum(ends) / 2
    # Which of two tied subsets stands for a feature is not specified, and decides its ratio.
    if criterion == "gain-ratio" and not options["binary"]:
        average = sum(scores.values()) / len(scores)
        scores = {name: ratio(best[name][0]) for name in best if scores[name] > average - TIE}
    if criterion != "gain-ratio" or not options["binary"]:
        winners = [name for name in scores if scores[name] > max(scores.values()) - TIE]
        assert [node.feature, *node.tied] == winners
    pairs = zip(node.children, made, strict=True)
    return 1 + sum(confirm(child, table, some, options) for child, some in pairs)


def test_every_split_is_the_best_that_brute_force_finds():
    splits = 0
    with localcontext(prec=50):
        for seed in range(150):
            rng = Random(seed)
            target, options = tables.options(rng)
            size = rng.randint(2, 24)
            if seed % 2:
                table = tables.numeric(rng, size, top=rng.choice([1, 4, 30]), target=target)
            else:
                table = tables.mixed(rng, size, target, colours=rng.choice([3, 4, 7]))
            tree = derive.tree(table, **options).result.tree
            splits += confirm(tree, table, range(size), options)
    assert splits > 600


def same(node, theirs, k=0):
    """Returns how many splits agree, down to the first exact tie on each path."""
    assert node.rows == theirs.n_node_samples[k]
    assert (node.feature is None) == (theirs.feature[k] < 0)
    if node.feature is None or node.tied:
        return 0
    assert node.feature == f"x{theirs.feature[k]}"
    if float(node.threshold) != theirs.threshold[k]:
        # Two thresholds of one feature tie, and either may be taken.
        assert node.rows < 30
        return 0
    below = zip(node.children, (theirs.children_left[k], theirs.children_right[k]), strict=True)
    return 1 + sum(same(child, theirs, j) for child, j in below)


@pytest.mark.parametrize("criterion", ["entropy", "gini", "variance"])
@pytest.mark.parametrize(
    "rule",
    [
        {},
        {"max_depth": 3},
        {"min_samples_leaf": 5},
        {"min_samples_leaf": 0.06},
        {"min_impurity_decrease": 0.0173},
    ],
    ids=str,
)
def test_trees_equal_scikit_learns(criterion, rule):
    agreed = 0
    for seed in range(4):
        target = None if criterion == "variance" else "ABC"
        table = tables.numeric(Random(seed), 90, top=500, target=target)
        *columns, y = table.values()
        if target:
            peer = DecisionTreeClassifier(criterion=criterion, random_state=0, **rule)
        else:
            peer = DecisionTreeRegressor(random_state=0, **rule)
        peer.fit(list(zip(*columns, strict=True)), y)
        agreed += same(derive.tree(table, criterion=criterion, **rule).result.tree, peer.tree_)
    assert agreed >= 8


def test_a_difference_too_small_for_floats_is_no_tie():
    big = 10**11
    splits = {"near": [[big + 1, big], [big, big + 1]], "far": [[big + 2, big], [big - 1, big + 1]]}
    tree = derive.tree(split=splits).result.tree
    assert (tree.feature, tree.tied) == ("far", [])


@pytest.mark.parametrize("scale", ["e-60", "e60"])
def test_the_scale_of_a_measured_target_changes_nothing(scale):
    table = tables.numeric(Random(5), 30, target=None)
    scaled = table | {"y": [f"{y}{scale}" for y in table["y"]]}

    def splits(node):
        return [node.feature, node.threshold, *map(splits, node.children)]

    trees = (derive.tree(t, criterion="variance").result.tree for t in (table, scaled))
    assert all(a == b for a, b in pairwise(map(splits, trees)))
