"""The splits that a node allows, and the best of them."""

from collections.abc import Iterable
from itertools import combinations, compress, count, groupby, islice
from math import inf
from operator import attrgetter, itemgetter, ne, sub

from derive.core import limits
from derive.core.data import Labels
from derive.core.errors import excerpt
from derive.core.exact import rational
from derive.methods.trees.criteria import Tally
from derive.methods.trees.splits import CLOSE, Split, best_by_gain, best_by_ratio
from derive.methods.trees.sweeps import Sweeper
from derive.methods.trees.table import Sample, Settings, Table

FEW_CATEGORIES = 5  # every two-way split of so many is tried, even where a shortcut exists
_FEATURE = attrgetter("feature")


class Search:
    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.settings, self.criterion = table, settings, table.criterion
        self._sweeper = Sweeper(table.criterion, table.target)

    def best(self, sample: Sample) -> tuple[Split, list[int]] | None:
        """The split to make, and the other features that tie with it."""
        if len(sample.rows) < 2 * self.settings.min_samples_leaf:
            return None
        if len(sample.rows) == 2:
            return self._between(sample, *sample.rows)
        if self.settings.criterion == "gain-ratio":
            splits = [tied[0] for tied in self.leaders(sample).values()]
            best = best_by_ratio(splits, sample.tally)
        else:
            best = best_by_gain(self._contenders(sample, False), self.criterion, sample.tally)
        if not best:
            return None
        return best[0], list(dict.fromkeys([split.feature for split in best]))[1:]

    def _between(self, sample: Sample, a: int, b: int) -> tuple[Split, list[int]] | None:
        """Two rows are a third of a large tree's nodes. Any feature that parts them is as good."""
        if not (parting := [f for f, cells in enumerate(self.table.cells) if cells[a] != cells[b]]):
            return None
        if (first := parting[0]) in sample.orders:
            return self.at_cuts(sample, first, [0])[0], parting[1:]
        return self.groupings(sample, first)[0], parting[1:]

    def leaders(self, sample: Sample) -> dict[int, list[Split]]:
        """Each feature's best split and its ties."""
        return {
            feature: best_by_gain(list(splits), self.criterion, sample.tally)
            for feature, splits in groupby(self._contenders(sample, True), _FEATURE)
        }

    def _contenders(self, sample: Sample, everyone: bool) -> list[Split]:
        """The splits that may be the best, or with `everyone` the best of their feature."""
        found = self._close_cuts(sample, everyone) if sample.orders else []
        if len(sample.orders) < len(self.table.features):
            for feature, column in enumerate(self.table.features):
                if isinstance(column, Labels):
                    found += self.groupings(sample, feature)
            found.sort(key=_FEATURE)
        return found

    def _close_cuts(self, sample: Sample, everyone: bool) -> list[Split]:
        """The numeric splits that floats cannot tell from the best."""
        margin, floor = CLOSE * len(sample.rows), -inf
        sweep, swept = self._sweeper.at(sample.rows, sample.tally), []
        for feature, order in sample.orders.items():
            # Most features lose even if they may be cut anywhere, so legality is tested second.
            if (top := max(scores := sweep(order))) < floor:
                continue
            if not self._is_cut(sample, feature, scores.index(top)):
                cuts = self.cuts(sample, feature)
                if not cuts or (top := max(map(scores.__getitem__, cuts))) < floor:
                    continue
            swept.append((feature, scores, top))
            if not everyone and top - margin > floor:
                floor = top - margin
        found = []
        for feature, scores, top in swept:
            if top >= floor:
                least = top - margin
                close = compress(count(), map(least.__le__, scores))
                legal = (cut for cut in close if self._is_cut(sample, feature, cut))
                # Whole scores are exact, and nearly every cut may have the same one.
                cuts = list(islice(legal, 1 if type(top) is int and not everyone else None))
                found += self.at_cuts(sample, feature, cuts, scores)
        return found

    def cuts(self, sample: Sample, feature: int) -> list[int]:
        """The places between two different values that leave enough rows on each side."""
        values = itemgetter(*sample.orders[feature])(self.table.cells[feature])
        first = self.settings.min_samples_leaf - 1
        places = range(first, len(values) - 1 - first)
        return list(compress(places, map(ne, values[first:], values[first + 1 :], strict=False)))

    def _is_cut(self, sample: Sample, feature: int, cut: int) -> bool:
        order, cells = sample.orders[feature], self.table.cells[feature]
        least = self.settings.min_samples_leaf
        return least <= cut + 1 <= len(order) - least and cells[order[cut]] != cells[order[cut + 1]]

    def at_cuts(
        self, sample: Sample, feature: int, cuts: Iterable[int], scores: list[float] | None = None
    ) -> list[Split]:
        """The splits at some cuts, which are in rising order."""
        order, cells = sample.orders[feature], self.table.cells[feature]
        splits: list[Split] = []
        done = 0
        for cut in cuts:
            more = self.table.tally(order[done : cut + 1])
            left, done = total([splits[-1].parts[0], more]) if splits else more, cut + 1
            parts = left, tuple(map(sub, sample.tally, left))  # noqa: B912
            score = scores[cut] if scores else self.criterion.score(sample.tally, parts)
            splits.append(Split(feature, parts, score, (cells[order[cut]], cells[order[done]])))
        return splits

    def groupings(self, sample: Sample, feature: int) -> list[Split]:
        """A categorical feature's splits: one branch for each category, or each into two."""
        tallies = self.tallies(sample, feature)
        if len(tallies) < 2:
            return []
        if self.settings.binary:
            ways = [
                (left, tuple(c for c in tallies if c not in left))
                for left in self._subsets(feature, tallies)
            ]
        else:
            column = self.table.features[feature]
            assert isinstance(column, Labels)
            ways = [tuple((c,) for c in range(len(column.categories)))]  # type: ignore[list-item]
        splits = (self.grouped(sample.tally, feature, tallies, groups) for groups in ways)
        return list(filter(self.is_large_enough, splits))

    def is_large_enough(self, split: Split) -> bool:
        """A branch with no rows does not count against the size of a leaf."""
        least, size = self.settings.min_samples_leaf, self.criterion.size
        return least == 1 or not any(0 < size(part) < least for part in split.parts)

    def tallies(self, sample: Sample, feature: int) -> dict[int, Tally]:
        """The tally of each category that is present, in the table's order of categories."""
        cells = self.table.cells[feature]
        rows: dict[int, list[int]] = {}
        for row in sample.rows:
            rows.setdefault(cells[row], []).append(row)
        return {category: self.table.tally(rows[category]) for category in sorted(rows)}

    def options(self, sample: Sample, feature: int, most: int) -> tuple[list[Split], int]:
        """The best few splits of a feature, in their own order, and how many it has."""
        if feature not in sample.orders:
            splits = self.groupings(sample, feature)
            best = sorted(range(len(splits)), key=lambda k: -splits[k].score)[:most]
            return [splits[k] for k in sorted(best)], len(splits)
        scores = self._sweeper.at(sample.rows, sample.tally)(sample.orders[feature])
        cuts = self.cuts(sample, feature)
        best = sorted(cuts, key=scores.__getitem__, reverse=True)[:most]
        return self.at_cuts(sample, feature, sorted(best), scores), len(cuts)

    def grouped(
        self,
        tally: Tally,
        feature: int,
        tallies: dict[int, Tally],
        groups: tuple[tuple[int, ...], ...],
    ) -> Split:
        nothing = (0,) * len(tally)
        parts = tuple([total([tallies.get(c, nothing) for c in group]) for group in groups])
        return Split(feature, parts, self.criterion.score(tally, parts), groups=groups)

    def is_ordered(self, categories: int) -> bool:
        """Whether only the subsets in order of class share, or of mean, are tried.

        Breiman showed that a best split is among them, if there are two classes or a numeric
        target and any size of branch will do.
        """
        possible = len(self.table.classes) <= 2 and self.settings.min_samples_leaf == 1
        return possible and categories > FEW_CATEGORIES

    def _subsets(self, feature: int, tallies: dict[int, Tally]) -> list[tuple[int, ...]]:
        """One side of each two-way split: the side that holds the first category."""
        first, *rest = tallies
        if self.is_ordered(len(tallies)):
            size = self.criterion.size
            order = sorted(tallies, key=lambda c: rational(tallies[c][1], size(tallies[c])))
            sides = (order[:k] if first in order[:k] else order[k:] for k in range(1, len(order)))
            return [tuple(sorted(side)) for side in sides]
        what = f"categories in {excerpt(self.table.features[feature].name)} for --binary"
        limits.within(len(tallies), limits.SUBSET_CATEGORIES, what)
        return [(first, *more) for k in range(len(rest)) for more in combinations(rest, k)]


def total(tallies: list[Tally]) -> Tally:
    return tallies[0] if len(tallies) == 1 else tuple(map(sum, zip(*tallies, strict=True)))
