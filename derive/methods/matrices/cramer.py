"""Cramer's rule: each unknown is a quotient of two determinants."""

from collections.abc import Sequence
from typing import NamedTuple

from derive.core import limits
from derive.core.errors import InputError
from derive.core.exact import Value
from derive.core.formula import Formula, Name, Quotient
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.matrices import cofactors
from derive.methods.matrices.polynomials import conditions

REPLACED = Rule("replaced", asked=True, role=Role.ZEROED)
MATRIX = Rule("replaced_matrix", ("A{0}(b)",))
QUOTIENT = Rule("quotient")

_D = Name("D")


class Quotients(NamedTuple):
    x: Matrix | None  # None when the determinant is zero
    det: Value


def by_cramer(rec: Recorder, A: Matrix, b: Matrix, unknowns: Sequence[Name]) -> Quotients:
    """xⱼ = Dⱼ/D, where Dⱼ is the determinant of A with b in place of column j."""
    n = A.shape[0]
    if n > limits.ADJUGATE_SIZE:
        raise InputError(
            f"Cramer's rule for {n} unknowns needs {n + 1} large determinants; the limit for this "
            f"method is {limits.ADJUGATE_SIZE} unknowns. Use --method gauss."
        )
    D = cofactors.determinant(rec, cofactors.DETERMINANT, _D, A, spellings=["det A"])
    numbered = all(unknown.sub and unknown.text == unknowns[0].text for unknown in unknowns)
    numerators: list[tuple[Formula, Value]] = []
    for j, unknown in enumerate(unknowns):
        index = unknown.sub if numbered else unknown.text + unknown.sub
        from_one = not unknown.sub or bool(rec.found(rf"(?:d|δ|deta){n}"))  # even for a₀, a₁
        marks = {index, unknown.text + unknown.sub, *[str(j + 1)] * from_one}
        forms = ("D{}", "Δ{}", "det A{}", "|A{}|", "det{}", "det A{}(b)", "|A{}(b)|")
        name = Name("D", index)
        M = A.columns(0, j).beside(b).beside(A.columns(j + 1))
        bare = [f"A{j + 1}"] if rec.found(r"(?<!det)a\db?=") and "a" not in unknown.text else []
        if bare:  # the matrix, or else its determinant
            M = rec.step(MATRIX, Name("A", str(j + 1)), at=(j + 1,), value=M)
        value = cofactors.determinant(
            rec,
            REPLACED,
            name,
            M,
            at=(j + 1,),
            spellings=[form.format(mark) for form in forms for mark in sorted(marks)] + bare,
        )
        numerators.append((name, value))
    if not D:
        return Quotients(None, D)
    assumed = conditions([D])
    x = [
        rec.step(
            QUOTIENT,
            None,
            Quotient(name, _D),
            Quotient(value, D),
            at=(j,),
            unknown=unknown,
            assumed=assumed,
        )
        for j, (unknown, (name, value)) in enumerate(zip(unknowns, numerators, strict=True), 1)
    ]
    return Quotients(Matrix.vector(x), D)
