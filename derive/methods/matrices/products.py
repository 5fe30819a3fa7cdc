"""The product of two matrices: each entry is a row times a column."""

from collections.abc import Iterator
from typing import NamedTuple

from derive.core.exact import ONE
from derive.core.formula import Name, Product, dot, subscript, times
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule

ENTRY = Rule("entry", ("c{0}{1}", "AB{0}{1}"), role=Role.ONE_LINE)
PRODUCT = Rule("product", ("C", "product", "AxB"), asked=True)
CHECK = Rule("check_product")


class Multiplied(NamedTuple):
    product: Matrix


def wrong_products(A: Matrix, B: Matrix) -> Iterator[tuple[str, Matrix]]:
    if A.shape == B.shape:
        pairs = zip(A.rows, B.rows, strict=True)
        yield "entrywise-product", Matrix((a * b for a, b in zip(*p, strict=True)) for p in pairs)
    if B.shape[1] == A.shape[0]:
        yield "reversed-product", B @ A
    if B.shape[0] == B.shape[1]:
        yield "rows-by-rows", A @ B.T


def multiply(rec: Recorder, A: Matrix, B: Matrix) -> Multiplied:
    a, b, columns = Name("A"), Name("B"), B.T.rows
    with rec.under() as entries:
        C = Matrix(
            [
                rec.step(ENTRY, Name("c", subscript(i, j)), dot(row, column), at=(i, j))
                for j, column in enumerate(columns, 1)
            ]
            for i, row in enumerate(A.rows, 1)
        )
    C = rec.step(
        PRODUCT, times(a, b), value=C, steps=entries, mistakes=lambda: wrong_products(A, B)
    )
    rec.answer(rec.identify(PRODUCT))
    rec.answer(*(entry.id for entry in entries))

    # (AB)u = A(Bu) tests every entry at once, by another route.
    u, ones = Name("u"), Matrix.vector([ONE] * B.shape[1])
    rec.step(CHECK, times(Product((a, b)), u), times(C, ones), at=(1,), u=ones)
    rec.step(CHECK, times(a, Product((b, u))), times(A, B @ ones), at=(2,))
    return Multiplied(C)
