"""A wrong equation in the unknowns, followed through elimination or substitution by hand.

The student goes on with it in place of one of the problem's equations, and does not say which.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from derive.checking.ledger import Ledger, View
from derive.checking.replay import starts
from derive.core.exact import ONE, ZERO, Rational, Value, rational
from derive.core.matrix import Matrix
from derive.core.rows import Row
from derive.core.steps import Role

type Point = Mapping[str, Value]  # a value for each unknown, by the id of its step
type Difference = Callable[[Point], Value]  # between the sides of an equation

_UNKNOWNS = 6  # nobody eliminates more without a matrix
_SYSTEMS = 36


class Systems:
    def __init__(self, ledger: Ledger, methods: Sequence[str]) -> None:
        self._ledger, self._methods = ledger, methods
        steps = [
            done.step
            for done in ledger.run(methods[0], View.TRUE).done.values()
            if done.step.rule.role in (Role.UNKNOWN, Role.COMPONENT) and not done.scope
        ]
        self._true = {step.id: step.value for step in sorted(steps, key=lambda s: s.indices)}
        self.unknowns = set(self._true)
        self._free = {step.id for step in steps if step.operands.get("is_free")}
        self._wrong: list[Row] = []
        self._solved: tuple[int, list[Point]] = (0, [])  # for so many wrong equations

    def note(self, difference: Difference) -> None:
        """Go on from a wrong equation, if it is linear in the unknowns."""
        ids = self._true
        if not 1 < len(ids) <= _UNKNOWNS or len(self._wrong) >= _UNKNOWNS:
            return
        with suppress(ArithmeticError):
            at_zero = difference(dict.fromkeys(ids, ZERO))
            row = [difference({k: ONE if k == id else ZERO for k in ids}) - at_zero for id in ids]
            twice = difference(dict.fromkeys(ids, rational(2)))
            if any(row) and twice == at_zero + 2 * sum(row, ZERO):
                self._wrong.append((*row, -at_zero))

    def solutions(self) -> list[Point]:
        """What the unknowns may come to after the wrong equations so far."""
        if self._solved[0] != len(self._wrong):
            self._solved = len(self._wrong), list(self._solutions())
        return self._solved[1]

    def _solutions(self) -> Iterator[Point]:
        width = len(self._true)
        units = zip(Matrix.identity(width).rows, self._true.items(), strict=True)
        chosen = [(*unit, value) for unit, (id, value) in units if id in self._free]  # z = t
        for rows in misread([*self._rows, *chosen] if self._rows else [], self._wrong):
            reduced, pivots = Matrix(rows).rref()
            if pivots == tuple(range(width)):
                yield {id: reduced[j, width] for j, id in enumerate(self._true)}

    def vectors(self, true: object) -> Iterator[Matrix]:
        """What the vector of the unknowns may come to, if that is what a true value is."""
        if len(self._true) > 1 and true == Matrix.vector(self._true.values()):
            done = self._ledger.run(self._methods[0], View.CARRIED).done
            written: list[Any] = [done[id].carried if id in done else None for id in self._true]
            yield from [] if None in written else [Matrix.vector(written)]
            yield from (Matrix.vector(point.values()) for point in self.solutions())

    @cached_property
    def _rows(self) -> tuple[Row, ...]:
        """The problem's own equations, from a method that reduces them."""
        kinds = Value if self._free else Rational
        if not all(isinstance(value, kinds) for value in self._true.values()):
            return ()
        solution = Matrix.vector([*self._true.values(), -ONE])
        for method in self._methods:
            for done in starts(self._ledger.run(method, View.TRUE)):
                matrix = done.step.value
                if matrix.shape[1] == solution.shape[0] and not any(matrix @ solution):
                    return tuple(matrix.rows)
        return ()


def misread(given: Sequence[Row], wrongs: Sequence[Row]) -> list[tuple[Row, ...]]:
    """The systems that have wrong equations in place of some of the given ones."""
    # An equation that repeats the others would contradict the wrong one.
    first = [tuple(given[i] for i in Matrix(given).T.rref()[1])] if given else []
    systems: list[tuple[Row, ...]] = []
    for wrong in wrongs[:_UNKNOWNS]:
        made = (
            (*rows[:i], wrong, *rows[i + 1 :]) for rows in first + systems for i in range(len(rows))
        )
        systems = [*islice(made, _SYSTEMS), *systems[:_SYSTEMS]]
    return systems
