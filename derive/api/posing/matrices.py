"""The matrix problems."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from derive.api.problem import Problem, runs
from derive.core.errors import InputError, excerpt
from derive.core.formula import Name
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import effort
from derive.methods.matrices.polynomials import is_complex, letters_in
from derive.reading.content import Content
from derive.reading.values import read_matrix

Run = Callable[[Recorder], Any]
_GIVEN = Rule("given")


def _method(module: str, name: str = "") -> Any:
    """A method, loaded only when its problem is posed."""
    return getattr(import_module(f"derive.methods.matrices.{module}"), name or module)


def _read(given: Any, name: str, complex: bool, **file: Any) -> Matrix:
    if isinstance(given, Content):
        from derive.reading.tables import read_matrix_file

        return read_matrix_file(given, complex=complex, **file)
    return read_matrix(given, f"matrix {name}" if name.isupper() else f"vector {name}", complex)


def _size(A: Matrix) -> str:
    return "×".join(map(str, A.shape))


def _square(A: Matrix, what: str) -> Matrix:
    if A.shape[0] != A.shape[1]:
        raise InputError(f"Only a square matrix has {what}, and matrix A is {_size(A)}.")
    return A


def _right_side(given: Any, A: Matrix, **reading: Any) -> Matrix:
    b, m = _read(given, "b", **reading), A.shape[0]
    if 1 not in b.shape:
        raise InputError(f"The right-hand side b is one column or one row, but it is {_size(b)}.")
    if max(b.shape) != m:
        raise InputError(
            f"b needs an entry for each row of A, but A is {_size(A)} and b has {max(b.shape)}."
        )
    return Matrix.vector(b)


def _problem(
    kind: str, matrices: dict[str, Matrix], methods: Mapping[str, Run], complex: bool, **more: Any
) -> Problem:
    entries = [a for M in matrices.values() for a in M]

    def bounded(method: str, run: Run) -> Run:
        def go(rec: Recorder) -> Any:
            effort.refuse_long_algebra(kind, method, list(methods), *matrices.values())
            for name, M in matrices.items() if rec.checking else ():
                rec.step(_GIVEN, Name(name), at=(name,), value=M)  # so that work may name it
            return run(rec)

        return go

    return Problem(
        kind,
        matrices,
        {method: bounded(method, run) for method, run in methods.items()},
        {"symbols": letters_in(entries), "complex": complex or is_complex(entries), **more},
        complex or is_complex(entries),
    )


def det(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "a determinant")
    method = method or effort.usual_method("det", "cofactor", A)
    methods = runs(_method("determinants", "det"), method, "cofactor gauss", A)
    return _problem("det", {"A": A}, methods, reading["complex"])


def inverse(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "an inverse")
    method = method or effort.usual_method("inverse", "adjugate", A)
    complex = reading["complex"] or is_complex(A)
    methods = runs(_method("inverses", "inverse"), method, "adjugate gauss", A, complex)
    return _problem("inverse", {"A": A}, methods, complex)


def multiply(A: Any, B: Any, **reading: Any) -> Problem:
    A, B = _read(A, "A", **reading), _read(B, "B", **reading)
    if A.shape[1] != B.shape[0]:
        raise InputError(
            f"AB needs as many columns in A as rows in B, but A is {_size(A)} and B is {_size(B)}."
        )
    methods = {"rows-by-columns": lambda rec: _method("products", "multiply")(rec, A, B)}
    return _problem("multiply", {"A": A, "B": B}, methods, reading["complex"])


def rref(A: Any, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    complex = reading["complex"] or is_complex(A)
    methods = {"gauss": lambda rec: _method("echelon", "rref")(rec, A, complex)}
    return _problem("rref", {"A": A}, methods, complex)


def solve(A: Any, b: Any, method: str, unknowns: Any, **reading: Any) -> Problem:
    from derive.reading import equations

    typed = b is None
    if isinstance(A, list | tuple) and typed and all(isinstance(item, str) for item in A):
        A = "\n".join(A)
    if isinstance(A, str) and "=" in A and typed:
        A, b, names = equations.read_equations(A, unknowns, reading["complex"])
    elif typed:
        raise InputError(
            'The right-hand side b is missing. Give A and b, or "x + y = 3; x - y = 1".'
        )
    else:
        A = _read(A, "A", **reading)
        b = _right_side(b, A, **reading)
        names = _unknowns(unknowns, A.beside(b))
    square = A.shape[0] == A.shape[1]
    if method != "gauss" and not square:
        raise InputError(
            f"--method {method} needs as many equations as unknowns, but the matrix of this "
            f"system is {_size(A)}. Use --method gauss."
        )
    complex = reading["complex"] or is_complex(A.beside(b))
    others = "gauss cramer inverse" if square else ""
    methods = runs(_method("solving", "solve"), method, others, A, b, names, complex)
    return _problem("solve", {"A": A, "b": b}, methods, complex, as_equations=typed)


def _unknowns(given: Any, M: Matrix) -> tuple[str, ...]:
    from derive.reading.equations import read_unknowns

    n = M.shape[1] - 1
    names = _method("unknowns", "numbered")(n) if given is None else read_unknowns(given)
    if len(names) != n:
        raise InputError(
            f"--unknowns needs one letter for each column of A: {n}, not {len(names)}."
        )
    if clash := sorted(set(names) & set(letters_in(M))):
        raise InputError(
            f"The unknown {excerpt(clash[0])} is also in an entry. Choose others with --unknowns."
        )
    return tuple(names)


def lstsq(A: Any, b: Any, method: str | None, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    b = _right_side(b, A, **reading)
    if clash := set(letters_in(A.beside(b))) & set(_method("unknowns", "numbered")(A.shape[1])):
        raise InputError(f"{excerpt(min(clash))} is an unknown, so it cannot be in an entry.")
    method = method or ("adjugate" if A.shape[1] <= 3 else "gauss")
    others = "adjugate gauss qr" if any(A) else "adjugate gauss"
    if method == "qr":
        _not_zero(A)
    methods = runs(_method("least_squares", "lstsq"), method, others, A, b)
    return _problem("lstsq", {"A": A, "b": b}, methods, reading["complex"])


def lu(A: Any, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    return _problem(
        "lu", {"A": A}, {"gauss": lambda rec: _method("lu")(rec, A)}, reading["complex"]
    )


def qr(A: Any, **reading: Any) -> Problem:
    A = _not_zero(_read(A, "A", **reading))
    methods = {"gram-schmidt": lambda rec: _method("qr")(rec, A)}
    return _problem("qr", {"A": A}, methods, reading["complex"])


def _not_zero(A: Matrix) -> Matrix:
    if not any(A):
        raise InputError(
            "Every entry of matrix A is zero, so Gram-Schmidt has no vector to start from."
        )
    return A


def eigen(A: Any, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "eigenvalues")
    methods = {"characteristic": lambda rec: _method("eigen")(rec, A)}
    return _problem("eigen", {"A": A}, methods, reading["complex"])
