"""How much of a large tree is worked. The nodes nearest the root come first."""

from typing import NamedTuple

from derive.core.recorder import Recorder

LISTED_ROWS = 40  # more are counted, not listed
COMPARED = 30  # features in the table of a node that is not worked in full


class Effort(NamedTuple):
    nodes: int  # that get a table of their features' gains
    compared: int  # features in all of those tables
    worked: int  # features in all, at the nodes where every one is worked out
    options: int  # thresholds of a feature, if all are to be listed
    best_options: int  # otherwise


# For a table that can be followed by hand, and for one with more than LISTED_ROWS.
_EFFORTS = {
    "brief": (Effort(40, 300, 0, 0, 0), Effort(15, 70, 0, 0, 0)),
    "normal": (Effort(40, 300, 50, 20, 5), Effort(15, 70, 12, 20, 5)),
    "full": (Effort(40, 900, 200, 40, 20), Effort(40, 300, 50, 40, 10)),
}
# A check also reaches any other node, and any threshold, that the work mentions.
_CHECKED = Effort(40, 300, 300, 15, 5), Effort(7, 40, 40, 15, 5)


def effort_for(rec: Recorder, rows: int) -> Effort | None:
    """None when only the answer is wanted."""
    if rec.checking:
        return _CHECKED[rows > LISTED_ROWS]
    return _EFFORTS[rec.detail][rows > LISTED_ROWS] if rec.detail in _EFFORTS else None


def numbered(rows: list[int]) -> list[int]:
    """The rows counted from 1, or none if they are too many to list."""
    return [row + 1 for row in rows] if len(rows) <= LISTED_ROWS else []
