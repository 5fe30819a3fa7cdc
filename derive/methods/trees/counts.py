"""The exam question that gives class counts only: a node's, and those of each split's branches."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from derive.core.data import Labels
from derive.core.exact import Value
from derive.core.recorder import Recorder
from derive.methods.trees.candidates import FEATURE
from derive.methods.trees.choices import feature_named
from derive.methods.trees.criteria import FOR_CLASSES, Parts, Tally
from derive.methods.trees.growing import Node
from derive.methods.trees.naming import Heads, Place, conditions
from derive.methods.trees.outcome import Tree, describe
from derive.methods.trees.scoring import GAIN, IMPURITY, RATIO, SPLIT, Scorer
from derive.methods.trees.splits import Split
from derive.methods.trees.working import NODE


class Compared(NamedTuple):
    tree: Tree  # one level deep
    impurity: Value
    gains: dict[str, Value]
    gain_ratios: dict[str, Value]


def letter(k: int) -> str:
    """The name of a split that was given none. S is the node itself."""
    letters = ascii_uppercase.replace("S", "")
    return letters[k % len(letters)] * (1 + k // len(letters))


def class_names(tally: Tally) -> tuple[str, ...]:
    return tuple(f"C{k}" for k in range(1, len(tally) + 1))


def compare(rec: Recorder, tally: Tally, splits: Mapping[str, Parts], name: str) -> Compared:
    criterion, place = FOR_CLASSES[name], Place()
    features = [
        Labels(feature, (), tuple(map(str, range(1, len(parts) + 1))))
        for feature, parts in splits.items()
    ]
    heads = Heads(features, "", class_names(tally))
    scorer = Scorer(rec, criterion, heads, place, name == "gain-ratio")
    scored, root = {}, Node(tally, "pure" if criterion.is_pure(tally) else "no-feature")
    with rec.under() as steps:
        scorer.impurity(tally)
        for k, (feature, parts) in enumerate(splits.items()):
            groups = tuple((branch,) for branch in range(len(parts)))
            split = Split(k, parts, criterion.score(tally, parts), groups=groups)
            with rec.under() as working:
                scored[feature] = scorer.score(split)
            branches = conditions(features[k], split)
            rec.step(
                FEATURE,
                at=(feature,),
                value=feature,
                steps=working,
                in_full=True,
                feature=k,
                parts=parts,
                conditions=branches,
            )
        if scored:
            best = [*scored.values()]
            if len(scored) > 1:
                best, operands = scorer.winners(best)
                names = [features[s.split.feature].name for s in best]

                def read(text: str) -> str | None:
                    named = feature_named(text, features)
                    return features[named[0]].name if named else None

                scorer.choose(names, read, **operands)
            leaves = (Node(part, _stop(part)) for part in best[0].split.parts)
            tied = tuple(s.split.feature for s in best[1:])
            root = Node(tally, None, best[0].split, tied, tuple(leaves))
    rec.step(NODE, steps=steps, place=place, tally=tally, size=sum(tally), rows=[])
    if len(splits) == 1 and root.split:
        rec.answer(rec.identify(RATIO if scorer.by_ratio else GAIN, scorer.at(root.split)))
    else:
        rec.answer(rec.identify(SPLIT if splits else IMPURITY))
    return Compared(
        describe(root, heads, criterion),
        scorer.before,
        {feature: s.gain for feature, s in scored.items()},
        {feature: s.ratio for feature, s in scored.items() if s.ratio is not None},
    )


def _stop(tally: Tally) -> str:
    return "empty" if not any(tally) else "pure" if max(tally) == sum(tally) else "no-feature"
