"""Short names that mean a step only under a heading: `gain` under "Wind:", `H` under "weak:".

A step takes part through its operands. `topic` has the headings of its split, and `brief` its
names under those. A branch's step has its own headings in `titles`, and its names there in `alone`.
"""

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from derive.checking.ledger import Ledger, View
from derive.checking.replay import Done, key


def is_among(text: str, names: Iterable[str]) -> bool:
    spelt = key(text).casefold()
    return any(key(name).casefold() == spelt for name in names)


def _is_above(scope: str, scopes: Iterable[str]) -> bool:
    """To choose a node's split is to have chosen those that lead to it."""
    return any(other.startswith(scope) for other in scopes)


class Topics:
    def __init__(self, ledger: Ledger, method: str) -> None:
        self._ledger, self._method = ledger, method
        self._headed: list[Done] = []  # the steps of the split that a heading named
        self._latest: tuple[str, object] = ("", None)  # the scope and topic of the last claim
        self.branches: list[Done] = []  # that the last heading may mean
        steps = ledger.run(method, View.TRUE).done.values()
        self.exist = any("topic" in done.step.operands for done in steps)

    def _steps(self, scope: str) -> Iterator[Done]:
        """Those with a topic, at a node and above it."""
        steps = self._ledger.run(self._method, View.TRUE).done.values() if self.exist else ()
        return (d for d in steps if "topic" in d.step.operands and scope.startswith(d.scope))

    def hear(self, heading: str, scope: str) -> bool:
        """Take note of a heading. True if it names a split, or a branch inside the work on one."""
        if not self.exist:
            return False
        written, decided = self._ledger.written, self.decided()
        steps = [done for done in self._steps(scope) if not _is_above(done.scope, decided)]
        ours = {done.step.id for done in self._headed}
        branches = [
            done for done in steps if is_among(heading, done.step.operands.get("titles", ()))
        ]
        inside = [done for done in branches if done.step.id in ours - written.keys()]
        if inside and self._headed[-1].step.id not in written:
            self.branches = inside
            return True
        named = [done for done in steps if is_among(heading, done.step.operands["topic"])]
        if named or branches:
            nearest = max((done.scope for done in named), key=len, default="")
            self._headed = [done for done in named if done.scope == nearest]
            self.branches = branches
        return bool(named) and not branches

    def leave(self) -> None:
        """A heading that is no branch of an open choice ends the work on a split."""
        if not self.branches:
            self._headed = []

    def note(self, done: Done) -> None:
        """A claim about another split, or the choice among them, ends a heading's reach."""
        self._latest = done.scope, done.step.operands.get("topic")
        if self._latest[1] or "read" in done.step.operands:
            # A branch's counts leave its heading in force for the impurity that follows them.
            rest = [*dropwhile(lambda other: other.step.id != done.step.id, self.branches)][1:]
            self.branches = [other for other in rest if other.step.indices == done.step.indices]
            if all(done.step.id != ours.step.id for ours in self._headed):
                self._headed = []

    def decided(self) -> set[str]:
        """The scopes whose choice of branches the work has made."""
        done = self._ledger.run(self._method, View.TRUE).done
        steps = (done[id] for id in self._ledger.written if id in done)
        return {step.scope for step in steps if "opens" in step.step.operands}

    def headed(self, name: str) -> list[str]:
        """The steps that a name means under the headings above it."""
        found = [done for done in self.branches if is_among(name, done.step.operands["alone"])]
        found = found or [d for d in self._headed if is_among(name, d.step.operands["brief"])]
        return self._ids(found)

    def unheaded(self, name: str, scope: str) -> list[str]:
        """The steps that it may mean with no heading, those of the latest split first."""
        found = [d for d in self._steps(scope) if is_among(name, d.step.operands["brief"])]
        found.sort(key=lambda done: (done.scope, done.step.operands["topic"]) != self._latest)
        return self._ids(found)

    def _ids(self, found: list[Done]) -> list[str]:
        done = self._ledger.run(self._method, View.TRUE).done  # a choice may have changed the run
        return [step.step.id for step in found if step.step.id in done]
