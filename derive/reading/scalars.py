"""The exact value of a formula that was typed, refused if it is too large or not to be trusted."""

from collections.abc import Iterable

import sympy

from derive.core import exact, limits
from derive.core.errors import excerpt
from derive.core.evaluation import evaluate
from derive.core.exact import Rational, Symbolic, Value
from derive.core.forms import letter_of
from derive.core.formula import (
    Call,
    Formula,
    Name,
    Power,
    Root,
    Written,
    map_operands,
    walk,
)
from derive.core.matrix import Matrix, Quantity
from derive.reading.tokens import Unreadable
lazy from derive.reading.sizes import primes_under_roots, refuse_oversized


def value_of(formula: Formula) -> Quantity:
    if isinstance(formula, Written):
        return formula.value
    parts = list(walk(formula))
    _refuse_many({part for part in parts if isinstance(part, Name)}, limits.SYMBOLS, "letters")
    bound = _with_symbols(formula)
    refuse_oversized(bound)
    try:
        primes: set[int] = set()
        for part in reversed(list(walk(bound))):  # operands first
            primes |= _refuse_untrusted(part)
            _refuse_many(primes, limits.RADICALS, "primes under roots")
        return evaluate(bound)
    except ZeroDivisionError as error:
        singular = "inverse" in str(error)
        raise Unreadable(str(error) if singular else "it divides by zero") from None
    except ArithmeticError as error:
        cause = str(error)
        raise Unreadable(f"it has a {cause}" if cause.startswith("log") else cause) from None


def _with_symbols(formula: Formula) -> Formula:
    if isinstance(formula, Name):
        return (
            exact.generator(sympy.pi) if formula == Name("π") else exact.symbol(letter_of(formula))
        )
    return map_operands(formula, _with_symbols)


def _refuse_untrusted(part: Formula) -> set[int]:
    """Refuse what no exact zero test sees through. Returns the primes that a root brings in."""
    inside: tuple[Formula, ...]
    match part:
        case Call("log", _, None):
            raise Unreadable("log has no base; write ln, log2 or log10")
        case Power(base, exponent):
            if not isinstance(power := evaluate(exponent), Rational):
                inside = (base, exponent)
            elif power.denominator > 1:
                return _refuse_untrusted(Root(base, int(power.denominator)))
            else:
                return set()
        case Root(radicand):
            inside = (radicand,)
        case Call(function, arguments) if function != "det":
            inside = arguments
        case _:
            return set()
    values = [evaluate(operand) for operand in inside]
    if any(isinstance(value, Matrix) or exact.letters(value) for value in values):
        raise Unreadable(
            "it has a letter under a root, in an exponent or in a function; write a new letter"
            " for that whole part"
        )
    if not isinstance(part, Root):
        return set()
    if part.degree > limits.EXPONENT:
        raise Unreadable(f"it has a root of index above {limits.EXPONENT}")
    value = evaluate(part)
    primes = primes_under_roots([value] if isinstance(value, Symbolic) else [])
    if not isinstance(value, Matrix) and _is_unfactored(value):
        raise Unreadable(f"it has more than {limits.RADICAND_DIGITS} digits under a root")
    return primes


def _is_unfactored(value: Value) -> bool:
    roots = [g.base for g in value.generators if g.is_Pow] if isinstance(value, Symbolic) else []
    return any(max(base.p, base.q) >= 10**limits.RADICAND_DIGITS for base in roots)


def _refuse_many(things: set[Name] | set[int] | set[str], limit: int, what: str) -> None:
    if len(things) > limit:
        raise Unreadable(f"it has {len(things)} different {what}, where the limit is {limit}")


def refuse_unfit(values: Iterable[Value], *, complex: bool, constant: bool = False) -> None:
    """Refuse values that are too many of a kind together, or are not the kind asked for."""
    if not (symbolic := [value for value in values if isinstance(value, Symbolic)]):
        return
    letters = set().union(*map(exact.letters, symbolic))
    if constant and letters:
        raise Unreadable(f"{excerpt(min(letters))} is a letter, where a number is needed")
    if not complex and any(sympy.I in value.generators for value in symbolic):
        advice = "" if constant else "; use --complex for complex entries"
        raise Unreadable(f"it is not a real number{advice}")
    _refuse_many(letters, limits.SYMBOLS, "letters")
    _refuse_many(primes_under_roots(symbolic), limits.RADICALS, "primes under roots")
