"""What each feature offers at one node: its possible splits, and the best of them worked out."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from derive.core.formula import Label
from derive.core.steps import Rule
from derive.methods.trees import choices
from derive.methods.trees.effort import Effort, numbered
from derive.methods.trees.naming import conditions, midpoint, question, title
from derive.methods.trees.scoring import Scored, Scorer
from derive.methods.trees.search import Search
from derive.methods.trees.splits import Split, largest
from derive.methods.trees.table import Sample

FEATURE = Rule("feature")
OPTION = Rule("option")
THRESHOLD = Rule("threshold")


class Candidates:
    """`recall(key, find)` gives what `find` gave in an earlier run at this node."""

    def __init__(
        self,
        scorer: Scorer,
        search: Search,
        sample: Sample,
        effort: Effort,
        recall: Callable[[Hashable, Callable[[], Any]], Any],
    ) -> None:
        self._scorer, self._search, self._sample = scorer, search, sample
        self._effort, self._recall = effort, recall
        self._rec, self._columns = scorer.rec, search.table.features
        self.leaders: dict[int, list[Split]] = recall("leaders", lambda: search.leaders(sample))
        self.worked: dict[str, Scored] = {}  # by title

    def title(self, split: Split) -> str:
        return title(self._columns[split.feature], split)

    def feature(self, feature: int, in_full: bool) -> list[Scored]:
        """A feature's split worked out, then any of its others that tie with that one."""
        rec, column, best = self._rec, self._columns[feature], self.leaders[feature]
        count = 1
        with rec.under() as steps:
            if rec.checking:
                tied = self._as_claimed(feature)
            else:
                options, count = self._options(best) if in_full else (best, 1)
                self._list(options if count > 1 else [])
                tied = [self._work(best[0])]
        split = tied[0].split
        listed = in_full and not rec.checking and numbered(self._sample.rows)
        rows = self._search.table.branch_rows(self._sample.rows, split) if listed else []
        rec.step(
            FEATURE,
            at=(column.name,),
            value=self.title(split),
            steps=steps,
            feature=feature,
            parts=split.parts,
            rows=list(map(numbered, rows)),
            conditions=conditions(column, split),
            question=question(column, split),
            count=count,
            in_full=in_full,
            ties=len(best) - 1,
            ordered=self._search.is_ordered(sum(map(len, split.groups))),
        )
        return tied

    def idle(self) -> dict[str, list[str]]:
        """The features that offer no split, by the reason."""
        used = {c.feature for c in self._scorer.place.conditions if c.sign == "="}
        idle: dict[str, list[str]] = {}
        for feature, column in enumerate(self._columns):
            if feature not in self.leaders:
                varies = self._search.table.varies(feature, self._sample.rows)
                reason = "small" if varies else "used" if column.name in used else "constant"
                idle.setdefault(reason, []).append(column.name)
        return idle

    def _work(self, split: Split, leading: bool = True) -> Scored:
        if (name := self.title(split)) not in self.worked:
            self.worked[name] = self._scorer.score(split, leading)
        return self.worked[name]

    def _options(self, best: list[Split]) -> tuple[list[Split], int]:
        """A feature's splits if they are few, or else the best of them; and how many there are."""
        effort, feature = self._effort, best[0].feature
        options, count = self._recall(
            (feature, effort), lambda: self._search.options(self._sample, feature, effort.options)
        )
        if count > effort.options:
            others = sorted((o for o in options if o != best[0]), key=lambda o: -o.score)
            options = [best[0], *others[: effort.best_options - 1]]
            options.sort(key=lambda option: option.between or ())
        return options, count

    def _list(self, options: list[Split]) -> None:
        for k, option in enumerate(options, 1):
            column = self._columns[option.feature]
            weighted = self._search.criterion.weighted(option.parts)
            self._rec.step(
                OPTION,
                at=(column.name, k),
                value=self._scorer.before - weighted,
                weighted=weighted,
                parts=option.parts,
                conditions=conditions(column, option),
            )

    def _mentioned(self, feature: int) -> list[Split]:
        """The feature's splits whose thresholds the work has after a < or a >."""
        search, sample, column = self._search, self._sample, self._columns[feature]
        found = []
        for threshold in choices.thresholds(self._rec):
            find = partial(choices.at_threshold, search, sample, feature, threshold)
            split = self._recall((feature, threshold), find)
            if split and midpoint(column, split) == threshold and search.is_large_enough(split):
                found.append(split)
        return found

    def _as_claimed(self, feature: int) -> list[Scored]:
        """A feature's best splits by the student's values, among those that they may have tried."""
        scorer, column, best = self._scorer, self._columns[feature], self.leaders[feature]
        if not best[0].between:
            rivals = [*best, *self._options(best)[0]]
            return self._best_of(rivals, best[0])
        rivals = [*best, *self._mentioned(feature)]
        claimed = self._rec.choose(THRESHOLD, (column.name,), None)
        tied = self._best_of(
            rivals, next((s for s in rivals if midpoint(column, s) == claimed), best[0])
        )
        right = [midpoint(column, scored.split) for scored in tied]
        words = ("Threshold", "Cut", "t", "best threshold", "split point")
        threshold = scorer.one_of(
            THRESHOLD,
            scorer.name("Threshold", Label(column.name)),
            right,
            at=(column.name,),
            spellings=scorer.names.calls(words, [column.name]),
            topic=(column.name,),
            brief=words,
        )
        split = choices.at_threshold(self._search, self._sample, feature, threshold)
        mine = self._work(split) if split else tied[0]
        return [mine, *(s for s in tied if s is not mine and s.gain == mine.gain)]

    def _best_of(self, rivals: list[Split], leading: Split) -> list[Scored]:
        worked = {self.title(split): self._work(split, split is leading) for split in rivals}
        return largest([*worked.values()], lambda s: s.gain)

    def best_by_name(self) -> list[Scored]:
        """The winners if each feature has the gain that goes by its name, whatever its others."""
        named = [self.worked[self.title(best[0])] for best in self.leaders.values()]
        return largest(named, lambda s: s.gain)
