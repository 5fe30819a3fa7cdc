"""The verdict on one link of a chain: True, False, or None if the page does not settle it."""

import operator
import re

from tests.readback import arithmetic as arith
from tests.readback.arithmetic import Undefined, agree, entries, is_matrix, shape
from tests.readback.evaluation import Evaluation, Unknown, without_dots

ORDER = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
ZERO, IDENTITY = ("number", "0", 0), ("name", "I")
LONG_DECIMAL = re.compile(r"\d\.\d\d|\d\d\.\d")  # which may have been rounded


class Side(Evaluation):
    """A tree and its `result`, which is None if it has none."""

    def __init__(self, tree, memory, parameters, point=None, rounded=False):
        super().__init__(memory, parameters, point)
        self.tree, self.result, self.complaint = tree, None, None
        try:
            self.result = self.value(tree, rounded)
        except Unknown:
            pass
        except Undefined as complaint:
            self.complaint = complaint

    def again(self, **changes):
        given = {"tree": self.tree, "point": self.point} | changes
        return Side(memory=self.memory, parameters=self.parameters, **given)

    @property
    def determined(self):
        """Whether it has a value, given the problem's own letters."""
        return self.result is not None and self.letters <= self.parameters

    @property
    def literal(self):
        """Whether it has a value as it stands, without what the page said before."""
        return self.determined and not self.recalled

    @property
    def has_slack(self):
        return self.result is None or any(entry.slack for entry in entries(self.result))

    @property
    def loose(self):
        return any(known.loose for known in self.recalled)


def equal(left, right, approximately=False):
    """Whether two sides have the same value. None if one of them has no value."""
    if approximately:
        # A result is held to its own digits. Between two lines of working, both sides give.
        right = right.again(rounded=True)
        if not (right.has_slack and is_result(right.tree)):
            left = left.again(rounded=True)
    for short, full in ((left, right), (right, left)):
        if not is_matrix(full.result):
            continue
        if short.tree == ZERO:
            return not any(entries(full.result))
        if short.tree == IDENTITY:
            return agree(full.result, arith.identity(len(full.result)))
        if short.result is None and short.tree[0] == "matrix":
            try:
                tree, part = without_dots(short.tree, full.result)
            except Unknown:
                return None
            shown = short.again(tree=tree, rounded=approximately and short is right)
            return agree(shown.result, part) if shown.determined else None
    if left.result is None or right.result is None:
        return None
    return agree(left.result, right.result)


def is_result(tree):
    """Whether there is no arithmetic left to do."""
    if tree[0] == "matrix":
        return all(is_result(entry) for row in tree[1:] for entry in row)
    return tree[0] == "number" or (tree[0] == "neg" and is_result(tree[1]))


def unequal(left, sign, right):
    """The verdict on ≠, <, >, ≤ or ≥ between constants."""
    if left.result is None or right.result is None or left.letters or right.letters:
        return None
    if sign == "≠":
        return not equal(left, right)
    if (shape(left.result), shape(right.result)) != ((1, 1), (1, 1)):
        return None
    difference = arith.scalar(left.result) - arith.scalar(right.result)
    return ORDER[sign](difference.re, 0) if difference or not difference.slack else sign in "≤≥"


def follows(before, operations, after):
    """Whether row operations turn one matrix into another: exactly, or to the digits printed."""
    if _turns(before, before.result, operations, after.result):
        return True
    if not LONG_DECIMAL.search(f"{before.tree}{after.tree}"):
        return False
    rows, target = (side.value(side.tree, rounded=True, alone=False) for side in (before, after))
    return _turns(before, rows, operations, target)


def _turns(before, rows, operations, target):
    rows = list(rows)
    if not operations:
        return agree(arith.eliminate(rows)[0], arith.eliminate(target)[0])
    for (left, right), (sign,) in operations:
        names = {f"R_{i + 1}": [row] for i, row in enumerate(rows)}
        if left[1] not in names:
            return False
        i = int(left[1][2:]) - 1
        new = before.again(tree=right, point=before.point | names).result
        if new is None or shape(new) != (1, len(rows[i])):
            return False
        if sign == "↔":
            rows[int(right[1][2:]) - 1] = rows[i]
        rows[i] = new[0]
    return agree(rows, target)
