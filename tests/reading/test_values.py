import random
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from sympy import I, Rational, sqrt

from derive.core.errors import InputError
from derive.core.exact import to_sympy
from derive.reading.values import read_assignments, read_list, read_matrix, read_number

k, x, y, z, a, b = sympy.symbols("k x y z a b")
HALF = Rational(1, 2)


def matrix(given, **options):
    return [[to_sympy(v) for v in row] for row in read_matrix(given, "matrix A", **options).rows]


def listed(given):
    return [to_sympy(v) for v in read_list(given, "--x", constant=True)]


@pytest.mark.parametrize(
    "text",
    [
        "1 2; -3 4",
        "[1 2;-3 4]",
        "1,2;-3,4",
        "[[1,2],[-3,4]]",
        "{{1,2},{-3,4}}",
        "((1, 2), (-3, 4))",
        "(1 2; −3 4)",
        "[1 2][-3 4]",
        "1\t2\r\n-3\t4\r\n",
        "|1 2|\n|-3 4|",
        "1 | 2\n-3 | 4",
        "[[ 1.  2.]\n [-3.  4.]]",
        "A = np.array([[1, 2], [-3, 4]])",
        "⎡  1  2 ⎤\n⎣ −3  4 ⎦",
        r"\begin{bmatrix} 1 & 2 \\ -3 & 4 \\ \end{bmatrix}",
        r"\begin{vmatrix}1&2\\-3&4\end{vmatrix}",
        r"$\left[\begin{array}{c|c} 1 & 2 \\[2pt] -3 & \frac{8}{2} \end{array}\right]$",
        "1/2 [2 4; -6 8]",
        "[1 -3; 2 4]^T",
    ],
)
def test_every_notation_gives_the_same_matrix(text):
    assert matrix(text) == [[1, 2], [-3, 4]]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("1 -2", [1, -2]),
        ("k - 1", [k - 1]),
        ("k -1", [k, -1]),
        ("1 1/2", [1, HALF]),
        ("1, 1 1/2, 2 k", [1, 3 * HALF, 2 * k]),
        ("(k-1) (k+1)", [k - 1, k + 1]),
        ("xz-y 3k^2 xy^2", [x * z - y, 3 * k**2, x * y**2]),
        ("1/2k 1/ab", [k / 2, 1 / (a * b)]),
        ("e i E S", list(sympy.symbols("e i E S"))),
        ("x1 x_1 x₁ lambda", [*[sympy.Symbol("x_1")] * 3, sympy.Symbol("λ")]),
        ("√2/2 2^0.5 ∛8 sqrt(3+2sqrt2)", [sqrt(2) / 2, sqrt(2), 2, 1 + sqrt(2)]),
        ("1,5 -2,25", [3 * HALF, Rational(-9, 4)]),
        ("-2^2 2^-1 2^3^2", [-4, HALF, 512]),
    ],
)
def test_entries_of_a_row(text, row):
    assert matrix(text) == [row]


def test_i_is_the_imaginary_unit_only_when_asked():
    assert matrix("1+i sqrt(-4) i^2", complex=True) == [[1 + I, 2 * I, -1]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,971", Rational(971, 1000)),
        ("-1 1/2", -3 * HALF),
        ("1½", 3 * HALF),
        ("1e-3", Rational(1, 1000)),
        ("1.5×10⁻³", Rational(3, 2000)),
        ("−4", -4),
        (r"2\frac13", Rational(7, 3)),
        ("4(620)", 2480),
        ("1,234.5", Rational(2469, 2)),
        ("95%", Rational(19, 20)),
        ("-1/4log2(1/4)", HALF),
        ("log(8, 2)", 3),
    ],
)
def test_one_number(text, value):
    assert to_sympy(read_number(text, "--level")) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,2,3", [1, 2, 3]),
        ("[100,200]", [100, 200]),
        ("1,5; 2,5", [3 * HALF, 5 * HALF]),
        ("1,000 2,5", [1, 5 * HALF]),
        ("1,000 2.5", [1000, 5 * HALF]),
        ("1 2\n3 4", [1, 2, 3, 4]),
    ],
)
def test_commas_in_a_list(text, values):
    assert listed(text) == values


