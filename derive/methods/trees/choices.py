"""The split that a student's words name: Outlook, Humidity <= 82.5, Status in {Single, Wed}."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import floor

from derive.core.data import Column, Labels
from derive.core.exact import Rational, rational
from derive.core.names import spelling
from derive.core.recorder import Recorder
from derive.methods.trees.search import Search
from derive.methods.trees.splits import Split
from derive.methods.trees.table import Sample

_NUMBER = r"[-−]?(?:\d{1,120}/[1-9]\d{0,120}|\d{0,120}[.,]?\d{1,120})"
_THRESHOLD = rf"(?:[<>≤≥]=?|\\[lg][et]q?|at|@)\s*({_NUMBER})"


def _number(text: str) -> Rational:
    return rational(*Fraction(text.replace("−", "-").replace(",", ".")).as_integer_ratio())


def thresholds(rec: Recorder) -> list[Rational]:
    """The numbers that the work being checked compares something with, in rising order."""
    return sorted(set(map(_number, rec.found(rf"[<>≥]=?({_NUMBER})"))))


def _key(text: str) -> str:
    return spelling(text).casefold()


def class_named(text: str, classes: Sequence[str]) -> str | None:
    found = (name for name in classes if _key(name) == _key(text))
    return text if text in classes else next(found, None)


def feature_named(text: str, features: Sequence[Column]) -> tuple[int, str] | None:
    """The feature whose name the text starts with, the longest first, and the words after it."""
    text = re.sub(r"\\text\w*|[$]", "", text).strip("{ ")
    for start in (text, re.sub(r"(?i)^(?:on|by)\s+", "", text)):
        for feature, column in sorted(enumerate(features), key=lambda pair: -len(pair[1].name)):
            name = column.name
            if _key(start) == _key(name):
                return feature, ""
            if rest := re.match(rf"(?is){re.escape(name)}(?!\w)[}}\s]*(.*)", start):
                return feature, rest[1]
    return None


def split_named(
    text: str, search: Search, sample: Sample, leading: dict[int, Split]
) -> Split | None:
    """None unless it divides the rows. A feature alone stands for its `leading` split."""
    if (named := feature_named(text, search.table.features)) is None:
        return None
    feature, rest = named
    column = search.table.features[feature]
    if not isinstance(column, Labels) and (test := re.match(_THRESHOLD, rest.lstrip("( "))):
        return at_threshold(search, sample, feature, _number(test[1]))
    if isinstance(column, Labels) and search.settings.binary:
        tallies = search.tallies(sample, feature)
        listed = re.sub(r"^(?:==?|∈|\\in\b|in\b|is\b|:)|(?:\bvs\b|\|).*", "", rest).strip(" {}()[]")
        words = {_key(word) for word in (listed, *re.split(r",|\bor\b", listed))}
        side = tuple(c for c in tallies if _key(column.categories[c]) in words)
        if 0 < len(side) < len(tallies):
            groups = sorted([side, tuple(c for c in tallies if c not in side)])
            return search.grouped(sample.tally, feature, tallies, tuple(groups))
    return leading.get(feature)


def at_threshold(search: Search, sample: Sample, feature: int, threshold: Rational) -> Split | None:
    """The split that sends the same rows left as a threshold does."""
    column, order = search.table.features[feature], sample.orders[feature]
    assert not isinstance(column, Labels)
    left = bisect_right(
        order, floor(threshold * column.scale), key=search.table.cells[feature].__getitem__
    )
    return search.at_cuts(sample, feature, [left - 1])[0] if 0 < left < len(order) else None
