"""The matrix problems."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from derive.api.problem import Problem, runs
from derive.core.errors import InputError, excerpt
from derive.core.exact import is_whole, numerator
from derive.core.formula import Name
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import GIVEN
from derive.methods.matrices import effort
from derive.methods.matrices.polynomials import is_complex, letters_in
from derive.methods.matrices.spaces import vector_name
from derive.reading.content import Content, decode
from derive.reading.values import read_matrix
lazy from derive.methods.matrices.determinants import det as work_det
lazy from derive.methods.matrices.echelon import rref as work_rref
lazy from derive.methods.matrices.eigen import eigen as work_eigen
lazy from derive.methods.matrices.inverses import inverse as work_inverse
lazy from derive.methods.matrices.least_squares import lstsq as work_lstsq
lazy from derive.methods.matrices.lu import lu as work_lu
lazy from derive.methods.matrices.products import multiply as work_multiply
lazy from derive.methods.matrices.qr import qr as work_qr
lazy from derive.methods.matrices.solving import solve as work_solve
lazy from derive.methods.matrices.unknowns import numbered
lazy from derive.reading.equations import read_equations, read_unknowns
lazy from derive.reading.tables import read_matrix_file


def _read(given: Any, name: str, complex: bool, **file: Any) -> Matrix:
    if isinstance(given, Content):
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


@lru_cache(maxsize=16)
def _vector_names(*symbols: str) -> dict[str, Name]:
    return {letter: vector_name(letter, symbols) for letter in "bepvx"}


def _by_letters(rec: Recorder, A: Matrix) -> Matrix:
    """Work may call the entries of a 2×2 matrix a, b, c and d."""
    if A.shape != (2, 2) or letters_in(A):
        return A
    a, b, c, d = (
        rec.step(GIVEN, Name(s), at=(s,), value=x) for s, x in zip("abcd", A, strict=True)
    )
    return Matrix([[a, b], [c, d]])


def _problem(
    kind: str,
    matrices: dict[str, Matrix],
    complex: bool,
    run: Callable[..., Any],
    methods: str,
    **more: Any,
) -> Problem:
    """`run(rec, *matrices, method)` works it by any of `methods`, of which the first is shown."""
    entries = [*M for M in matrices.values()]
    names = list(dict.fromkeys(methods.split()))
    symbols, complex = letters_in(entries), complex or is_complex(entries)

    def work(rec: Recorder, method: str) -> Any:
        given = list(matrices.values())
        if rec.checking:  # work may name these, and may go on from a wrong copy of one
            given = [rec.step(GIVEN, Name(s), at=(s,), value=M) for s, M in matrices.items()]
            if kind in ("det", "inverse") and all(rec.mentions(f"{s}=") for s in "abcd"):
                given = [_by_letters(rec, given[0])]
        return run(rec, *given, method)

    def go(rec: Recorder, method: str) -> Any:
        return effort.bounded(rec, work, method, names, bool(symbols), matrices["A"].shape[1])

    named = _vector_names(*symbols)
    return Problem(
        kind,
        matrices,
        runs(go, names),
        {"symbols": symbols, "complex": complex, "named": named, **more},
        complex,
        # Whole numbers lead to fractions by hand, and never to decimals.
        fractions=all(map(is_whole, map(numerator, entries))),
    )


def det(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "a determinant")
    method = method or effort.usual_method("cofactor", A)
    return _problem("det", {"A": A}, reading["complex"], work_det, f"{method} cofactor gauss")


def inverse(A: Any, method: str | None, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "an inverse")
    method = method or effort.usual_method("adjugate", A)
    run = partial(work_inverse, complex=reading["complex"] or is_complex(A))
    return _problem("inverse", {"A": A}, reading["complex"], run, f"{method} adjugate gauss")


def multiply(A: Any, B: Any, **reading: Any) -> Problem:
    A, B = _read(A, "A", **reading), _read(B, "B", **reading)
    if A.shape[1] != B.shape[0]:
        raise InputError(
            f"AB needs as many columns in A as rows in B, but A is {_size(A)} and B is {_size(B)}."
        )
    matrices = {"A": A, "B": B}
    return _problem(
        "multiply", matrices, reading["complex"], _only(work_multiply), "rows-by-columns"
    )


def _only(method: Callable[..., Any]) -> Callable[..., Any]:
    """A problem's one method, which need not be told its name."""
    return lambda *arguments: method(*arguments[:-1])


def rref(A: Any, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    run = partial(work_rref, complex=reading["complex"] or is_complex(A))
    return _problem("rref", {"A": A}, reading["complex"], _only(run), "gauss")


def solve(A: Any, b: Any, method: str, unknowns: Any, **reading: Any) -> Problem:
    if b is None and isinstance(A, list | tuple) and all(isinstance(item, str) for item in A):
        A = "\n".join(A)
    if b is None and isinstance(A, Content):
        A = decode(A, reading["encoding"])
    if typed := isinstance(A, str) and "=" in A:
        if b is not None:
            raise InputError("Equations have their own right-hand sides, so b cannot be given.")
        A, b, names = read_equations(A, unknowns, reading["complex"])
    elif b is None:
        raise InputError('The right-hand side b is missing. Give it, or equations: "x + y = 3".')
    else:
        A = _read(A, "A", **reading)
        b = _right_side(b, A, **reading)
        names = _unknowns(unknowns, A, b)
    square = A.shape[0] == A.shape[1]
    if method != "gauss" and not square:
        raise InputError(
            f"--method {method} needs as many equations as unknowns, but the matrix of this "
            f"system is {_size(A)}. Use --method gauss."
        )
    complex = reading["complex"] or is_complex(A.beside(b))
    run = partial(work_solve, unknowns=names, complex=complex)
    methods = f"{method} gauss cramer inverse" if square else method
    return _problem("solve", {"A": A, "b": b}, complex, run, methods, as_equations=typed)


def _unknowns(given: Any, A: Matrix, b: Matrix) -> tuple[str, ...]:
    n = A.shape[1]
    names = numbered(n) if given is None else read_unknowns(given)
    if len(names) != n:
        raise InputError(f"--unknowns has {len(names)} letters, but A has {n} columns.")
    if clash := set(names) & set(letters_in(A.beside(b))):
        raise InputError(f"{excerpt(min(clash))} is an unknown, so it cannot also be in an entry.")
    return names


def lstsq(A: Any, b: Any, method: str | None, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    b = _right_side(b, A, **reading)
    _unknowns(None, A, b)
    method = method or ("adjugate" if A.shape[1] <= 3 else "gauss")
    methods = f"{method} adjugate gauss qr"
    return _problem("lstsq", {"A": A, "b": b}, reading["complex"], work_lstsq, methods)


def lu(A: Any, **reading: Any) -> Problem:
    return _problem(
        "lu", {"A": _read(A, "A", **reading)}, reading["complex"], _only(work_lu), "gauss"
    )


def qr(A: Any, **reading: Any) -> Problem:
    A = _read(A, "A", **reading)
    return _problem("qr", {"A": A}, reading["complex"], _only(work_qr), "gram-schmidt")


def eigen(A: Any, **reading: Any) -> Problem:
    A = _square(_read(A, "A", **reading), "eigenvalues")
    return _problem("eigen", {"A": A}, reading["complex"], _only(work_eigen), "characteristic")