@pytest.mark.parametrize("text", ["1,000", "1,000 2,000", "1,000,2,000", "1,5, 2,5"])
def test_an_ambiguous_comma_is_refused(text):
    with pytest.raises(InputError, match="ambiguous"):
        listed(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2; 3", "row 2 has 1 entry, where row 1 has 2"),
        ("1 2; 3 1/0", "row 2, entry 2, '1/0' divides by zero"),
        ("1 2; abc 4", "'abc' is a word"),
        ("dta.csv", "file name"),
        ("1,,2", "entry 2, a number is missing"),
        ("[1 2", "never closed"),
        ("1.2.3", "not a number"),
        ("cos(t)", "not supported"),
        ("log(2)", "no base"),
        ("sqrt(-1)", "--complex"),
        ("sqrt(k)", "letter under a root"),
        ("", "no entries"),
        ("__import__('os')", "word"),
        ("9^9^9", "too large"),
        ("(1/3+1/7)^500", "too large"),
        ("exp(exp(9))", "too large"),
        ("1e999999999", "100 digits"),
        ("(k+a+1)^1000", "power above 30"),
        ("(k+a+b+c+1)^20", "200 terms"),
        ("[1 1; 1 0]^999999", "power above 30"),
        ("(" * 40 + "1" + ")" * 40, "nested"),
        ("√" * 900 + "1", "nested"),
        ("sqrt(1+sqrt2)", "root inside a root"),
        ("sqrt(12345678901234567891)", "digits under a root"),
        ("√2 √3 √5 √7 √11 √13 √17", "7 different primes"),
        (" ".join("abcdefghjklmnopqrst"), "19 different letters"),
        ("1;" * 21, "21 rows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=f"Cannot read matrix A: .*{message}"):
        matrix(text)


@pytest.mark.parametrize("given", ["1 2 abc 4", "1 2 k", [1, 2, k], [1, 2, 1j], [1, 2, None]])
def test_a_list_of_constants_names_the_entry_that_is_not_one(given):
    with pytest.raises(InputError, match="--x: in entry 3"):
        listed(given)


def test_python_values():
    given = [0.1, Fraction(1, 3), Decimal("2.50"), "1 1/2", sqrt(8), sympy.Float("0.3"), 1e-20]
    tenth = Rational(1, 10)
    assert listed(given) == [
        tenth,
        Rational(1, 3),
        5 * HALF,
        3 * HALF,
        sqrt(8),
        3 * tenth,
        tenth**20,
    ]
    assert listed(range(3)) == listed([[0], [1], [2]]) == listed(sympy.Matrix([0, 1, 2]))
    assert matrix([[1 + 0.5j, "k"]]) == [[1 + I / 2, k]]
    assert matrix(sympy.Matrix([[sympy.Symbol("k", real=True) + 1], [2]])) == [[k + 1], [2]]


@pytest.mark.parametrize(
    "given",
    [
        [[float("nan")]], [[float("inf")]], [[Decimal("NaN")]], [[True]], [[10**200]],
        [[sympy.zoo]],
        [[(k + 1) ** 999]], [[sympy.sin(k)]], [[1, 2], [3]], [[[1]]], {1: 2}, [], None,
    ],
)  # fmt: skip
def test_bad_python_values_are_refused(given):
    with pytest.raises(InputError):
        matrix(given)


def test_assignments():
    found = read_assignments("n=11 xx = 41, Σx² = 1,5; sum y = -1 1/2", "--sums")
    assert found == {"n": 11, "xx": 41, "sumx^2": Fraction(3, 2), "sumy": Fraction(-3, 2)}
    with pytest.raises(InputError, match="'n' is given twice"):
        read_assignments("n=1 n=2", "--sums")


def test_random_arithmetic_agrees_with_fractions():
    rng = random.Random(1)

    def expression(depth):
        if not depth:
            n = rng.randint(1, 99)
            return rng.choice([(f"{n}", Fraction(n)), (f"(-{n / 10})", Fraction(-n, 10))])
        (p, u), (q, v) = expression(depth - 1), expression(rng.randrange(depth))
        choices = [(f"({p} + {q})", u + v), (f"({p}-{q})", u - v), (f"{p}({q})", u * v)]
        choices += [(rf"\frac{{{p}}}{{{q}}}", u / v), (f"({p}/({q}))", u / v)] if v else []
        return rng.choice([*choices, (f"(({p})²)", u * u)])

    for _ in range(300):
        text, value = expression(3)
        assert read_number(text, "x") == value, text
