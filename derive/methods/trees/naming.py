"""What nodes, branches and splits are called: on the page, and by students."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from derive.core.data import Column, Labels, Numbers
from derive.core.exact import ONE, Rational, rational
from derive.core.formula import Formula, Label, Listing, Name, Relation, Written, subscript
from derive.core.names import spelling
from derive.methods.trees.splits import Split


@lru_cache(maxsize=1024)
def numeral(value: Rational) -> str:
    """A number with all of its digits: a decimal if that ends, or else a fraction."""
    top, bottom = int(value.numerator), int(value.denominator)
    places = bottom.bit_length()
    if 10**places % bottom:
        return str(value)
    digits = str(abs(top) * 10**places // bottom).zfill(places + 1)
    return f"{'-' * (top < 0)}{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def unrounded(value: Rational) -> Written:
    return Written(value, ONE)


class Condition(NamedTuple):
    """What the rows of one branch have in common."""

    feature: str
    sign: str  # ≤ or > with a threshold; = or ∈ with categories
    threshold: Rational | None = None
    categories: tuple[str, ...] = ()

    @property
    def branch(self) -> str:
        """Sunny, {Single, Divorced} or ≤ 97.5."""
        if self.threshold is not None:
            return f"{self.sign} {numeral(self.threshold)}"
        return self.categories[0] if self.sign == "=" else f"{{{', '.join(self.categories)}}}"

    @property
    def text(self) -> str:
        sign = f" {self.sign}" if self.categories else ""
        return f"{self.feature}{sign} {self.branch}"

    @property
    def formula(self) -> Relation:
        labels = tuple(map(Label, self.categories))
        right: Formula
        if self.threshold is not None:
            right = unrounded(self.threshold)
        else:
            right = labels[0] if self.sign == "=" else Listing(labels, "{}")
        return Relation(Label(self.feature), self.sign, right)

    @property
    def spellings(self) -> tuple[str, ...]:
        """With the feature, then without it."""
        if self.threshold is None:
            orders = dict.fromkeys(map(", ".join, (self.categories, self.categories[::-1])))
            starts = (f"{self.feature}{sign}" for sign in (" = ", " in ", " ∈ ", ", "))
            return tuple(start + values for start in (*starts, "") for values in orders)
        # No row lies on a midpoint, so < says the same as ≤.
        signs = ("≤", "<") if self.sign == "≤" else (">", ">=", "≥")
        tests = [f"{sign} {numeral(self.threshold)}" for sign in signs]
        return (*(f"{self.feature} {test}" for test in tests), *tests)


def merged(path: Sequence[Condition]) -> list[list[Condition]]:
    """What a path says of each feature: one condition, or the two ends of a range."""
    found: dict[str, dict[bool, Condition]] = {}
    for condition in path:  # a later one implies an earlier one of its kind
        found.setdefault(condition.feature, {})[condition.sign == "≤"] = condition
    return [[ends[upper] for upper in sorted(ends)] for ends in found.values()]


def midpoint(column: Column, split: Split) -> Rational | None:
    if split.between is None or not isinstance(column, Numbers):
        return None
    return rational(sum(split.between), 2 * column.scale)


def conditions(column: Column, split: Split) -> list[Condition]:
    if not isinstance(column, Labels):
        threshold = midpoint(column, split)
        return [Condition(column.name, "≤", threshold), Condition(column.name, ">", threshold)]
    groups = (tuple([column.categories[c] for c in group]) for group in split.groups)
    return [Condition(column.name, "∈" if len(g) > 1 else "=", None, g) for g in groups]


def question(column: Column, split: Split) -> Condition | None:
    """The test that tells a split from the feature's others; None if each category has a branch."""
    if isinstance(column, Labels) and len(split.groups) == len(column.categories):
        return None
    return min(conditions(column, split), key=lambda condition: len(condition.categories))


def title(column: Column, split: Split) -> str:
    """Outlook, or Humidity ≤ 82.5."""
    test = question(column, split)
    return test.text if test else column.name


