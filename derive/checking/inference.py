"""Finding the row operations that lead from one matrix of a student's to the next.

Any run of operations is a matrix E, with E·before = after, and is legal when E is invertible.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from operator import ne
from typing import NamedTuple

from derive.checking.figures import Figure
from derive.core.exact import ONE, ZERO, Rational, Value
from derive.core.matrix import Matrix
from derive.core.rows import Replace, Row, RowOperation, Swap, apply

_COLUMNS_TRIED = 4  # to read a multiplier from
_ROWS_TRIED = 6  # as the one that a changed row was swapped with


class _Guess(NamedTuple):
    """One row of E, and how many entries of the student's row it fails to give."""

    misses: int
    weights: Row
    own: int  # the row that it takes the place of


def infer(before: Matrix, after: Figure, expected: bool = True) -> tuple[RowOperation, ...] | None:
    """The operations that give `after`, or nearly give it; None if none come close.

    Where unwritten operations are not `expected`, one changed entry is taken for a slip.
    """
    jump = _transformation(before, after.value)
    # With no more columns than its rank, a matrix can be turned into any other, slips and all.
    telling = jump is not None and before.rank() < before.shape[1]
    is_legal = expected and jump is not None and (telling or jump.det() == 1)
    if not is_legal and _is_miscopied(before, after.value, scalable=telling):
        return ()
    if jump is not None and telling:
        return operations(jump)
    guessed, misses = _guess(before, after)
    if misses and jump is not None and _is_deliberate(jump, after.value):
        return operations(jump) if misses > 1 or _leads_with_ones(after.value) else guessed
    if guessed is None:  # the last matrix may stand alone, with a slip in it
        reduced = before.rref()[0]
        if len(after.misses(reduced)) < before.shape[0] and (E := _transformation(before, reduced)):
            return operations(E)
    return guessed


def operations(E: Matrix) -> tuple[RowOperation, ...]:
    """Operations that, one after another, multiply a matrix by an invertible E."""
    n = E.shape[0]
    done: list[RowOperation] = []
    current = Matrix.identity(n)
    for i, row in enumerate(E.rows):
        if row == current.rows[i]:
            continue
        weights = list(current.T.solve(Matrix.vector(row)) or ())
        steps: list[RowOperation] = []
        if not weights[i]:
            j = next(j for j in range(i + 1, n) if weights[j])
            weights[i], weights[j] = weights[j], weights[i]
            steps.append(Swap(i, j))
        terms = ((weights[i], i), *((c, j) for j, c in enumerate(weights) if c and j != i))
        if terms != ((ONE, i),):
            steps.append(Replace(i, terms))
        current = apply(steps, current)
        done += steps
    return tuple(done)


def _transformation(before: Matrix, after: Matrix) -> Matrix | None:
    """An invertible E with E·before = after, if there is one."""
    n, width = before.shape
    first, second = (m.beside(Matrix.identity(n)).rref()[0] for m in (before, after))
    if first.columns(0, width) != second.columns(0, width):
        return None
    return second.columns(width).solve(first.columns(width))


def _is_miscopied(before: Matrix, after: Matrix, scalable: bool) -> bool:
    """Whether one entry has changed, to something that nobody would aim for.

    The only entry of a row may be scaled to 1 or negated, or to anything if rows are `scalable`.
    """
    rows = zip(before.rows, after.rows, strict=True)
    changed = [(old, a, b) for old, new in rows for a, b in zip(old, new, strict=True) if a != b]
    if len(changed) != 1:
        return False
    [(row, a, b)] = changed
    return bool(b) and not ((scalable or b in (1, -1, -a)) and sum(map(bool, row)) == 1)


def _is_deliberate(E: Matrix, after: Matrix) -> bool:
    """Whether several operations at once are a likelier story than a slip."""
    return E.det() in (ONE, -ONE) or all(map(_is_whole, E)) or _leads_with_ones(after)


def _leads_with_ones(matrix: Matrix) -> bool:
    leads = [_lead(row) for row in matrix.rows if any(row)]
    in_echelon = leads == sorted(set(leads))
    return in_echelon and all(row[j] == 1 for row, j in zip(matrix.rows, leads, strict=False))


def _lead(row: Row) -> int:
    return next((j for j, a in enumerate(row) if a), len(row))


def _is_whole(value: Value) -> bool:
    return not isinstance(value, Rational) or value.denominator == 1


