"""Which step a name means, and what a formula with names in it is worth."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from derive.checking.figures import Cell, is_quantity, quantity, size
from derive.checking.ledger import Numbering, Target
from derive.checking.links import entries
from derive.checking.replay import Done, Replay, key
from derive.core import exact, limits
from derive.core.evaluation import Undefined, scalar
from derive.core.forms import letter_of
from derive.core.formula import (
    Call,
    Formula,
    Label,
    Name,
    Power,
    Product,
    Series,
    Transpose,
    map_operands,
    times,
    walk,
)
from derive.core.matrix import Matrix
from derive.core.names import typed


class _Naming(NamedTuple):
    id: str
    printed: str | None
    patterns: tuple[str, ...]  # of its rule, to be filled with its indices
    indices: tuple[str, ...]
    spellings: tuple[str, ...]


def _naming(done: Done) -> _Naming:
    step = done.step
    printed = None if step.name is None else typed(step.name)
    indices = tuple(map(format, step.indices))
    return _Naming(step.id, printed, step.rule.spellings, indices, done.spellings)


@lru_cache(maxsize=8)  # a slip seldom changes what the steps are called
def _indexed(
    steps: tuple[_Naming, ...],
) -> tuple[dict[str, str], dict[str, list[str]], dict[str, list[str]]]:
    """By each name's key: how it is typed, the steps that have it, and those in any letter case."""
    shown: dict[str, str] = {}
    same: dict[str, list[str]] = {}
    folded: dict[str, list[str]] = {}
    for id, printed, patterns, indices, spellings in steps:
        names = [] if printed is None else [printed]
        for name in (*names, *(pattern.format(*indices) for pattern in patterns), *spellings):
            spelt = key(name)
            shown.setdefault(spelt, name)
            for index, entry in ((same, spelt), (folded, spelt.casefold())):
                if id not in (ids := index.setdefault(entry, [])):
                    ids.append(id)
    return shown, same, folded


class Names:
    """The names of one run's steps."""

    def __init__(self, run: Replay) -> None:
        self._done, self._synonyms = run.done, [(key(a), key(b)) for a, b in run.synonyms]
        self._meanings = [(key(written), meant) for written, meant in run.synonyms]
        self.shown, self._exact, self._folded = _indexed(tuple(map(_naming, run.done.values())))

    def find(self, text: str, fold: bool = True) -> list[tuple[str, Cell | None]]:
        """The steps, or entries of steps, that a name may mean."""
        spelt = key(text)
        for name in self._readings(spelt, str):
            if name in self._exact:
                return [(id, None) for id in self._exact[name]]
        found: list[tuple[str, Cell | None]] = list(self._entries(spelt))
        for name in self._readings(spelt.casefold(), str.casefold) if fold else ():
            found += ((id, None) for id in self._folded.get(name, ()))
        return found

    def synonyms(self, text: str) -> list[str]:
        """What a word stands for, such as the x of a column's name."""
        return [m for written, m in self._meanings if written.casefold() == key(text).casefold()]

    def _readings(self, name: str, case: Callable[[str], str]) -> Iterator[str]:
        yield name
        for written, meant in self._synonyms:
            written, meant = case(written), case(meant)
            if written in name:
                yield name.replace(written, meant)

    def _entries(self, name: str) -> Iterator[tuple[str, Cell]]:
        """a12 of a matrix A, or b2 of a vector b whose entries have no names of their own."""
        if not (match := re.fullmatch(r"(.+?)([1-9]{1,2})", name)):
            return
        for count in {len(match[2]), 1}:
            base, digits = name[:-count], [int(digit) - 1 for digit in name[-count:]]
            if any(self._done[id].step.indices == (0,) for id in self._exact.get(base + "0", ())):
                continue
            for reading in (*self._readings(base, str), base.upper()):
                for id in self._exact.get(reading, ()):
                    value = quantity(self._done[id].step.value)
                    if isinstance(value, Matrix) and (count == 2 or value.shape[1] == 1):
                        i, j = [*digits, 0][:2]
                        if i < value.shape[0] and j < value.shape[1]:
                            yield id, (i, j)

    @cached_property
    def letters(self) -> set[str]:
        """The letters that the problem's values are written in."""
        values = entries(done.step.value for done in self._done.values())
        return set().union(*(exact.letters(v) for v in values if type(v) is not exact.Rational))


