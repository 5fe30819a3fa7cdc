"""Comparing what was written with a value: entry by entry, and as far as its digits go."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from derive.core import exact
from derive.core.exact import ZERO, Rational, Value, rational
from derive.core.forms import by_letters
from derive.core.matrix import Matrix, Quantity

# A number's place in a value: its row and column, if any, and the letters that it multiplies.
type Cell = tuple[int, int]
type Place = tuple[Cell | None, exact.Monomial]
WHOLE: Place = (None, ())

TWO_PLACES = rational(1, 100)
_ALL_DIGITS = rational(1, 10**40)
TOLERANCE = rational(1, 100)  # of the true value, for what follows from rounded values


def quantity(value: Any) -> Any:
    """A step's value as a number or a matrix, where it is one: counts are a vector."""
    if type(value) is Rational:
        return value
    if isinstance(value, Matrix):
        return value[0, 0] if len(value.rows) == 1 == len(value.rows[0]) else value
    if type(value) is int:
        return rational(value)
    if type(value) in (tuple, list) and value:
        items = [quantity(item) for item in value]
        if all(isinstance(item, Value) for item in items):
            return quantity(Matrix.vector(items))
        if all(isinstance(item, Matrix) and item.shape[1] == 1 for item in items):
            return Matrix(zip(*items, strict=True))
    return value


def is_quantity(value: Any) -> bool:
    return isinstance(value, Quantity)


def aligned(given: Any, like: Any) -> Any:
    """`given` in the shape of `like`, or None if it has another. A vector may lie on its side."""
    if not isinstance(like, Matrix) or not isinstance(given, Matrix):
        return given if isinstance(given, Value) and isinstance(like, Value) else None
    if given.shape == like.shape:
        return given
    return given.T if 1 in like.shape and given.shape[::-1] == like.shape else None


def widened(given: Any, like: Any) -> Any:
    """The 0 of Av = 0, as the matrix of zeros that it stands for."""
    is_zero = isinstance(given, Value) and not given
    return like.map(lambda _: ZERO) if is_zero and isinstance(like, Matrix) else given


def shaped(given: Any, value: Any) -> Any:
    """`given` in the type of a step's `value`; that value itself if it cannot take its place."""
    if type(given) is type(value) is Rational:
        return given
    like = quantity(value)
    if not is_quantity(like) or not is_quantity(quantity(given)):
        return given
    if (given := aligned(quantity(given), like)) is None:
        return value
    if isinstance(value, Matrix):
        return given if isinstance(given, Matrix) else Matrix([[given]])
    if type(value) in (tuple, list):
        if isinstance(value[0], Matrix):
            parts = [given.column(j) for j in range(len(value))] if like is not given else []
        else:
            parts = list(given) if isinstance(given, Matrix) else [given]
        return type(value)(map(shaped, parts, value, strict=False))
    if type(value) is int:
        return int(given) if isinstance(given, Rational) and given.denominator == 1 else value
    return given


class Entries(dict[Cell, Value]):
    """Some entries of a matrix."""

    def over(self, value: Any) -> Any:
        matrix = quantity(value)
        if not isinstance(matrix, Matrix):
            return value
        rows = enumerate(matrix.rows)
        changed = Matrix((self.get((i, j), a) for j, a in enumerate(row)) for i, row in rows)
        return shaped(changed, value)


def cells(value: Any) -> Iterator[tuple[Cell | None, Any]]:
    if isinstance(value, Matrix):
        return (((i, j), a) for i, row in enumerate(value.rows) for j, a in enumerate(row))
    return iter([(None, value)])


def parts(value: Any) -> dict[Place, Value]:
    """The numbers in a value: a matrix's entries, and a polynomial's coefficients."""
    found: dict[Place, Value] = {}
    for cell, entry in cells(value):
        if type(entry) is not Rational and exact.letters(entry) and entry.denom.is_ground:
            found.update(((cell, monomial), c) for monomial, c in by_letters(entry).items())
        else:
            found[cell, ()] = entry
    return found


def size(value: Value) -> Rational | None:
    """How far a constant is from zero; None for a value with letters."""
    if isinstance(value, Rational):
        return abs(value)
    return None if exact.letters(value) else max(map(abs, exact.numerical(value)))


def rounds(written: Value, unit: Rational, value: Value) -> bool:
    """Whether a decimal, whose last digit is worth `unit`, is a fair rounding of a value.

    It is rounded or cut to two or more significant digits, or rounded to two or more places.
    """
    if not isinstance(written, Rational) or not written or exact.letters(value):
        return False
    true, imaginary = exact.numerical(value)
    if imaginary:
        return False
    if abs(written) < 10 * unit:  # 0.3 may be 0.30 without its zero
        return 2 * abs(written - true) <= min(unit, TWO_PLACES)
    cut = written * true > 0 and 0 <= abs(true) - abs(written) < unit
    return cut or 2 * abs(written - true) <= unit


