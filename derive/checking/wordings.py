"""The steps that a name means, whatever words a student has put around it."""

import re
from typing import Any

from derive.checking.lookup import has_names, is_power_of_sum, names
from derive.checking.replay import Replay, key
from derive.core.formula import Formula, Product
from derive.core.names import typed

# Words that may stand before a name or a heading and change nothing.
_LEAD_IN = (
    r"(?i)^(?:\W*(?:so|then|thus|hence|therefore|and|now|next|finally|also|we|i|get|got|have|find"
    r"|gives?|the|our|my|its|final|answer|result|is|for|when|if|branch|node"
    r"|(?:step|case)\s*\d+|case(?: i+\b(?! *=))?)\b[\s,:.]*)+"
)
_TRAILING = r"(?i)(?:\s+(?:is|are|becomes|equals))?[\s:=.]*$"
# row 2 · col 1, R2C1, entry (2, 1) and (2, 1) entry, as `key` spells them
_PLACE = (
    r"r(?:ow)?(\d)(?:[x.]|dot|by|times)?c(?:ol|olumn)?(\d)|(?:entry|element)(\d)(\d)|(\d)(\d)entry"
)


def bare(text: str) -> str:
    """A name or a heading without the words around it."""
    return re.sub(_TRAILING, "", re.sub(_LEAD_IN, "", text.strip("#* \t")), count=1)


def find(run: Replay, text: str, formula: Formula | None) -> list[Any]:
    if formula is not None and is_power_of_sum(formula):
        return []
    index = names(run)
    if isinstance(formula, Product) and not has_names(formula.factors[-1]):
        is_call = re.search(r"[a-zŷ]\(", text) and "(" not in index.shown.get(key(text), "")
        return [] if is_call else index.find(text)  # y(5) is not y₅
    return (
        index.find(text)
        or index.find(bare(text))
        or (index.find(typed(formula)) if formula is not None and has_names(formula) else [])
        or index.find(re.sub(r" (?:of|for) (?:the )?", " ", text))
        or _placed(run, text)
    )


def _placed(run: Replay, text: str) -> list[Any]:
    """The entry at a row and a column, where the answer is worked out entry by entry."""
    if not (place := re.fullmatch(_PLACE, key(text).casefold())):
        return []
    indices = tuple(int(digit) for digit in place.groups() if digit)
    ids = (id for ids in run.answers for id in ids if id in run.done)
    return [(id, None) for id in ids if run.done[id].step.indices == indices]
