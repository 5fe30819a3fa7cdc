"""Random matrices of small integers, built so that their working stays small."""

from itertools import combinations
from math import gcd, isqrt
from operator import mul
from random import Random

type Rows = list[list[int]]


def dot(u: list[int], v: list[int]) -> int:
    return sum(map(mul, u, v, strict=True))


def transposed(A: Rows) -> Rows:
    return list(map(list, zip(*A, strict=True)))


def product(A: Rows, B: Rows) -> Rows:
    columns = transposed(B)
    return [[dot(row, column) for column in columns] for row in A]


def entries(rng: Random, m: int, n: int, largest: int) -> Rows:
    """Any entries: small ones oftener than large, and positive ones oftener than negative."""
    top = max(min(largest, 2), round(largest * (0.8 if m * n <= 4 else 0.55)))
    pool = [*range(-top, top + 1), *range(1, top + 1), 1, -1]
    return [rng.choices(pool, k=n) for _ in range(m)]


def triangle(rng: Random, m: int, n: int, largest: int) -> Rows:
    """Ones on the diagonal and zeros under it."""
    top = max(1, round(largest / (1.5 * max(m, n) - 2 or 1)))
    pool = [*range(-top, 0), *range(1, top + 1), 1, -1] * 2 + [0] * max(1, m - 2)
    return [[rng.choice(pool) if j > i else int(i == j) for j in range(n)] for i in range(m)]


def factors(rng: Random, m: int, n: int, rank: int, largest: int) -> tuple[Rows, Rows]:
    """L and U of this rank, whose pivots are mostly ±1."""
    L, U = transposed(triangle(rng, rank, m, largest)), triangle(rng, rank, n, largest)
    for i in range(rank):
        U[i][i] = rng.choice((1, 1, 1, -1))
    for i in rng.sample(range(rank), min(rank, 2)):
        U[i][i] *= rng.randint(1, max(2, largest // 3))
    return L, U


def of_rank(rng: Random, m: int, n: int, rank: int, largest: int) -> Rows:
    A = product(*factors(rng, m, n, rank, largest))
    if rng.random() < 0.5:
        rng.shuffle(A)
    return A


def orthogonal(rng: Random, m: int, n: int, denominator: int) -> Rows | None:
    """n orthogonal vectors, each with a length whose reciprocal has a small denominator."""
    vectors: Rows = []
    pool = (-2, -1, -1, 0, 1, 1, 1, 2) if m > 2 else range(-4, 5)
    for _ in range(20 * m):
        v = rng.choices(pool, k=m)
        for u in vectors:
            square, along = dot(u, u), dot(u, v)
            v = [square * a - along * b for a, b in zip(v, u, strict=True)]
        v = [a // (gcd(*v) or 1) for a in v]
        square = dot(v, v)
        if 1 < (isqrt(square) if isqrt(square) ** 2 == square else square) <= denominator:
            vectors.append(v)
            if len(vectors) == n:
                return vectors
    return None


def similar(rng: Random, J: Rows) -> Rows:
    """PJP⁻¹, for a P of small integers whose inverse has integers too."""
    A = [row[:] for row in J]
    for _ in range(2 * len(A) - rng.randrange(2)):
        (i, j), c = rng.sample(range(len(A)), 2), rng.choice((1, -1, 1, -1, 2, -2))
        A[i] = [a + c * b for a, b in zip(A[i], A[j], strict=True)]
        for row in A:
            row[j] -= c * row[i]
    return A


def is_fit_to_set(A: Rows, largest: int, rank: int = 2) -> bool:
    """Small, and with no short cut: few zeros, and no row that is a multiple of another."""
    flat = [a for row in A for a in row]
    if max(map(abs, flat)) > largest or flat.count(0) > (len(flat) - 1) // 4:
        return False
    if any(len(line) - line.count(0) < min(2, len(line) - 1) for line in (*A, *transposed(A))):
        return False
    return rank == 1 or not any(
        dot(u, v) ** 2 == dot(u, u) * dot(v, v) for u, v in combinations(A, 2)
    )