@lru_cache(maxsize=256)
def branch_titles(k: int | None, count: int) -> tuple[str, ...]:
    """child 1, left: branch k of `count` by its position, or any of them if k is None."""
    numbers = range(1, min(count, 9) + 1) if k is None else [k]
    nouns = ("child", "branch", "node", "leaf", "subset")
    sides = [("left", "right")[number - 1] for number in numbers if count == 2]
    return (
        *(f"{noun} {number}" for number in numbers for noun in nouns),
        *(f"{side} {noun}".strip() for side in sides for noun in ("", *nouns)),
    )


@lru_cache(maxsize=256)
def branch_names(words: tuple[str, ...], titles: tuple[str, ...]) -> tuple[str, ...]:
    """H(child 1), Gini(left), and in short H(N1), G(L) or H1."""
    marks = {title[0] if title[-1].isalpha() else title.split()[-1] for title in titles}
    tags = [*titles, *(start + mark for mark in sorted(marks) for start in ("", "N", "S", "D"))]
    return tuple(name for word in words for t in tags for name in (f"{word} {t}", f"{t} {word}"))


@lru_cache(maxsize=8)
def weighted_names(words: tuple[str, ...]) -> tuple[str, ...]:
    """What the impurity after a split is called where the split goes without saying."""
    means = ("weighted", "average", "avg", "weighted average", "weighted avg", "weighted sum")
    tags = (*means, "split", "children", "after", "after split", "conditional", "expected")
    both = (name for word in words for tag in tags for name in (f"{word} {tag}", f"{tag} {word}"))
    return (*words, *both, *(mean for mean in means if mean.startswith("w")), "remainder")


@lru_cache(maxsize=16)
def choice_phrases(
    names: tuple[str, ...], is_root: bool, by_ratio: bool, of_two: bool
) -> tuple[tuple[str, str], ...]:
    """Sentences that choose a feature, each with its name: "Outlook has the highest gain"."""
    verb, kind = (
        "(?:is|willbe|becomes|as|is(?:chosen|selected)as)(?:the|our)?",
        "(?:split|attribute|feature|choice)",
    )
    score = "(?:information|info)?gainratio" if by_ratio else "(?:information|info)?gain(?!ratio)"
    # Among more than two, "better" only compares.
    best, most = ("best|better", "(?:est|er)") if of_two else ("best", "est")
    after = [
        f"{verb}(?:{best}|chosen|selected)",
        f"(?:has|gives)the(?:high|larg|great){most}{score}",
    ]
    after += [] if by_ratio else [f"(?:has|gives)the(?:low|small){most}(?:weighted)?gini"]
    before = [f"(?:{best}){kind}?(?:is)?", "(?<!not)(?<!t)(?:spliton|choose|pick|select)"]
    if is_root:
        after.append(f"{verb}root")
        before.append(f"root(?:node|{kind})?(?:is|willbe|becomes)?")
    found = []
    # A spelling has no spaces to tell "Wind" from "Wind speed" by, or A from the end of a word.
    for name in sorted(names, key=len, reverse=True):
        word = re.escape(spelling(name).casefold())
        start = "" if len(word) > 2 else "^(?:so|thus|hence|therefore)?(?:split)?"
        ending = r"(?:\W*$|because|since)"
        pattern = (
            f"{start}{word}(?:{'|'.join(after)})|(?:{'|'.join(before)})(?:split)?{word}{ending}"
        )
        found.append((pattern, name))
    return tuple(found)


class Place(NamedTuple):
    """Where a node is: the branch taken at each level, counted from 1, and its condition."""

    path: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()

    @property
    def name(self) -> Name:
        return Name("S", subscript(*self.path) if self.path else "")

    def below(self, branch: int, condition: Condition) -> Place:
        return Place((*self.path, branch), (*self.conditions, condition))

    def titles(self) -> list[str]:
        """What a student may head the node's work with, or call it inside a name."""
        if not self.path:
            return ["S", "D", "root"]
        own = self.conditions[-1].spellings
        found = [*own, f"S{self.name.sub}", *(f"{start}_{text}" for start in "SD" for text in own)]
        if len(self.path) > 1:
            texts: list[Sequence[str]] = [
                [c.branch if c.categories else c.text for c in self.conditions],
                [c.text for c in self.conditions],
            ]
            found += (joint.join(parts) for parts in texts for joint in (", ", " and "))
        return found
