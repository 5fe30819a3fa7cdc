"""The verdict on a value, from how it stands to the true, the intended and the carried one."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from derive.checking.figures import Figure, Place, aligned, cells, drifted, parts
from derive.checking.ledger import MISSING, View
from derive.core import exact
from derive.core.exact import ZERO
from derive.core.matrix import Matrix
from derive.core.verdicts import CORRECT, FOLLOWS, IMPRECISE, ROUNDED, WRONG, Entry


class Grade(NamedTuple):
    verdict: str
    intended: Any  # the value without its rounding
    faults: tuple[Place, ...] = ()  # the places that are wrong or imprecise


def grade(
    figure: Figure,
    expected: Callable[[View], Any],
    working: Callable[[], Iterable[Figure]] = tuple,
    midway: bool = False,
) -> Grade:
    """Judge a figure, which has the shape of what is expected.

    `working` gives the earlier links of its chain, which may show where a rounding came in. A
    matrix `midway` through a reduction is imprecise only against its largest entry.
    """
    true = expected(View.TRUE)
    if figure.value == true:
        return Grade(CORRECT, true)
    off, intended = _misses(figure, true), expected(View.INTENDED)
    if intended is not true and aligned(intended, true) is not None:
        # What an earlier mistake gives exactly is no rounding, however near the truth it lands.
        exactly = Figure(figure.value)
        off |= _misses(exactly, true) - _misses(exactly, intended)
    if not off:
        return Grade(ROUNDED, true)
    carried = expected(View.CARRIED)
    wrong = off & _misses(figure, intended) & _misses(figure, carried)
    for link in working() if wrong else ():
        for value in (true, intended, carried):
            wrong &= _misses(link, value)
    if (
        wrong
        and aligned(intended, figure.value) is not None
        and aligned(carried, intended) is not None
    ):
        wrong -= figure.between(intended, carried)
    meant = _meant(figure.value, true, intended, off, wrong)
    if wrong:
        return Grade(WRONG, meant, _ordered(wrong))
    if aligned(true, figure.value) is None:
        return Grade(FOLLOWS, meant)
    mine, theirs = parts(meant), parts(true)
    misled = {place for place in off if mine.get(place, ZERO) != theirs.get(place, ZERO)}
    if far := (off - misled) & set(drifted(figure.value, true, midway)):
        return Grade(IMPRECISE, meant, _ordered(far))
    return Grade(FOLLOWS if misled else ROUNDED, meant)


def _misses(figure: Figure, value: Any) -> set[Place]:
    turned = None if value is MISSING else figure.like(value)
    return {*parts(figure.value), (None, ())} if turned is None else set(turned.misses(value))


def _meant(given: Any, true: Any, intended: Any, off: set[Place], wrong: set[Place]) -> Any:
    """Each entry as the student would have it had they never rounded."""
    mistaken, moved = ({cell for cell, _ in places} for places in (wrong, off))
    true, intended = (
        given if (turned := aligned(value, given)) is None else turned for value in (true, intended)
    )

    def source(cell: Any) -> Any:
        return given if cell in mistaken else intended if cell in moved else true

    if not isinstance(given, Matrix):
        return source(None)
    rows = enumerate(given.rows)
    return Matrix((source((i, j))[i, j] for j in range(len(row))) for i, row in rows)


def _ordered(places: set[Place]) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda p: (p[0] or (), sum(k for _, k in p[1]), str(p[1]))))


def entries(given: Any, expected: Any, faults: Iterable[Place]) -> tuple[Entry, ...]:
    """The faults as a report shows them: by entry for a matrix, by term for a polynomial."""
    if aligned(expected, given) is None:
        return ()
    if isinstance(given, Matrix):
        theirs = dict(cells(expected))
        faulty = dict.fromkeys(cell for cell, _ in faults if cell)
        return tuple(Entry((i + 1, j + 1), given[i, j], theirs[i, j]) for i, j in faulty)
    mine, right = parts(given), parts(expected)
    if len(right) == 1 or mine.keys() != right.keys():
        return (Entry(None, given, expected),)
    return tuple(Entry(_term(place), mine[place], right[place]) for place in faults)


def _term(place: Place) -> Any:
    term: Any = exact.ONE
    for generator, power in place[1]:
        term *= exact.from_sympy(generator) ** power
    return term
