"""Exact values, with ordinary arithmetic and a zero test that can be trusted.

A rational is an element of SymPy's field QQ. Anything else is a `Symbolic`: a quotient of two
SymPy polynomials whose generators are letters, roots of primes, i, logarithms of primes and the
like. Every operation reduces by the generators' relations (√2² = 2) and cancels, and a result
that is rational is a rational again. So methods write `a * d - b * c` and `if pivot:` for both.

>>> 1 / (1 + sqrt(rational(2))) == sqrt(rational(2)) - 1
True
"""

from collections.abc import Iterable
from functools import lru_cache
from math import lcm, prod
from typing import TYPE_CHECKING, Any

import gmpy2
import sympy
from sympy import QQ
from sympy.polys.rings import PolyRing

from derive.core.budget import spend
lazy from derive.core import reals
lazy from derive.core.logarithms import in_base_two, log2

if TYPE_CHECKING:  # QQ's elements have the interface of a Fraction
    from fractions import Fraction

    Rational = Fraction
else:
    Rational = QQ.dtype

Expr = Any
type Polynomial = Any  # a sympy PolyElement
type Monomial = tuple[tuple[Expr, int], ...]  # generators with their exponents

FACTORED_BELOW = 10**18  # factoring anything larger may take seconds
_POWER_BITS = 10**7
WORKING_DIGITS = 80  # of the numerical value of a generator


def rational(numerator: int, denominator: int = 1) -> Rational:
    return Rational(numerator, denominator)


ZERO, ONE = rational(0), rational(1)


class Symbolic:
    """An exact value that is not rational. Build one with `symbol`, `sqrt`, `log` or `exp`."""

    __slots__ = ("denom", "numer")
    lazy = False  # whether it is a `reals.Real`, which has its own functions

    @property
    def close(self) -> Rational | None:
        """The `numerical` value, of a kind of real constant that has a quick way to it."""
        return None

    def __init__(self, numer: Polynomial, denom: Polynomial) -> None:
        self.numer, self.denom = numer, denom

    def __add__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            return Symbolic(self.numer + self.denom * other, self.denom)
        a, b, c, d = _unify(self, other)
        return _quotient(a + c, b) if b == d else _quotient(a * d + c * b, b * d)

    def __mul__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            return Symbolic(self.numer * other, self.denom) if other else ZERO
        a, b, c, d = _unify(self, other)
        return _quotient(a * c, b * d)

    def __truediv__(self, other: Value | int) -> Value:
        if not isinstance(other, Symbolic):
            return self * (ONE / other)
        a, b, c, d = _unify(self, other)
        return _quotient(a * d, b * c)

    def __rtruediv__(self, other: Value | int) -> Value:
        return _quotient(self.denom * other, self.numer)

    def __pow__(self, exponent: int) -> Value:
        top, bottom = (self.numer, self.denom) if exponent >= 0 else (self.denom, self.numer)
        return _quotient(top ** abs(int(exponent)), bottom ** abs(int(exponent)))

    def __neg__(self) -> Symbolic:
        return Symbolic(-self.numer, self.denom)

    def __sub__(self, other: Value | int) -> Value:
        return self + -other

    def __rsub__(self, other: Value | int) -> Value:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Symbolic):
            return False
        a, b, c, d = _unify(self, other)
        return not _reduce(a - c if b == d else a * d - c * b)

    def __hash__(self) -> int:
        # Equal values may be written with different generators, but have the same first digits.
        names = frozenset(letters(self))
        return hash(names or tuple(gmpy2.mpfr(part, 40) for part in numerical(self)))

    def __repr__(self) -> str:
        return str(to_sympy(self))

    @property
    def generators(self) -> frozenset[Expr]:
        return _generators(self.numer) | _generators(self.denom)


Value = Rational | Symbolic


def _reals(*values: Value) -> Any:
    """The module `reals`, if one of the values is its own and none has letters."""
    if any(isinstance(v, Symbolic) and v.lazy for v in values) and not any(map(letters, values)):
        return reals
    return None


@lru_cache(maxsize=4096)
def _relation(generator: Expr) -> Expr | None:
    """A polynomial in the generator that is zero, with the dummy `_ROOT` in its place."""
    if generator is sympy.I:
        return _ROOT**2 + 1
    if isinstance(generator, sympy.CRootOf):
        return generator.poly.as_expr(_ROOT)
    if generator.is_Pow and generator.exp.is_Rational and generator.exp.p == 1:
        return _ROOT**generator.exp.q - generator.base
    return None


