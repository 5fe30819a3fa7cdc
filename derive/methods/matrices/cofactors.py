"""Minors, cofactors, and the determinant by expansion along a row or a column."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from derive.core import limits
from derive.core.errors import InputError
from derive.core.evaluation import scalar
from derive.core.exact import ZERO, Value, letters, terms
from derive.core.formula import (
    Formula,
    Grid,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    add,
    call,
    minus,
    subscript,
    times,
)
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule

MINOR = Rule("minor", ("minor{0}{1}", "det M{0}{1}", "|M{0}{1}|", "minor of a{0}{1}"))
COFACTOR = Rule(
    "cofactor", ("A{0}{1}", "cofactor{0}{1}", "cof{0}{1}", "cofactor of a{0}{1}"), asked=True
)
DETERMINANT = Rule(
    "det", ("det", "|A|", "determinant", "D", "Δ", "determinant of A"), asked=True, role=Role.ZEROED
)
A_NAME = Name("A")
DET = call("det", A_NAME)

type Place = tuple[int, int]


class Line(NamedTuple):
    """A row or a column, numbered from 1."""

    kind: str
    number: int
    places: tuple[Place, ...]

    def non_zero(self, A: Matrix) -> list[Place]:
        """The places that an expansion has a term for."""
        return [place for place in self.places if A[place]]


class Cofactor(NamedTuple):
    minor: Value
    value: Value


def lines(n: int) -> list[Line]:
    rows = [Line("row", i + 1, tuple((i, j) for j in range(n))) for i in range(n)]
    return rows + [Line("column", j + 1, tuple((i, j) for i in range(n))) for j in range(n)]


def best_line(A: Matrix) -> Line:
    """The first line with the most zeros."""
    return min(lines(A.shape[0]), key=lambda line: len(line.non_zero(A)))


def is_triangular(A: Matrix) -> bool:
    return A.is_upper or A.T.is_upper


def diagonal(A: Matrix) -> Formula:
    """The product of the diagonal entries."""
    return times(*(row[i] for i, row in enumerate(A.rows)))


def bars(A: Matrix) -> Grid:
    return Grid(A.rows, determinant=True)


def refuse_long_expansion(A: Matrix) -> None:
    pending, count = [A], 0
    while pending:
        M = pending.pop()
        count += 1
        if count > limits.MINORS:
            raise InputError(
                f"Cofactor expansion of this matrix needs more than {limits.MINORS} smaller "
                "determinants. Use --method gauss."
            )
        if M.shape[0] > 3 and not is_triangular(M):
            pending += [M.without(*place) for place in best_line(M).non_zero(M)]


def _term(a: Value, b: Value) -> Formula:
    """a·b. With letters it is written as in algebra: 2k, k², and no factor of 1."""
    if bool(letters(a)) == bool(letters(b)):
        return Power(a, 2) if letters(a) and a == b else Product((a, b))
    a, b = (a, b) if letters(b) else (b, a)
    return a * b if a in (0, 1, -1) or len(terms(b)) == 1 else Product((a, b))


def _cross(A: Matrix) -> Formula:
    (a, b), (c, d) = A.rows
    return minus(_term(a, d), _term(b, c))


def wrong_cross(A: Matrix) -> list[tuple[str, Value]]:
    """The known mistake in a determinant, if it is 2×2."""
    return [("ad-plus-bc", A[0, 0] * A[1, 1] + A[0, 1] * A[1, 0])] if A.shape == (2, 2) else []


def alternating(parts: Iterable[tuple[Place, Formula, Formula]]) -> Formula:
    """Σ ± entry·minor, with the signs of the chessboard."""
    return add(Neg(times(a, M)) if sum(place) % 2 else times(a, M) for place, a, M in parts)


def along_line(A: Matrix, places: Iterable[Place]) -> Formula:
    """Σ ± entry·minor, with each minor written out between bars."""
    return alternating((place, A[place], bars(A.without(*place))) for place in places)


def expansion(rec: Recorder, A: Matrix, minors: dict[Place, Value]) -> list[Formula]:
    """What |A| equals, line by line. Minors above 2×2 that are not given become sub-steps."""
    n = A.shape[0]
    if n == 2:
        return [_cross(A)]
    if is_triangular(A):
        return [diagonal(A)]
    places = best_line(A).non_zero(A)
    if not places:
        return []
    first = along_line(A, places)
    if n == 3:
        return [first, alternating((p, A[p], _cross(A.without(*p))) for p in places)]
    values = [minors[p] if p in minors else _minor(rec, A, *p, named=False) for p in places]
    return [first, alternating((p, A[p], M) for p, M in zip(places, values, strict=True))]


def _minor(rec: Recorder, A: Matrix, i: int, j: int, named: bool = True) -> Value:
    at, rest = (i + 1, j + 1), A.without(i, j)
    with rec.under(f"minor[{i + 1},{j + 1}]") as steps:
        formulas = [bars(rest), *expansion(rec, rest, {})] if A.shape[0] > 2 else [rest[0, 0]]

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield from wrong_cross(rest)
        for k, l in product(range(A.shape[0]), repeat=2):
            if (k == i) != (l == j) or (l, k) == (i, j):
                yield "wrong-deletion", A.without(k, l).det()

    if not named:
        return rec.step(Rule(MINOR.name), None, *formulas, at=at, steps=steps)  # type: ignore[no-any-return]
    struck = [Grid(A.rows, determinant=True, struck=(i, j))] if 2 < A.shape[0] < 6 else []
    name = Name("M", subscript(*at))
    return rec.step(MINOR, name, *struck, *formulas, at=at, steps=steps, mistakes=mistakes)  # type: ignore[no-any-return]


def determinant(
    rec: Recorder, rule: Rule, name: Formula, A: Matrix, at: tuple[int, ...] = (), **more: Any
) -> Value:
    """A determinant as one step, where it is only a means to something else."""
    with rec.under(rec.identify(rule, at).rpartition("/")[2]) as steps:
        formulas = [bars(A), *expansion(rec, A, {})] if A.shape[0] > 1 else [A[0, 0]]

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield from wrong_cross(A)
        for line in lines(3) if A.shape[0] == 3 else ():
            yield "sign-omitted", sum((A[p] * A.without(*p).det() for p in line.places), ZERO)

    told = manner(A) | more
    return rec.step(rule, name, *formulas, at=at, steps=steps, mistakes=mistakes, **told)  # type: ignore[no-any-return]


def manner(A: Matrix) -> dict[str, Any]:
    """How a determinant is expanded, for its wording."""
    n, line = A.shape[0], best_line(A)
    shape = "small" if n < 3 else "triangular" if is_triangular(A) else "general"
    return {"shape": shape, "size": n, "line": line, "zeros": n - len(line.non_zero(A))}


def cofactor(rec: Recorder, A: Matrix, i: int, j: int) -> Cofactor:
    """Cᵢⱼ = (−1)ⁱ⁺ʲ Mᵢⱼ"""
    at = (i + 1, j + 1)
    with rec.under() as steps:
        M = _minor(rec, A, i, j)
    odd = (i + j) % 2
    C = -M if odd else M
    value = rec.step(
        COFACTOR,
        Name("C", subscript(*at)),
        times(Power(-1, Sum(at)), Name("M", subscript(*at))),
        at=at,
        value=C,
        steps=steps,
        mistakes=lambda: [*([("sign-omitted", M)] * odd), ("times-entry", A[i, j] * C)],
    )
    return Cofactor(M, value)


def needed_cofactors(rec: Recorder, A: Matrix) -> dict[Place, Cofactor]:
    """Those of the best line. A student may have taken any line."""
    n = A.shape[0]
    if rec.checking and 1 < n <= limits.ADJUGATE_SIZE:
        places = list(product(range(n), range(n)))
    elif n > 2 and not is_triangular(A):
        places = best_line(A).non_zero(A)
    else:
        places = []
    return {place: cofactor(rec, A, *place) for place in places}


def expand(rec: Recorder, A: Matrix, known: dict[Place, Cofactor], of: Name = A_NAME) -> Value:
    """det A = Σ aᵢⱼCᵢⱼ along one line, from cofactors that are already recorded."""
    n, told = A.shape[0], manner(A)
    line = told["line"]
    formulas = expansion(rec, A, {p: c.minor for p, c in known.items()}) if n > 1 else []
    # The lines whose cofactors are all known, the best one first.
    candidates = (candidate.non_zero(A) for candidate in (line, *lines(n)))
    usable = [places for places in candidates if known.keys() >= set(places)]

    def along(places: list[Place]) -> Value:
        return sum((A[p] * known[p].value for p in places), ZERO)

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield from wrong_cross(A)
        for places in usable if n != 2 else ():
            yield "sign-omitted", sum((A[p] * known[p].minor for p in places), ZERO)
            yield "sign-twice", sum((A[p] * known[p].value * (-1) ** sum(p) for p in places), ZERO)

    if told["shape"] == "general":
        names = ((p, subscript(p[0] + 1, p[1] + 1)) for p in line.places)
        first = alternating((p, Name(of.text.lower(), sub), Name("M", sub)) for p, sub in names)
        value = along(usable[0])
    else:
        first = bars(A) if n > 1 else A[0, 0]
        value = scalar(formulas[-1] if formulas else first)
    return rec.step(  # type: ignore[no-any-return]
        DETERMINANT,
        call("det", of),
        first,
        *formulas,
        value=value,
        mistakes=mistakes,
        routes=lambda: [*map(along, usable), A.det()],
        spellings=[f"|{of.text}|", *["ad - bc"] * (n == 2 and A.is_rational)],
        entry=Name(of.text.lower(), "ij"),
        **told,
    )
