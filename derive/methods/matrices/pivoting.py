"""The next stage of a row reduction, with the choices that a skilled person makes.

Each stage is chosen by looking at the matrix alone. So the reduction can go on from wherever a
student's own operations, or their slips, have left it.
"""

from collections.abc import Sequence
from itertools import batched, permutations
from math import gcd, lcm
from operator import getitem
from typing import Any, NamedTuple

from derive.core.exact import ONE, Rational, Value, denominator, is_whole, letters, rational, terms
from derive.core.matrix import Matrix
from derive.core.rings import letters_of
from derive.core.rows import Replace, RowOperation, Swap
from derive.methods.matrices.polynomials import coefficients, letters_in, quotient

_CLEARED_BELOW = 10**6  # denominators are cleared only while the entries stay easy to read
_EUCLID_ROWS, _EUCLID_DEGREE = 3, 2  # past these, lowering degrees takes too many stages


class Goal(NamedTuple):
    columns: Sequence[int]  # those left of the bar, in the order that they are cleared
    # "reduced"; "echelon", which scales no row; or "plain", which also swaps only when it must.
    form: str
    whole_below: int  # fractions are put off while the entries are smaller than this
    lettered: bool


class Stage(NamedTuple):
    purpose: str  # whole, one, lower, swap, clear or scale
    operations: tuple[RowOperation, ...]
    pivot: tuple[int, int] | None = None


_DONE = Stage("done", ())


def progress(M: Matrix, order: Sequence[int], echelon: bool) -> tuple[list[int], int | None]:
    """The pivot columns that are finished, and the column to work on next."""
    pivots: list[int] = []
    columns = list(zip(*M.rows, strict=True))
    for c in order:
        r, column = len(pivots), columns[c]
        if not any(column[r:]):
            continue
        if any(column[r + 1 :]) or (not echelon and any(column[:r])):
            return pivots, c
        pivots.append(c)
    return pivots, None


def contradictions(M: Matrix, bar: int) -> list[int]:
    """The rows that are zero left of the bar, but not right of it."""
    return [i for i, row in enumerate(M.rows) if not any(row[:bar]) and any(row[bar:])]


def next_stage(M: Matrix, goal: Goal) -> Stage:
    if goal.form != "reduced" or goal.lettered:
        # With letters, whatever needs no division is done first: it holds for all their values.
        pivots, c = progress(M, goal.columns, echelon=True)
        if c is not None:
            return _downwards(M, len(pivots), c, goal)
        if goal.form != "reduced" or contradictions(M, len(goal.columns)):
            return _DONE
        return _upwards(M, pivots)
    if contradictions(M, len(goal.columns)):
        return _DONE
    pivots, c = progress(M, goal.columns, echelon=False)
    return _scale(M, pivots) if c is None else _both_ways(M, len(pivots), c, goal)


def _scale(M: Matrix, pivots: list[int]) -> Stage:
    leads = enumerate(map(getitem, M.rows, pivots, strict=False))
    return Stage("scale", tuple([_divided(i, p) for i, p in leads if p != 1]))


def _both_ways(M: Matrix, r: int, c: int, goal: Goal) -> Stage:
    """Clear a whole column, above and below its pivot."""
    column, whole = [row[c] for row in M.rows], _whole_rows(M, goal.whole_below)
    if whole is None and (multiples := _clear_denominators(M)):
        return Stage("whole", multiples)
    if (best := _best(column, r)) != r:
        return Stage("swap", (Swap(r, best),), (r, c))
    targets = [i for i, a in enumerate(column) if a and i != r]
    if whole and not _divides(column[r], M.rows[r]):
        return Stage("clear", tuple([_without_fractions(whole, i, r, c) for i in targets]), (r, c))
    return _with_unit_pivot(column, r, c, targets)


def _divides(p: Value, row: Sequence[Value]) -> bool:
    """Whether a pivot can be made 1 without bringing in fractions."""
    if not isinstance(p, Rational) or p == 1:
        return False
    for a in row:
        if a % p if isinstance(a, Rational) else any(c % p for c in terms(a).values()):
            return False
    return True


def _divided(r: int, p: Value) -> Replace:
    if is_whole(p):
        return Replace(r, ((ONE, r),), p)
    return Replace(r, ((ONE / p, r),))  # which needs no fraction inside a fraction


def _with_unit_pivot(column: list[Value], r: int, c: int, targets: list[int]) -> Stage:
    scaling = [_divided(r, column[r])] if column[r] != 1 else []
    clearing = [Replace(i, ((ONE, i), (-column[i], r))) for i in targets]
    return Stage("clear", (*scaling, *clearing), (r, c))


