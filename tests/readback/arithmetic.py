"""Numbers and matrices, on Python's fractions. A matrix is a list of rows."""

from fractions import Fraction

import mpmath

PRECISE = mpmath.mp.clone()
PRECISE.dps = 90
GRAIN = 1e-80  # the relative error allowed to a root or a logarithm


class Undefined(Exception):
    """A division by zero, or shapes that do not fit."""


class Number:
    """A complex number, give or take the float `slack`: none if it is rational and not rounded."""

    __slots__ = ("im", "re", "slack")

    def __init__(self, re, im=0, slack=0):
        self.re, self.im, self.slack = re, im, slack

    def __abs__(self):
        return abs(self.re) + abs(self.im) if self.im else abs(self.re)

    def __bool__(self):
        return float(abs(self)) > self.slack if self.slack else bool(self.re or self.im)

    def __neg__(self):
        return Number(-self.re, -self.im, self.slack)

    def __add__(self, other):
        return Number(self.re + other.re, self.im + other.im, self.slack + other.slack)

    def __sub__(self, other):
        return Number(self.re - other.re, self.im - other.im, self.slack + other.slack)

    def __mul__(self, other):
        slack = 0
        if self.slack or other.slack:
            slack = self.slack * (abs(other) + other.slack) + other.slack * abs(self)
        if not (self.im or other.im):
            return Number(self.re * other.re, 0, slack)
        re = self.re * other.re - self.im * other.im
        return Number(re, self.re * other.im + self.im * other.re, slack)

    def reciprocal(self):
        if not self:
            raise Undefined("division by zero")
        square = Fraction(self.re * self.re + self.im * self.im)
        return Number(self.re / square, self.im and -self.im / square, self.slack / square)

    def through(self, function):
        """The value of one of mpmath's functions."""

        def image(re):
            parts = (PRECISE.mpf(x.numerator) / x.denominator for x in (re, self.im))
            value = PRECISE.mpc(function(PRECISE.mpc(*parts)))
            if not PRECISE.isfinite(value):
                raise Undefined("a function has no value there")
            return Number(_fraction(value.real), _fraction(value.imag))

        value = image(self.re)
        value.slack = abs(value) * GRAIN
        if self.slack:
            value.slack += abs(image(self.re + Fraction(self.slack)) - value)
        return value

    def __repr__(self):
        re, im = (PRECISE.nstr(PRECISE.convert(x), 12) for x in (self.re, self.im))
        return f"{re} + {im}i" if self.im else re


def _fraction(real):
    return Fraction(*map(int, mpmath.libmp.to_rational(real._mpf_)))


ZERO, ONE = Number(0), Number(1)


def is_matrix(value):
    return isinstance(value, list)


def shape(value):
    return (len(value), len(value[0])) if is_matrix(value) else (1, 1)


def entries(value):
    return [entry for row in value for entry in row] if is_matrix(value) else [value]


def scalar(value):
    if shape(value) != (1, 1):
        raise Undefined("a matrix stands for a number")
    return entries(value)[0]


def square(value):
    if not is_matrix(value) or len(value) != len(value[0]):
        raise Undefined("not a square matrix")
    return value


def identity(n):
    return [[ONE if i == j else ZERO for j in range(n)] for i in range(n)]


def transpose(a):
    return [list(column) for column in zip(*a, strict=True)] if is_matrix(a) else a


def add(a, b):
    if shape(a) != shape(b):
        raise Undefined("the terms have different shapes")
    if not (is_matrix(a) and is_matrix(b)):
        return scalar(a) + scalar(b)
    return [list(map(Number.__add__, *rows, strict=True)) for rows in zip(a, b, strict=True)]


def multiply(a, b):
    if is_matrix(a) and is_matrix(b) and len(a[0]) == len(b):
        columns = transpose(b)
        return [[sum(map(Number.__mul__, row, c, strict=True), ZERO) for c in columns] for row in a]
    if shape(a) != (1, 1):
        a, b = b, a
    a = scalar(a)
    return [[a * entry for entry in row] for row in b] if is_matrix(b) else a * b


def eliminate(matrix):
    """The reduced rows, the rank, and the signed product of the pivots."""
    rows, rank, product = list(matrix), 0, ONE
    for j in range(len(rows[0])):
        i = next((i for i in range(rank, len(rows)) if rows[i][j]), None)
        if i is None:
            continue
        rows[rank], rows[i] = rows[i], rows[rank]
        product *= rows[rank][j] if i == rank else -rows[rank][j]
        pivot = rows[rank] = multiply(rows[rank][j].reciprocal(), [rows[rank]])[0]
        for i, row in enumerate(rows):
            if i != rank and abs(row[j]):
                rows[i] = row[:j] + [
                    a - row[j] * b for a, b in zip(row[j:], pivot[j:], strict=True)
                ]
        rank += 1
    return rows, rank, product


def determinant(a):
    if shape(a) == (1, 1):
        return scalar(a)
    if len(square(a)) <= 3:  # without division, so that slack is not blown up
        return sum((entry * cofactor(a, 0, j) for j, entry in enumerate(a[0])), ZERO)
    _, rank, value = eliminate(_sharp(a))
    value = value if rank == len(a) else ZERO
    places = ((i, j, x.slack) for i, row in enumerate(a) for j, x in enumerate(row) if x.slack)
    spread = 0
    if any(x.slack for x in entries(a)):
        adjugate_ = multiply(value, inverse(_sharp(a))) if value else adjugate(_sharp(a, 0))
        spread = sum(abs(adjugate_[j][i]) * slack for i, j, slack in places)
    return Number(value.re, value.im, value.slack + spread)


def _sharp(a, grain=GRAIN):
    """Without the slack of rounding, which elimination would swell until pivots looked like 0."""
    return [
        [Number(x.re, x.im, x.slack and min(x.slack, abs(x) * grain)) for x in row] for row in a
    ]


def cofactor(a, i, j):
    rest = [row[:j] + row[j + 1 :] for k, row in enumerate(a) if k != i]
    minor = determinant(rest) if rest else ONE
    return -minor if (i + j) % 2 else minor


def adjugate(a):
    return [[cofactor(a, j, i) for j in range(len(a))] for i in range(len(square(a)))]


def inverse(a):
    if not is_matrix(a):
        return a.reciprocal()
    n = len(square(a))
    rows = eliminate([row + unit for row, unit in zip(_sharp(a), identity(n), strict=True)])[0]
    if not rows[-1][n - 1]:
        raise Undefined("the matrix has no inverse")
    result = [row[n:] for row in rows]
    if not any(x.slack for x in entries(a)):
        return result
    return multiply(multiply(result, a), result)  # which carries the slack of a, to first order


def power(base, exponent):
    exponent = scalar(exponent)
    if exponent.im or exponent.re.denominator != 1:
        return (scalar(base).through(PRECISE.log) * exponent).through(PRECISE.exp)
    if exponent.re < 0:
        base = inverse(base)
    value = identity(len(square(base))) if is_matrix(base) and not exponent.re else ONE
    for _ in range(abs(int(exponent.re))):
        value = multiply(value, base)
    return value


def root(value, degree=2):
    value = scalar(value)
    if degree % 2 and value.re < 0 and not value.im:
        return -root(-value, degree)
    return value.through(lambda z: PRECISE.root(z, degree))


def norm(value):
    return root(sum((x * Number(x.re, -x.im, x.slack) for x in entries(value)), ZERO))


def agree(a, b):
    """Whether two values are the same, within their slack."""
    pairs = zip(entries(a), entries(b), strict=True)
    return shape(a) == shape(b) and not any(x - y for x, y in pairs)
