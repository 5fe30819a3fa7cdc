"""Matching a student's names to the steps of the problem's methods."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, partial
from itertools import filterfalse
from typing import Any

from derive.checking.figures import Figure, aligned, cells, is_quantity, quantity
from derive.checking.ledger import MISSING, Ledger, Target, View
from derive.checking.links import entries
from derive.checking.lookup import has_names, names
from derive.checking.recognising import by_fit, matrix_of
from derive.checking.replay import Replay, key
from derive.checking.topics import Topics, is_among
from derive.checking.wordings import bare, find
from derive.core.claims import Chain, Claim, Link
from derive.core.exact import letters
from derive.core.formula import Call, Formula, Grid
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.steps import Role

# "Attribute: Wind", "Split A", "the Sunny branch"
_KIND = r"(?i)^(?:attribute|feature)[\s:=]+|^split +(?=\w+$)| (?:branch|node|subtree|subset|split)$"


class Matcher:
    def __init__(self, ledger: Ledger, claims: list[Claim]) -> None:
        self._ledger = ledger
        self.scope = ""
        self.last_scope = ""  # of the step that was claimed last
        self.methods = by_fit(ledger, claims)
        self.topics = Topics(ledger, self.methods[0])

    @property
    def working_scope(self) -> str:
        """Where an equation belongs. A − 2I = … leads to those for λ = 2, with no heading."""
        return self.scope or self.last_scope

    def runs(self, method: str) -> Iterator[Replay]:
        """The true run, then the one that the student's mistakes may have taken elsewhere."""
        yield self._ledger.run(method, View.TRUE)
        if self._ledger.slips:
            yield self._ledger.run(method, View.CARRIED)

    def named(
        self, text: str, formula: Formula | None = None, first_only: bool = False
    ) -> Iterator[list[Target]]:
        """What a name may mean, in each method that has it."""
        headed = [(id, None) for id in self.topics.headed(text)]
        for method in self.methods[:1] if first_only else self.methods:
            found = [pair for run in self.runs(method) for pair in find(run, text, formula)]
            # Under a feature's heading, `Entropy` may still be that of the whole node.
            is_shared = text.isalpha() and not self.topics.branches
            found = headed + found if is_shared else headed or found
            found = found or [(id, None) for id in self.topics.unheaded(text, self.scope)]
            if found:
                yield [Target(method, id, cell) for id, cell in dict.fromkeys(found)]

    def namesakes(self, name: Link, target: Target) -> Iterator[Target]:
        """What the name of a target may mean in each of the other methods."""
        for method in (method for method in self.methods if method != target.method):
            found = find(self._ledger.run(method, View.TRUE), name.text, name.formula)
            yield from (Target(method, id, cell) for id, cell in found)

    def subject(self, chain: Chain) -> tuple[Link, list[Target]] | None:
        """The link that names a step: the first, or else the last."""
        for link in dict.fromkeys((0, len(chain.links) - 1)):
            text, formula, _ = chain.links[link]
            if formula is not None and not has_names(formula):
                continue
            if link and (chain.links[0].formula is None or has_names(chain.links[0].formula)):
                continue
            meanings = self.named(text, formula)
            for targets in meanings:
                # y = 2, 4, 5 is the data, though only another method has a step for them.
                if isinstance(chain.links[-1].formula, Grid) and self._are_equations(targets):
                    targets = next(filterfalse(self._are_equations, meanings), targets)
                return chain.links[link], targets
        return None

    def _are_equations(self, targets: list[Target]) -> bool:
        steps = (self._ledger.done(target, View.TRUE).step for target in targets)
        return all(step.rule.role is Role.EQUATION for step in steps)

    def pick(self, targets: list[Target], given: Callable[[Target], Figure | None]) -> Target:
        """One of several steps with the same name: by shape, scope, value, and order."""
        if len(targets) == 1:
            return targets[0]
        ledger, given = self._ledger, cache(given)

        def has_shape(target: Target) -> bool:
            figure, value = given(target), target.within(ledger.done(target, View.TRUE).step.value)
            if figure is None or aligned(figure.value, value) is not None:
                return figure is not None
            return is_quantity(figure.value) and bool(
                ledger.done(target, View.TRUE).accepted(figure)
            )

        def has_value(target: Target) -> bool:
            figure = given(target)
            views = View.TRUE, View.CARRIED
            if figure is not None and isinstance(figure.value, str):  # a choice
                steps = (ledger.done(target, view) for view in views)
                return any(d.step.value == figure.value or d.accepted(figure) for d in steps)
            return figure is not None and any(
                figure.fits(ledger.expected(target, v)) or ledger.done(target, v).accepted(figure)
                for v in views
            )

        def depth(target: Target) -> int:
            scope = ledger.done(target, View.TRUE).scope
            return len(scope) if self.scope.startswith(scope) else -1

        def has_letters_alike(target: Target) -> bool:  # A − λI, in general or for one λ
            figure, value = given(target), target.within(ledger.done(target, View.TRUE).step.value)
            if figure is None or not isinstance(value, Matrix):
                return True
            return any(map(letters, entries([figure.value]))) == any(map(letters, value))

        targets = [target for target in targets if has_shape(target)] or targets
        if len({ledger.done(target, View.TRUE).step.rule.name for target in targets}) == 1:
            targets = [target for target in targets if has_letters_alike(target)] or targets
        deepest = max(map(depth, targets))
        near = [target for target in targets if depth(target) == deepest]
        fresh = [target for target in near if target.id not in ledger.written]
        if not fresh and not self.scope:
            fresh = [target for target in targets if target.id not in ledger.written]
        for group in (fresh, near):
            for target in filter(has_value, group):
                return target
        # Until a node's split is written, a branch's heading may be part of the node's own work.
        above = [t for t in targets if 0 <= depth(t) < deepest and self._is_undecided(t)]
        above.sort(key=lambda target: (-depth(target), target.id in ledger.written))
        for target in filter(has_value, above):
            self.scope = ledger.done(target, View.TRUE).scope
            return target
        return (fresh or near)[0]

    def _is_undecided(self, target: Target) -> bool:
        """Whether the target's scope has a choice of branches that the work has yet to make."""
        scope = self._ledger.done(target, View.TRUE).scope
        return any(
            done.scope == scope and "opens" in done.step.operands and id not in self._ledger.written
            for id, done in self._ledger.run(target.method, View.TRUE).done.items()
        )

    def enter_heading(self, text: str, may_stay: bool = True) -> bool:
        """Take a line as the heading of a split's work, or of a case or a branch."""
        for heading in dict.fromkeys((bare(text), re.sub(_KIND, "", bare(text)))):
            before = self.topics.branches
            if self.topics.hear(heading, self.scope) and (may_stay or not self.topics.branches):
                return may_stay
            branches = self.topics.branches if self.topics.branches is not before else []
            if self.enter_scope(heading, [done.scope for done in branches]) or branches:
                self.topics.branches = branches
                self.topics.leave()
                return True
        return False

    def enter_scope(self, text: str, parents: Sequence[str] = ()) -> bool:
        """Go to the case or the branch that has a title, right below one of `parents` if given."""
        heading = key(bare(text)).casefold()
        self._open_tied_choice(heading)
        titled = [
            [
                s
                for s, titles in run.titles.items()
                if any(key(t).casefold() == heading for t in titles)
            ]
            for run in self.runs(self.methods[0])
        ]
        # A mistake may have renumbered the cases, and it is the student's own that they head.
        found = titled[-1] or titled[0]
        if parents:
            every = self._ledger.run(self.methods[0], View.TRUE).titles
            found = [scope for scope in found if _parent(scope, every) in parents]
        if found:  # the same title may be in several branches: the nearest is meant
            self.scope = max(found, key=lambda scope: _shared(scope, self.scope))
        return bool(found)

    def _open_tied_choice(self, heading: str) -> None:
        """Heading a branch of another right choice makes that choice, without saying so."""
        ledger, method = self._ledger, self.methods[0]
        run = ledger.run(method, View.TRUE)
        above = (d for d in run.done.values() if run.titles and self.scope.startswith(d.scope))
        for done in sorted(
            (d for d in above if "opens" in d.step.operands), key=lambda d: -len(d.scope)
        ):
            opens = done.step.operands["opens"].items()
            values = [value for title, value in opens if is_among(heading, [title])]
            if values:
                if done.carried not in values and done.step.id not in ledger.written:
                    ledger.prefer(Target(method, done.step.id), values[0])
                return

    def phrase(self, text: str) -> tuple[Target, Any] | None:
        """The step and value that a sentence claims: "A is singular"."""
        spelt = key(text).casefold()
        if re.search(r"(?i)\b(if|whether|unless|otherwise|would)\b|\?", text):
            return None
        # A case that only the student's mistake gives is in their run alone.
        for run in sorted(self.runs(self.methods[0]), key=lambda run: self.scope not in run.titles):
            found = {
                Target(self.methods[0], id): value
                for id, done in reversed(run.done.items())
                for pattern, value in reversed(done.step.rule.phrases)
                if re.search(pattern, spelt)
            }
            if found:
                target = self.pick([*reversed(found)], partial(self._choice, found))
                return target, found[target]
        return None

    def _choice(self, values: dict[Target, Any], target: Target) -> Figure | None:
        is_choice = "read" in self._ledger.done(target, View.TRUE).step.operands
        return Figure(values[target]) if is_choice else None

    def branches_like(self, figure: Figure) -> list[Target]:
        """The steps of the branch under a heading that have the shape of a matrix."""
        steps = (done.step for done in self.topics.branches if isinstance(figure.value, Matrix))
        return [Target(self.methods[0], s.id) for s in steps if figure.like(quantity(s.value))]

    def by_determinant(self, formula: Formula) -> Target | None:
        """The step that a determinant written out in full stands for."""
        if (rows := _determinant_rows(formula)) is None:
            return None
        method = self.methods[0]
        for id, done in reversed(self._ledger.run(method, View.CARRIED).done.items()):
            if (name := done.step.name) is None:
                continue
            if rows in map(_determinant_rows, done.step.formulas):
                return Target(method, id)
            if done.carried == rows:
                for targets in self.named(f"det {typed(name)}"):
                    return targets[0]
        return None

    def by_value(self, figure: Figure, or_answer: bool) -> Target | None:
        """The step that a matrix with no name stands for: the one it is, or is most like."""
        method = self.methods[0]
        run = self._ledger.run(method, View.TRUE)
        answers = {ids[0] for ids in run.answers if len(ids) == 1}
        ranked = []
        for id, done in run.done.items():
            target, is_answer = Target(method, id), id in answers
            if done.step.name is None or not (is_answer or isinstance(figure.value, Matrix)):
                continue
            misses = self._misses(figure, target)
            near = misses is not None and 2 * misses < len(list(cells(figure.value)))
            if misses == 0 or (or_answer and misses is not None and (is_answer or near)):
                order = misses if near else 10**6, id in self._ledger.written, not is_answer
                ranked.append((order, target))
        return min(ranked, key=lambda pair: pair[0])[1] if ranked else None

    def _misses(self, figure: Figure, target: Target) -> int | None:
        values = [self._ledger.expected(target, view) for view in (View.TRUE, View.CARRIED)]
        turned = [(figure.like(value), value) for value in values if value is not MISSING]
        return min((len(f.misses(value)) for f, value in turned if f is not None), default=None)

    def answers(self) -> list[Target]:
        """The steps that are each the whole answer."""
        run = self._ledger.run(self.methods[0], View.TRUE)
        return [
            Target(self.methods[0], id) for id, *more in run.answers if not more and id in run.done
        ]

    def suggestion(self, text: str) -> str | None:
        known = {
            spelt.casefold(): name
            for method in reversed(self.methods)
            for spelt, name in names(self._ledger.run(method, View.TRUE)).shown.items()
        }
        close = get_close_matches(key(bare(text)).casefold()[:40], known, n=1, cutoff=0.66)
        return known[close[0]] if close else None

    def examples(self) -> list[str]:
        """One name of each kind that a worksheet asks for."""
        steps = (done.step for done in self._ledger.run(self.methods[0], View.TRUE).done.values())
        asked = [step for step in steps if step.rule.asked and step.name is not None]
        first = {step.rule.name: step.name for step in reversed(asked)}
        return [typed(first[rule]) for rule in dict.fromkeys(step.rule.name for step in asked)]


def _parent(scope: str, scopes: Iterable[str]) -> str:
    return max((s for s in scopes if s != scope and scope.startswith(s)), key=len, default="")


def _determinant_rows(formula: Formula) -> Any:
    if isinstance(formula, Call) and formula.function in ("det", "abs"):
        formula = formula.arguments[0]
    elif not isinstance(formula, Grid) or not formula.determinant or formula.struck:
        return None
    return matrix_of(formula)


def _shared(scope: str, current: str) -> tuple[int, int]:
    common = sum(a == b for a, b in zip(scope.split("/"), current.split("/"), strict=False) if a)
    return common, -len(scope)
