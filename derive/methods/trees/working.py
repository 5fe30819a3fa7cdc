"""The working of a grown tree, from the root down, along the student's own splits if checked."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from derive.core.exact import Value
from derive.core.formula import Label, Product, Quotient
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.trees import choices
from derive.methods.trees.growing import Node, branches
from derive.methods.trees.naming import Place, conditions, midpoint, question, title
from derive.methods.trees.outcome import commonest, predicted
from derive.methods.trees.scoring import SPLIT, Heads, Scored, Scorer
from derive.methods.trees.search import Search
from derive.methods.trees.splits import Split, largest
from derive.methods.trees.table import Sample

T = TypeVar("T")

NODE = Rule("node")
FEATURE = Rule("feature")
OPTION = Rule("option")
THRESHOLD = Rule("threshold", asked=True)
DECREASE = Rule("decrease")
LEAF = Rule("leaf")
SUBTREE = Rule("subtree")

LISTED_ROWS = 40  # a node with more has its rows counted, not listed


class Effort(NamedTuple):
    """How much of a large tree is worked. The nodes nearest the root come first."""

    nodes: int  # that get a table of their features' gains
    features: int  # in all, at the nodes where every feature is worked out
    features_of_many: int  # the same, when the rows are too many to follow by hand
    options: int  # thresholds of a feature, if all are to be listed
    best_options: int  # otherwise


# A check reaches further than any page, and to whatever else the work mentions.
CHECKED = Effort(64, 0, 0, 2000, 2000)
EFFORTS = {
    "brief": Effort(15, 0, 0, 0, 0),
    "normal": Effort(15, 50, 12, 20, 5),
    "full": Effort(60, 200, 100, 60, 20),
}
COMPARED = 30  # features in the table of a node that is not worked in full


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
        self._in_full: dict[int, bool] = {}  # by the identity of each node that is worked
        self.answer: list[str] = []  # the steps that decide the tree

    def _recall(self, place: Place, what: Hashable, find: Callable[[], T]) -> T:
        if (key := (place.conditions, what)) not in self._memory:
            self._memory[key] = find()
        return self._memory[key]  # type: ignore[no-any-return]

    def plan(self, root: Node) -> None:
        """Pick the nodes to work: those where splits were compared."""
        few = len(self.search.table.target) <= LISTED_ROWS
        features, most = 0, self.effort.features if few else self.effort.features_of_many
        compared = (n for n in root.walk() if n.split or n.stop == "min-impurity-decrease")
        for _, node in zip(range(self.effort.nodes), compared, strict=False):
            features += len(self.heads.features)
            self._in_full[id(node)] = self.rec.checking or features <= most

    def visit(
        self, node: Node, sample: Sample, place: Place, parent: Node, known: Value | None = None
    ) -> Node:
        """Work a node and those below it. What comes back has the splits that were made."""
        rec, search = self.rec, self.search
        scorer = Scorer(
            rec, search.criterion, self.heads, place, search.settings.criterion == "gain-ratio"
        )
        about = {
            "place": place,
            "tally": node.tally,
            "size": len(sample.rows),
            "rows": _numbered(sample.rows),
        }
        last = place.conditions[-1] if place.path else None
        if node.split and last and rec.checking and any(map(rec.mentions, last.spellings[:2])):
            self._in_full[id(node)] = True
        with rec.under(last.text if last else "", place.titles() * rec.checking) as steps:
            if id(node) in self._in_full or not last:
                scorer.impurity(node.tally, known)
            if id(node) in self._in_full:
                node = self._split(scorer, node, sample)
            elif node.split:
                self.answer.append(rec.identify(SPLIT))
                leaves = sum(not below.split for below in node.walk())
                rec.step(SUBTREE, value=self._title(node.split), leaves=leaves)
            if node.stop:
                self._leaf(scorer, node, parent)
        rec.step(NODE, at=place.path, steps=steps, **about)
        return node

    def _leaf(self, scorer: Scorer, node: Node, parent: Node) -> None:
        tally = node.tally if any(node.tally) else parent.tally
        tied = commonest(tally, self.heads)
        words = ("Leaf", "Class", "Prediction", "Predict", "Label", "Majority", "Mean")
        # `Overcast = Yes`, but not a bare "S".
        alone = scorer.place.titles() if self.rec.checking and scorer.place.path else []
        scorer.step(
            LEAF,
            scorer.name("Leaf"),
            value=predicted(tally, self.heads, self.search.criterion),
            spellings=scorer.spellings(words) + alone,
            accepts=tied.__contains__,
            stop=node.stop,
            tied=tied[1:],
        )
        if not scorer.place.path:
            self.answer.append(self.rec.identify(LEAF))

    def _split(self, scorer: Scorer, node: Node, sample: Sample) -> Node:
        """Score each feature, choose, and go on to the branches."""
        place, search, in_full = scorer.place, self.search, self._in_full[id(node)]
        leaders = self._recall(place, "leaders", lambda: search.leaders(sample))
        shown = list(leaders)
        if not in_full and not scorer.by_ratio and len(shown) > COMPARED:
            ranked = sorted(shown, key=lambda f: -leaders[f][0].score)[:COMPARED]
            shown = sorted({*ranked, *([node.split.feature] if node.split else [])})
        worked: dict[str, Scored] = {}
        tied = {f: self._feature(scorer, sample, leaders[f], worked, in_full) for f in shown}
        winners, eligible = scorer.winners([splits[0] for splits in tied.values()])
        operands = {
            "winners": [s.split.feature for s in winners],
            "eligible": [s.split.feature for s in eligible],
            "idle": self._idle(sample, leaders, place),
            "unlisted": len(leaders) - len(shown),
            "in_full": in_full,
        }
        if search.settings.min_impurity_decrease:
            share = Quotient(len(sample.rows), len(search.table.target))
            formula = Product((share, winners[0].gain))
            scorer.step(DECREASE, scorer.name("Decrease"), formula, **operands)
        if node.split is None:
            return node
        leading = {feature: splits[0].split for feature, splits in tied.items()}

        def read(text: str) -> str | None:
            if split := choices.split_named(text, search, sample, leading):
                return self._title(split)
            named = choices.feature_named(text, self.heads.features)
            return text if named else None

        others = 1 if scorer.by_ratio else None  # thresholds that tie by gain differ in ratio
        right = [self._title(s.split) for w in winners for s in tied[w.split.feature][:others]]
        chosen = scorer.choose(right, read, **operands)
        self.answer.append(self.rec.identify(SPLIT))
        if chosen in worked:
            split, known = worked[chosen].split, worked[chosen].branches
        elif found := choices.split_named(chosen, search, sample, leading):
            split, known = found, [search.criterion.impurity(p) for p in found.parts]
        else:
            raise ArithmeticError("this does not divide the rows")
        return self._descend(node, sample, place, split, known)

    def _descend(
        self, node: Node, sample: Sample, place: Place, split: Split, known: list[Value]
    ) -> Node:
        search, depth, name = self.search, len(place.path), self._title(split)
        children = node.children
        if node.split and name != self._title(node.split):
            children = self._recall(place, name, lambda: branches(search, sample, split, depth))
            self.plan(node._replace(split=split, children=children))
        wanted = [
            child.stop in (None, "min-impurity-decrease")
            and (self.rec.checking or id(child) in self._in_full)
            for child in children
        ]
        samples = self._recall(
            place, (name, *wanted), lambda: search.table.divide(sample, split, wanted)
        )
        worked = [
            self.visit(children[k], samples[k], place.below(k + 1, condition), node, known[k])
            for k, condition in enumerate(conditions(self.heads.features[split.feature], split))
        ]
        return node._replace(split=split, children=tuple(worked))

    def _feature(
        self,
        scorer: Scorer,
        sample: Sample,
        best: list[Split],
        worked: dict[str, Scored],
        in_full: bool,
    ) -> list[Scored]:
        """A feature's split worked out, then any of its others that tie with that one."""
        rec, search, feature = self.rec, self.search, best[0].feature
        column, criterion = self.heads.features[feature], search.criterion
        options, count = best, 1
        if in_full and question(column, best[0]):
            options, count = self._recall(
                scorer.place, (feature, self.effort), lambda: self._options(sample, best)
            )

        def work(split: Split, leading: bool) -> Scored:
            if (name := self._title(split)) not in worked:
                worked[name] = scorer.score(split, leading)
            return worked[name]

        with rec.under() as steps:
            if rec.checking:
                tied = self._checked(scorer, sample, best, options, work)
            else:
                for k, option in enumerate(options if count > 1 else (), 1):
                    weighted = criterion.weighted(option.parts)
                    rec.step(
                        OPTION,
                        at=(column.name, k),
                        value=scorer.before - weighted,
                        weighted=weighted,
                        parts=option.parts,
                        conditions=conditions(column, option),
                        best=option in best,
                    )
                tied = [work(best[0], True)]
        split = tied[0].split
        listed = in_full and not rec.checking and len(sample.rows) <= LISTED_ROWS
        rows = search.table.branch_rows(sample.rows, split) if listed else []
        rec.step(
            FEATURE,
            at=(column.name,),
            value=self._title(split),
            steps=steps,
            feature=feature,
            parts=split.parts,
            rows=[_numbered(some) for some in rows],
            conditions=conditions(column, split),
            question=question(column, split),
            count=count,
            ties=len(best) - 1,
            ordered=bool(split.groups) and search.is_ordered(sum(map(len, split.groups))),
        )
        return tied

    def _checked(
        self,
        scorer: Scorer,
        sample: Sample,
        best: list[Split],
        options: list[Split],
        work: Callable[[Split, bool], Scored],
    ) -> list[Scored]:
        """A feature's best splits, as the student's values make them."""
        rec, feature = self.rec, best[0].feature
        column = self.heads.features[feature]
        first = midpoint(column, best[0])
        at = (column.name,)
        claimed = rec.choose(THRESHOLD, at, first)

        def is_mentioned(split: Split) -> bool:
            test = question(column, split)
            return not test or not split.between or rec.mentions(test.branch[2:])

        rivals = best + [o for o in options[: None if first is not None else 15] if o not in best]
        rivals = [split for split in rivals if split in best or is_mentioned(split)]
        own = next((s for s in rivals if midpoint(column, s) == claimed), best[0])
        tied = largest([work(split, split is own) for split in rivals], lambda s: s.gain)
        if first is None:
            return tied
        right = [midpoint(column, scored.split) for scored in tied]
        words = ("Threshold", "Cut", "t", "best threshold", "split point")
        threshold = scorer.step(
            THRESHOLD,
            scorer.name("Threshold", Label(column.name)),
            value=right[0],
            at=at,
            spellings=scorer.spellings(words, at),
            accepts=right.__contains__,
        )
        if threshold == right[0]:
            return tied
        if (split := choices.at_threshold(self.search, sample, feature, threshold)) is None:
            raise ArithmeticError("no row lies on one side of the threshold")
        mine = work(split, True)
        return [mine, *(s for s in tied if s is not mine and s.gain == mine.gain)]

    def _options(self, sample: Sample, best: list[Split]) -> tuple[list[Split], int]:
        """A feature's splits if they are few, or else the best of them; and how many there are."""
        effort, feature = self.effort, best[0].feature
        options, count = self.search.options(sample, feature, effort.options)
        if count > effort.options:
            others = sorted((o for o in options if o != best[0]), key=lambda o: -o.score)
            options = [best[0], *others[: effort.best_options - 1]]
            options.sort(key=lambda option: option.between or ())
        return options, count

    def _idle(self, sample: Sample, leaders: dict[int, Any], place: Place) -> dict[str, list[str]]:
        """The features that offer no split, by the reason."""
        used = {c.feature for c in place.conditions if c.sign == "="}
        idle: dict[str, list[str]] = {}
        for feature, column in enumerate(self.heads.features):
            if feature not in leaders:
                varied = (
                    len(set(map(self.search.table.cells[feature].__getitem__, sample.rows))) > 1
                )
                reason = "small" if varied else "used" if column.name in used else "constant"
                idle.setdefault(reason, []).append(column.name)
        return idle

    def _title(self, split: Split) -> str:
        return title(self.heads.features[split.feature], split)


def _numbered(rows: list[int]) -> list[int]:
    return [row + 1 for row in rows] if len(rows) <= LISTED_ROWS else []
