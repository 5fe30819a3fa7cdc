"""Values written as a person writes them: 3k² − k + 1, (1 + √5)/2, 27(k − 3)(k + 1)."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd, inf, lcm, prod

import sympy

from derive.core import exact
from derive.core.budget import budget
from derive.core.exact import Expr, Monomial, Rational, Symbolic, Value
from derive.core.formula import (
    Call,
    Formula,
    Name,
    Neg,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    add,
    raised,
    times,
)
from derive.core.rings import is_surd as is_surd
from derive.core.rings import letters_of

_RAISED_BELOW = 10_000  # a larger power of a prime is not multiplied out under its root
_text = lru_cache(maxsize=1024)(str)  # to sort by; a root of a long polynomial is slow to print


def name_of(letter: str) -> Name:
    """The name of `exact.symbol(letter)`."""
    text, _, sub = letter.partition("_")
    return Name(text, sub)


def letter_of(name: Name) -> str:
    """What `exact.symbol` calls a name."""
    return f"{name.text}_{name.sub}" if name.sub else name.text


def is_negative(value: Value | int) -> bool:
    """Whether a value reads better as the negative of another: −3, −2k, −√2 − 1."""
    if isinstance(value, Symbolic):
        if exact.letters(value) or exact.numerical(value)[1]:
            return all(c < 0 for c in exact.terms(value).values())
        return exact.real(value) < 0
    return value < 0


def combination(pairs: Iterable[tuple[Value | int, Formula]]) -> Formula:
    """Σ coefficient·term with no `+ −3`, `1x` or `0x`. The constant term is the int 1."""
    written: list[Formula] = []
    for coefficient, term in pairs:
        if not coefficient:
            continue
        negative = is_negative(coefficient)
        size = -coefficient if negative else coefficient
        if isinstance(term, int):
            term = size
        elif size != 1:
            term = Product((size, *(term.factors if isinstance(term, Product) else (term,))))
        written.append(Neg(term) if negative else term)
    return add(written)


def expanded(value: Symbolic) -> Formula:
    """A value as one polynomial over a factored denominator, with whole coefficients."""
    constant, below = exact.factors(exact.denominator(value))
    terms = {m: c / constant for m, c in exact.terms(value).items()}
    common = lcm(*(int(c.denominator) for c in terms.values()))
    sign = -1 if (below or common > 1) and all(c < 0 for c in terms.values()) else 1
    top = _polynomial({m: c * common * sign for m, c in terms.items()})
    return _over(sign, top, common, below)


def term_by_term(value: Value) -> Formula:
    """A polynomial from its constant up, each term with its own coefficient: 2.25 − 1.55x."""
    if not exact.letters(value) or exact.denominator(value) != 1:
        return value
    terms = sorted(by_letters(value).items(), key=lambda term: sum(k for _, k in term[0]))
    return combination((coefficient, _monomial(m)) for m, coefficient in terms)


def factored(value: Value) -> Formula:
    """A value with letters as a product of its factors. A constant stays as it is."""
    constant, powers = exact.factors(value) if exact.letters(value) else (exact.ONE, [])
    if sum(abs(k) for _, k in powers) < 2:
        return value
    top = _product(abs(int(constant.numerator)), [(f, k) for f, k in powers if k > 0])
    below = [(f, -k) for f, k in powers if k < 0]
    return _over(-1 if constant < 0 else 1, top, int(constant.denominator), below)


def non_zero(value: Value) -> Relation:
    """The condition that a value is not zero: k ≠ 2, k² ≠ 2 or ad − bc ≠ 0."""
    parts = by_letters(value) if exact.denominator(value) == 1 else {}
    constant = parts.pop((), exact.ZERO)
    if len(parts) == 1 and all(len(monomial) == 1 for monomial in parts):
        [coefficient] = parts.values()
        power, level = (value - constant) / coefficient, -constant / coefficient
        if next(iter(parts))[0][1] == 1 or not is_negative(level):
            return Relation(power, "≠", level)
    return Relation(factored(value), "≠", 0)


def _over(sign: int, top: Formula, number: int, below: list[tuple[Symbolic, int]]) -> Formula:
    quotient = Quotient(top, _product(number, below)) if below or number > 1 else top
    return Neg(quotient) if sign < 0 else quotient


def _product(number: int, powers: list[tuple[Symbolic, int]]) -> Formula:
    ordered = sorted(powers, key=lambda p: (len(exact.terms(p[0])), sorted(exact.letters(p[0]))))
    parts = [raised(_polynomial(exact.terms(factor)), k) for factor, k in ordered]
    return times(*([number] if number != 1 else []), *parts)


def _polynomial(terms: dict[Monomial, Rational]) -> Formula:
    def order(monomial: Monomial) -> tuple[object, ...]:
        powers = sorted((g.name, -k) for g, k in monomial if g.is_Symbol)
        return sum(k for _, k in powers), powers, (sympy.I, 1) in monomial, len(monomial)

    monomials = sorted(terms, key=order)
    # 1 − k rather than −k + 1, and 1 − p − q; but a real part stays before an imaginary one.
    *first, last = monomials
    is_short = len(first) == 1 or order(monomials[0])[0] == -1
    is_alone = terms[last] > 0 and all(m and terms[m] < 0 for m in first)
    if is_short and is_alone and (sympy.I, 1) not in last:
        monomials = [last, *first]
    return combination((_whole(terms[m]), _monomial(m)) for m in monomials)


def _whole(number: Rational) -> Rational | int:
    return int(number) if number.denominator == 1 else number


def _lowest_index(g: Expr, k: int) -> tuple[Expr, int]:
    """∛2 for the square of the sixth root of 2."""
    if not is_surd(g) or (common := gcd(k, g.exp.q)) == 1:
        return g, k
    return sympy.Pow(g.base, g.exp * common, evaluate=False), k // common


def _monomial(monomial: Monomial) -> Formula:
    radicands: dict[int, int] = {}  # roots of one index share a sign: √6, ∛12
    others = []
    for g, k in (_lowest_index(g, k) for g, k in monomial):
        if is_surd(g) and (k == 1 or g.base.p**k < _RAISED_BELOW):
            radicands[g.exp.q] = radicands.get(g.exp.q, 1) * g.base.p**k
        else:
            others.append((g, k))
    rest = sorted(
        others,
        key=lambda power: (bool(letters_of(power[0])), not power[0].is_Symbol, _text(power[0])),
    )
    merged = (Root(radicand, index) for index, radicand in sorted(radicands.items()))
    return times(*merged, *(raised(_generator(g), k) for g, k in rest))


@lru_cache(maxsize=256)  # a long one may be in every term of every entry
def _radicand(root: Expr) -> Value:
    with budget(inf):  # or the price would depend on what is remembered
        return exact.from_sympy(root.base)


def has_closed_form(generator: Expr) -> bool:
    """Whether a generator is worth printing. Any other is shown by its digits."""
    if letters_of(generator) or generator in (sympy.I, sympy.pi):
        return not generator.has(sympy.Float)
    if generator.is_Pow and generator.exp.is_Rational:
        under = _radicand(generator)
        if isinstance(under, Symbolic):
            return all(map(has_closed_form, under.generators))
        return bool(under.denominator == 1 and under < 10**9)
    return False


def _generator(g: Expr) -> Formula:
    if g.is_Symbol:
        return name_of(g.name)
    if g in (sympy.I, sympy.pi):
        return Name("i" if g is sympy.I else "π")
    if not letters_of(g) and not has_closed_form(g):
        return exact.generator(g)
    if g.is_Pow and g.exp.is_Rational:
        return Root(_radicand(g), g.exp.q)
    if g.is_Pow:
        return Power(exact.from_sympy(g.base), exact.from_sympy(g.exp))
    function = "ln" if isinstance(g, sympy.log) else type(g).__name__.lower()
    return Call(function, tuple(map(exact.from_sympy, g.args)))


def by_letters(value: Value) -> dict[Monomial, Value]:
    """A polynomial's constant coefficients, by the product of letters that each multiplies."""
    coefficients: dict[Monomial, Value] = {}
    for monomial, coefficient in exact.terms(value).items():
        key = tuple(sorted(((g, k) for g, k in monomial if letters_of(g)), key=_text))
        constants = (exact.from_sympy(g) ** k for g, k in monomial if not letters_of(g))
        coefficients[key] = coefficients.get(key, exact.ZERO) + prod(constants, start=coefficient)
    return coefficients
