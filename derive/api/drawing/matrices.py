"""The recipes of the matrix problems."""

from random import Random
from typing import Any

from derive.api.drawing import integers
from derive.api.drawing.integers import Rows, entries, is_fit_to_set, of_rank, product, transposed
from derive.api.drawing.recipes import Arguments, Asked, Recipe, typed
from derive.api.options import choice, count, flag
from derive.core.errors import InputError
from derive.core.matrix import Matrix

MOST = 6  # rows or columns
SIZE = count("size", "rows and columns", 3, 2, MOST)
ROWS = count("rows", "rows, if not as the size says", None, 2, MOST + 2)
COLUMNS = count("columns", "columns, if not as the size says", None, 2, MOST + 1)
RANK = count("rank", "the rank", None, 1, MOST)
_SINGULAR = flag("singular", "a determinant of 0")
_PARAMETER = flag("parameter", "one entry is k, and one value of k is a special case")


def _shape(asked: Asked, more_columns: int = 0) -> tuple[int, int]:
    return asked["rows"] or asked["size"], asked["columns"] or asked["size"] + more_columns


def rank_of(asked: Asked, m: int, n: int, default: int) -> int:
    rank: int = asked["rank"] or default
    if rank > min(m, n):
        raise InputError(f"A {m}×{n} matrix cannot have rank {rank}: the most is {min(m, n)}.")
    return rank


