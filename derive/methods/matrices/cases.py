"""A problem with a parameter: the general case, and then each special value by itself."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

import gmpy2

from derive.core import exact
from derive.core.exact import ONE, Value
from derive.core.forms import name_of
from derive.core.formula import Name
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.matrices import polynomials
from derive.methods.matrices.polynomials import coefficients, letters_in

SPECIAL = Rule("special", ("special values", "critical values"))
CASE = Rule("case")

_DEGREE = {False: 6, True: 4}  # of a real or a complex special value with no closed form
_WAYS = 200  # of giving the whole answer, beyond which only the first way of each case counts

type When = dict[str, Value]


class Outcome(NamedTuple):
    """What working a matrix gave, for general values of its letters."""

    result: Any  # a named tuple with the fields `when` and `assuming`
    answers: Sequence[tuple[str, ...]]  # each way to claim it, by step ids
    # Each factor that was taken to be non-zero, with the last matrix that did not depend on that.
    assumed: Mapping[Value, Matrix] = {}
    # Values whose being zero all at once is a case of its own, whatever letters they have.
    obstacles: tuple[Value, ...] = ()


class Family(NamedTuple):
    """A kind of problem that may have cases."""

    # Work the problem's matrix. A special case is given the row-equivalent matrix to go on from.
    work: Callable[[Recorder, Matrix, Matrix | None], Outcome]
    # Equal at two values of the parameter exactly when one formula serves for both.
    character: Callable[[Matrix], Hashable]
    complex: bool = False  # whether the parameter may be


def by_cases(rec: Recorder, M: Matrix, family: Family) -> list[Any]:
    """The result of each case, the general one first."""
    outcomes = list(_outcomes(rec, M, None, {}, family))
    ways = [outcome.answers for outcome in outcomes]
    for way in product(*(ways if prod(map(len, ways)) <= _WAYS else [w[:1] for w in ways])):
        rec.answer(*(id for ids in way for id in ids))
    return [outcome.result for outcome in outcomes]


def _at(M: Matrix, values: When) -> Matrix:
    return M.map(lambda entry: exact.substitute(entry, values))


def _outcomes(
    rec: Recorder, M: Matrix, start: Matrix | None, when: When, family: Family
) -> Iterator[Outcome]:
    if when:
        texts = [f"{typed(name_of(letter))} = {value}" for letter, value in when.items()]
        headings = [*titles(*list(when.items())[-1]), ", ".join(texts), " and ".join(texts)]
        with rec.under(",".join(texts).replace(" ", "").replace("/", "÷"), headings) as steps:
            outcome = family.work(rec, M, start)
            assuming, special = _special(rec, M, outcome, family)
        rec.step(CASE, at=(len(rec.steps),), value=None, steps=steps, when=when, afresh=start == M)
    else:
        outcome = family.work(rec, M, None)
        assuming, special = _special(rec, M, outcome, family)
    yield outcome._replace(result=outcome.result._replace(when=when, assuming=assuming))
    for values, matrix in special:
        known = {letter: exact.substitute(value, values) for letter, value in when.items()}
        yield from _outcomes(rec, _at(M, values), matrix, known | values, family)


def titles(letter: str, value: Value) -> Iterator[str]:
    """Ways to type k = 1/2 or k = √2."""
    text = str(value)
    texts = {text, text.replace("sqrt", "√"), text.replace("I", "i")}
    if isinstance(value, exact.Rational):
        texts |= {
            f"{gmpy2.mpfr(value):.10g}".removesuffix(".0"),
            rf"\frac{{{value.numerator}}}{{{value.denominator}}}",
        }
    return (f"{letter} = {text}" for text in texts)


def _special(
    rec: Recorder, M: Matrix, outcome: Outcome, family: Family
) -> tuple[tuple[Value, ...], list[tuple[When, Matrix]]]:
    """What the result needs to be non-zero, and each special case with the matrix it starts at."""
    if not letters_in(M):
        return (), []
    undefined = polynomials.poles(M)
    assumed = {f: before for f, before in outcome.assumed.items() if f not in undefined}
    letters = letters_in(assumed)
    told: dict[str, Any] = {"assumed": tuple(assumed), "undefined": undefined}
    if len(letters) != 1:
        special = _unobstructed(next(iter(assumed.values()), M), outcome.obstacles, undefined)
        rec.step(SPECIAL, value=None, letter=None, solved=bool(special), **told)
        return polynomials.provisos(assumed, M, real=not family.complex), special

    [letter] = letters
    needed, unsolved, never, harmless, found = [], [], [], [], {}
    general = cache(partial(family.character, next(iter(assumed.values()))))
    for factor in assumed:
        values = _roots(factor, letter, M, family.complex)
        if values is None:
            unsolved.append(factor)
        elif not values:
            never.append(factor)
        for value in values or ():
            point = {letter: value}
            if not all(exact.substitute(pole, point) for pole in undefined):
                continue
            before = next(m for f, m in assumed.items() if not exact.substitute(f, point))
            start = _at(before, point)
            if family.character(start) == general():
                harmless.append(value)
            else:
                found[value] = start
                needed.append(factor)
    values = polynomials.in_order(found)
    name = name_of(letter)
    rec.step(
        SPECIAL,
        name if values else None,
        value=tuple(values) or None,
        accepts=lambda given: isinstance(given, tuple | Matrix) and set(given) == set(values),
        letter=name,
        never=never,
        harmless=polynomials.in_order(set(harmless)),
        unsolved=unsolved,
        **told,
    )
    with rec.under("general", _otherwise(name, values) if rec.checking else ()):
        pass  # a heading that leads a student's work back out of a special case
    assuming = tuple(dict.fromkeys([*needed, *unsolved, *undefined]))
    return assuming, [({letter: value}, found[value]) for value in values]


def _otherwise(name: Name, values: list[Value]) -> Iterator[str]:
    yield from ("otherwise", "general case", "in general", "else", f"all other {typed(name)}")
    for sign in ("≠", "!=", "=/=", r"\neq", r"\ne", "<>"):
        start = f"{typed(name)} {sign} "
        yield from (f"{start}{mark}{v}" for v in values for mark in ("", "±", "+-", r"\pm", "+/-"))
        for order in (values, values[::-1]):
            for joint in (", ", " and ", " or ", f", {start}", f" and {start}"):
                yield start + joint.join(map(str, order))


def _roots(factor: Value, letter: str, M: Matrix, complex: bool) -> list[Value] | None:
    """The values that make a factor zero, or None if they are too awkward to work with."""
    found: list[Value] = []
    for part, _ in polynomials.irreducible(factor, letter, polynomials.radicals(M)):
        roots = polynomials.closed_roots(part, letter)
        if roots is None:
            roots = polynomials.numbered_roots(part, letter, real=not complex)
            if roots is None or (roots and len(coefficients(part, letter)) > _DEGREE[complex] + 1):
                return None
        found += (root for root in roots if complex or not exact.numerical(root)[1])
    return found


def _unobstructed(
    M: Matrix, obstacles: tuple[Value, ...], undefined: tuple[Value, ...]
) -> list[tuple[When, Matrix]]:
    """The case in which the obstacles are all zero, if each can be solved for a letter."""
    values: When = {}
    for obstacle in obstacles:
        if obstacle := exact.numerator(exact.substitute(obstacle, values)):
            parts = ((s, coefficients(obstacle, s)) for s in reversed(letters_in([obstacle])))
            linear = ((s, c) for s, c in parts if len(c) == 2 and not exact.letters(c[1]))
            letter, (constant, slope) = next(linear, ("", (ONE, ONE)))
            new = {letter: -constant / slope}
            values = {s: exact.substitute(value, new) for s, value in values.items()} | new
            if not letter or not all(exact.substitute(pole, values) for pole in undefined):
                return []
    return [(values, _at(M, values))] if values else []
