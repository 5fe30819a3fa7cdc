"""Random problems that are pleasant by hand, in the middle as well as at the end.

A recipe proposes a problem. It is solved by the method that was asked for, and kept only if every
step of the trace has small numbers.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, islice, zip_longest
from random import Random
from statistics import median
from typing import Any

from derive.api.drawing import fits, matrices, trees
from derive.api.drawing.effort import effort
from derive.api.drawing.recipes import LEVELS, NO_RECIPE, Arguments, Asked
from derive.api.options import Option, settle
from derive.api.registry import KINDS
from derive.api.solution import Solution, pose
from derive.core.errors import InputError

RECIPES = dict.fromkeys(KINDS, NO_RECIPE) | matrices.RECIPES | fits.RECIPES | trees.RECIPES

# The largest entry of the problem; the largest denominator and numerator of the working.
_BOUNDS = {"easy": (5, 10, 40), "normal": (9, 20, 60), "hard": (15, 200, 1500)}
# Patience is counted in tries and never in seconds, so that a seed gives the same on any machine.
_PATIENCE = 15_000
_SOLVING = 40  # tries that one solution counts for
_SAMPLE = 7  # problems that show what the usual work is
_SPREAD = 0.12  # how far from the usual work a variant may be
_FUSS = 40  # refusals in a row after which that spread grows
_RESERVE = 20  # problems passed over before an answer may come twice


def wishes_of(kind: str) -> tuple[Option, ...]:
    return (*RECIPES[kind].wishes, *LEVELS)


def draw(
    kind: str, rng: Random, wishes: Mapping[str, Any] = {}, options: Mapping[str, Any] = {}
) -> Arguments:
    """The arguments of one random problem, the `options` among them.

    >>> sorted(draw("inverse", Random(1), {"size": 2}, {"method": "gauss"}))
    ['A', 'method']
    """
    return next(_pleasant(kind, rng, wishes, options))[0]


def variants(
    kind: str, rng: Random, wishes: Mapping[str, Any] = {}, options: Mapping[str, Any] = {}
) -> Iterator[Arguments]:
    """Different problems of about equal work. Asking for more never changes the earlier ones."""
    stream = _pleasant(kind, rng, wishes, options)
    sample = list(islice(stream, _SAMPLE))
    usual = median(work for _, work, _ in sample)
    answers, uneven = set(), 0
    reserve: deque[Arguments] = deque()  # those whose answer could be copied from a neighbour
    for arguments, work, answer in chain(sample, stream):
        if abs(work - usual) > usual * _SPREAD * max(1, uneven / _FUSS):
            uneven += 1
            continue
        uneven = 0
        if answer not in answers:
            answers.add(answer)
            yield arguments
            continue
        reserve.append(arguments)
        if len(reserve) > _RESERVE:
            yield reserve.popleft()


def _pleasant(
    kind: str, rng: Random, wishes: Mapping[str, Any], options: Mapping[str, Any]
) -> Iterator[tuple[Arguments, float, str]]:
    """Each with its work and its answer. No problem comes twice, even with its rows reordered."""
    recipe, asked = RECIPES[kind], _asked(kind, wishes, options)
    seen: set[Hashable] = set()
    found, tries, obstacle = 0, 0, "shape"
    while (tries := tries + recipe.cost) < _PATIENCE:
        drawn = recipe.propose(rng, asked)
        if drawn is None or (key := _key(drawn)) in seen:
            continue
        seen.add(key)
        tries += _SOLVING
        arguments = {**drawn, **options}
        solution = Solution(pose(KINDS[kind], arguments))
        if not recipe.suits(solution.answer, asked):
            tries -= _SOLVING * 3 // 4
            continue
        hard = effort(solution.trace, recipe)
        awkward = hard.denominator > asked["denominator"] or hard.numerator > asked["numerator"]
        if awkward and recipe.room:
            obstacle = "numbers"
            continue
        yield arguments, hard.work, repr(solution.answer)
        found, tries = found + 1, 0
    raise InputError(_why_not(found, obstacle, asked))


def _asked(kind: str, wishes: Mapping[str, Any], options: Mapping[str, Any]) -> Asked:
    recipe = RECIPES[kind]
    for name in recipe.drawn:
        if name in options:
            raise InputError(f"A random problem draws its own numbers, so it takes no {name}.")
    known = [option._replace(required=False) for option in KINDS[kind].options]
    asked = settle(known, options) | settle(wishes_of(kind), wishes)
    largest, below, above = _BOUNDS[asked["difficulty"]]
    asked["largest"] = asked["largest"] or largest
    asked["denominator"] = asked["denominator"] or below
    # Products of larger entries, and numerators over larger denominators, need room too.
    growth = max(1, asked["largest"] / largest) ** 3 * max(1, asked["denominator"] / below)
    asked["numerator"] = above * (recipe.room(asked) if recipe.room else 1) * growth
    return asked


def _key(drawn: Arguments) -> Hashable:
    """The rows of the problem, in any order: equations, points or the lines of a table."""
    columns: list[Any] = []
    for value in drawn.values():
        if isinstance(value, dict):
            columns += value.values()
        else:
            texts = value if isinstance(value, list) else [str(value)]
            columns += (text.split("; " if ";" in text else " ") for text in texts)
    return frozenset(Counter(zip_longest(*columns)).items())


def _why_not(found: int, obstacle: str, asked: Asked) -> str:
    if found:
        return (
            f"Only {found:,} different problems of this shape were found, and some of those take "
            "more work than the rest. Ask for fewer variants, another size or larger numbers."
        )
    if obstacle == "shape":
        return (
            f"No problem of this shape was found with numbers up to {asked['largest']} and "
            f"denominators up to {asked['denominator']:,}. Ask for another size, or for "
            'difficulty = "hard".'
        )
    return (
        f"Every problem tried had a denominator over {asked['denominator']:,} or a number over "
        f"{asked['numerator']:,.0f} in its working. Ask for a smaller size, another method, a "
        'larger denominator or difficulty = "hard".'
    )
