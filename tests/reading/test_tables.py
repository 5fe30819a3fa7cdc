"""A matrix from a file."""

import pytest

from derive.core.errors import InputError
from derive.reading.content import Content
from derive.reading.tables import read_matrix_file
from derive.reading.values import read_matrix


def read(text, **options):
    return read_matrix_file(Content("a.csv", text.encode()), **options)


@pytest.mark.parametrize(
    "text",
    [
        "1,0.5\n-3,4\n",
        "1;0,5;\r\n−3;4;\r\n",
        "1 1/2\n\n-3 4\n",
        "1 1/2; -3 4",
        "1 0.5;\n-3 4\n",
        "[[1, 0.5],\n [-3, 4]]\n",
        "A = [1 0.5\n-3 4]\n",
        "Matrix A\n\n1,0.5\n-3,4\n",
        "first,second\n1,0.5\n-3,4\n",
        "V1,V2\n1,0.5\n-3,4\n",
        ",a,b\nr,1,0.5\ns,-3,4\n",
        ",0,1\n0,1,0.5\n1,-3,4\n",
        "top,1,0.5\nbottom,-3,4\n",
        "| 1 | 0.5 |\n|---|---|\n| -3 | 4 |\n",
        "\\begin{bmatrix}\n1 & 0.5 \\\\\n-3 & 4\n\\end{bmatrix}\n",
    ],
)
def test_a_variant_reads_as_the_typed_matrix(text):
    assert read(text) == read_matrix("1 1/2; -3 4", "A")


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("a,b\nc,d\n", "a b; c d"),
        ("k - 1, 2m\n3, k^2\n", "k-1 2m; 3 k^2"),
        ("k - 1 2\n3 k\n", "k-1 2; 3 k"),
        ("exp(1),1\nlog2(3),3\n", "exp(1) 1; log2(3) 3"),
        ("1-lambda,k\n2,3-lambda\n", "1-λ k; 2 3-λ"),
        ("1\n2\n3\n", "1; 2; 3"),
        ("1 2 | 3\n4 5 | 6\n", "1 2 3; 4 5 6"),
    ],
)
def test_letters_and_shapes(text, typed):
    assert read(text) == read_matrix(typed, "A")


def test_complex_entries():
    assert read("i,1\n2,1+i\n", complex=True) == read_matrix("i 1; 2 1+i", "A", complex=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3\n", "row 2 has 1 entr"),
        ("1,2\n3,\n", "row 2, column 2: the cell is empty"),
        ("1,2\n3,NA\n", "row 2, column 2"),
        ("1,2\n3,four\n", "row 2, column 2"),
        ("one,2\n3,4\n5,6\n", "row 1, column 1"),
        ("1,2\n" * 21, "Too many rows"),
        ("1,2\n" * 5000, "Too many rows"),
        ("\n\n", "empty"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