_NAMES: WeakKeyDictionary[Replay, Names] = WeakKeyDictionary()


def names(run: Replay) -> Names:
    if run not in _NAMES:
        _NAMES[run] = Names(run)
    return _NAMES[run]


def has_names(formula: Formula) -> bool:
    return not {Name, Series, Label}.isdisjoint(map(type, walk(formula)))


def is_power_of_sum(formula: Formula) -> bool:
    """(Σx)² is spelt as Σx² is, and is not the same."""
    return isinstance(formula, Power) and isinstance(formula.base, Series)


class UnknownName(Undefined):
    """Neither a step nor a letter of the problem."""


class Binder:
    """Puts values in place of the names in a formula, from the first of `runs` that has each.

    `own` holds the letters of the value being claimed, which may be typed in either case. Names
    that may each mean several steps are given them in order, or else the `other_way` round.
    """

    def __init__(
        self,
        runs: Callable[[], Iterator[Replay]],
        scope: str,
        own: set[str],
        other_way: bool = False,
    ) -> None:
        self._runs, self._scope, self._own = runs, scope, own
        self._among_matrices = False
        self._meant: dict[str, str] = {}  # the step that each ambiguous name was taken for
        self._other_way = other_way
        self.given: Mapping[str, Formula] = {}  # values to take for some steps, by id
        self.numbering = Numbering()
        self.used: list[str] = []  # the steps that were named

    def __call__(self, formula: Formula) -> Formula:
        # x is the vector in Ax, and its first entry in 2x + y.
        self._among_matrices = any(
            isinstance(node, Transpose) or (isinstance(node, Name) and node.text.isupper())
            for node in walk(formula)
        )
        return self._bind(formula)

    def _bind(self, formula: Formula) -> Formula:
        if not has_names(formula):
            return formula
        if isinstance(formula, Name) and (letters := self._letters(formula)) is not None:
            return letters
        if (value := self._value(formula)) is not None:
            return value
        match formula:
            case Name("I") if (identity := self._identity()) is not None:
                return identity
            case Name("t" | "x", "", "") if len(self._own) == 1:
                return exact.symbol(*self._own)
            case Name("i", "", ""):  # a real matrix may have complex eigenvalues
                return exact.imaginary_unit()
            case Name("x", "", ""):  # in y = 2 + 0x, where the true value has none
                return exact.symbol("x")
            case Product((Name() as name, argument)) if (
                at := self._at(name, argument)
            ) is not None:
                return at
            case Power(Name("e", "", ""), exponent) if not names(next(self._runs())).find("e"):
                return Call("exp", (self._bounded(exponent),))
            case Name() | Series() | Label():
                raise UnknownName(typed(formula))
            case Power(base, exponent) if has_names(exponent):
                return Power(self._bind(base), self._bounded(exponent))
            case Product(factors):
                return times(*self._factors(factors))
            case Call(function, (argument,)) if function not in ("det", "abs", "norm"):
                # adj(A) may be a step, and k(k + 1) is a product.
                if (letters := self._letters(Name(function))) is not None:
                    return times(letters, self._bind(argument))
        return map_operands(formula, self._bind)

    def _bounded(self, exponent: Formula) -> Formula:
        """The reader has bounded every power but those with names, whose size it could not know."""
        if (size(scalar(exponent := self._bind(exponent))) or 0) > limits.EXPONENT:
            raise Undefined(f"an exponent in it is above {limits.EXPONENT}")
        return exponent

    def _factors(self, factors: tuple[Formula, ...]) -> Iterator[Formula]:
        """The factors of (XᵀX)⁻¹Xᵀy, taking the longest run that is a name each time."""
        start = 0
        while start < len(factors):
            for stop in range(min(len(factors), start + 4), start + 1, -1):
                run = factors[start:stop]
                if (v := self._value(Product(run))) is not None:
                    yield v
                    start = stop
                    break
            else:
                yield self._bind(factors[start])
                start += 1

    def _at(self, name: Name, argument: Formula) -> Formula | None:
        """y(5), where y(x) is a step."""
        run = next(self._runs())
        for letter in () if has_names(argument) else names(run).letters:
            for id, _ in names(run).find(f"{name.text}({letter})", fold=False):
                if isinstance(value := run.done[id].carried, exact.Symbolic):
                    self.used.append(id)
                    return exact.substitute(value, {letter: scalar(argument)})
        return None

    def _identity(self) -> Matrix | None:
        values = (done.step.value for done in reversed(next(self._runs()).done.values()))
        sizes = (v.shape[0] for v in values if isinstance(v, Matrix) and v.shape[0] == v.shape[1])
        return next(map(Matrix.identity, sizes), None)

    def _letters(self, name: Name) -> Formula | None:
        known = names(next(self._runs())).letters
        if name.accent or name in self.numbering.vectors:
            return None
        if (letter := letter_of(name)) in known:
            return exact.symbol(letter)
        for meant in names(next(self._runs())).synonyms(letter):
            if meant in self._own:
                return exact.symbol(meant)
        if letter.lower() in self._own and not self._own & {"a", "b", "c"}:
            return exact.symbol(letter.lower())
        if not name.sub and known.issuperset(name.text):
            return times(*map(exact.symbol, name.text))
        return None

    def _value(self, formula: Formula) -> Formula | None:
        # Spelling drops brackets and signs of multiplication, so a12 must not be found in a·12.
        leaves = [node for node in walk(formula) if isinstance(node, Name)]
        is_name = isinstance(formula, Name | Series | Call)
        if leaves and not is_name and all(self._letters(leaf) is not None for leaf in leaves):
            return None
        if isinstance(formula, Product) and not all(map(has_names, formula.factors)):
            return None
        if is_power_of_sum(formula):
            return None
        # The a and d of ad − bc are not the matrix A and its determinant D.
        fold = len(text := typed(formula)) > 1
        for run in self._runs():
            found = [(run.done[id], cell) for id, cell in names(run).find(text, fold)]
            found = self.numbering.among(formula, found, lambda pair: pair[0].step.id)
            found.sort(key=lambda f: f[0].step.id not in self.numbering)  # the student's own first
            found.sort(key=lambda f: isinstance(f[0].carried, Matrix) != self._among_matrices)
            near = [(done, cell) for done, cell in found if self._scope.startswith(done.scope)]
            near = sorted(near, key=lambda pair: -len(pair[0].scope)) or found
            if done_cell := self._among(text, near):
                done, cell = done_cell
                self.used.append(done.step.id)
                self._scope = self._scope or done.scope  # the v of (A − 5I)v is that of λ = 5
                value = self.given.get(done.step.id, done.carried)
                return Target("", done.step.id, cell).within(value)  # type: ignore[no-any-return]
            if not is_name:
                break  # its parts may be names in this method
        return None

    def _among(
        self, text: str, found: list[tuple[Done, Cell | None]]
    ) -> tuple[Done, Cell | None] | None:
        """Which step a name means, where it may mean several: the a and b of 5a + 2b."""
        found = [pair for pair in found if is_quantity(quantity(pair[0].carried))]
        if text == "x" and not self._among_matrices and found:
            found = [pair for pair in found if not isinstance(pair[0].carried, Matrix)]
        others = {id for name, id in self._meant.items() if name != text}
        kin = [pair for pair in found if pair[0].step.rule == found[0][0].step.rule]
        kin = [pair for pair in kin if pair[0].scope == found[0][0].scope]
        free = [pair for pair in kin if pair[0].step.id not in others] or found
        known = [pair for pair in found if pair[0].step.id == self._meant.get(text)]
        if not (chosen := known or free[:: -1 if self._other_way else 1]):
            return None
        if chosen[0][1] is None and len(kin) > 1:
            self._meant[text] = chosen[0][0].step.id
        return chosen[0]
