"""Vectors as people write them: a row for a column, u·v for uᵀv, and |v| for its length."""

from functools import reduce

from derive.core.evaluation import evaluate
from derive.core.formula import Call, Formula, Grid, Product, Sum, Transpose, map_operands
from derive.core.matrix import Matrix, Quantity


def evaluated(formula: Formula) -> tuple[Formula, Quantity]:
    """A formula and its value. Its vectors are turned only if it has none as it stands."""
    try:
        return formula, evaluate(formula)
    except ArithmeticError:
        formula = _fitted(formula)
        return formula, evaluate(formula)


def _fitted(formula: Formula) -> Formula:
    match formula := map_operands(formula, _fitted):
        case Sum(terms):
            return Sum(tuple(map(_upright, terms)))
        case Product(factors):
            return reduce(_product, factors)
        case Call("abs", (argument,)) if _is_vector(argument):
            return Call("norm", (argument,))
        case Grid(rows, determinant=True) if 1 in (len(rows), len(rows[0])):
            return Call("norm", (Grid(rows),))
        case Grid((row,)) if all(map(_is_vector, row)):  # [q₁ q₂]
            columns = [evaluate(_upright(entry)) for entry in row]
            if len(set(map(_shape, columns))) == 1:
                return Matrix(zip(*columns, strict=True))
    return formula


def _product(left: Formula, right: Formula) -> Formula:
    a, b = _shape(left), _shape(right)
    if not a or not b:
        return Product((left, right))
    if _is_vector(left) and a in (b, b[::-1]) and not (a[1] == b[0] == 1):
        # The determinant of a 1×1 matrix is its entry, which can then scale a vector.
        return Call("det", (Product((Transpose(_upright(left)), _upright(right))),))
    return Product((left, right if a[1] == b[0] else _upright(right)))


def _upright(formula: Formula) -> Formula:
    return Transpose(formula) if _shape(formula)[:1] == (1,) else formula


def _is_vector(formula: Formula) -> bool:
    return 1 in _shape(formula)


def _shape(formula: Formula) -> tuple[int, ...]:
    value = evaluate(formula)
    return value.shape if isinstance(value, Matrix) else ()
