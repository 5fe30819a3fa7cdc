"""The matrix problems."""

from __future__ import annotations

from typing import Any

from derive.api.problem import Problem, runs
from derive.core.errors import InputError
from derive.core.exact import letters
from derive.core.matrix import Matrix
from derive.methods.matrices import determinants, inverses, products
from derive.reading.content import Content
from derive.reading.values import read_matrix


def _read(given: Any, name: str, complex: bool, **file: Any) -> Matrix:
    if isinstance(given, Content):
        from derive.reading.tables import read_matrix_file

        return read_matrix_file(given, complex=complex, **file)
    return read_matrix(given, f"matrix {name}", complex)


def _size(A: Matrix) -> str:
    return "×".join(map(str, A.shape))


def _square(A: Matrix, what: str) -> Matrix:
    if A.shape[0] != A.shape[1]:
        raise InputError(f"Only a square matrix has {what}, and matrix A is {_size(A)}.")
    return A


def _problem(kind: str, matrices: dict[str, Matrix], methods: Any, complex: bool) -> Problem:
    symbols = {s for M in matrices.values() if not M.is_rational for a in M for s in letters(a)}
    return Problem(kind, matrices, methods, {"symbols": sorted(symbols)}, complex)


def det(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "a determinant")
    method = method or ("cofactor" if A.shape[0] <= 3 else "gauss")
    methods = runs(determinants.det, method, "cofactor gauss", A)
    return _problem("det", {"A": A}, methods, reading["complex"])


def inverse(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "an inverse")
    method = method or ("adjugate" if A.shape[0] <= 3 else "gauss")
    methods = runs(inverses.inverse, method, "adjugate gauss", A)
    return _problem("inverse", {"A": A}, methods, reading["complex"])


def multiply(A: Any, B: Any, **reading: Any) -> Problem:
    A, B = _read(A, "A", **reading), _read(B, "B", **reading)
    if A.shape[1] != B.shape[0]:
        raise InputError(
            f"AB needs as many columns in A as rows in B, but A is {_size(A)} and B is {_size(B)}."
        )
    methods = {"rows-by-columns": lambda rec: products.multiply(rec, A, B)}
    return _problem("multiply", {"A": A, "B": B}, methods, reading["complex"])
