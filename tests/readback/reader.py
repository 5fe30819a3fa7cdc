"""Goes down a page as a careful student would, remembering what each name was said to be."""

import re

from tests.readback.arithmetic import entries, is_matrix, shape
from tests.readback.evaluation import CONSTANTS, Known
from tests.readback.links import IDENTITY, ORDER, ZERO, Side, equal, follows, unequal
from tests.readback.parsing import Chain, Unreadable, chains

COEFFICIENT = re.compile(r"(?:[abw]|\\beta|\\theta)_\d+")
# Any other small letter, such as x or λ, is given one value after another on the same page.
LASTING = re.compile(rf"[A-Z].*|[a-z]{{2,}}.*|n|\\bar .*|{COEFFICIENT.pattern}")
FITTED = (("name", "y"), ("name", r"\hat y"))
LASTING_VECTORS = ("a", "b", "e", "y")


class Reader:
    def __init__(self, letters=()):
        self.parameters = set(letters)
        self.memory = {}
        self.points = []  # the special values that the page has given to parameters
        self.last = None  # the side that a chain with no left side carries on from
        self.model = None
        self.confirmed, self.rounded, self.row_steps = 0, 0, 0
        self.unsettled, self.faults = [], []
        self.source = ""

    def side(self, tree):
        return Side(tree, self.memory, self.parameters)

    def holds(self, formula):
        """Whether a link, such as "A^{-1} = ...", is true of what the page has said."""
        (((left, right), (sign,)),) = chains(formula)
        return bool(equal(self.side(left), self.side(right), sign == "≈"))

    def read(self, source, displayed=True):
        self.source = source
        try:
            statements = chains(source)
        except Unreadable as reason:
            self.fault(f"unreadable: {reason}")
            return
        operations = list(filter(is_row_operation, statements))
        for chain in statements:
            if is_row_operation(chain):
                continue
            first, *rest = chain.sides
            if first is None:
                first = self.last if displayed and self.last else ("words", "")
            self.chain(Chain([first, *rest], chain.signs), operations)
            if displayed:
                self.last = chain.sides[-1]

    def fault(self, what):
        self.faults.append(f"{what}\n    {' '.join(self.source.split())[:1500]}")

    def chain(self, chain, operations):
        sides = list(map(self.side, chain.sides))
        if chain.sides[0] in FITTED and chain.signs and self.fitted(sides[1], chain.signs[0]):
            sides[0] = self.side(self.model)
        for side in sides:
            if side.complaint and not side.recalled and not side.letters:
                self.fault(f"no value: {side.complaint}")
        start = 0  # of a run of = and ≈
        for place, sign in enumerate([*chain.signs, ""]):
            if sign in ("=", "≈"):
                continue
            self.equalities(sides[start : place + 1], chain.signs[start:place])
            start = place + 1
            if sign in ("→", "∼"):
                self.row_step(sides[place], operations, sides[start])
            elif sign == "≠" or sign in ORDER:
                self.inequality(sides[place], sign, sides[start])

    def fitted(self, side, sign):
        """Whether this is the model of an earlier y = a₀ + a₁x, now with its coefficients known."""
        if any(map(COEFFICIENT.fullmatch, side.letters)):
            self.model = self.model or side.tree  # a later one is the same in other variables
            return False
        if self.model is None or sign not in "=≈" or side.result is None or is_matrix(side.result):
            return False
        model = self.side(self.model)
        return bool(side.letters and model.recalled) and not any(
            map(COEFFICIENT.fullmatch, model.letters)
        )

    def count(self, verdict, left, sign, right):
        if verdict:
            self.confirmed += 1
            self.rounded += sign == "≈"
        elif verdict is None:
            self.unsettled.append(self.source)
        else:
            self.fault(f"false: {str(left.result)[:300]} {sign} {str(right.result)[:300]}")

    def in_some_case(self, test, left, right):
        """Whether a test passes at one of the special values, as it must under "k = 2"."""
        return any(test(left.again(point=p), right.again(point=p)) for p in self.points)

    def inequality(self, left, sign, right):
        verdict = unequal(left, sign, right)
        excused = not verdict and (left.loose or right.loose)
        self.count(None if excused else verdict, left, sign, right)

    def row_step(self, before, operations, after):
        if not (is_matrix(before.result) and is_matrix(after.result)):
            if operations:
                self.fault("row operations without two matrices")
            return

        def test(before, after):
            return bool(before.result and after.result) and follows(before, operations, after)

        verdict = test(before, after) or self.in_some_case(test, before, after)
        self.row_steps += verdict
        self.count(verdict, before, "→", after)

    def equalities(self, sides, signs):
        for j, right in enumerate(sides[1:], 1):
            # Past a side that settles nothing, the link is with the one before it.
            for i in reversed(range(j)):
                sign = "≈" if "≈" in signs[i:j] else "="
                verdict = self.link(sides[i], sign, right, len(sides), j == len(signs))
                if verdict is not None:
                    break
            self.count(verdict, sides[i], sign, right)
        if "≈" in signs:  # every line must lead to the result, or small errors could add up
            last = sides[-1]
            for side in sides[signs.index("≈") : len(signs) - 1]:
                if self.link(side, "≈", last, len(sides), True) is False:
                    self.count(False, side, "≈", last)
        if signs:
            self.remember(sides, signs)

    def link(self, left, sign, right, length, last):
        def test(left, right):
            return equal(left, right, sign == "≈")

        verdict = test(left, right)
        if verdict is not False:
            return verdict
        recalled = left.recalled or right.recalled
        if (recalled or not right.letters) and self.in_some_case(test, left, right):
            return True
        if left.loose or right.loose:
            return None
        if not (left.letters | right.letters) <= self.parameters:
            # A formula or an equation to solve, unless it rewrites the same letters in a chain.
            rewritten = length > 2 and left.letters == right.letters and not recalled
            return False if rewritten or left.tree is self.model else None
        if left.tree[0] == "name" and left.tree[1] in LASTING_VECTORS:
            return False if shape(left.result) == shape(right.result) else None
        if left.tree[0] == "name" and left.tree[1] in self.parameters:
            return None  # k = 2
        condition = right.tree == ZERO or (length == 2 and not right.letters and not recalled)
        return None if left.letters and last and condition else False

    def remember(self, sides, signs):
        exact = signs.index("≈") + 1 if "≈" in signs else len(sides)
        literal = [k for k, side in enumerate(sides) if side.literal and side.tree[0] != "name"]
        if literal:
            k = max([k for k in literal if k < exact] or literal)
            tree, value, rounded = sides[k].tree, sides[k].result, k >= exact
        elif sides[-1].determined and sides[-1].recalled and not sides[-1].loose:
            if sides[-1].tree == IDENTITY:  # which does not say its size
                return
            value = sides[-1].result
            tree, rounded = ("value", value), False
        else:
            return
        for side in sides[:exact]:
            if side.tree[0] == "matrix" and not side.determined:
                names = [name for row in side.tree[1:] for name in row]
                if (len(side.tree) - 1, len(side.tree[1])) == shape(value):
                    given = self.side(tree).again(rounded=rounded).result
                    for name, entry in zip(names, entries(given), strict=True):
                        if name[0] == "name":
                            self.bind(name, ("value", entry), entry, False)
            elif side.tree[0] == "name" or (side.result is None and not side.complaint):
                self.bind(side.tree, tree, value, rounded)

    def bind(self, name, tree, value, rounded):
        text = name[1] if name[0] == "name" else ""
        if text in CONSTANTS and text not in self.parameters and text != "e":
            return
        if text in self.parameters:
            self.points += [point | {text: value} for point in [{}, *self.points[-1:]]]
            return
        lasting = (
            not text or LASTING.fullmatch(text) or (is_matrix(value) and text in LASTING_VECTORS)
        )
        old = self.memory.get(name)
        if old is None or old.loose or (old.rounded and not rounded):
            self.memory[name] = Known(tree, rounded, loose=not lasting)


def is_row_operation(chain):
    first = chain.sides[0] or ("",)
    return chain.signs in (["→"], ["↔"]) and first[0] == "name" and first[1].startswith("R_")
