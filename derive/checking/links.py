"""The links of a chain: what each is worth, and whether each equals the next."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, pairwise

from derive.checking.figures import (
    Figure,
    Place,
    is_quantity,
    parts,
    quantity,
    rounds,
    size,
)
from derive.checking.ledger import Erratum
from derive.checking.vectors import evaluated
from derive.core.evaluation import evaluate
from derive.core.exact import ONE, ZERO, Rational, Value
from derive.core.formula import (
    Formula,
    Grid,
    Neg,
    Power,
    Product,
    Quotient,
    Sum,
    Written,
    map_operands,
    operands,
    walk,
)
from derive.core.matrix import Matrix, Quantity
from derive.core.steps import Step

_LITERALS_TRIED = 100  # of one link; each costs an evaluation of it


class Reading:
    """One link with a value. `known` gives the numbers that a literal in it may be rounded from."""

    def __init__(self, text: str, formula: Formula, known: Callable[[], set[Value]]) -> None:
        self.text, self._known = text, known
        self.formula, value = evaluated(formula)
        self.value = quantity(value)
        self.before: Reading | None = None

    @cached_property
    def figure(self) -> Figure:
        return Figure(self.value, _units(self.formula))

    @cached_property
    def loose(self) -> Figure:
        """The figure, with room for the rounded numbers that it is worked out from."""
        literals = [node for node in walk(self.formula) if isinstance(node, Written)]
        if len(literals) == len(self.figure.units) or len(literals) > _LITERALS_TRIED:
            return self.figure
        slack: dict[Place, Rational] = {}
        mine = parts(self.value)
        for literal in literals:
            if literal.unit != 1 and (room := self._room(literal)):
                with suppress(ArithmeticError):
                    moved = _replaced(self.formula, {id(literal): literal.value + room})
                    for place, value in parts(quantity(evaluate(moved))).items():
                        if gap := size(value - mine.get(place, ZERO)):
                            slack[place] = slack.get(place, ZERO) + gap
        # The estimate is of first order, so it gets a margin.
        return self.figure._replace(slack={place: gap * 11 / 10 for place, gap in slack.items()})

    @cached_property
    def _sizes(self) -> set[Rational]:
        known = self._known() | set(numbers(self.before.formula) if self.before else ())
        return {s for value in known if (s := size(value))}

    def _room(self, literal: Written) -> Rational:
        """How far a decimal may be from what it stands for. An exact one stands for itself."""
        value, unit = abs(literal.value), literal.unit
        if value in self._sizes:
            return ZERO
        gaps = [abs(s - value) for s in self._sizes if abs(s - value) < unit]
        if any(rounds(value, unit, s) for s in self._sizes if abs(s - value) < unit):
            return unit if 2 * max(gaps) > unit else unit / 2
        return unit / 2 if value >= 100 * unit else ZERO

    def strays(self) -> list[Value]:
        """The numbers in a substitution that are nowhere in the solution, if there is just one."""
        literals = {node.value for node in walk(self.formula) if isinstance(node, Written)}
        is_substitution = len(self.figure.units) < len(literals)
        found: list[Value] = [n for n in literals if n > 1 and n not in self._sizes]
        return found if is_substitution and len(found) == 1 else []

    def corrected(self, errata: list[Erratum]) -> Iterator[tuple[Figure, int]]:
        """The link with the student's earlier wrong numbers put right, and whose line they are."""
        rights: dict[Value, Erratum] = {}
        for erratum in errata:
            rights[-erratum.wrong] = erratum._replace(right=-erratum.right)
            rights[erratum.wrong] = erratum
        hits = [(node, rights[v]) for node, v in _numbers_among(self.formula, rights.__contains__)]
        for chosen in [hits, *([hit] for hit in hits[:_LITERALS_TRIED] if len(hits) > 1)]:
            if chosen and chosen[0][0] is not self.formula:
                changes = {id(node): erratum.right for node, erratum in chosen}
                with suppress(ArithmeticError):
                    fixed = Reading(self.text, _replaced(self.formula, changes), self._known)
                    yield fixed.loose, chosen[0][1].line


def reworked(step: Step, errata: list[Erratum]) -> Iterator[Quantity]:
    """What a step comes to if a part of its arithmetic takes a value that the student got wrong."""
    wrongs: dict[Quantity, Value] = {
        sign * e.right: sign * e.wrong for e in errata for sign in (-1, 1)
    }
    for formula in step.formulas[-1:] if wrongs else ():
        for node in islice(walk(formula), _LITERALS_TRIED):
            with suppress(ArithmeticError):
                if node is not formula and operands(node) and (value := evaluate(node)) in wrongs:
                    yield evaluate(_replaced(formula, {id(node): wrongs[value]}))