def _with_letter(rng: Random, A: Rows, rank: int) -> str | None:
    """k in place of one entry of the last row, such that any other value raises the rank."""
    j = rng.randrange(len(A[0]) // 2, len(A[0]))
    *rows, last = A
    if Matrix.of_integers([*rows, [a + (i == j) for i, a in enumerate(last)]]).rank() == rank:
        return None
    return typed([*rows, [*last[:j], "k", *last[j + 1 :]]])


def _matrix(rng: Random, asked: Asked, A: Rows, rank: int) -> Arguments | None:
    if not is_fit_to_set(A, asked["largest"], rank):
        return None
    text = _with_letter(rng, A, rank) if asked.get("parameter") else typed(A)
    return {"A": text} if text else None


def _square(rng: Random, asked: Asked, inverted: bool = False) -> Arguments | None:
    n, largest = asked["size"], asked["largest"]
    if asked["singular"] and asked["parameter"]:
        raise InputError(
            "With a parameter, a matrix is singular for one value only: drop singular."
        )
    if asked["singular"] or asked["parameter"]:
        return _matrix(rng, asked, of_rank(rng, n, n, n - 1, largest), n - 1)
    free = n == 2 or (n == 3 and asked["method"] != "gauss")
    A = entries(rng, n, n, largest) if free else of_rank(rng, n, n, n, largest)
    # A symmetric matrix would hide a forgotten transpose, and a determinant of 1 a division.
    if transposed(A) == A or not (drawn := _matrix(rng, asked, A, n)):
        return None
    det = abs(int(Matrix.of_integers(A).det()))  # type: ignore[arg-type]
    least = min(2, asked["denominator"]) if free else 1
    return drawn if least <= det and not (inverted and det > asked["denominator"]) else None


def _multiply(rng: Random, asked: Asked) -> Arguments | None:
    (m, n), inner = _shape(asked), asked["inner"] or asked["size"]
    A, B = entries(rng, m, inner, asked["largest"]), entries(rng, inner, n, asked["largest"])
    if A != B and all(is_fit_to_set(M, asked["largest"]) for M in (A, B)):
        return {"A": typed(A), "B": typed(B)}
    return None


def _rref(rng: Random, asked: Asked) -> Arguments | None:
    m, n = _shape(asked, more_columns=1)
    rank = rank_of(asked, m, n, min(m - asked["parameter"], n - 1))
    if asked["parameter"] and rank == min(m, n):
        raise InputError(f"The rank is that of the special case, so it must be under {rank}.")
    return _matrix(rng, asked, of_rank(rng, m, n, rank, asked["largest"]), rank)


def _solve(rng: Random, asked: Asked) -> Arguments | None:
    (m, n), largest = _shape(asked), asked["largest"]
    letter = asked["parameter"]
    if letter and asked["equations"]:
        raise InputError("A system with a parameter is drawn as A and b: drop equations.")
    solutions = asked["solutions"] or ("infinite" if m < n or letter else "unique")
    if solutions == "unique" and m < n:
        raise InputError(f"{m} equations in {n} unknowns cannot have a unique solution.")
    if solutions == "unique" and letter:
        raise InputError("With a parameter, solutions is that of the special case: not unique.")
    rank = {"unique": n, "infinite": min(m - letter, n - 1), "none": min(m - 1, n)}[solutions]
    rank = min(rank, n - letter)
    A, x = of_rank(rng, m, n, rank, largest), entries(rng, n, 1, largest)
    b = product(A, x)
    if solutions == "none":
        b[-1][0] += rng.choice((-3, -2, -1, 1, 2, 3))
    if [0] in x or len(set(map(tuple, x))) == 1 or max(abs(v) for (v,) in b) > 2 * largest:
        return None
    drawn = _matrix(rng, asked, A, rank)
    if not drawn or (solutions == "none") != (
        Matrix.of_integers(A).solve(Matrix.of_integers(b)) is None
    ):
        return None
    if not asked["equations"]:
        return drawn | {"b": typed(b)}
    rows = zip(drawn["A"].split("; "), b, strict=True)
    return {"A": "; ".join(_equation(row.split(), right) for row, (right,) in rows)}


def _equation(row: list[str], right: int) -> str:
    names = "xyz" if len(row) <= 3 else [f"x{j + 1}" for j in range(len(row))]
    terms = (
        {"1": "", "-1": "-"}.get(a, a) + x for a, x in zip(row, names, strict=False) if a != "0"
    )
    return f"{' + '.join(terms).replace('+ -', '- ')} = {right}"


def _lu(rng: Random, asked: Asked) -> Arguments | None:
    n = asked["size"]
    L, U = integers.factors(rng, n, n, n, asked["largest"])
    if asked["swap"]:
        # The last two rows come in the wrong order, so a pivot is 0.
        L[-1][-2] = 0
        L[-2:] = L[-1], L[-2]
    A = product(L, U)
    if asked["swap"] and n == 2:
        return {"A": typed(A)} if A[1][1] else None
    return _matrix(rng, asked, A, n)


def _swapped(result: Any, asked: Asked) -> bool:
    return bool(asked["swap"] == (Matrix.identity(asked["size"]) != result.P))


def orthogonalisable(rng: Random, asked: Asked, m: int, n: int) -> Rows | None:
    """A matrix on which Gram-Schmidt finds whole vectors of pleasant lengths."""
    if m < n:
        raise InputError(f"{n} columns of {m} rows cannot be independent: ask for more rows.")
    vectors = integers.orthogonal(rng, m, n, asked["denominator"])
    if vectors is None:
        return None
    R = integers.triangle(rng, n, n, asked["largest"] * 2 // 3)
    for i in range(n):
        R[i][i] = rng.choice((1, 1, 2))
    return product(transposed(vectors), R) if all(R[0]) else None


def _qr(rng: Random, asked: Asked) -> Arguments | None:
    A = orthogonalisable(rng, asked, *_shape(asked))
    return _matrix(rng, asked, A, 2) if A else None


def _eigen(rng: Random, asked: Asked) -> Arguments | None:
    n, shape = asked["size"], asked["eigenvalues"]
    if shape == "repeated" and n == 2:
        raise InputError(
            "A 2×2 matrix with two eigenvectors for one eigenvalue is a multiple of I. Ask for "
            'size = 3, or eigenvalues = "defective".'
        )
    top = max(n, asked["largest"] * 2 // (n + 1))
    values = rng.sample([k for k in range(-top // 2 - 1, top + 2) if k], n)
    J = [[value * (i == j) for j in range(n)] for i, value in enumerate(values)]
    if shape != "distinct":
        J[1][1] = J[0][0]
    if shape in ("defective", "complex"):
        J[0][1] = rng.randint(1, 3)
        J[1][0] = -J[0][1] if shape == "complex" else 0
    return _matrix(rng, asked, integers.similar(rng, J), n)


RECIPES = {
    "det": Recipe((SIZE, _SINGULAR, _PARAMETER), ("A",), _square),
    "inverse": Recipe(
        (SIZE, _SINGULAR, _PARAMETER), ("A",), lambda rng, asked: _square(rng, asked, True)
    ),
    "multiply": Recipe(
        (SIZE, ROWS, count("inner", "columns of A and rows of B", None, 2, MOST), COLUMNS),
        ("A", "B"),
        _multiply,
    ),
    "rref": Recipe((SIZE, ROWS, COLUMNS, RANK, _PARAMETER), ("A",), _rref),
    "solve": Recipe(
        (
            SIZE,
            ROWS,
            COLUMNS,
            choice("solutions", "how many", "unique infinite none"),
            _PARAMETER,
            flag("equations", "written as equations, not as A and b"),
        ),
        ("A", "b"),
        _solve,
    ),
    "lu": Recipe((SIZE, flag("swap", "two rows have to be swapped")), ("A",), _lu, _swapped),
    "qr": Recipe((SIZE, ROWS, COLUMNS), ("A",), _qr, cost=8),
    "eigen": Recipe(
        (
            count("size", "rows and columns", 3, 2, MOST - 1),
            choice("eigenvalues", "their kind", "distinct repeated defective complex", "distinct"),
        ),
        ("A",),
        _eigen,
        room=lambda asked: 2 * 3 ** max(0, asked["size"] - 3),
    ),
}