def _downwards(M: Matrix, r: int, c: int, goal: Goal) -> Stage:
    column = [row[c] for row in M.rows]
    best = _best(column, r)
    if goal.form == "plain":
        usable = [i for i in range(r, len(column)) if column[i]]
        best = next((i for i in usable if not letters(column[i])), usable[0])
    elif _whole_rows(M, goal.whole_below) and (operation := _make_one(column, r, best)):
        return Stage("one", (operation,), (operation.target, c))
    p = column[best]
    others = [i for i in range(r, len(column)) if i != best and column[i]]
    if goal.form != "plain" and (multiples := _lowering(column, best, others)):
        return Stage("lower", tuple(_subtract(i, q, best, goal) for i, q in multiples), (best, c))
    if best != r:
        return Stage("swap", (Swap(r, best),), (r, c))
    if goal.form == "reduced" and _divides(p, M.rows[r]):
        return _with_unit_pivot(column, r, c, others)
    return Stage("clear", tuple(_subtract(i, column[i] / p, r, goal) for i in others), (r, c))


def _upwards(M: Matrix, pivots: list[int]) -> Stage:
    """Back substitution: the last pivot that still has something above it."""
    for r, c in reversed(list(enumerate(pivots))):
        column = [row[c] for row in M.rows]
        if targets := [i for i in range(r) if column[i]]:
            return _with_unit_pivot(column, r, c, targets)
    return _scale(M, pivots)


def _subtract(i: int, q: Value, r: int, goal: Goal) -> Replace:
    """Rᵢ − q·Rᵣ, multiplied up to whole coefficients if rows may be scaled."""
    numbers = terms(q).values() if goal.form == "reduced" and denominator(q) == 1 else ()
    own = rational(lcm(*(int(number.denominator) for number in numbers)))
    return Replace(i, ((own, i), (-q * own, r)))


def _lowering(column: list[Value], best: int, others: list[int]) -> list[tuple[int, Value]]:
    """A round of Euclid's algorithm, where clearing the column would divide by a polynomial."""
    p, entries = column[best], [column[i] for i in (best, *others)]
    if not letters(p) or len(entries) > _EUCLID_ROWS or len(used := letters_in(entries)) > 1:
        return []
    if any(denominator(a) != 1 for a in entries) or all(denominator(a / p) == 1 for a in entries):
        return []
    if len(coefficients(p, used[0])) - 1 > _EUCLID_DEGREE:
        return []
    return [(i, q) for i in others if (q := quotient(column[i], p, used[0]))]


def _best(column: list[Value], r: int) -> int:
    if column[r] == 1 or (column[r] and not any(column[r + 1 :])):
        return r
    return min([(_cost(column, r, i), i) for i in range(r, len(column)) if column[i]])[1]


def _cost(column: list[Value], r: int, i: int) -> tuple[int, ...]:
    """How awkward an entry is as a pivot. A swap is made only for a real gain."""
    p = column[i]
    if not isinstance(p, Rational):
        degrees = (sum(k for g, k in monomial if letters_of(g)) for monomial in terms(p))
        return (3, max(degrees)) if letters(p) else (2,)
    if p == 1 or p == -1:
        return 0, i != r, p < 0
    for a in column[r:]:
        if not isinstance(a, Rational) or a % p:
            return 1, True
    return 1, False


def _whole_rows(M: Matrix, below: int) -> Sequence[Sequence[int]] | None:
    """The entries as integers, if all of them are and none is long."""
    values: list[Any] = [*row for row in M.rows]
    try:
        entries = [*map(int, values)]
    except TypeError:
        return None
    whole = values == entries and -below < min(entries) and max(entries) < below
    return [*batched(entries, len(M.rows[0]), strict=False)] if whole else None


def _clear_denominators(M: Matrix) -> tuple[RowOperation, ...]:
    operations: list[RowOperation] = []
    for i, row in enumerate(M.rows):
        numbers = [a for a in row if isinstance(a, Rational)]
        multiple = lcm(*(int(a.denominator) for a in numbers))
        if len(numbers) < len(row) or multiple * max(map(abs, numbers)) >= _CLEARED_BELOW:
            return ()
        if multiple > 1:
            operations.append(Replace(i, ((rational(multiple), i),)))
    return tuple(operations)


def _make_one(column: list[Value], r: int, best: int) -> Replace | None:
    """A small multiple of one row that turns another's entry into ±1, if that saves fractions."""
    if _cost(column, r, best) < (1, True):
        return None
    for q in (-1, 1, -2, 2, -3, 3):
        for i, k in permutations(range(r, len(column)), 2):
            if column[i] + q * column[k] in (1, -1):
                return Replace(i, ((ONE, i), (rational(q), k)))
    return None


def _without_fractions(rows: Sequence[Sequence[int]], i: int, r: int, c: int) -> Replace:
    """Clear entry (i, c) with whole multiples of both rows, and take out any common factor."""
    p, a = rows[r][c], rows[i][c]
    common = gcd(p, a) if p > 0 else -gcd(p, a)
    own, other = p // common, -a // common
    divisor = 1
    if own != 1:
        divisor = gcd(*[own * x + other * y for x, y in zip(rows[i], rows[r], strict=True)]) or 1
    if divisor == own:
        return Replace(i, ((ONE, i), (Rational(other, own), r)))
    return Replace(i, ((Rational(own), i), (Rational(other), r)), Rational(divisor))
