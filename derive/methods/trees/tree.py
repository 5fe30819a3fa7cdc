"""A decision tree from a table: grown once, then worked as often and as deeply as is asked."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from derive.core.data import Dataset, Labels
from derive.core.exact import ONE, ZERO, Rational, rational
from derive.core.formula import Name, Quotient
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.trees.criteria import Variance
from derive.methods.trees.effort import LISTED_ROWS, effort_for
from derive.methods.trees.growing import grow
from derive.methods.trees.naming import Heads
from derive.methods.trees.outcome import Cell, Prediction, Row, Tree, describe, follow, loss
from derive.methods.trees.search import Search
from derive.methods.trees.table import Settings, Table
from derive.methods.trees.working import Worker

ACCURACY = Rule("accuracy", ("training accuracy",))
MSE = Rule("training_error", ("training MSE", "mean squared error"))
CHECK = Rule("check_tree")
PREDICTION = Rule("prediction_path", ("prediction", "prediction {0}", "predict"))


class Grown(NamedTuple):
    tree: Tree
    nodes: int
    leaves: int
    depth: int
    accuracy: Rational | None  # on the table's own rows; a numeric target has `mse` instead
    mse: Rational | None
    predictions: tuple[Prediction, ...]


class Learner:
    def __init__(self, data: Dataset, settings: Settings, new_rows: Sequence[Row] = ()) -> None:
        self.table = table = Table(data, settings.criterion)
        self.heads = Heads(data.features, data.target.name, table.classes)
        self._search, self._sample = Search(table, settings), table.sample()
        self._root = grow(self._search, self._sample)
        self._memory: dict[Hashable, Any] = {}
        self._new_rows = new_rows
        self._size = data.size

    def run(self, rec: Recorder) -> Grown:
        root = self._root
        if effort := effort_for(rec, self._size):
            worker = Worker(rec, self._search, self.heads, effort, self._memory)
            root = worker.work(root, self._sample)
        # A student's own splits make another tree.
        if (key := root if rec.checking else None) not in self._memory:
            nodes = list(root.walk())
            leaves = [node for node in nodes if node.stop]
            tree = describe(root, self.heads, self.table.criterion)
            lost = loss(leaves, self.table.criterion)
            self._memory[key] = tree, len(nodes), len(leaves), _depth(tree), lost
        tree, node_count, leaf_count, depth, lost = self._memory[key]
        accuracy = mse = None
        if self.table.classes:
            right = self._size - int(lost)
            accuracy = rec.step(
                ACCURACY, Name("Accuracy"), Quotient(right, self._size), right=right
            )
        else:
            mse = rec.step(MSE, Name("MSE", "train"), Quotient(lost, self._size))
        if effort and not rec.checking and self._size <= LISTED_ROWS:
            self._check(rec, tree)
        predictions = (self._predict(rec, tree, k) for k in range(len(self._new_rows)))
        return Grown(tree, node_count, leaf_count, depth, accuracy, mse, tuple(predictions))

    def row(self, number: int) -> dict[str, Cell]:
        """The features of one of the table's rows."""
        return {
            column.name: column.categories[cells[number]]
            if isinstance(column, Labels)
            else rational(cells[number], column.scale)
            for column, cells in zip(self.table.features, self.table.cells, strict=True)
        }

    def _check(self, rec: Recorder, tree: Tree) -> None:
        """Pass every row down the finished tree, apart from the counts that it was grown by."""
        criterion, missed = self.table.criterion, list[tuple[Any, ...]]()
        for row, y in enumerate(self.table.target):
            mine: Any = follow(tree, self.row(row)).end.prediction
            if isinstance(criterion, Variance):
                if (right := rational(y, criterion.scale)) != mine:
                    missed.append((row + 1, mine, right, right - mine, (right - mine) ** 2))
            elif mine != self.table.classes[y]:
                missed.append((row + 1, ONE))
        rec.step(CHECK, value=sum((cost for *_, cost in missed), ZERO), missed=missed)

    def _predict(self, rec: Recorder, tree: Tree, k: int) -> Prediction:
        row = self._new_rows[k]
        path, end = follow(tree, row)
        rec.step(PREDICTION, value=end.prediction, at=(k + 1,), row=row, path=path, end=end)
        return Prediction(row, end.prediction, tuple(c.text for c in path), end.feature)


def _depth(tree: Tree) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in node.children]:
        depth += 1
    return depth
