"""The matrix problems."""

from derive.api.options import FILE, Kind, Option, choice, flag

_MATRIX = 'a matrix, such as "1 2; 3 4", or a table file'
_A, _B = (Option(name, _MATRIX, "matrix", positional=True, required=True) for name in "AB")
_READING = (flag("complex", "read i as the imaginary unit"), *FILE)

KINDS = (
    Kind(
        "det",
        "the determinant of a matrix",
        "matrices",
        (_A, choice("method", "cofactor up to 3×3, gauss above", "cofactor gauss"), *_READING),
        ('"2 -3 1; 1 2 -1; 2 1 1"', '"0 1 5; 3 -6 9; 2 6 1" --method gauss'),
    ),
    Kind(
        "inverse",
        "the inverse of a matrix, or why there is none",
        "matrices",
        (_A, choice("method", "adjugate up to 3×3, gauss above", "adjugate gauss"), *_READING),
        ('"1 3 0; -2 -5 2; 1 4 3"', '"-1 2; 3 4" --method gauss -o inverse.pdf'),
    ),
    Kind(
        "multiply",
        "the product of two matrices",
        "matrices",
        (_A, _B, *_READING),
        ('"1 2; 3 4" "0 1; -1 5"',),
    ),
)
