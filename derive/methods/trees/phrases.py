"""What students call nodes, branches and splits, and the sentences in which they choose one."""

import re
from collections.abc import Sequence
from functools import lru_cache

from derive.core.names import spelling
from derive.methods.trees.naming import Condition, Place, numeral


def condition_titles(condition: Condition) -> tuple[str, ...]:
    """With the feature, then without it."""
    feature, sign, threshold, categories = condition
    if threshold is None:
        orders = dict.fromkeys(map(", ".join, (categories, categories[::-1])))
        starts = (f"{feature}{joint}" for joint in (" = ", " in ", " ∈ ", ", "))
        return tuple(start + values for start in (*starts, "") for values in orders)
    # No row lies on a midpoint, so < says the same as ≤.
    signs = ("≤", "<") if sign == "≤" else (">", ">=", "≥")
    tests = [f"{same} {numeral(threshold)}" for same in signs]
    return (*(f"{feature} {test}" for test in tests), *tests)


def sets_of(condition: Condition | None = None) -> list[str]:
    """S_Sunny for the rows that meet a condition, or S for all of them."""
    tags = [f"_{title}" for title in condition_titles(condition)] if condition else [""]
    return [start + tag for start in "SD" for tag in tags]


def node_titles(place: Place) -> list[str]:
    """What a student may head the node's work with, or call it inside a name."""
    if not place.path:
        return [*sets_of(), "root"]
    last = place.conditions[-1]
    found = [*condition_titles(last), f"S{place.name.sub}", *sets_of(last)]
    if len(place.path) > 1:
        texts: list[Sequence[str]] = [
            [c.branch if c.categories else c.text for c in place.conditions],
            [c.text for c in place.conditions],
        ]
        found += (joint.join(parts) for parts in texts for joint in (", ", " and "))
    return found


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
        ending = r"(?:\W*$|because|since|(?:first|next|here)\W*$)"
        pattern = (
            f"{start}{word}(?:{'|'.join(after)})|(?:{'|'.join(before)})(?:split)?{word}{ending}"
        )
        found.append((pattern, name))
    return tuple(found)