class Figure(NamedTuple):
    """A value as it was written.

    `units` has the last digit's worth of each number that stands alone. `slack` says how far
    each number that is worked out from rounded ones could be from what they stand for.
    """

    value: Any
    units: Mapping[Place, Rational] = {}
    slack: Mapping[Place, Rational] = {}

    def like(self, value: Any) -> Figure | None:
        """The figure in the shape of a value, if it has that shape."""
        turned = aligned(self.value, value)
        if turned is None or turned is self.value:
            return None if turned is None else self
        units, slack = (
            {(cell and cell[::-1], letters): x for (cell, letters), x in old.items()}
            for old in (self.units, self.slack)
        )
        return Figure(turned, units, slack)

    def rows(self, chosen: Sequence[int]) -> Figure:
        """Some rows of a matrix, in any order."""
        units: dict[Place, Rational] = {
            ((k, cell[1]), letters): unit
            for (cell, letters), unit in self.units.items()
            for k, i in enumerate(chosen)
            if cell and cell[0] == i
        }
        return Figure(Matrix(self.value.rows[i] for i in chosen), units)

    def misses(self, value: Any) -> list[Place]:
        """The places at which the figure is not a value of its own shape, even when rounded."""
        if self.value == value:
            return []
        mine, theirs = parts(self.value), parts(value)
        return [
            place
            for place in {**theirs, **mine}
            if not self._meets(place, mine.get(place, ZERO), theirs.get(place, ZERO))
        ]

    def _meets(self, place: Place, written: Value, value: Value) -> bool:
        if written == value:
            return True
        if place in self.units and rounds(written, self.units[place], value):
            return True
        # ln 10 may be written exactly, where a curve has it only by its digits.
        if not any(isinstance(x, Rational) or exact.letters(x) for x in (written, value)):
            gap = size(written - value)
            if gap is not None and gap <= _ALL_DIGITS * (size(value) or ZERO):
                return True
        gap = size(written - value) if place in self.slack else None
        return gap is not None and gap <= self.slack[place]

    def between(self, meant: Any, rounded: Any) -> set[Place]:
        """The decimals that lie between a value and what rounded inputs make of it.

        They come from working with some of the digits that were not written down.
        """
        mine, first, second = parts(self.value), parts(meant), parts(rounded)
        found = set()
        for place, unit in self.units.items():
            a, b, value = (side.get(place, ZERO) for side in (first, second, mine))
            gaps = [size(x - y) for x, y in ((a, b), (value, a), (value, b), (a, ZERO))]
            spread, near, far, whole = (gap or ZERO for gap in gaps)
            inside = unit < 1 and spread and near + far <= spread + unit
            if inside and near <= TOLERANCE * whole:
                found.add(place)
        return found

    def restored(self, value: Any) -> Iterator[Matrix]:
        """The figure with each entry as the entry of a value, wherever it is, that it rounds."""
        if isinstance(self.value, Matrix) and isinstance(value, Matrix) and self.units:
            exactly = Entries()
            for (cell, letters), unit in self.units.items():
                if cell and not letters and (written := self.value[cell]) not in value:
                    exactly[cell] = next((a for a in value if rounds(written, unit, a)), written)
            yield exactly.over(self.value)

    def multiples(self, value: Any) -> Iterator[Matrix]:
        """What the figure is rounded from, if each column is a multiple of that of a value."""
        figure = self.like(value) if isinstance(value, Matrix) else None
        if figure is None or not figure.value.is_rational or any(map(exact.letters, value)):
            return
        pairs = list(zip(figure.value.T.rows, value.T.rows, strict=True))
        along = [
            exact.real(sum((a * b for a, b in zip(*pair, strict=True)), ZERO)) for pair in pairs
        ]
        squares = [
            exact.real(sum((b * b for b in column), ZERO)) or exact.ONE for _, column in pairs
        ]
        signs = [-1 if product < 0 else 1 for product in along]
        for factors in (signs, [p / s for p, s in zip(along, squares, strict=True)]):
            scaled = Matrix(
                [a * c for a, c in zip(row, factors, strict=True)] for row in value.rows
            )
            if not figure.misses(scaled):
                yield scaled

    def fits(self, value: Any) -> bool:
        """Whether the figure is this value, exactly or rounded."""
        value = quantity(value)
        if not is_quantity(value) or not is_quantity(self.value):
            return bool(self.value == value)
        figure = self.like(value)
        return figure is not None and not figure.misses(value)


def drifted(given: Any, true: Any, overall: bool = False) -> list[Place]:
    """The places at which a value is off by more than 1% of the true entry, or of the largest."""
    mine, theirs = parts(given), parts(true)
    # A true zero has no size of its own to measure by, and a check that gives zero has none at all.
    if not any(theirs.values()):
        return []
    scale = max(size(value) or ZERO for value in theirs.values())
    far = []
    for place in {**theirs, **mine}:
        value = theirs.get(place, ZERO)
        gap = size(mine.get(place, ZERO) - value)
        if gap is None or gap > TOLERANCE * (scale if overall else size(value) or scale):
            far.append(place)
    return far