_ROOT = sympy.Dummy("root")


@lru_cache(maxsize=1024)
def _ring(generators: frozenset[Expr]) -> PolyRing:
    # A root sorts before whatever stands under it, so that its power leads its relation.
    def order(generator: Expr) -> tuple[int, int, str]:
        index = generator.exp.q if generator in finest else 0
        return -len(generator.atoms(sympy.Pow, sympy.CRootOf)), index, generator.sort_key()

    finest = _finest_roots(generators)
    finest |= {g: g for g in finest.values()}
    return PolyRing(sorted(generators | finest.keys(), key=order), QQ)


def _finest_roots(generators: Iterable[Expr]) -> dict[Expr, Expr]:
    """For each root of a prime, the one root that all of that prime's are powers of."""
    roots = [g for g in generators if g.is_Pow and g.base.is_Integer and g.exp.is_Rational]
    return {
        g: g.base ** sympy.Rational(1, lcm(*(h.exp.q for h in roots if h.base == g.base)))
        for g in roots
        if not _is_huge_root(g)
    }


@lru_cache(maxsize=1024)
def _relations(ring: PolyRing) -> dict[int, Polynomial]:
    """The relation of each algebraic generator, by its position in the ring."""
    relations, finest = {}, _finest_roots(ring.symbols)
    for place, generator in enumerate(ring.symbols):
        if (finer := finest.get(generator, generator)) != generator:
            under = ring.gens[ring.symbols.index(finer)]
            relations[place] = ring.gens[place] - under ** (finer.exp.q // generator.exp.q)
        elif (relation := _relation(generator)) is not None:
            relations[place] = sum(
                ring.gens[place] ** k * _lift(from_sympy(c), ring)
                for (k,), c in sympy.Poly(relation, _ROOT).terms()
            )
    return relations


def _lift(value: Value, ring: PolyRing) -> Polynomial:
    return value.numer.set_ring(ring) if isinstance(value, Symbolic) else ring(value)


def _generators(polynomial: Polynomial) -> frozenset[Expr]:
    spend(2 + polynomial.ring.ngens // 2)
    used = map(any, zip(*polynomial, strict=True))
    return frozenset(g for g, u in zip(polynomial.ring.symbols, used, strict=False) if u)


def _unify(x: Symbolic, y: Symbolic) -> tuple[Polynomial, ...]:
    parts = x.numer, x.denom, y.numer, y.denom
    spend(
        10
        + 2 * parts[0].ring.ngens
        + (len(parts[0]) + len(parts[1])) * (len(parts[2]) + len(parts[3])) // 2
    )
    if x.numer.ring is y.numer.ring:
        return parts
    ring = _ring(frozenset(x.numer.ring.symbols + y.numer.ring.symbols))
    return tuple(part.set_ring(ring) for part in parts)


def _reduce(polynomial: Polynomial) -> Polynomial:
    for place, relation in _relations(polynomial.ring).items():
        if polynomial.degree(place) >= relation.degree(place):
            spend(20 + len(polynomial) ** 2 * len(relation) // 8)
            polynomial = polynomial.rem(relation)
    return polynomial


def _cofactor(denom: Polynomial, place: int, relation: Polynomial) -> Polynomial:
    """What to multiply a denominator by to take one root out of it."""
    root = denom.ring.gens[place]
    if relation.degree(place) == 2:
        return denom.compose(root, -root - relation.coeff_wrt(place, 1) / relation.LC)
    if len(_generators(denom)) > 1:
        return denom.ring.one
    line = _ring(frozenset({denom.ring.symbols[place]}))
    return denom.set_ring(line).half_gcdex(relation.set_ring(line))[0].set_ring(denom.ring)


def _quotient(numer: Polynomial, denom: Polynomial) -> Value:
    """The value numer/denom in lowest terms, with a numerical denominator rationalised."""
    numer, denom = _reduce(numer), _reduce(denom)
    # Rationalising k − √2 would print a false pole at k = −√2.
    if not denom.is_ground and not any(g.free_symbols for g in _generators(denom)):
        for place, relation in _relations(denom.ring).items():
            if denom.degree(place) > 0:
                factor = _cofactor(denom, place, relation)
                numer, denom = _reduce(numer * factor), _reduce(denom * factor)
    if not denom.is_ground:
        numer, denom = _cancel(numer, denom)
    if denom.is_ground:
        numer, denom = numer * (ONE / denom.LC), denom.ring.one
        if numer.is_ground:
            return numer.LC  # type: ignore[no-any-return]
    elif len(denom) == 1 and any(isinstance(g, sympy.log) for g in denom.ring.symbols):
        return in_base_two(Symbolic(numer, denom))
    return Symbolic(numer, denom)


def _density(*polynomials: Polynomial) -> int:
    """The terms that polynomials of these degrees could have. A gcd takes time for each."""
    degrees = zip(*(polynomial.degrees() for polynomial in polynomials), strict=True)
    return prod(max(each) + 1 for each in degrees)


def _cancel(numer: Polynomial, denom: Polynomial) -> tuple[Polynomial, Polynomial]:
    ring = numer.ring
    if len(denom) > 1 and len(numer) > 1:
        spend(_density(numer, denom) // 4)
    spend(60 + 6 * (len(numer) + len(denom)) * ring.ngens)
    numer, denom = numer.cancel(denom)
    used = _generators(numer) | _generators(denom)
    roots = frozenset(g for g in used if g is sympy.I or (g.is_Pow and g.base.is_Integer))
    letters = sorted((g for g in used if g.is_Symbol), key=str)
    if denom.is_ground or not roots or len(roots) + len(letters) < len(used) or not letters:
        return numer, denom
    # A common factor such as k − √2 shows only over the field that holds the roots.
    degree = prod(g.exp.q if g.is_Pow else 2 for g in roots)
    spend(100 * degree**3 * (len(numer) + len(denom)) * len(letters) ** 2)
    over = _number_field(roots)[tuple(letters)].ring
    top, bottom = over(numer.as_expr()).cofactors(over(denom.as_expr()))[1:]
    top, bottom = (from_sympy(p.quo_ground(bottom.LC).as_expr()) for p in (top, bottom))
    return _lift(top, ring), _lift(bottom, ring)


@lru_cache(maxsize=64)
def _number_field(roots: frozenset[Expr]) -> Any:
    return QQ.algebraic_field(*sorted(roots, key=str))


def generator(expr: Expr, *under: Value) -> Symbolic:
    """An expression taken as one quantity. `under` holds the values that its relation needs."""
    inner = (v.numer.ring.symbols for v in under if isinstance(v, Symbolic))
    ring = _ring(frozenset({expr}).union(*inner))
    return Symbolic(ring.gens[ring.symbols.index(expr)], ring.one)


def symbol(name: str) -> Symbolic:
    """A real letter. A subscript follows an underscore, as in "x_1"."""
    return generator(sympy.Symbol(name))


def imaginary_unit() -> Symbolic:
    return generator(sympy.I)


def approximately(number: Any) -> Value:
    """A real number known only to many digits, such as a quantile. It is always shown after ≈."""
    return generator(sympy.Float(number, WORKING_DIGITS // 2)) if number else ZERO


def root(value: Value, index: int = 2) -> Value:
    """The principal root, or the real one of a negative rational when the index is odd."""
    if reals := _reals(value):
        return reals.root(value, index)  # type: ignore[no-any-return]
    exponent = sympy.Rational(1, index)
    if isinstance(value, Symbolic):
        if not value.denom.is_ground:
            return root(numerator(value), index) / root(denominator(value), index)
        numbers = terms(value).values()
        is_short = len(numbers) <= 4 and all(
            abs(c.numerator) * c.denominator < 10**9 for c in numbers
        )
        if index == 2 and is_short and not letters(value):
            spend(20_000)
            simpler = sympy.sqrtdenest(sympy.sqrt(to_sympy(value)))
            if all(power.base.is_Rational for power in simpler.atoms(sympy.Pow)):
                return from_sympy(simpler)
        return generator(sympy.Pow(to_sympy(value), exponent, evaluate=False), value)
    if value < 0:
        unit = -ONE if index % 2 else from_sympy(sympy.expand_complex((-1) ** exponent))
        return unit * root(-value, index)
    (top, top_exact), (bottom, bottom_exact) = (
        sympy.integer_nthroot(n, index) for n in (value.numerator, value.denominator)
    )
    if top_exact and bottom_exact:
        return rational(top, bottom)
    if max(value.numerator, value.denominator) >= FACTORED_BELOW:
        return generator(sympy.Pow(to_sympy(value), exponent, evaluate=False))
    result: Value = ONE
    for prime, count in sympy.factorrat(to_sympy(value)).items():
        whole, rest = divmod(count, index)
        part = sympy.Rational(rest, index)
        result *= rational(int(prime)) ** whole
        if rest:
            result *= generator(prime ** sympy.Rational(1, part.q)) ** part.p
    return result


def sqrt(value: Value) -> Value:
    return root(value, 2)


def log(value: Value, base: Value | None = None) -> Value:
    """The logarithm of a positive value, natural unless a base is given."""
    if reals := _reals(value):
        return reals.ln(value) / (ONE if base is None else reals.ln(base))  # type: ignore[no-any-return]
    if base is not None and base != 2:
        return log(value) / log(base)
    if isinstance(value, Rational) and value <= 0:
        raise ArithmeticError("logarithm of a number that is not positive")
    # Logarithms of primes are independent, so equal sums of them compare equal.
    if isinstance(value, Symbolic) or max(value.numerator, value.denominator) >= FACTORED_BELOW:
        return _log(to_sympy(value), base is not None)
    if base is not None:
        return log2(value)
    powers = sympy.factorrat(to_sympy(value)).items()
    return sum((_log(sympy.Integer(p), False) * int(k) for p, k in powers), ZERO)


@lru_cache(maxsize=4096)
def _log(argument: Expr, binary: bool) -> Value:
    expr = sympy.log(argument, 2) if binary else sympy.log(argument)
    return from_sympy(expr) if expr.is_Rational else generator(expr)


def exp(value: Value) -> Value:
    if reals := _reals(value):
        return reals.exp(value)  # type: ignore[no-any-return]
    return from_sympy(sympy.exp(to_sympy(value)))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Symbolic):
        if reals := _reals(base, exponent):
            return reals.exp(exponent * reals.ln(base))  # type: ignore[no-any-return]
        return from_sympy(to_sympy(base) ** to_sympy(exponent))
    if exponent.denominator != 1:
        base = root(base, int(exponent.denominator))
    if isinstance(base, Rational):  # the checker may try a student's wild value as an exponent
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits * abs(exponent.numerator) > _POWER_BITS:
            raise OverflowError("a power in it is too large")
    return base ** int(exponent.numerator)


def from_sympy(expr: Expr) -> Value:
    if expr.is_Rational:
        return rational(expr.p, expr.q)
    if expr.is_Add:
        return sum(map(from_sympy, expr.args), ZERO)
    if expr.is_Mul:
        return prod(map(from_sympy, expr.args), start=ONE)
    if expr.is_Pow and expr.exp.is_Rational:
        return power(from_sympy(expr.base), from_sympy(expr.exp))
    if isinstance(expr, sympy.log) and expr.args[0].is_Rational:
        return log(from_sympy(expr.args[0]))
    if expr in (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
        raise ZeroDivisionError("undefined value")
    return generator(expr)


def to_sympy(value: Value) -> Expr:
    if not isinstance(value, Symbolic):
        return QQ.to_sympy(value)
    if value.lazy:
        return value.expression  # type: ignore[attr-defined]
    if any(_is_huge_root(g) for g in value.generators):
        # Multiplying would make SymPy try to factor the radicand.
        def product(monomial: Monomial, c: Rational) -> Expr:
            factors = [g if k == 1 else g**k for g, k in monomial]
            return sympy.Mul(*([to_sympy(c)] if c != 1 else []), *factors, evaluate=False)

        top = sympy.Add(*(product(m, c) for m, c in terms(value).items()), evaluate=False)
        return top if value.denom.is_ground else top / value.denom.as_expr()
    return value.numer.as_expr() / value.denom.as_expr()


def _is_huge_root(g: Expr) -> bool:
    return bool(g.is_Pow and g.base.is_Rational and max(g.base.p, g.base.q) >= FACTORED_BELOW)


def terms(value: Value) -> dict[Monomial, Rational]:
    """The terms of a value's numerator."""
    if not isinstance(value, Symbolic):
        return {(): value} if value else {}
    generators = value.numer.ring.symbols
    return {
        tuple((g, k) for g, k in zip(generators, exponents, strict=True) if k): coefficient
        for exponents, coefficient in value.numer.terms()
    }


def numerator(value: Value) -> Value:
    """The value times its `denominator`."""
    return _quotient(value.numer, value.denom.ring.one) if isinstance(value, Symbolic) else value


def denominator(value: Value) -> Value:
    """The polynomial that a value is divided by; 1 when that is only a rational."""
    return _quotient(value.denom, value.denom.ring.one) if isinstance(value, Symbolic) else ONE


def is_whole(value: Value) -> bool:
    """Whether a value is written with no fraction in it."""
    if isinstance(value, Rational):
        return value.denominator == 1
    return denominator(value) == 1 and all(c.denominator == 1 for c in terms(value).values())


def factors(value: Value) -> tuple[Rational, list[tuple[Value, int]]]:
    """A rational, and the irreducible factors over QQ with their powers (negative if below)."""
    if not isinstance(value, Symbolic):
        return value, []
    parts = value.numer, value.denom
    spend(sum(100 * len(p) * p.ring.ngens + _density(p) // 4 for p in parts))
    (top, above), (bottom, below) = (_factor_list(p.ring, p) for p in parts)
    powers = above + [(factor, -k) for factor, k in below]
    return top / bottom, [(Symbolic(factor, factor.ring.one), k) for factor, k in powers]


@lru_cache(maxsize=1024)  # the entries of a matrix often share a denominator
def _factor_list(ring: PolyRing, polynomial: Polynomial) -> Any:
    return polynomial.factor_list()


def letters(value: Value) -> set[str]:
    """The names of the symbols in a value. A value with none is a constant."""
    if not isinstance(value, Symbolic) or value.close is not None:
        return set()
    return {letter.name for g in value.generators for letter in g.free_symbols}


def replace(value: Value, images: dict[Expr, Value]) -> Value:
    """Put values in place of some generators."""
    if not isinstance(value, Symbolic):
        return value
    ring = value.numer.ring
    gens = [
        images[g] if g in images else Symbolic(x, ring.one)
        for g, x in zip(ring.symbols, ring.gens, strict=True)
    ]

    def image(polynomial: Polynomial) -> Value:
        products = (
            prod((g**k for g, k in zip(gens, exponents, strict=True) if k), start=c)
            for exponents, c in polynomial.items()
        )
        return sum(products, ZERO)

    return image(value.numer) / image(value.denom)


def substitute(value: Value, values: dict[str, Value]) -> Value:
    """Give letters values."""
    if not isinstance(value, Symbolic):
        return value
    given = {sympy.Symbol(name): to_sympy(v) for name, v in values.items()}
    affected = (g for g in value.generators if g.free_symbols & given.keys())
    return replace(value, {g: from_sympy(g.xreplace(given)) for g in affected})


def conjugate(value: Value) -> Value:
    """The complex conjugate, with every letter taken as real."""
    return replace(value, {sympy.I: -imaginary_unit()})


def numerical(value: Value) -> tuple[Rational, Rational]:
    """The real and imaginary parts of a constant, to far more digits than are ever shown."""
    if not isinstance(value, Symbolic):
        return value, ZERO
    if value.close is not None:
        return value.close, ZERO
    images = {g: _numerical(g) for g in value.generators if g is not sympy.I}
    if value.denom.is_ground and Symbolic not in map(type, images.values()):
        both = [ZERO, ZERO]
        for monomial, c in terms(value).items():
            size = prod((images[g] ** k for g, k in monomial if g is not sympy.I), start=c)
            both[(sympy.I, 1) in monomial] += size  # type: ignore[assignment]
        return both[0], both[1]
    close = replace(value, images)
    parts = terms(close)
    return parts.get((), ZERO), parts.get(((sympy.I, 1),), ZERO)


@lru_cache(maxsize=4096)
def _numerical(g: Expr) -> Value:
    number = g.eval_approx(WORKING_DIGITS) if isinstance(g, sympy.CRootOf) else g
    re, im = (from_sympy(sympy.Rational(x)) for x in number.evalf(WORKING_DIGITS).as_real_imag())
    return re + im * imaginary_unit() if im else re


def real(value: Value) -> Rational:
    """A real constant as a rational to compare or round: itself, or `numerical`."""
    return numerical(value)[0]
