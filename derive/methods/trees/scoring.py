"""The arithmetic at one node: its impurity, the gain of each split, and the choice among them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from derive.core.data import Column
from derive.core.evaluation import scalar
from derive.core.exact import ZERO, Value, rational
from derive.core.formula import Call, Formula, Label, Product, Quotient, Relation, add, minus
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.trees.criteria import ENTROPY, Criterion, Tally, Variance, miscounts
from derive.methods.trees.naming import Condition, Place, conditions, question, title
from derive.methods.trees.phrases import (
    branch_names,
    branch_titles,
    choice_phrases,
    condition_titles,
    node_titles,
    sets_of,
    weighted_names,
)
from derive.methods.trees.splits import Split, exceeds, largest, sizes

COUNTS = Rule("counts", ("counts", "class counts"))
SHARE = Rule("share")
MEAN = Rule("mean")
IMPURITY = Rule("impurity", asked=True, role=Role.MEASURE)
WEIGHTED = Rule("weighted_impurity", asked=True, role=Role.MEASURE)
GAIN = Rule("gain", asked=True)
SPLIT_INFO = Rule("split_info", asked=True, role=Role.MEASURE)
RATIO = Rule("gain_ratio", asked=True)
AVERAGE = Rule("average_gain", ("average gain", "mean gain", "avg gain"), asked=True)
SPLIT = Rule("split", asked=True)

_GAINS = ("Gain", "IG", "Information gain", "Info gain", "G", "I", "Δ", "Reduction", "Decrease")
_INFORMATION = ("SplitInfo", "Split information", "SI", "IV")
_RATIOS = ("GainRatio", "GR", "IGR", "Ratio")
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
        titles = ["", "S", "D", "T", "Y", "parent", heads.target, "before", *node_titles(place)]
        self._titles = titles * rec.checking
        # Whether a set's name stands for its counts, as in S = [9+, 5-].
        self._has_sets = bool(heads.classes and rec.found(r"\d\+\d+-"))
        self._openings: dict[tuple[str, ...], list[str]] = {}

    def step(self, rule: Rule, *chain: Any, **more: Any) -> Any:
        """Blanks below the root would give its split away, so a worksheet has none."""
        return self.rec.step(
            rule._replace(asked=False) if self.place.path else rule, *chain, **more
        )

    def one_of(
        self, rule: Rule, name: Formula, right: Sequence[Any], *formulas: Formula, **more: Any
    ) -> Any:
        """Of several right answers the first is taken, unless the student took another."""
        own = self.rec.choose(rule, more.get("at", ()), right[0])
        value = own if own in right else right[0]
        return self.step(rule, name, *formulas, value=value, accepts=right.__contains__, **more)

    def name(self, word: str, *more: Formula) -> Call:
        return Call(word, (self.place.name, *more))

    def _given(self, what: Formula) -> Call:
        return Call(self.criterion.word, (Relation(self.place.name, "|", what),))

    def spellings(self, words: tuple[str, ...], subjects: Sequence[str] = ("",)) -> list[str]:
        """Each word(node, subject) that the work being checked may hold."""
        if not self.rec.checking:
            return []
        if words not in self._openings:
            starts = (f"{word}({node}" for word, node in product(words, self._titles))
            self._openings[words] = list(filter(self.rec.mentions, starts))
        return [
            f"{start}{joint}{subject})"
            for start in self._openings[words]
            for subject in subjects
            for joint in ((", ", " | ") if subject and start[-1] != "(" else ("",))
        ]

    def _by_counts(self, tally: Tally) -> list[str]:
        """An impurity may be named by its counts, as in Info([2, 3]) or H(2+, 3-)."""
        if not self.rec.checking or not self.heads.classes:
            return []
        orders = dict.fromkeys((tally, tally[::-1]))
        texts = [", ".join(map(str, order)) for order in orders]
        texts += (f"{order[0]}+, {order[1]}-" for order in orders if len(order) == 2)
        if self.rec.mentions(f"/{sum(tally)}"):  # or by its shares: H(2/5, 3/5)
            texts += (", ".join(f"{k}/{sum(tally)}" for k in order) for order in orders)
        names = [f"{w}({text})" for text in filter(self.rec.mentions, texts) for w in self._words]
        if len(tally) == 2 and self.criterion is ENTROPY:  # or by one share: B(2/5)
            names += filter(self.rec.mentions, (f"B({k}/{sum(tally)})" for k in tally))
        return names

    def impurity(self, tally: Tally, known: Value | None = None) -> None:
        """`known` is its value as a branch of the node above."""
        criterion, counted = self.criterion, tally
        if isinstance(criterion, Variance):
            names = self.spellings(("mean", "average"))
            self.step(MEAN, self.name("Mean"), criterion.averaging(tally), spellings=names)
        else:
            names = self.spellings(("Counts", "class counts"))
            if self._has_sets:
                names += *sets_of(), *sets_of(*self.place.conditions[-1:])
            counted = self._counts(tally, self.name("Counts"), spellings=names)
        formulas = criterion.working(counted)
        value = criterion.impurity(counted) if known is None or counted != tally else known
        if shares := self._shares(counted, (), self._titles[5:6]):
            formulas = [criterion.formula(shares)]
            value = scalar(formulas[0])
        self.before = self.step(
            IMPURITY,
            self.name(criterion.word),
            *formulas,
            value=value,
            spellings=self.spellings((*self._words, "Impurity")) + self._by_counts(tally),
            mistakes=lambda: criterion.mistakes(tally),
            routes=lambda: [criterion.impurity(counted)],
        )

    def _counts(
        self, tally: Tally, name: Formula, at: tuple[object, ...] = (), **more: Any
    ) -> Tally:
        def is_reordered(given: Any) -> bool:
            return isinstance(given, tuple | Matrix) and Counter(given) == Counter(tally)

        own = self.rec.choose(COUNTS, at, tally)  # with the classes in the student's order
        counts: Tally = self.step(
            COUNTS,
            name,
            at=at,
            value=tuple(map(int, own)) if is_reordered(own) else tally,
            accepts=is_reordered,
            mistakes=lambda: (("miscounted", other) for other in miscounts(tally)),
            **more,
        )
        if min(counts) < 0 or not any(counts):
            raise ArithmeticError("these are not counts")
        return tally if is_reordered(counts) else counts

    def _shares(self, tally: Tally, at: tuple[object, ...], titles: Sequence[str]) -> list[Value]:
        """The share of each class, if the student's own differ from those of the counts."""
        if not self._has_shares:
            return []
        true = [rational(count, sum(tally)) for count in tally]
        given = [
            self.step(
                SHARE,
                Call("p", (Label(label),)),
                value=share,
                at=(*at, k),
                spellings=[*(f"p({label} | {node})" for node in titles), *self._share_names(k)],
            )
            for k, (label, share) in enumerate(zip(self.heads.classes, true, strict=True), 1)
        ]
        return [] if given == true else [share for share in given if share]

    @cached_property
    def _has_shares(self) -> bool:
        classes = enumerate(self.heads.classes * self.rec.checking, 1)
        names = (name for k, label in classes for name in (f"p({label}", *self._share_names(k)))
        return any(map(self.rec.mentions, names))

    def _share_names(self, k: int) -> list[str]:
        """Classes that are given by their counts alone go by number, or as plus and minus."""
        if self.heads.target:
            return []
        return [f"p{k}", *([f"p{'+-'[k - 1]}"] if len(self.heads.classes) == 2 else [])]

    def at(self, split: Split) -> tuple[str]:
        """The index of a split's steps. A slash in an id would end a scope."""
        return (title(self.heads.features[split.feature], split).replace("/", "∕"),)

    def score(self, split: Split, leading: bool = True) -> Scored:
        """Work out a split. The `leading` one of a feature goes by the feature's name alone."""
        column, criterion = self.heads.features[split.feature], self.criterion
        at, test = self.at(split), question(column, split)
        branches = conditions(column, split)
        subject: Formula = Label(column.name) if leading or not test else test.formula
        subjects = [column.name, *["X"] * (len(self.heads.features) == 1)] * leading
        if test and self.rec.checking:
            subjects += (
                s for b in branches for s in condition_titles(b) if s.startswith(column.name)
            )
        if leading and self.rec.checking:
            subjects += self._other_names(split.feature)
        topic = tuple(subjects)

        def brief(names: Sequence[str]) -> dict[str, Any]:
            """A step's names under a heading for this split."""
            return {"topic": topic, "brief": names} if self.rec.checking else {}

        # A blank for a branch of the best threshold would tell which that is.
        rule = IMPURITY._replace(asked=not test)
        # A table does not say which of its categories comes first.
        is_ordered = split.between is not None or not self.heads.target

        def positioned(k: int, condition: Condition) -> dict[str, Any]:
            """Under a branch's own heading, the word alone will do."""
            if not self.rec.checking:
                return {}
            titles = branch_titles(k if is_ordered else None, len(branches))
            own = {"titles": condition_titles(condition) + titles, "alone": self._words}
            return brief(branch_names(self._words, titles)) | own

        values = [
            self._branch(rule, condition, part, (*at, k), positioned(k, condition))
            if any(part)
            else ZERO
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
            # Entropy(S | x ≤ 3) is the name of a branch.
            self.name("Weighted", subject)
            if isinstance(subject, Relation)
            else self._given(subject),
            add(Product((Quotient(k, sum(rows)), value)) for k, value in present),
            at=at,
            spellings=[
                *self.spellings((*self._words, *others), subjects),
                *(f"{w}_{column.name}({of})" for w in self._words for of in "DS" if leading),
            ],
            mistakes=unweighted,
            **brief(weighted_names(self._words)),
        )
        changes = f"{criterion.word} gain", f"Δ{criterion.word}"
        words = (*_GAINS, *changes, f"{criterion.spellings[0]} reduction")
        subjects += [""] * (leading and len(self.heads.features) == 1)
        gain = self.step(
            GAIN,
            self.name("Gain", subject),
            minus(self.before, after),
            at=at,
            spellings=self.spellings(words, subjects),
            **brief([word for word in words if word not in self._words]),
        )
        ratio = self._ratio(split, gain, subject, subjects, at, brief) if self.by_ratio else None
        return Scored(split, values, gain, ratio)

    def _other_names(self, feature: int) -> list[str]:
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

    def _branch(
        self,
        rule: Rule,
        condition: Condition,
        part: Tally,
        at: tuple[object, ...],
        more: dict[str, Any],
    ) -> Value:
        criterion = self.criterion
        subjects = condition_titles(condition) if self.rec.checking else ()
        if self._has_sets:
            name = Call("Counts", (condition.formula,))
            headed = more | {"brief": (), "alone": sets_of()}
            part = self._counts(part, name, at, spellings=sets_of(condition), **headed)
        shares = self._shares(part, at, subjects)
        formulas = [criterion.formula(shares)] if shares else criterion.working(part)
        return self.step(  # type: ignore[no-any-return]
            rule,
            self._given(condition.formula),
            *formulas,
            value=scalar(formulas[0]) if shares else criterion.impurity(part),
            at=at,
            spellings=self.spellings(self._words, subjects) + self._by_counts(part),
            mistakes=lambda: criterion.mistakes(part),
            **more,
        )

    def _ratio(
        self,
        split: Split,
        gain: Value,
        subject: Formula,
        subjects: list[str],
        at: tuple[str],
        brief: Callable[[Sequence[str]], dict[str, Any]],
    ) -> Value:
        rows = sizes(split)
        information = self.step(
            SPLIT_INFO,
            self.name("SplitInfo", subject),
            *ENTROPY.working(rows),
            value=ENTROPY.impurity(rows),
            at=at,
            spellings=[
                *self.spellings(_INFORMATION, subjects),
                *(f"SplitInfo_{subject.text}({of})" for of in "DS" if isinstance(subject, Label)),
            ],
            mistakes=lambda: ENTROPY.mistakes(rows),
            **brief(_INFORMATION),
        )
        return self.step(  # type: ignore[no-any-return]
            RATIO,
            self.name("GainRatio", subject),
            Quotient(gain, information),
            at=at,
            spellings=self.spellings(_RATIOS, subjects),
            **brief(_RATIOS),
        )

    def winners(self, scored: list[Scored]) -> tuple[list[Scored], dict[str, Any]]:
        """The best of the features' splits, and what the wording needs in order to say why."""
        eligible = scored
        if self.by_ratio:
            mean = Quotient(add(s.gain for s in scored), len(scored))
            average = self.step(AVERAGE, self.name("AverageGain"), mean)
            eligible = [s for s in scored if not exceeds(average, s.gain)] or scored
        best = largest(eligible, lambda s: s.gain if s.ratio is None else s.ratio)
        return best, {
            "winners": [s.split.feature for s in best],
            "eligible": [s.split.feature for s in eligible],
            "scores": [(title(self.heads.features[s.split.feature], s.split), s) for s in scored],
        }

    def choose(self, right: list[str], read: Callable[[str], str | None], **more: Any) -> str:
        """The title of the split to go on with: the first of the right ones, or the student's."""
        words = (*_CHOICES, *(() if self.place.path else ("root", "root node", "root split")))
        more |= {"read": read} if self.rec.checking else {}
        spellings, rule = self.spellings(words), SPLIT
        if self.rec.checking:
            meant = {
                name: column.name
                for k, column in enumerate(self.heads.features)
                for name in (column.name, *self._other_names(k))
                if self.rec.mentions(name)
            }
            said = choice_phrases(
                tuple(meant), not self.place.path, self.by_ratio, len(self.heads.features) == 2
            )
            rule = SPLIT._replace(phrases=tuple((p, read(meant[name])) for p, name in said))
        return str(self.one_of(rule, self.name("split"), right, spellings=spellings, **more))
