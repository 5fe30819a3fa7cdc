"""PA = LU: elimination, with its multipliers kept in L and its swaps in P."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from operator import eq
from typing import Any, NamedTuple

from derive.core.exact import ONE, ZERO, Rational, Value, letters
from derive.core.formula import Name, Quotient, subscript, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.rows import ROWS, RowOperation, Swap, apply
from derive.core.steps import Rule
from derive.methods.matrices import lu_by_hand as by_hand
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.elimination import reduce_rows
from derive.methods.matrices.polynomials import is_complex, provisos

PERMUTATION = Rule("permutation", asked=True)
MULTIPLIER = Rule("multiplier", ("m{0}{1}", "ℓ{0}{1}"))
LOWER = Rule("lower", asked=True)
UPPER = Rule("upper", asked=True)
CHECK = Rule("check_lu")

_P, _L, _U = Name("P"), Name("L"), Name("U")
_REORDERED = 4  # rows, up to which every order is tried for work that gives L or U before P


class Factors(NamedTuple):
    P: Matrix
    L: Matrix
    U: Matrix
    assuming: tuple[Value, ...]


def lu(rec: Recorder, A: Matrix) -> Factors:
    m = A.shape[0]
    U, pivots, operations, _ = reduce_rows(rec, A, form="plain")
    swaps = [operation for operation in operations if isinstance(operation, Swap)]
    swapped, L = apply(swaps, Matrix.identity(m)), _multipliers(operations, m)

    @cache
    def others() -> list[tuple[Matrix, ...]]:
        """P, L and U for each order of the rows that needs no further swap."""
        theirs: Any = chosen[0] if _is_permutation(chosen[0], m) else swapped
        orders = map(Matrix, permutations(swapped.rows)) if m <= _REORDERED else (swapped, theirs)
        return [(Q, *factors) for Q in orders if (factors := _unswapped(Q @ A))]

    # A student may have swapped other rows, and may write the three factors in any order.
    rules = PERMUTATION, LOWER, UPPER
    ids, chosen = [rec.identify(rule) for rule in rules], [rec.choose(r, (), None) for r in rules]
    found = [swapped, L or Matrix.identity(m), U]
    if L is None or any(a is not None and a != b for a, b in zip(chosen, found, strict=True)):
        triples = [*([] if L is None else [tuple(found)]), *others()]
        found = list(
            max(triples, key=lambda t: sum(map(eq, t, chosen, strict=True)), default=found)
        )

    def accepts(k: int, given: Any) -> bool:
        kept = [j for j in range(3) if j != k and rec.claimed(ids[j])]
        triples = others()
        if k == 0 and _is_permutation(given, m) and (factors := _unswapped(given @ A)):
            triples = [(given, *factors)]
        elif k == 1 and (upper := _upper_for(given, found[1], found[0] @ A)):
            triples = [(found[0], given, upper)]
        return any(t[k] == given and all(t[j] == found[j] for j in kept) for t in triples)

    def by_entries() -> tuple[Matrix, Matrix]:
        def multiplier(i: int, j: int) -> Value | None:
            return rec.choose(MULTIPLIER, (i + 1, j + 1), by_hand.entry(chosen[1], i, j))

        return by_hand.doolittle(found[0] @ A, multiplier, partial(by_hand.entry, chosen[2]))

    ours = found[1]
    found[0] = rec.step(PERMUTATION, _P, value=found[0], accepts=partial(accepts, 0), swaps=swaps)
    with rec.under() as steps:
        plain = _record_multipliers(rec, ours, found[2], pivots, lambda: by_entries()[0])
        plain = by_hand.elementary(rec, plain, numbered=not swaps)
    twice = Matrix.diagonal([2 * ONE] * m)
    found[1] = rec.step(
        LOWER,
        _L,
        value=plain,
        steps=steps,
        accepts=partial(accepts, 1),
        routes=lambda: by_entries()[:1],
        mistakes=lambda: [("multiplier-sign", twice - plain), ("inverse-of-l", plain.inverse())],
    )
    upper = _upper_for(found[1], ours, found[0] @ A) or found[2]

    def routes() -> Iterator[Matrix]:
        yield by_entries()[1]
        yield found[1].inverse() @ found[0] @ A

    found[2] = rec.step(UPPER, _U, value=upper, accepts=partial(accepts, 2), routes=routes)
    rec.answer(*ids[1:])
    P, L, U = found
    rec.step(CHECK, times(_L, _U), times(L, U), at=(1,))
    if swaps or rec.checking:
        rec.step(CHECK, times(_P, A_NAME), times(P, A), at=(2,))
    return Factors(P, L, U, provisos((), [*A, *L, *U], real=not is_complex(A)))


def _record_multipliers(
    rec: Recorder, L: Matrix, U: Matrix, pivots: Sequence[int], by_entries: Callable[[], Matrix]
) -> Matrix:
    def routes(i: int, j: int) -> list[Value]:
        return [by_entries()[i, j]]

    rows = list(map(list, L.rows))
    for j, c in enumerate(pivots):
        for i in range(j + 1, len(rows)):
            # A pivot with a letter may be zero where there is nothing to clear.
            divides = L[i, j] or not letters(U[j, c])
            rows[i][j] = rec.step(
                MULTIPLIER,
                Name("l", subscript(i + 1, j + 1)),
                *([Quotient(L[i, j] * U[j, c], U[j, c])] if divides else []),
                at=(i + 1, j + 1),
                value=L[i, j],
                mistakes=[("multiplier-sign", -L[i, j])].copy,
                routes=partial(routes, i, j),
            )
    return Matrix(rows)


def _is_permutation(P: Any, m: int) -> bool:
    return isinstance(P, Matrix) and Counter(P.rows) == Counter(Matrix.identity(m).rows)


def _upper_for(L: Any, ours: Matrix, M: Matrix) -> Matrix | None:
    """The U that goes with another lower factor. A singular matrix may have many such pairs."""
    if not isinstance(L, Matrix) or L.shape != ours.shape or not L.T.is_upper:
        return None
    if all(isinstance(gap, Rational) and 100 * abs(gap) < 1 for gap in L - ours):
        return None  # it is ours, perhaps rounded
    U = L.solve(M) if all(row[i] == 1 for i, row in enumerate(L.rows)) else None
    return U if U and U.is_upper else None


def _multipliers(operations: Iterable[RowOperation], m: int) -> Matrix | None:
    """L, if every operation is a swap or takes a multiple of a pivot row from a row below it."""
    rows: list[list[Value]] = [[ZERO] * m for _ in range(m)]
    column = 0
    for operation in operations:
        if isinstance(operation, Swap):
            i, j = operation
            rows[i], rows[j] = rows[j], rows[i]  # the multipliers found so far move with them
            continue
        i, others = operation.target, [t for t in operation.terms if t[1] != operation.target]
        if operation.determinant != 1 or len(others) != 1 or not column <= others[0][1] < i:
            return None
        c, column = others[0]
        rows[i][column] -= c / operation.divisor
    if any(any(row[i:]) for i, row in enumerate(rows)):
        return None
    return Matrix([*row[:i], ONE, *row[i + 1 :]] for i, row in enumerate(rows))


class _Unswapped(Recorder):
    """Follows a reduction only as far as it needs no swap."""

    def choose(self, rule: Rule, at: tuple[object, ...], default: Any) -> Any:
        return () if rule is ROWS and any(isinstance(op, Swap) for op in default) else default


def _unswapped(M: Matrix) -> tuple[Matrix, Matrix] | None:
    """L and U for a matrix that needs no swap."""
    U, _, operations, _ = reduce_rows(_Unswapped(), M, form="plain")
    L = _multipliers(operations, M.shape[0])
    return (L, U) if L and U.is_upper else None
