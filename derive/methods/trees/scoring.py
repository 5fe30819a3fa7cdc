"""The arithmetic at one node: its impurity, the gain of each split, and the choice among them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from derive.core.evaluation import scalar
from derive.core.exact import ZERO, Value, rational
from derive.core.formula import Call, Formula, Label, Product, Quotient, Relation, add, minus
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.trees.criteria import ENTROPY, Criterion, Tally, Variance, miscounts
from derive.methods.trees.naming import Condition, Heads, Place, conditions, question, title
from derive.methods.trees.phrases import (
    branch_names,
    branch_titles,
    choice_phrases,
    condition_titles,
    sets_of,
    weighted_names,
)
from derive.methods.trees.spellings import Spellings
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
        self.names = Spellings(rec, criterion, heads, place)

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

    def impurity(self, tally: Tally, known: Value | None = None) -> None:
        """`known` is its value as a branch of the node above."""
        criterion, counted = self.criterion, tally
        if isinstance(criterion, Variance):
            names = self.names.calls(("mean", "average"))
            self.step(MEAN, self.name("Mean"), criterion.averaging(tally), spellings=names)
        else:
            names = self.names.calls(("Counts", "class counts"))
            if self.names.has_sets:
                names += *sets_of(), *sets_of(*self.place.conditions[-1:])
            counted = self._counts(tally, self.name("Counts"), spellings=names)
        formulas = criterion.working(counted)
        value = criterion.impurity(counted) if known is None or counted != tally else known
        if shares := self._shares(counted, (), self.names.titles[5:6]):
            formulas = [criterion.formula(shares)]
            value = scalar(formulas[0])
        self.before = self.step(
            IMPURITY,
            self.name(criterion.word),
            *formulas,
            value=value,
            spellings=self.names.calls((*self.names.words, "Impurity"))
            + self.names.by_counts(tally),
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
        if not self.names.has_shares:
            return []
        true = [rational(count, sum(tally)) for count in tally]
        given = [
            self.step(
                SHARE,
                Call("p", (Label(label),)),
                value=share,
                at=(*at, k),
                spellings=[*(f"p({label} | {node})" for node in titles), *self.names.of_share(k)],
            )
            for k, (label, share) in enumerate(zip(self.heads.classes, true, strict=True), 1)
        ]
        return [] if given == true else [share for share in given if share]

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
            subjects += self.names.of_feature(split.feature)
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
            own = {"titles": condition_titles(condition) + titles, "alone": self.names.words}
            return brief(branch_names(self.names.words, titles)) | own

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

        means = tuple(
            f"{w} {word}" for w in ("weighted", "average") for word in self.names.words[:2]
        )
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
                *self.names.calls((*self.names.words, *others), subjects),
                *(f"{w}_{column.name}({of})" for w in self.names.words for of in "DS" if leading),
            ],
            mistakes=unweighted,
            **brief(weighted_names(self.names.words)),
        )
        changes = f"{criterion.word} gain", f"Δ{criterion.word}"
        words = (*_GAINS, *changes, f"{criterion.spellings[0]} reduction")
        subjects += [""] * (leading and len(self.heads.features) == 1)
        gain = self.step(
            GAIN,
            self.name("Gain", subject),
            minus(self.before, after),
            at=at,
            spellings=self.names.calls(words, subjects),
            **brief([word for word in words if word not in self.names.words]),
        )
        ratio = self._ratio(split, gain, subject, subjects, at, brief) if self.by_ratio else None
        return Scored(split, values, gain, ratio)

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
        if self.names.has_sets:
            name = Call("Counts", (condition.formula,))
            headed = more | {"brief": (), "alone": sets_of(), "classes": self.heads.classes}
            part = self._counts(part, name, at, spellings=sets_of(condition), **headed)
        shares = self._shares(part, at, subjects)
        formulas = [criterion.formula(shares)] if shares else criterion.working(part)
        return self.step(  # type: ignore[no-any-return]
            rule,
            self._given(condition.formula),
            *formulas,
            value=scalar(formulas[0]) if shares else criterion.impurity(part),
            at=at,
            spellings=self.names.calls(self.names.words, subjects) + self.names.by_counts(part),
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
                *self.names.calls(_INFORMATION, subjects),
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
            spellings=self.names.calls(_RATIOS, subjects),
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
        spellings, rule = self.names.calls(words), SPLIT
        if self.rec.checking:
            meant = {
                name: column.name
                for k, column in enumerate(self.heads.features)
                for name in (column.name, *self.names.of_feature(k))
                if self.rec.mentions(name)
            }
            said = choice_phrases(
                tuple(meant), not self.place.path, self.by_ratio, len(self.heads.features) == 2
            )
            rule = SPLIT._replace(phrases=tuple((p, read(meant[name])) for p, name in said))
        return str(self.one_of(rule, self.name("split"), right, spellings=spellings, **more))
