"""The arithmetic at one node: its impurity, the gain of each split, and the choice among them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from derive.core.data import Column
from derive.core.exact import ZERO, Value, rational
from derive.core.formula import Call, Formula, Label, Product, Quotient, Relation, add, minus
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.trees.criteria import ENTROPY, Criterion, Tally, Variance, miscounts
from derive.methods.trees.naming import Condition, Place, conditions, question, title
from derive.methods.trees.splits import Split, exceeds, largest, sizes

COUNTS = Rule("counts", ("counts", "class counts"))
SHARE = Rule("share")
MEAN = Rule("mean")
IMPURITY = Rule("impurity", asked=True)
BRANCH = Rule("branch_impurity", asked=True)
WEIGHTED = Rule("weighted_impurity", asked=True)
GAIN = Rule("gain", asked=True)
SPLIT_INFO = Rule("split_info", asked=True)
RATIO = Rule("gain_ratio", asked=True)
AVERAGE = Rule("average_gain", ("average gain", "mean gain", "avg gain"), asked=True)
SPLIT = Rule("split", asked=True)

_GAINS = ("Gain", "IG", "Information gain", "Info gain", "G", "Δ", "Reduction", "Decrease")
_CHOICES = ("split", "best split", "split on", "best", "best feature", "best attribute", "choice")


class Heads(NamedTuple):
    """What the columns and classes of a problem are called."""

    features: Sequence[Column]
    target: str
    classes: tuple[str, ...]


class Scored(NamedTuple):
    """A split, with the values that the work goes on with."""

    split: Split
    branches: list[Value]
    gain: Value
    ratio: Value | None = None


class Scorer:
    """Records the steps of one node. Its `impurity` is worked first."""

    def __init__(
        self, rec: Recorder, criterion: Criterion, heads: Heads, place: Place, by_ratio: bool
    ) -> None:
        self.rec, self.criterion, self.heads, self.place = rec, criterion, heads, place
        self.by_ratio = by_ratio
        self.before: Value = ZERO
        self._words = (criterion.word, *criterion.spellings)
        # Below the root S is whichever node the student is at.
        self._titles = ["", "S", "D", "parent", heads.target, *place.titles()] * rec.checking
        self._openings: dict[tuple[str, ...], list[str]] = {}

    def step(self, rule: Rule, *chain: Any, **more: Any) -> Any:
        """Blanks below the root would give its split away, so a worksheet has none."""
        return self.rec.step(
            rule._replace(asked=False) if self.place.path else rule, *chain, **more
        )

    def name(self, word: str, *more: Formula) -> Call:
        return Call(word, (self.place.name, *more))

    def spellings(self, words: tuple[str, ...], subjects: Sequence[str] = ()) -> list[str]:
        """Each word(node, subject) that the work being checked may hold."""
        if not self.rec.checking:
            return []
        if words not in self._openings:
            starts = (f"{word}({node}" for word, node in product(words, self._titles))
            self._openings[words] = list(filter(self.rec.mentions, starts))
        ends = [f"{joint}{subject})" for subject in subjects for joint in (", ", " | ")] or [")"]
        return [start + end for start in self._openings[words] for end in ends]

    def impurity(self, tally: Tally, known: Value | None = None) -> None:
        """`known` is its value as a branch of the node above."""
        criterion, counted = self.criterion, tally
        if isinstance(criterion, Variance):
            names = self.spellings(("mean", "average"))
            mean = Quotient(criterion.sums(tally)[0], tally[0])
            self.step(MEAN, self.name("Mean"), mean, spellings=names)
        else:
            counted = self._counts(tally)
        formulas = criterion.working(counted)
        value = criterion.impurity(counted) if known is None or counted != tally else known
        if self.rec.checking and (shares := self._shares(counted)):
            formulas, value = [criterion.formula(shares)], None
        self.before = self.step(
            IMPURITY,
            self.name(criterion.word),
            *formulas,
            **({} if value is None else {"value": value}),
            spellings=self.spellings((*self._words, "Impurity")),
            mistakes=lambda: criterion.mistakes(tally),
            routes=lambda: [criterion.impurity(counted)],
        )

    def _counts(self, tally: Tally) -> Tally:
        def is_reordered(given: Any) -> bool:
            return hasattr(given, "__iter__") and sorted(given) == sorted(tally)

        counts: Tally = self.step(
            COUNTS,
            self.name("Counts"),
            value=tally,
            spellings=self.spellings(("Counts", "class counts")),
            accepts=is_reordered,
            mistakes=lambda: (("miscounted", other) for other in miscounts(tally)),
        )
        if min(counts) < 0 or not any(counts):
            raise ArithmeticError("these are not counts")
        return tally if is_reordered(counts) else counts

    def _shares(self, tally: Tally) -> list[Value]:
        """The share of each class, if the student's own differ from those of the counts."""
        true = [rational(count, sum(tally)) for count in tally] if self.heads.classes else []
        given = [
            self.step(
                SHARE,
                Call("p", (Label(label),)),
                value=share,
                at=(k,),
                spellings=[f"p({label} | {node})" for node in self._titles[5:8]],
            )
            for k, (label, share) in enumerate(zip(self.heads.classes, true, strict=True), 1)
        ]
        return [] if given == true else [share for share in given if share]

    def score(self, split: Split, leading: bool = True) -> Scored:
        """Work out a split. The `leading` one of a feature goes by the feature's name alone."""
        column, criterion = self.heads.features[split.feature], self.criterion
        at, test = (title(column, split),), question(column, split)
        branches = conditions(column, split)
        subject: Formula = Label(column.name) if leading or not test else test.formula
        subjects = [column.name] * leading
        if test and self.rec.checking:
            subjects += (s for b in branches for s in b.spellings if s.startswith(column.name))
        # A blank for a branch of the best threshold would tell which that is.
        rule = BRANCH._replace(asked=not test)
        values = [
            self._branch(rule, condition, part, (*at, k)) if any(part) else ZERO
            for k, (condition, part) in enumerate(zip(branches, split.parts, strict=True), 1)
        ]
        rows = [criterion.size(part) for part in split.parts]
        present = [(k, value) for k, value in zip(rows, values, strict=True) if k]

        def unweighted() -> Iterator[tuple[str, Value]]:
            total = sum(values, ZERO)
            yield "unweighted", total / len(present)
            yield "unweighted", total

        means = tuple(f"{w} {word}" for w in ("weighted", "average") for word in self._words[:2])
        others = (*means, f"{criterion.word} split", "Remainder", "Weighted")
        after = self.step(
            WEIGHTED,
            Call(criterion.word, (Relation(self.place.name, "|", subject),)),
            add(Product((Quotient(k, sum(rows)), value)) for k, value in present),
            at=at,
            spellings=self.spellings((*self._words, *others), subjects),
            mistakes=unweighted,
        )
        words = (*_GAINS, f"{criterion.word} gain", f"{criterion.spellings[0]} reduction")
        gain = self.step(
            GAIN,
            self.name("Gain", subject),
            minus(self.before, after),
            at=at,
            spellings=self.spellings(words, subjects),
        )
        ratio = self._ratio(split, gain, subject, subjects, at) if self.by_ratio else None
        return Scored(split, values, gain, ratio)

    def _branch(
        self, rule: Rule, condition: Condition, part: Tally, at: tuple[object, ...]
    ) -> Value:
        criterion = self.criterion
        subjects = condition.spellings if self.rec.checking else ()
        return self.step(  # type: ignore[no-any-return]
            rule,
            Call(criterion.word, (Relation(self.place.name, "|", condition.formula),)),
            criterion.substitution(part),
            value=criterion.impurity(part),
            at=at,
            spellings=self.spellings(self._words, subjects),
            mistakes=lambda: criterion.mistakes(part),
            pure=criterion.is_pure(part),
        )

    def _ratio(
        self, split: Split, gain: Value, subject: Formula, subjects: list[str], at: tuple[str]
    ) -> Value:
        rows = sizes(split)
        information = self.step(
            SPLIT_INFO,
            self.name("SplitInfo", subject),
            ENTROPY.substitution(rows),
            value=ENTROPY.impurity(rows),
            at=at,
            spellings=self.spellings(("SplitInfo", "Split information", "SI", "IV"), subjects),
            mistakes=lambda: ENTROPY.mistakes(rows),
        )
        return self.step(  # type: ignore[no-any-return]
            RATIO,
            self.name("GainRatio", subject),
            Quotient(gain, information),
            at=at,
            spellings=self.spellings(("GainRatio", "GR", "IGR", "Ratio"), subjects),
        )

    def winners(self, scored: list[Scored]) -> tuple[list[Scored], list[Scored]]:
        """The best of the features' splits, and those that were eligible."""
        if not self.by_ratio:
            return largest(scored, lambda s: s.gain), scored
        mean = Quotient(add(s.gain for s in scored), len(scored))
        average = self.step(AVERAGE, self.name("AverageGain"), mean)
        eligible = [s for s in scored if not exceeds(average, s.gain)] or scored
        return largest(eligible, lambda s: s.ratio or ZERO), eligible

    def choose(self, right: list[str], read: Callable[[str], str | None], **more: Any) -> str:
        """The title of the split to go on with: the first of the right ones, or the student's."""
        words = (*_CHOICES, *(() if self.place.path else ("root", "root node", "root split")))
        return self.step(  # type: ignore[no-any-return]
            SPLIT,
            self.name("split"),
            value=right[0],
            spellings=self.spellings(words),
            accepts=right.__contains__,
            **({"read": read} if self.rec.checking else {}),
            **more,
        )
