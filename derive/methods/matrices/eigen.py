"""Eigenvalues, eigenspaces, and the diagonalisation A = PDP⁻¹ or why there is none."""

from collections import Counter
from collections.abc import Container
from functools import partial
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from derive.core import exact
from derive.core.exact import Value
from derive.core.forms import name_of
from derive.core.formula import Name, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import TITLE, Role, Rule
from derive.methods.matrices import eigenvectors, polynomials, spaces
from derive.methods.matrices.cases import titles
from derive.methods.matrices.characteristic import Factor, characteristic
from derive.methods.matrices.cofactors import A_NAME
from derive.methods.matrices.eigenvectors import EIGENSPACE, EIGENVECTOR, Space
from derive.methods.matrices.polynomials import is_complex, letters_in
lazy from derive.methods.matrices.numerics import eigenpairs

ALGEBRAIC = Rule("algebraic", ("algebraic multiplicity", "multiplicity"))
GEOMETRIC = Rule("geometric", ("geometric multiplicity",))
RANK = Rule("shifted_rank")
EIGENVALUES = Rule(
    "eigenvalues", ("eigenvalues", "eigenvalue", "spectrum", "σ(A)", "roots"), asked=True
)
EIGENVALUE = Rule("eigenvalue")
ALL_VECTORS = Rule("all_eigenvectors", ("eigenvectors",))
SPACE = Rule("space")
ROOTS = Rule("roots")
DIAGONALISABLE = Rule(
    "diagonalisable",
    phrases=(
        ("(not|non-?|n.{0,2}t)(be)?diagonali[sz]|(?<!not)defective", "no"),
        ("diagonali[sz](able|ed)", "yes"),
    ),
)
MODAL = Rule("modal", ("S", "X", "V"), asked=True, role=Role.FURTHER)
DIAGONAL = Rule("diagonal", ("Λ", "Lambda", "P^-1AP"), asked=True, role=Role.FURTHER)
CHECK = Rule("check_diagonal")

type Pair = tuple[Value, Matrix]  # an eigenvalue and an eigenvector

_P, _D = Name("P"), Name("D")
_NUMBERED = 8  # the highest degree whose roots are given exactly, and not by their digits


class Eigen(NamedTuple):
    polynomial: Value
    eigenvalues: list[Space]
    diagonalisable: bool
    P: Matrix | None
    D: Matrix | None
    assuming: tuple[Value, ...]


class _Root(NamedTuple):
    shown: Value  # the eigenvalue, or its digits if it has no closed form
    factor: Factor
    basis: list[Matrix] | None = None  # as it is shown, if it was found without row reduction
    exactly: Space | None = None  # what the digits stand for


def eigen(rec: Recorder, A: Matrix) -> Eigen:
    n, fixed = A.shape[0], letters_in(A)
    letter = next(s for s in "λμtνξρστφχψωηθκζεδγβ" if s not in fixed)
    polynomial, factors = characteristic(rec, A, letter)
    each = (_roots(rec, A, factor, k, letter) for k, factor in enumerate(factors, 1))
    roots = {root.shown: root for group in each for root in group}
    values = polynomials.in_order(roots)
    listed = [value for value in values for _ in range(roots[value].factor.power)]
    numbers = _record_values(rec, listed, letter)
    spaces.allow_letters(rec, ("x", "y", "z", *(f"x_{j}" for j in range(1, n + 1))))

    awkward = any(root.basis for root in roots.values())  # then AP = PD is too long a check
    bases: dict[Value, list[Matrix]] = {}
    gaps = [a - b for a, b in combinations(values, 2)] if fixed else []
    assumed: list[Value] = []
    ways: list[list[str]] = [[], []]
    for k, value in enumerate(values, 1):
        _, factor, basis, _ = roots[value]
        first, raw, conjugate = sum(map(len, bases.values())) + 1, None, False
        first = first if len(listed) > len(values) else next(iter(numbers[value]), first)
        marks = ("", *range(1, n + 1)) if rec.checking else ()
        headings = [title for mark in marks for title in titles(f"{letter}{mark}", value)]
        with rec.under(f"space[{k}]", headings) as steps:
            if rec.checking:
                rec.step(TITLE, value=value)
            if basis is not None:
                assumed += [eigenvectors.independence(basis)] if fixed else []
            elif conjugate := _is_mirrored(rec, A, value, bases):
                basis = [v.map(exact.conjugate) for v in bases[exact.conjugate(value)]]
            else:
                raw, needs = eigenvectors.by_reduction(rec, A, value, letter)
                basis = list(map(spaces.tidy, raw))
                assumed += needs
            bases[value] = eigenvectors.record(rec, value, basis, first, numbers[value], fixed)
            if rec.found("multiplicity|nullity|dim|rank"):
                _record_sizes(rec, value, factor.power, len(basis), n)
            ways[0] += (rec.identify(EIGENVECTOR, (j,)) for j in range(1, len(basis) + 1))
            ways[1].append(rec.identify(EIGENSPACE))
            if not (roots[value].basis or rec.checking) and (len(listed) > len(values) or awkward):
                eigenvectors.check(rec, A, value, basis, first)
        rec.step(
            SPACE,
            at=(k,),
            value=None,
            steps=steps,
            eigenvalue=value,
            factor=factor,
            multiplicity=factor.power,
            raw=raw,
            basis=basis,
            conjugate=conjugate,
        )
    for ids in ways if ways[0] else ():  # wrong eigenvalues may have no vectors
        rec.answer(*ids)

    pairs = [(value, v) for value in values for v in bases[value]]
    whole = len(pairs) == n
    rec.step(DIAGONALISABLE, value="yes" if whole else "no", complex=is_complex(values))
    pairs.sort(key=lambda pair: numbers[pair[0]][:1])  # as a student has numbered them
    if rec.mentions("eigenvectors"):
        _all_vectors(rec, A, pairs)
    _diagonalise(rec, A, pairs if whole else [], not awkward)
    found = [
        roots[value].exactly or Space(value, roots[value].factor.power, tuple(map(tuple, basis)))
        for value, basis in bases.items()
    ]
    pairs = [(space.value, Matrix.vector(v)) for space in found for v in space.vectors]
    P, D = _matrices(pairs) if whole else (None, None)
    if fixed and P is not None and not awkward:
        assumed = [P.det()]  # AP = PD holds even where a pivot is zero
    assuming = polynomials.provisos(gaps + assumed, A, real=not is_complex(A))
    return Eigen(polynomial, found, whole, P, D, assuming)


