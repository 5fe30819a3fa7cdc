"""The working of a grown tree, from the root down, along the student's own splits if checked."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from derive.core.exact import Value
from derive.core.formula import Product, Quotient
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.trees import choices
from derive.methods.trees.candidates import Candidates
from derive.methods.trees.criteria import Variance
from derive.methods.trees.effort import COMPARED, Effort, numbered
from derive.methods.trees.growing import Node, branches
from derive.methods.trees.naming import Condition, Heads, Place, conditions, title
from derive.methods.trees.outcome import Cell, commonest, predicted
from derive.methods.trees.phrases import condition_titles, node_titles
from derive.methods.trees.scoring import SPLIT, Scorer
from derive.methods.trees.search import Search
from derive.methods.trees.splits import Split
from derive.methods.trees.table import Sample

NODE = Rule("node")
DECREASE = Rule("decrease")
LEAF = Rule("leaf")
SUBTREE = Rule("subtree")


class Worker:
    """One run. `memory` keeps what is found in the rows for the next, as a check makes many."""

    def __init__(
        self,
        rec: Recorder,
        search: Search,
        heads: Heads,
        effort: Effort,
        memory: dict[Hashable, Any],
    ) -> None:
        self.rec, self.search, self.heads, self.effort = rec, search, heads, effort
        self._memory = memory
        self._in_full: dict[tuple[int, ...], bool] = {}  # by the path of each node to be worked
        self._answer: list[str] = []  # the steps that decide the tree

    def work(self, root: Node, sample: Sample) -> Node:
        """Record the working. What comes back is the tree of the splits that were made."""
        self._plan(root, ())
        root = self._visit(root, sample, Place(), root)
        self.rec.answer(*self._answer)
        return root

    def _recall[T](self, place: Place, what: Hashable, find: Callable[[], T]) -> T:
        if (key := (place.conditions, what)) not in self._memory:
            self._memory[key] = find()
        return self._memory[key]  # type: ignore[no-any-return]

    def _plan(self, top: Node, start: tuple[int, ...]) -> None:
        """Pick the nodes to work, level by level, among those where splits were compared."""
        self._in_full = {p: v for p, v in self._in_full.items() if p[: len(start)] != start}
        features = len(self.heads.features)
        most = max(1, min(self.effort.nodes, self.effort.compared // features))
        queue = [(top, start)] * top.is_compared
        for count, (node, path) in enumerate(queue, 1):
            self._in_full[path] = self.rec.checking or count * features <= self.effort.worked
            below = [(c, (*path, k)) for k, c in enumerate(node.children, 1) if c.is_compared]
            queue += below[: most - len(queue)]

    def _visit(
        self, node: Node, sample: Sample, place: Place, parent: Node, known: Value | None = None
    ) -> Node:
        rec, search = self.rec, self.search
        by_ratio = search.settings.criterion == "gain-ratio"
        scorer = Scorer(rec, search.criterion, self.heads, place, by_ratio)
        titles = self._recall(place, "titles", partial(node_titles, place)) if rec.checking else []
        last = place.conditions[-1] if place.path else None
        if rec.checking and node.is_compared and any(map(rec.mentions, titles)):
            self._in_full[place.path] = True
        with rec.under(last.text if last else "", titles) as steps:
            if place.path in self._in_full or not last:
                scorer.impurity(node.tally, known)
            if place.path in self._in_full:
                node = self._split(scorer, node, sample)
            elif node.split:
                self._answer.append(rec.identify(SPLIT))
                leaves = self._recall(
                    place, "leaves", lambda: sum(not n.split for n in node.walk())
                )
                rec.step(SUBTREE, value=self._title(node.split), leaves=leaves)
            if node.stop:
                self._leaf(scorer, node, parent)
        rows, size = numbered(sample.rows), len(sample.rows)
        rec.step(
            NODE, at=place.path, steps=steps, place=place, tally=node.tally, size=size, rows=rows
        )
        return node

    def _leaf(self, scorer: Scorer, node: Node, parent: Node) -> None:
        tally = node.tally if any(node.tally) else parent.tally
        right: list[Cell] = [*commonest(tally, self.heads)]
        right = right or [predicted(tally, self.heads, scorer.criterion)]
        more: dict[str, Any] = {"stop": node.stop, "tied": right[1:]}
        if self.rec.checking and self.heads.classes:
            more["read"] = partial(choices.class_named, classes=self.heads.classes)
        words = ("Leaf", "Class", "Prediction", "Predict", "Label", "Majority", "Mean")
        spellings = scorer.names.calls(words)
        for last in scorer.place.conditions[-1:]:  # as in Overcast = Yes
            spellings += last.categories if last.sign == "=" and self.heads.classes else ()
        criterion = scorer.criterion
        means = (
            [criterion.averaging(tally)]
            if isinstance(criterion, Variance) and node.stop != "pure"
            else []
        )
        scorer.one_of(LEAF, scorer.name("Leaf"), right, *means, spellings=spellings, **more)
        if not scorer.place.path:
            self._answer.append(self.rec.identify(LEAF))

    def _split(self, scorer: Scorer, node: Node, sample: Sample) -> Node:
        """Score each feature, choose, and go on to the branches."""
        place, search = scorer.place, self.search
        in_full = self._in_full[place.path]
        candidates = Candidates(scorer, search, sample, self.effort, partial(self._recall, place))
        shown = list(candidates.leaders)
        if not in_full and not scorer.by_ratio and len(shown) > COMPARED:
            ranked = sorted(shown, key=lambda f: -candidates.leaders[f][0].score)[:COMPARED]
            shown = sorted({*ranked, *([node.split.feature] if node.split else [])})
        # However many features there are, the root's own split is worked out.
        example = node.split.feature if node.split and self.effort.worked and not place.path else -1
        tied = {f: candidates.feature(f, in_full or f == example) for f in shown}
        winners, operands = scorer.winners([splits[0] for splits in tied.values()])
        operands |= {
            "idle": self._recall(place, "idle", candidates.idle),
            "unlisted": len(candidates.leaders) - len(shown),
            "in_full": in_full,
        }
        if search.settings.min_impurity_decrease:
            formula = Product(
                (Quotient(len(sample.rows), len(search.table.target)), winners[0].gain)
            )
            scorer.step(DECREASE, scorer.name("Decrease"), formula, **operands)
        if node.split is None:
            return node
        leading = {feature: splits[0].split for feature, splits in tied.items()}

        def read(text: str) -> str | None:
            if split := choices.split_named(text, search, sample, leading):
                return self._title(split)
            # A feature that cannot divide these rows is a wrong choice, not an unreadable one.
            return text if choices.feature_named(text, self.heads.features) else None

        others = 1 if scorer.by_ratio else None  # thresholds that tie by gain differ in ratio
        right = [self._title(s.split) for w in winners for s in tied[w.split.feature][:others]]
        if self.rec.checking and not scorer.by_ratio:
            # After a slip in a feature's gain, a student need not fall back on its next best split.
            right += (self._title(s.split) for s in candidates.best_by_name())
        if self.rec.checking:  # a heading may be all that tells which of them was taken
            operands["opens"] = {
                heading: name
                for name in reversed(right)
                for branch in self._conditions(candidates.worked[name].split)
                for heading in condition_titles(branch)
                if heading.startswith(branch.feature)
            }
        chosen = scorer.choose(right, read, **operands)
        self._answer.append(self.rec.identify(SPLIT))
        if chosen not in candidates.worked:
            if own := choices.split_named(chosen, search, sample, leading):
                return self._descend(node, sample, place, own, [None] * len(own.parts))
            chosen = right[0]
        scored = candidates.worked[chosen]
        return self._descend(node, sample, place, scored.split, [*scored.branches])

    def _descend(
        self, node: Node, sample: Sample, place: Place, split: Split, known: list[Value | None]
    ) -> Node:
        search, name = self.search, self._title(split)
        if node.split and name != self._title(node.split):
            grown = self._recall(
                place, name, lambda: branches(search, sample, split, len(place.path))
            )
            node = node._replace(split=split, children=grown)
            self._plan(node, place.path)
        wanted = [
            child.is_compared and (self.rec.checking or (*place.path, k) in self._in_full)
            for k, child in enumerate(node.children, 1)
        ]
        samples = self._recall(
            place, (name, *wanted), lambda: search.table.divide(sample, split, wanted)
        )
        children = [
            self._visit(node.children[k], samples[k], place.below(k + 1, condition), node, known[k])
            for k, condition in enumerate(self._conditions(split))
        ]
        return node._replace(children=tuple(children))

    def _conditions(self, split: Split) -> list[Condition]:
        return conditions(self.heads.features[split.feature], split)

    def _title(self, split: Split) -> str:
        return title(self.heads.features[split.feature], split)
