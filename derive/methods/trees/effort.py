"""How much of a large tree is worked. The nodes nearest the root come first."""

from __future__ import annotations

from typing import NamedTuple

LISTED_ROWS = 40  # more are counted, not listed
COMPARED = 30  # features in the table of a node that is not worked in full


class Effort(NamedTuple):
    nodes: int  # that get a table of their features' gains
    features: int  # in all, at the nodes where every feature is worked out
    features_of_many: int  # the same, when the rows are too many to follow by hand
    options: int  # thresholds of a feature, if all are to be listed
    best_options: int  # otherwise


EFFORTS = {
    "brief": Effort(15, 0, 0, 0, 0),
    "normal": Effort(15, 50, 12, 20, 5),
    "full": Effort(60, 200, 100, 60, 20),
}
# A check reaches further than any page, and to whatever other nodes the work mentions.
CHECKED = Effort(64, 0, 0, 2000, 2000)


def numbered(rows: list[int]) -> list[int]:
    """The rows counted from 1, or none if they are too many to list."""
    return [row + 1 for row in rows] if len(rows) <= LISTED_ROWS else []
