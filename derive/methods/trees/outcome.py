"""The finished tree, and what is read from it: its rules, its accuracy and its predictions."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from derive.core.errors import InputError, excerpt
from derive.core.exact import ZERO, Rational
from derive.methods.trees.criteria import Criterion, Tally, Variance
from derive.methods.trees.growing import Node
from derive.methods.trees.naming import Condition, Heads, conditions

type Cell = str | Rational
Row = Mapping[str, Cell]  # by feature


class Tree(NamedTuple):
    """A node and all below it. With a numeric target it predicts a mean and has no `counts`."""

    branch: str | None  # how it is reached from its parent
    rows: int
    counts: dict[str, int]
    prediction: Cell
    feature: str | None
    threshold: Rational | None
    categories: tuple[str, ...]  # of the parent's feature, which lead here
    tied: tuple[str, ...]
    stop: str | None
    children: tuple[Tree, ...]


class Prediction(NamedTuple):
    row: Row
    value: Cell
    path: tuple[str, ...]
    unseen: str | None  # the feature whose category had no branch


class Path(NamedTuple):
    """The way of one row through a tree."""

    conditions: list[Condition]
    end: Tree


def describe(node: Node, heads: Heads, criterion: Criterion) -> Tree:
    """A tree in the table's own names."""

    def below(node: Node, condition: Condition | None, otherwise: Cell) -> Tree:
        prediction = predicted(node.tally, heads, criterion) if any(node.tally) else otherwise
        branches = conditions(heads.features[node.split.feature], node.split) if node.split else []
        children = [below(node.children[k], way, prediction) for k, way in enumerate(branches)]
        return Tree(
            condition.branch if condition else None,
            criterion.size(node.tally),
            {name: node.tally[k] for k, name in enumerate(heads.classes)},
            prediction,
            branches[0].feature if branches else None,
            branches[0].threshold if branches else None,
            condition.categories if condition else (),
            tuple([heads.features[feature].name for feature in node.tied]),
            node.stop,
            tuple(children),
        )

    return below(node, None, "")


def predicted(tally: Tally, heads: Heads, criterion: Criterion) -> Cell:
    """The mean, or the commonest class: of several, the first in the table."""
    if isinstance(criterion, Variance):
        return criterion.mean(tally)
    return heads.classes[tally.index(max(tally))]


def commonest(tally: Tally, heads: Heads) -> list[str]:
    return [name for name, count in zip(heads.classes, tally, strict=False) if count == max(tally)]


def loss(leaves: Sequence[Node], criterion: Criterion) -> Rational:
    """The rows that the leaves misclassify, or the sum of their squared errors."""
    if isinstance(criterion, Variance):
        mixed = (leaf.tally for leaf in leaves if leaf.stop not in ("pure", "empty"))
        return sum((criterion.impurity(tally) * tally[0] for tally in mixed), ZERO)
    return ZERO + sum([sum(leaf.tally) - max(leaf.tally) for leaf in leaves])


def _branches(tree: Tree) -> Iterator[tuple[Condition, Tree]]:
    for child, sign in zip(tree.children, "≤>" * len(tree.children), strict=False):
        sign = "∈" if len(child.categories) > 1 else "=" if child.categories else sign
        yield Condition(tree.feature or "", sign, tree.threshold, child.categories), child


def rules(tree: Tree, most: int | None = None) -> list[Path]:
    """Each leaf with its conditions, from left to right; or the `most` that have most rows."""
    nodes: list[tuple[Tree, tuple[int, ...]]] = [(tree, ())]
    for node, turns in nodes:
        nodes += [(child, (*turns, k)) for k, child in enumerate(node.children)]
    leaves = [(node.rows, turns) for node, turns in nodes if not node.children]
    chosen = nlargest(most, leaves, itemgetter(0)) if most else sorted(leaves, key=itemgetter(1))
    found = []
    for _, turns in chosen:
        path = Path([], tree)
        for k in turns:
            condition, child = list(_branches(path.end))[k]
            path = Path([*path.conditions, condition], child)
        found.append(path)
    return found


def follow(tree: Tree, row: Row) -> Path:
    """Down to a leaf, or to a node that has no branch for the row's category."""
    path: list[Condition] = []
    while tree.feature is not None:
        if tree.feature not in row:
            raise InputError(f"--predict: the tree needs a value for {excerpt(tree.feature)}.")
        cell, branches = row[tree.feature], list(_branches(tree))
        if tree.threshold is not None and not isinstance(cell, str):
            taken = branches[cell > tree.threshold :]
        elif not (taken := [branch for branch in branches if cell in branch[0].categories]):
            break
        condition, tree = taken[0]
        path.append(condition)
    return Path(path, tree)