def _record_sizes(rec: Recorder, value: Value, power: int, dimension: int, n: int) -> None:
    """The numbers by which a student may decide whether there are eigenvectors enough."""
    shifts = eigenvectors.shift_names(value)
    names = [f"{word} {name}" for word in ("nullity", "dim Nul", "dim N") for name in shifts]
    rec.step(ALGEBRAIC, value=power)
    rec.step(GEOMETRIC, value=dimension, spellings=[*names, f"dim E{value}", "nullity", "dim"])
    rec.step(RANK, value=n - dimension, spellings=[f"rank {name}" for name in ("", *shifts)])


def _is_mirrored(rec: Recorder, A: Matrix, value: Value, done: Container[Value]) -> bool:
    """Whether an eigenvalue of a real matrix is the conjugate of one that is done."""
    return not rec.checking and not is_complex(A) and exact.conjugate(value) in done


def _roots(rec: Recorder, A: Matrix, factor: Factor, k: int, letter: str) -> list[_Root]:
    if factor.roots is not None and all(map(polynomials.is_simple, factor.roots)):
        return [_Root(value, factor) for value in factor.roots]
    with rec.under(f"factor[{k}]") as steps:
        vectors = eigenvectors.for_any_root(rec, A, factor, letter)
    rec.step(ROOTS, at=(k,), value=None, steps=steps, factor=factor)

    def at(root: Value) -> list[Matrix]:
        return [v.map(partial(polynomials.at_root, letter=letter, root=root)) for v in vectors]

    if factor.roots is not None:
        return [_Root(value, factor, at(value)) for value in factor.roots]
    close = eigenpairs(factor.polynomial, vectors, letter)
    wanted = not rec.checking and len(close) <= _NUMBERED
    numbered = polynomials.numbered_roots(factor.polynomial, letter) if wanted else None
    exactly = [(root, at(root)) for root in numbered] if numbered else close
    return [
        _Root(digits, factor, columns, Space(root, factor.power, tuple(map(tuple, basis))))
        for (digits, columns), (root, basis) in zip(close, exactly, strict=True)
    ]


