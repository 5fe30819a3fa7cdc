"""What the work being checked may call the steps of one node."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import product

from derive.core.names import spelling
from derive.core.recorder import Recorder
from derive.methods.trees.criteria import ENTROPY, Criterion, Tally
from derive.methods.trees.naming import Heads, Place
from derive.methods.trees.phrases import node_titles


class Spellings:
    def __init__(self, rec: Recorder, criterion: Criterion, heads: Heads, place: Place) -> None:
        self.rec, self.criterion, self.heads = rec, criterion, heads
        self.words = (criterion.word, *criterion.spellings)
        # Below the root S is whichever node the student is at.
        titles = ["", "S", "D", "T", "Y", "parent", heads.target, "before", *node_titles(place)]
        self.titles = titles * rec.checking
        # Whether a set's name stands for its counts, as in S = [9+, 5-] or "S: 9 Yes, 5 No".
        label = "|".join(re.escape(spelling(c).casefold()) for c in heads.classes * rec.checking)
        self.has_sets = bool(heads.classes and rec.found(rf"\d\+\d+-|\d(?:{label})(?:and)?\d"))
        self._openings: dict[tuple[str, ...], list[str]] = {}

    def calls(self, words: tuple[str, ...], subjects: Sequence[str] = ("",)) -> list[str]:
        """Each word(node, subject) that the work being checked may hold."""
        if not self.rec.checking:
            return []
        if words not in self._openings:
            starts = (f"{word}({node}" for word, node in product(words, self.titles))
            self._openings[words] = list(filter(self.rec.mentions, starts))
        return [
            f"{start}{joint}{subject})"
            for start in self._openings[words]
            for subject in subjects
            for joint in ((", ", " | ") if subject and start[-1] != "(" else ("",))
        ]

    def by_counts(self, tally: Tally) -> list[str]:
        """An impurity may be named by its counts, as in Info([2, 3]) or H(2+, 3-)."""
        if not self.rec.checking or not self.heads.classes:
            return []
        orders = dict.fromkeys((tally, tally[::-1]))
        texts = [", ".join(map(str, order)) for order in orders]
        texts += (f"{order[0]}+, {order[1]}-" for order in orders if len(order) == 2)
        if self.rec.mentions(f"/{sum(tally)}"):  # or by its shares: H(2/5, 3/5)
            texts += (", ".join(f"{k}/{sum(tally)}" for k in order) for order in orders)
        names = [f"{w}({text})" for text in filter(self.rec.mentions, texts) for w in self.words]
        if len(tally) == 2 and self.criterion is ENTROPY:  # or by one share: B(2/5)
            names += filter(self.rec.mentions, (f"B({k}/{sum(tally)})" for k in tally))
        return names

    @cached_property
    def has_shares(self) -> bool:
        classes = enumerate(self.heads.classes * self.rec.checking, 1)
        names = (name for k, label in classes for name in (f"p({label}", *self.of_share(k)))
        return any(map(self.rec.mentions, names))

    def of_share(self, k: int) -> list[str]:
        """Classes that are given by their counts alone go by number, or as plus and minus."""
        if self.heads.target:
            return []
        return [f"p{k}", *([f"p{'+-'[k - 1]}"] if len(self.heads.classes) == 2 else [])]

    def of_feature(self, feature: int) -> list[str]:
        """Temp for Temperature, and `split 2` for the second of those given by their counts."""
        features = self.heads.features
        name = features[feature].name
        if not self.heads.target:
            return [f"split {feature + 1}", f"split {name}"]
        starts = (name[:length] for length in range(3, min(len(name), 6)))
        return [
            start
            for start in starts
            if self.rec.mentions(f"{start}=")
            and sum(other.name.startswith(start) for other in features) == 1
        ]
