"""The value of a tree. A letter that has no value stands for an arbitrary number of its own."""

import re
from fractions import Fraction
from functools import cache, reduce
from random import Random
from typing import NamedTuple

from tests.readback import arithmetic as arith
from tests.readback.arithmetic import ONE, PRECISE, Number, scalar
from tests.readback.parsing import ELLIPSIS

A, G = ("name", "A"), ("name", "G")
CONSTANTS = {
    "i": Number(0, 1),
    "e": ONE.through(PRECISE.exp),
    r"\pi": ONE.through(lambda _: PRECISE.pi),
}
FUNCTIONS = {
    "det": arith.determinant,
    "adj": lambda a: arith.adjugate(a) if arith.is_matrix(a) else ONE,
    "abs": lambda x: arith.determinant(x) if arith.is_matrix(x) else arith.norm(x),
    "norm": arith.norm,
    "rank": lambda a: Number(arith.eliminate(a)[1]),
    "tr": lambda a: reduce(arith.add, (row[i] for i, row in enumerate(arith.square(a)))),
    "ln": lambda x: scalar(x).through(PRECISE.log),
    "exp": lambda x: scalar(x).through(PRECISE.exp),
    "max": lambda *xs: max(xs, key=lambda x: x.re),
    "min": lambda *xs: min(xs, key=lambda x: x.re),
}
LETTER = re.compile(r"([a-z]|\\[a-z]+)(_.*)?")
PLACE = re.compile(r"\d\d?|\d+,\d+")
OF_A = re.compile(r"([aMC])_([1-9][1-9]|\d+,\d+)")


class Unknown(Exception):
    """The page has not given a value to something in the tree."""


class Known(NamedTuple):
    """What the page said a name is: a tree of digits and letters, exact or rounded."""

    tree: tuple
    rounded: bool = False
    loose: bool = False  # the name may be used again for something else


@cache
def arbitrary(letter):
    # Near 1, so that no term of a polynomial hides the others.
    return Number(Fraction(Random(letter).randrange(10**6, 2 * 10**6), 10**6 + 3))


@cache
def numeral(digits, exponent, rounded):
    """A rounded numeral may be out by one in its last digit, besides the rounding."""
    scale = Fraction(10) ** exponent
    unit = scale / 10 ** len(digits.partition(".")[2])
    value = Fraction(digits) * scale
    return Number(int(value) if value.denominator == 1 else value, 0, rounded and unit * 1.5)


class Evaluation:
    """Evaluates one side of a link, and notes what that relied on."""

    def __init__(self, memory, parameters=(), point=None):
        self.memory, self.parameters, self.point = memory, parameters, point or {}
        self.letters = set()  # that were given arbitrary values
        self.recalled = []  # what was taken from memory

    def value(self, tree, rounded=False, alone=True):
        kind = tree[0]
        if kind == "number":
            # A small whole number inside a calculation is a count or a coefficient.
            return numeral(tree[1], tree[2], rounded and (alone or len(tree[1]) > 2))
        if kind == "neg":
            value = self.value(tree[1], rounded, alone)
            return arith.multiply(-ONE, value) if arith.is_matrix(value) else -value
        if kind == "matrix":
            return [[scalar(self.value(x, rounded, alone)) for x in row] for row in tree[1:]]
        if kind == "value":
            return tree[1]
        if kind == "name":
            return self.name(tree)
        try:
            return self.compute(tree, rounded, alone)
        except Unknown:
            return self.recall(tree)

    def compute(self, tree, rounded, alone):
        def operand(part):
            return self.value(part, rounded, alone=False)

        match tree:
            case "sum", *terms:
                return reduce(arith.add, map(operand, terms))
            case "product", first, second:
                return arith.multiply(operand(first), operand(second))
            case "product", first, *rest:  # the rest may be a name, as Xᵀy is
                return arith.multiply(operand(first), operand(("product", *rest)))
            case "over", ("number", top, 0), ("number", bottom, 0) if (
                alone and "." not in top + bottom
            ):
                return Number(int(top)) * Number(int(bottom)).reciprocal()
            case "over", top, bottom:
                return arith.multiply(operand(top), scalar(operand(bottom)).reciprocal())
            case "power", base, exponent:
                exact = exponent[0] in ("number", "neg") and "." not in str(exponent)
                return arith.power(
                    operand(base), self.value(exponent, rounded and not exact, False)
                )
            case "root", radicand, degree:
                return arith.root(operand(radicand), degree)
            case "entry", matrix, place if PLACE.fullmatch(place):
                if arith.is_matrix(whole := operand(matrix)):
                    return entry(whole, *indices(place))
            case "transpose", matrix:
                return arith.transpose(operand(matrix))
            case "call", function, *arguments if function in FUNCTIONS:
                return FUNCTIONS[function](*map(operand, arguments))
        raise Unknown

    def recall(self, tree):
        if tree not in self.memory:
            raise Unknown
        known = self.memory[tree]
        self.recalled.append(known)
        return self.value(known.tree, known.rounded)

    def name(self, tree):
        text = tree[1]
        if text in self.point:
            return self.point[text]
        if text not in self.parameters:
            if A in self.memory and (place := OF_A.fullmatch(text)):
                return self.part_of_A(place[1], *indices(place[2]))
            if tree in self.memory:
                return self.recall(tree)
            if text == "I":
                return arith.identity(arith.shape(self.recall(A))[0])
            if text in CONSTANTS:
                return CONSTANTS[text]
            if not LETTER.fullmatch(text):
                raise Unknown
        self.letters.add(text)
        return arbitrary(text)

    def part_of_A(self, part, i, j):
        """An entry, a minor or a cofactor, by its definition. A page that names G inverts that."""
        a = self.recall(G if G in self.memory and part != "a" else A)
        value = entry(a, i, j)
        if part == "a":
            return value
        cofactor = arith.cofactor(arith.square(a), i, j)
        return -cofactor if part == "M" and (i + j) % 2 else cofactor


def indices(place):
    """A row and a column, counted from 0, from "2", "21" or "12,3"."""
    i, j, *_ = *(place.split(",") if "," in place else place), 1
    return int(i) - 1, int(j) - 1


def entry(matrix, i, j):
    height, width = arith.shape(matrix)
    if not (0 <= i < height and 0 <= j < width):
        raise arith.Undefined("the matrix has no such entry")
    return arith.entries(matrix)[i * width + j]


def without_dots(elided, full):
    """The entries that a matrix with dots shows, and those in the same places of the full one."""

    def places(lines, count):
        gaps = [k for k, line in enumerate(lines) if set(line) == {ELLIPSIS}]
        if len(gaps) > 1 or len(lines) - len(gaps) > count or (not gaps and len(lines) != count):
            raise Unknown
        gap = gaps[0] if gaps else len(lines)
        return [*range(gap), *range(gap + 1 - len(lines), 0)]

    rows = places(elided[1:], len(full))
    columns = places(list(zip(*elided[1:], strict=True)), len(full[0]))
    shown = ("matrix", *(tuple(elided[1:][i][j] for j in columns) for i in rows))
    return shown, [[full[i][j] for j in columns] for i in rows]
