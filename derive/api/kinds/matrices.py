"""The matrix problems."""

from derive.api.options import FILE, Kind, Option, choice, flag

_MATRIX = 'a matrix, such as "1 2; 3 4", or a table file'
_A, _B = (Option(name, _MATRIX, "matrix", positional=True, required=True) for name in "AB")
_RIGHT = Option("b", 'the right-hand side, such as "5; 6"', "matrix", positional=True)
_READING = (flag("complex", "read i as the imaginary unit"), *FILE)

KINDS: tuple[Kind, ...] = (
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
    Kind(
        "rref",
        "the reduced row echelon form, rank, null space and column space",
        "matrices",
        (_A, *_READING),
        ('"1 2 1 3; 2 4 0 4; 3 6 1 7"', '"1 k; k 4"'),
    ),
    Kind(
        "solve",
        "all solutions of a linear system",
        "matrices",
        (
            _A._replace(help='a matrix, a table file, or equations such as "x + y = 3; x - y = 1"'),
            _RIGHT,
            choice("method", "how to solve it", "gauss cramer inverse", "gauss"),
            Option("unknowns", 'the unknowns in order, such as "x y z"', metavar="LETTERS"),
            *_READING,
        ),
        ('"2x + y = 5; x - y = 1"', '"k 1; 4 k" "1; 2"', '"2 1; 1 -1" "5; 1" --method cramer'),
    ),
    Kind(
        "lstsq",
        "the least-squares solution of Ax = b, with its projection and residual",
        "matrices",
        (
            _A,
            _RIGHT._replace(required=True),
            choice("method", "adjugate up to three unknowns, gauss above", "adjugate gauss qr"),
            *_READING,
        ),
        ('"1 0; 1 1; 1 2" "6; 0; 0"', '"1 0; 1 1; 1 2" "6; 0; 0" --method qr'),
    ),
    Kind(
        "lu",
        "the factorisation PA = LU",
        "matrices",
        (_A, *_READING),
        ('"2 1 1; 4 -6 0; -2 7 2"',),
    ),
    Kind(
        "qr",
        "the factorisation A = QR, by Gram-Schmidt",
        "matrices",
        (_A, *_READING),
        ('"1 1 0; 1 0 1; 0 1 1"',),
    ),
    Kind(
        "eigen",
        "the eigenvalues, eigenvectors and diagonalisation of a matrix",
        "matrices",
        (_A, *_READING),
        ('"4 1; 2 3"', '"2 1 0; 0 2 0; 0 0 3"'),
    ),
)
