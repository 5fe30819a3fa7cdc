"""The solutions of a system, stated for each unknown and as a vector, in any parametrisation."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from derive.core import exact
from derive.core.forms import combination, name_of
from derive.core.formula import Formula, Grid, Listing, Name, Product, add
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Role, Rule
from derive.methods.matrices import spaces
from derive.methods.matrices.parametrising import parametrised
from derive.methods.matrices.polynomials import letters_in
from derive.methods.matrices.systems import Solutions

_NO_SOLUTION = "nosolution|inconsistent|notconsistent|unsolvable|notsolvable"
COUNT = Rule(
    "solutions",
    ("solutions", "number of solutions"),
    phrases=(
        (_NO_SOLUTION, "none"),
        ("infinite|manysolutions|notunique|∞", "infinite"),
        ("(?<!no)(?<!not)(?<!nota)unique|(?<!than)onesolution|singlesolution", "unique"),
    ),
)
SOLUTION = Rule("solution", ("x", "X", "solution", "general solution", "solution set", "xhat"))
PARTICULAR = Rule("particular", ("particular solution",))
HOMOGENEOUS = Rule("homogeneous", ("xn", "homogeneous solution"))
UNKNOWN = Rule(
    "unknown", ("x{0}",), asked=True, phrases=((_NO_SOLUTION, None),), role=Role.COMPONENT
)


def numbered(n: int) -> tuple[str, ...]:
    return tuple(f"x_{j}" for j in range(1, n + 1))


def count_of(found: Solutions) -> str:
    return "none" if found.x is None else "infinite" if found.free else "unique"


def _halves(rec: Recorder, x: Matrix, basis: Sequence[Matrix], fixed: set[str]) -> None:
    """A particular solution and those of Ax = 0, for work that finds them apart."""

    def is_particular(given: Any) -> bool:
        v = spaces.as_vector(given, x.shape[0])
        return v is not None and spaces.rank([*basis, v - x]) == len(basis)

    rec.step(PARTICULAR, Name("x", "p"), value=x, accepts=is_particular)
    spans = partial(spaces.is_basis, ours=basis, fixed=fixed)
    rec.step(HOMOGENEOUS, Name("x", "h"), value=spaces.side_by_side(basis), accepts=spans)


def state(
    rec: Recorder,
    found: Solutions,
    unknowns: Sequence[str],
    fixed: Iterable[str],
    any_one: bool = False,
    **told: Any,
) -> tuple[Matrix | None, list[tuple[str, ...]]]:
    """Record the solutions, and return the general one with the ways to claim it.

    `fixed` are the problem's own letters. With `any_one`, a single solution is a full answer.
    """
    names, fixed = list(map(name_of, unknowns)), set(fixed)
    lettered = tuple(unknowns) != numbered(len(unknowns))
    # A student may write x, y and z for x₁, x₂ and x₃.
    aliases = [s for s in "xyzw"[: len(names)] if s not in fixed]
    aliases = aliases if not lettered and len(aliases) == len(names) else list(unknowns)
    said = rec.settings() if found.free else ()
    places = {s: j for row in (aliases if said else (), unknowns) for j, s in enumerate(row)}
    (x, basis, free), ts = parametrised(found, places, fixed, said)
    count = rec.step(COUNT, value=count_of(found))
    general, family = x, None
    if x is None:  # in 0z = 1, the unknown has no value
        spaces.allow_letters(rec, [*unknowns, *aliases])
    elif free:
        spaces.allow_letters(rec, but=places)
        multiples = [Product((name_of(t), v)) for t, v in zip(ts, basis, strict=True)]
        family = add([*([x] if any(x) else []), *multiples])
        general = x + spaces.side_by_side(basis) @ Matrix.vector(map(exact.symbol, ts))

    def accepts(given: Any) -> bool:
        v = spaces.as_vector(given, len(unknowns))
        if v is None or x is None:
            return False
        # x = 5 − z beside z = t means x = 5 − t.
        own = dict(zip([*unknowns, *aliases], [*v, *v], strict=True))
        form = spaces.parametric(v.map(lambda entry: exact.substitute(entry, own)), fixed)
        if form is None or spaces.rank([*basis, form[0] - x]) > len(basis):
            return False
        return spaces.same_span(basis, form[1]) or (any_one and not form[1])

    if x is not None and free and rec.found("x[phn]|particular|homogeneous"):
        _halves(rec, x, basis, fixed)
    vector = spaces.vector_name("x", fixed)
    general = rec.step(
        SOLUTION,
        Listing(tuple(names)) if lettered and len(names) > 1 else vector,
        *([] if family is None else [family]),
        value=general,
        accepts=accepts,
        spellings=["".join(unknowns), "".join(aliases)],
        vector=Grid(tuple((name,) for name in names)) if lettered else vector,
        count=count,
        free=[(names[j], name_of(t)) for j, t in zip(free, ts, strict=True)],
        **told,
    )
    for j, name in enumerate(names):
        formulas: list[Formula] = []
        if x is not None and free:
            parts = [(v[j, 0], name_of(t)) for t, v in zip(ts, basis, strict=True)]
            formulas = [combination([(x[j, 0], 1), *parts])]
        value = None if general is None else general[j, 0]
        rec.step(
            UNKNOWN,
            name,
            *formulas,
            at=(j + 1,),
            value=value,
            spellings=[aliases[j]],
            is_free=j in free,
        )
    if general is None:
        return None, [(rec.identify(COUNT),)]
    # In y = 2x, it is x that the student has left free.
    pairs = enumerate(zip(unknowns, aliases, strict=True))
    free = tuple(j for j, pair in pairs if set(pair) & set(letters_in(general))) or found.free
    bound = [j for j in range(len(names)) if j not in free] or range(len(names))
    each = tuple(rec.identify(UNKNOWN, (j + 1,)) for j in bound)
    return general, [(rec.identify(SOLUTION),), each]
