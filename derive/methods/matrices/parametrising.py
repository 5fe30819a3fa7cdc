"""Which unknowns are left free, and under what letters: the method's choice, or a student's."""

from collections.abc import Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from derive.core import exact
from derive.core.exact import Value
from derive.core.matrix import Matrix
from derive.methods.matrices import spaces
from derive.methods.matrices.systems import Solutions

type Setting = tuple[int, Value]  # an unknown, by its place, and what it is put equal to


class Parametrised(NamedTuple):
    found: Solutions
    letters: list[str]  # one for each vector of the null space


def parametrised(
    found: Solutions, places: dict[str, int], fixed: Set[str], said: Sequence[tuple[str, Value]]
) -> Parametrised:
    """The solutions in the parameters that lines such as z = s choose, whatever the others say.

    `places` has each name of each unknown.
    """
    x, basis, free = found
    if x is None or not free or not any(name in places for name, _ in said):
        return Parametrised(found, spaces.spare_letters(len(free), {*fixed, *places}))
    B = spaces.side_by_side(basis)
    chosen: dict[int, Value] = {}
    letters: list[str] = []
    for j, value in _candidates(free, places, fixed, said):
        new = exact.letters(value) - fixed - set(letters)
        is_free = Matrix(B.rows[i] for i in (*chosen, j)).rank() > len(chosen)
        linear = spaces.parametric(Matrix([[value]]), fixed)
        if len(new) == 1 and is_free and linear and all(map(any, linear[1])):
            chosen[j] = value
            letters += new
    gaps = Matrix.vector(value - x[j, 0] for j, value in chosen.items())
    general = x + B @ (Matrix(B.rows[j] for j in chosen).inverse() @ gaps)
    point, directions = spaces.parametric(general, fixed) or (x, basis)
    free = tuple(j for _, j in sorted(zip(letters, chosen, strict=True)))
    return Parametrised(Solutions(point, tuple(directions), free), sorted(letters))


def _candidates(
    free: Sequence[int], places: dict[str, int], fixed: Set[str], said: Sequence[tuple[str, Value]]
) -> Iterator[Setting]:
    """What may be a choice of parameter, the likeliest first."""
    settings = [(places[name], value) for name, value in said if name in places]
    used = {letter for _, value in settings for letter in exact.letters(value)} - fixed
    given = {j for j, value in settings if exact.letters(value) - fixed}
    # z = t, or z = 2t to keep fractions away
    own = [(j, v) for j, v in settings if all(places.get(s, j) == j for s in exact.letters(v))]
    plain = [(j, value) for j, value in own if len(exact.terms(value)) == 1]
    yield from sorted(plain, key=lambda s: (s[0] not in free, exact.terms(s[1]).popitem()[1] != 1))
    # The z of y = 8 − 2z
    unset = [(j, name) for name, j in places.items() if name in used and j not in given]
    yield from ((j, exact.symbol(s)) for j, s in sorted(unset, key=lambda s: s[0] not in free))
    # The t of y = 8 − 2t, where no line says what it stands for
    spare = spaces.spare_letters(len(free), {*fixed, *places})
    others = sorted(used - places.keys() - {s for _, v in plain for s in exact.letters(v)})
    usual = [(j, s) for j, s in zip(free, spare, strict=True) if s in others]
    yield from ((j, exact.symbol(s)) for j, s in (*usual, *product(free, others)) if j not in given)
    yield from own
    more = spaces.spare_letters(len(free), {*fixed, *places, *used, *spare})
    # Ours, and others in case the student has used those up.
    yield from zip(free, map(exact.symbol, spare), strict=True)
    yield from ((j, exact.symbol(letter)) for j in free for letter in (*spare, *more))