def false_link(readings: list[Reading]) -> tuple[Reading, Reading] | None:
    """The first two neighbours that are not equal, even allowing for rounding."""
    for left, right in pairwise(readings):
        right.before = left
    return next((pair for pair in pairwise(readings) if not _agree(*pair)), None)


def _agree(left: Reading, right: Reading) -> bool:
    if left.value == right.value or right.figure.fits(left.value):
        return True
    a = left.loose.like(right.value)
    if a is None:
        return False
    b, slack = right.loose, dict(right.loose.slack)
    written = parts(right.value)
    for place, gap in a.slack.items():
        # One may show rounded numbers and still work with all their digits.
        unit = b.units.get(place, ZERO)
        fine = (size(written.get(place, ZERO)) or ZERO) >= 10 * unit or 100 * unit <= 1
        slack[place] = slack.get(place, ZERO) + gap + (unit if fine and unit != 1 else ZERO)
    backwards = Figure(a.value, {p: u for p, u in a.units.items() if p not in b.units})
    return not set(b._replace(slack=slack).misses(a.value)) & set(backwards.misses(b.value))


def numbers(formula: Formula) -> Iterator[Value]:
    """The value of every part of a formula that has one."""
    for node in walk(formula):
        with suppress(ArithmeticError):
            yield from entries([evaluate(node)])


def entries(values: Iterable[object]) -> Iterator[Value]:
    for value in map(quantity, values):
        if is_quantity(value):
            yield from value if isinstance(value, Matrix) else (value,)


def has_figures(formula: Formula) -> bool:
    """Whether a formula has numbers put into it: not only the 1 of 1/det, or an exponent."""
    if isinstance(formula, Power):
        return has_figures(formula.base)
    if isinstance(formula, Written):
        return True
    if isinstance(formula, Quotient) and getattr(formula.numerator, "value", None) == 1:
        return has_figures(formula.denominator)
    return any(map(has_figures, operands(formula)))


def _numbers_among(
    formula: Formula, wanted: Callable[[Value], bool]
) -> Iterator[tuple[Formula, Value]]:
    """The numbers and fractions in a formula whose value is wanted."""
    inner = operands(formula)
    if not inner or isinstance(formula, Quotient):
        with suppress(ArithmeticError):
            if isinstance(value := evaluate(formula), Value) and wanted(value):
                yield formula, value
                return
    for operand in inner:
        yield from _numbers_among(operand, wanted)


def _replaced(formula: Formula, changes: dict[int, Value]) -> Formula:
    """A formula with some of its nodes changed. Nodes are told apart by identity."""
    if id(formula) in changes:
        return changes[id(formula)]
    return map_operands(formula, lambda operand: _replaced(operand, changes))


def _scaled_units(formula: Product | Quotient) -> dict[Place, Rational]:
    """Those of a matrix with a number in front of it or under it."""
    factors = formula.factors if isinstance(formula, Product) else (formula.numerator,)
    grids = [factor for factor in factors if isinstance(factor, Grid) and not factor.determinant]
    if len(grids) != 1:
        return {}
    scale = evaluate(_replaced(formula, {id(grids[0]): ONE}))
    if not isinstance(scale, Value) or not (stretch := size(scale)):
        return {}
    # Whole numbers over a determinant are meant exactly. A power of ten only moves the point.
    is_shift = re.fullmatch(r"(1/)?10*", str(stretch))
    return {p: unit * stretch for p, unit in _units(grids[0]).items() if unit < 1 or is_shift}


def _units(formula: Formula) -> dict[Place, Rational]:
    """The last digit's worth of each entry or coefficient that is written as one number."""
    while isinstance(formula, Neg):
        formula = formula.operand
    if isinstance(formula, Product | Quotient) and (scaled := _scaled_units(formula)):
        return scaled
    if isinstance(formula, Grid) and not formula.determinant:
        if len(formula.rows) == len(formula.rows[0]) == 1:
            return _units(formula.rows[0][0])
        return {
            ((i, j), letters): unit
            for i, row in enumerate(formula.rows)
            for j, entry in enumerate(row)
            for (_, letters), unit in _units(entry).items()
        }
    if isinstance(formula, Written):
        return {(None, ()): formula.unit}
    units: dict[Place, Rational] = {}
    seen: Counter[Place] = Counter()
    for term in formula.terms if isinstance(formula, Sum) else (formula,):
        found = parts(evaluate(term))
        seen.update(found.keys())
        if len(found) == 1:
            [(place, value)] = found.items()
            literals = [node for node in walk(term) if isinstance(node, Written)]
            alone = len(literals) == 1 or (literals and place[1])  # the others are exponents
            if alone and size(value) == abs(literals[0].value):
                units[place] = literals[0].unit
    return {place: unit for place, unit in units.items() if seen[place] == 1}
