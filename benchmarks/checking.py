"""Checking a full working of the quadratic fit, against solving it and rendering the solution."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import sympy

import derive
from benchmarks import harness
from benchmarks.harness import Cost, Row, call, race


class Script(NamedTuple):
    x: list[int]
    y: list[int]
    work: str


def script(rng: Random, slip: bool = False) -> Script:
    """Every step of the adjugate method, perhaps with one cofactor wrong and carried through."""
    x, y = rng.sample(range(1, 9), 4), [rng.randint(1, 30) for _ in range(4)]
    X = sympy.Matrix([[1, v, v * v] for v in x])
    A, b = X.T * X, X.T * sympy.Matrix(y)
    C = A.cofactor_matrix()
    C[1, 2] += 7 * slip
    inverse = C.T / A.det()
    a = inverse * b

    def typed(matrix: sympy.Matrix) -> str:
        return f"[{harness.typed(matrix.tolist())}]"

    lines = [f"X = {typed(X)}", f"X'X = {typed(A)}", f"X'y = {typed(b)}"]
    lines += [f"C{i + 1}{j + 1} = {C[i, j]}" for i in range(3) for j in range(3)]
    lines += [f"det = {' + '.join(f'{A[0, j]}({C[0, j]})' for j in range(3))} = {A.det()}"]
    lines += [f"adj = {typed(C.T)}", f"A^-1 = {typed(inverse)}", f"a = {typed(a)}"]
    lines += [f"y = {a[0]} + ({a[1]})x + ({a[2]})x^2"]
    return Script(x, y, "\n".join(lines))


def solving(given: Script) -> Cost:
    return call(lambda: derive.fit(x=given.x, y=given.y, degree=2).render())


def checking(given: Script) -> Cost:
    return call(lambda: derive.fit(x=given.x, y=given.y, degree=2).check(given.work).render())


def rows() -> Iterator[Row]:
    for slip, task in ((False, "a right working"), (True, "a working with a slip")):
        ours, theirs = race(checking, solving, draw=lambda rng, s=slip: script(rng, s), rounds=41)
        yield Row(
            f"Check {task} of the quadratic fit, and report",
            ours,
            "solving and rendering it",
            theirs,
            within=3,
        )
