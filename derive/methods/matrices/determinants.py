"""The determinant, by cofactors or by row reduction, checked by another route."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import sympy

from derive.core.evaluation import scalar
from derive.core.exact import ONE, Expr, Value, factors, letters, to_sympy
from derive.core.formula import Formula, Neg, Quotient, Sum, Transpose, call
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.rows import Swap
from derive.core.steps import Rule
from derive.methods.matrices import cofactors
from derive.methods.matrices.cofactors import A_NAME, DET, DETERMINANT
lazy from derive.methods.matrices.elimination import Reduced, reduce_rows

CHECK = Rule("check_det")

_EXPANDED = 6  # the largest matrix with letters or roots that is checked by its cofactors


class Determinant(NamedTuple):
    det: Value | Expr  # in factors, if it has letters


def by_cofactors(rec: Recorder, A: Matrix) -> Value:
    cofactors.refuse_long_expansion(A)
    return cofactors.expand(rec, A, cofactors.needed_cofactors(rec, A))


def _from_echelon(reduced: Reduced) -> tuple[Formula, int, Value]:
    """The product of the diagonal over what the operations multiplied it by; and those effects."""
    swaps = sum(isinstance(operation, Swap) for operation in reduced.operations)
    scale = prod((each.determinant for each in reduced.operations), start=ONE) * (-1) ** swaps
    diagonal = cofactors.diagonal(reduced.matrix)
    formula: Formula = diagonal if scale == 1 else Quotient(diagonal, scale)
    # A sum of one term keeps its brackets.
    return Neg(Sum((formula,))) if swaps % 2 else formula, swaps, scale


def by_reduction(rec: Recorder, A: Matrix) -> Value:
    reduced = reduce_rows(rec, A, form="echelon")
    formula, swaps, scale = _from_echelon(reduced)
    diagonal, sign = cofactors.diagonal(reduced.matrix), (-1) ** swaps

    def mistakes() -> Iterator[tuple[str, Value]]:
        yield "scaling-ignored", scalar(diagonal) * sign
        yield "scaling-reversed", scalar(diagonal) * sign * scale
        yield "swap-ignored", scalar(diagonal) / scale

    return rec.step(  # type: ignore[no-any-return]
        DETERMINANT,
        DET,
        formula,
        mistakes=mistakes,
        shape="reduced",
        swaps=swaps,
        scale=scale,
        assumed=tuple(reduced.assumed),
    )


METHODS = {"cofactor": by_cofactors, "gauss": by_reduction}


def det(rec: Recorder, A: Matrix, method: str) -> Determinant:
    value = METHODS[method](rec, A)
    rec.answer(rec.identify(DETERMINANT))
    n = A.shape[0]
    if n > 1 and not rec.checking:
        used = cofactors.best_line(A)
        line = next(line for line in reversed(cofactors.lines(n)) if line != used)
        places = line.non_zero(A)
        if n <= _EXPANDED or A.is_rational:
            terms = cofactors.alternating((p, A[p], A.without(*p).det()) for p in places)
            written = [cofactors.along_line(A, places)] if places and n in (3, 4) else []
            rec.step(CHECK, None, *written, terms, line=line, zeros=len(places) < n)
        else:
            U = reduce_rows(Recorder(), A.T, form="echelon")
            rec.step(CHECK, call("det", Transpose(A_NAME)), _from_echelon(U)[0], line=None)
    if not letters(value):
        return Determinant(value)
    number, powers = factors(value)
    return Determinant(sympy.Mul(to_sympy(number), *(to_sympy(f) ** k for f, k in powers)))