def _record_values(rec: Recorder, listed: list[Value], letter: str) -> dict[Value, list[int]]:
    """Record the eigenvalues, which may come in any order. Return the subscripts open to each."""
    counts = Counter(listed)

    def accepts(given: Any) -> bool:
        theirs = Counter(given if isinstance(given, Matrix | tuple) else [given])
        return theirs == counts or theirs == Counter(set(listed))

    theirs = rec.step(
        EIGENVALUES,
        name_of(letter),
        value=tuple(listed),
        accepts=accepts,
        spellings=[letter + "123"[: len(listed)]] * (len(listed) > 1),  # λ₁,₂
        routes=lambda: [tuple(listed[::-1]), tuple(counts), tuple(counts)[::-1]],
        mistakes=lambda: [("roots-negated", tuple(-v for v in o)) for o in (listed, listed[::-1])],
        blank=None,
    )
    places = range(1, len(listed) + 1)
    given: dict[int, Any] = {k: rec.choose(EIGENVALUE, (k,), None) for k in places}
    chosen = {k: value for k, value in given.items() if value in counts}
    spare = iter([*(counts - Counter(chosen.values())).elements(), *listed])
    taken: dict[str, Value] = {}

    def left() -> list[Value]:
        return list(counts - Counter(v for id, v in taken.items() if rec.claimed(id)))

    for k in places:
        fresh = Counter(chosen[j] for j in chosen if j <= k) <= counts
        taken[rec.identify(EIGENVALUE, (k,))] = rec.step(
            EIGENVALUE,
            Name(letter, str(k)),
            at=(k,),
            value=chosen[k] if k in chosen and fresh else next(spare),
            accepts=lambda given: isinstance(given, Value) and given in left(),
            routes=lambda: [*left(), *(v for v in Matrix.vector(theirs) if v not in counts)],
            spellings=EIGENVALUES.spellings[:2] * (len(counts) == 1 < len(listed)),
        )
    if len(counts) < len(listed):  # then v₂ need not belong to λ₂
        return {value: list(places) for value in counts}
    own = {value: k for k, value in enumerate(taken.values(), 1)}
    open_ = {v: [k for k in places if chosen.get(k, v) == v] for v in counts}
    return {v: [own[v], *open_[v]] if v in own else open_[v] for v in counts}


def _matrices(pairs: list[Pair]) -> tuple[Matrix, Matrix]:
    """P and D."""
    values, vectors = zip(*pairs, strict=True)
    return spaces.side_by_side(vectors), Matrix.diagonal(values)


def _paired(A: Matrix, pairs: list[Pair], P: Any) -> list[Pair] | None:
    """The eigenvalue of each column, if they are as many independent eigenvectors as `pairs` has.

    One that a student has got wrong in `pairs` still counts for its eigenvalue.
    """
    if not isinstance(P, Matrix) or P.shape != (A.shape[0], len(pairs)) or P.rank() < len(pairs):
        return None
    found = []
    for v in spaces.columns_of(P):
        image = A @ v
        own = (x for x, w in pairs if image == spaces.scaled(v, x) or spaces.same_span([v], [w]))
        found += [(x, v) for x in islice(own, 1)]
    return found if len(found) == len(pairs) else None


def _all_vectors(rec: Recorder, A: Matrix, pairs: list[Pair]) -> None:
    """A line that lists the eigenvectors of all the eigenvalues."""

    def accepts(given: Any) -> bool:
        return isinstance(given, Matrix) and any(_paired(A, pairs, P) for P in (given, given.T))

    rec.step(ALL_VECTORS, value=_matrices(pairs)[0].T, accepts=accepts)
    rec.answer(rec.identify(ALL_VECTORS))


def _diagonalise(rec: Recorder, A: Matrix, pairs: list[Pair], closed: bool) -> None:
    if not pairs:
        rec.step(MODAL, _P, value=None, blank=A.shape)
        rec.step(DIAGONAL, _D, value=None, blank=A.shape)
        return

    values_of = partial(_paired, A, pairs)

    def ordered(D: Any) -> list[Pair] | None:
        """Our pairs in the order of a diagonal matrix of the eigenvalues."""
        if not isinstance(D, Matrix) or D.shape != A.shape:
            return None
        left, found = pairs.copy(), []
        for i in range(A.shape[0]):
            if (pair := next((pair for pair in left if pair[0] == D[i, i]), None)) is None:
                return None
            left.remove(pair)
            found.append(pair)
        return found if _matrices(found)[1] == D else None

    # Whichever of the two a student writes first settles the order of the other.
    by_p, by_d = values_of(rec.choose(MODAL, (), None)), ordered(rec.choose(DIAGONAL, (), None))
    P, D = _matrices(by_p or by_d or pairs)

    p_id, d_id = rec.identify(MODAL), rec.identify(DIAGONAL)

    def suits(given: Any) -> bool:
        theirs = values_of(given)
        return theirs is not None and (not rec.claimed(d_id) or _matrices(theirs)[1] == D)

    ours = P
    P = rec.step(MODAL, _P, value=P, accepts=suits, mistakes=lambda: [("vectors-in-rows", ours.T)])
    diagonal = [row[i] for i, row in enumerate(D.rows)]

    def reordered() -> list[tuple[str, Matrix]]:
        return [("order-of-d", Matrix.diagonal(d)) for d in islice(permutations(diagonal), 24)]

    D = rec.step(
        DIAGONAL,
        _D,
        value=D,
        accepts=lambda given: not rec.claimed(p_id) and bool(ordered(given)),
        mistakes=reordered,
    )
    rec.answer(p_id, d_id)
    if closed and not rec.checking:
        rec.step(CHECK, times(A_NAME, _P), times(A, P), at=(1,))
        rec.step(CHECK, times(_P, _D), times(P, D), at=(2,))