def _guess(before: Matrix, after: Figure) -> tuple[tuple[RowOperation, ...] | None, int]:
    """Explain each new row by one ordinary operation, with as few wrong entries as can be."""
    n = before.shape[0]
    found: dict[int, _Guess] = {}
    # A row may be made from one that was itself changed in this stage, so the surest go first.
    while len(found) < n:
        best = {i: _best(before, after, i, found) for i in range(n) if i not in found}
        fewest = min(guess.misses for guess in best.values())
        if 2 * fewest > before.shape[1] + 1:
            return None, fewest
        for i, guess in sorted(best.items(), key=lambda item: item[1].own != item[0]):
            if guess.misses == fewest and all(guess.own != g.own for g in found.values()):
                found[i] = guess
    E = Matrix(found[i].weights for i in range(n))
    misses = sum(guess.misses for guess in found.values())
    return (operations(E) if E.det() else None), misses


def _best(before: Matrix, after: Figure, i: int, found: dict[int, _Guess]) -> _Guess:
    n = before.shape[0]
    new, unit = after.value.rows[i], Matrix.identity(n).rows
    written = after.rows([i])
    taken = {guess.own for guess in found.values()}
    owns = sorted((p for p in range(n) if p not in taken), key=lambda p: p != i)
    for own in owns:
        if not written.misses(Matrix([before.rows[own]])):
            return _Guess(0, unit[own], own)
    changed = [g.weights for g in found.values() if g.weights not in unit]
    sources = [(weights, (Matrix([weights]) @ before).rows[0]) for weights in changed]
    sources += zip(unit, before.rows, strict=True)
    best = None
    for own in owns[:_ROWS_TRIED]:
        old = before.rows[own]
        others = [source for source in sources if source[0] != unit[own]]
        for a, b, weights, other in _ordinary(old, new, others, (ZERO,) * n):
            row = [a * x + b * y for x, y in zip(old, other, strict=True)]
            if written.units:
                misses = len({cell for cell, _ in written.misses(Matrix([row]))})
            else:
                misses = sum(map(ne, row, new, strict=True))
            if best is None or misses < best.misses:
                mixed = tuple(a * x + b * y for x, y in zip(unit[own], weights, strict=True))
                best = _Guess(misses, mixed, own)
            if not misses:
                return best
    assert best is not None
    return best


def _is_borne_out(old: Row, new: Row, other: Row, a: Value, b: Value) -> bool:
    """Whether multipliers that were read from two columns also give a third, and all the rest."""
    columns = [(x, y, z) for x, y, z in zip(old, other, new, strict=True) if x or y or z]
    return len(columns) > 2 and all(a * x + b * y == z for x, y, z in columns)


def _ordinary(
    old: Row, new: Row, sources: list[tuple[Row, Row]], none: Row
) -> Iterator[tuple[Value, Value, Row, Row]]:
    """Each a, b and source for which a·old + b·source is an operation that people use."""
    zeros = [j for j, (x, y) in enumerate(zip(old, new, strict=True)) if x and not y]
    rest = [j for j in range(len(old)) if j not in zeros]
    columns = [*zeros, *rest]
    if not zeros:
        yield ONE, ZERO, none, old
        for j in islice((j for j in rest if old[j]), _COLUMNS_TRIED):
            yield new[j] / old[j], ZERO, none, old
    # The likeliest source is the pivot row: the one that leads in the column that was cleared.
    sources = sorted(sources, key=lambda source: _lead(source[1]) not in zeros)[:_ROWS_TRIED]
    for weights, other in sources:
        for j in islice((j for j in columns if other[j] and new[j] != old[j]), _COLUMNS_TRIED):
            yield ONE, (new[j] - old[j]) / other[j], weights, other
    for weights, other in sources:
        used = islice((j for j in columns if old[j] or other[j]), _COLUMNS_TRIED)
        for j, k in combinations(used, 2):
            if det := old[j] * other[k] - old[k] * other[j]:
                a = (new[j] * other[k] - new[k] * other[j]) / det
                b = (old[j] * new[k] - old[k] * new[j]) / det
                tidy = (_is_whole(a) and _is_whole(b)) or a == -1 or b == 1
                unit = any(new) and new[_lead(new)] in (1, -1)
                if a and (tidy or unit or _is_borne_out(old, new, other, a, b)):
                    yield a, b, weights, other
    yield ONE, ZERO, none, old
