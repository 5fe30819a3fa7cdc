"""Which step a value is meant for, where its name does not say: told from the value itself."""

from contextlib import suppress

from derive.checking.aliases import Aliases
from derive.checking.chains import Chains, Unreadable
from derive.checking.figures import Figure, Place, parts, quantity
from derive.checking.ledger import Ledger, Target, View
from derive.checking.links import Reading
from derive.checking.matching import Matcher
from derive.core.claims import Chain, Claim, Link
from derive.core.exact import Value, letters
from derive.core.formula import Grid, Name, Product, walk
from derive.core.matrix import Matrix
from derive.core.steps import Role, Step


class Guesses:
    def __init__(self, ledger: Ledger, matcher: Matcher, chains: Chains, aliases: Aliases) -> None:
        self._ledger, self._matcher, self._chains, self._aliases = ledger, matcher, chains, aliases
        self._gathered: set[tuple[str, str]] = set()  # by `own_solution`

    def renamed(self, chain: Chain, targets: list[Target]) -> Target | None:
        """The step that a matrix is, under a letter of the student's own: A for X."""
        letter, given = chain.links[0].formula, chain.links[-1]
        if not (
            isinstance(letter, Name) and len(letter.text) == 1 and isinstance(given.formula, Grid)
        ):
            return None
        figure, ledger = self._chains.reading(given, None).figure, self._ledger
        values = [ledger.done(target, View.TRUE) for target in targets]
        if any(d.accepted(figure) or figure.like(quantity(d.step.value)) for d in values):
            return None
        if found := self._matcher.by_value(figure, or_answer=False):
            name = ledger.done(found, View.TRUE).step.name
            if isinstance(name, Name) and letter.text != "x":  # which is also the variable
                self._aliases.add(letter, name)
        return found

    def by_polynomial(self, readings: list[Reading]) -> Target | None:
        """The determinant that λ² − 7λ + 10 = 0 is, or is meant to be."""
        method, given = self._matcher.methods[0], readings[0].value
        if readings[-1].value != 0 or not isinstance(given, Value) or not letters(given):
            return None
        steps = self._ledger.run(method, View.TRUE).done.items()
        for id, done in sorted(steps, key=lambda step: step[0] in self._ledger.written):
            if done.step.rule.asked and is_set_to_zero(done.step):
                ours, theirs = (
                    max(parts(v).items(), key=_degree) for v in (done.step.value, given)
                )
                if theirs == ours or (theirs == (ours[0], -ours[1]) and done.accepts):
                    return Target(method, id)
        return None

    def suits(self, heading: list[Target], readings: list[Reading]) -> bool:
        """Whether a chain gives the step that its heading names, or is only work towards it."""
        first = readings[0]
        for target in heading:
            true = self._ledger.expected(target, View.TRUE)
            if first.figure.like(true) and (len(readings) == 1 or isinstance(true, Matrix)):
                return True
            role = self._ledger.done(target, View.TRUE).step.rule.role
            if role is Role.ONE_LINE or first.loose.fits(true):
                return True
        return False

    def is_zeroed(self, links: list[Link]) -> bool:
        """Whether λ² − tr(A)λ + det(A) = 0 puts a step equal to zero, under the names of others."""
        if len(links) != 2 or links[1].text != "0":
            return False
        run = self._ledger.run(self._matcher.methods[0], View.TRUE)
        values = [done.step.value for done in run.done.values() if is_set_to_zero(done.step)]
        with suppress(Unreadable):
            if values and links[0].formula is not None:
                value = self._chains.reading(links[0], None, View.TRUE).value
                return value in values or -value in values
        return False

    def sets_out(self, links: list[Link]) -> bool:
        """Whether (A − 5I)x = 0 or Av = 5v only says what is to be solved for a vector."""
        first, *rest = (link.formula for link in links)
        if not (rest and isinstance(first, Product) and isinstance(x := first.factors[-1], Name)):
            return False
        nodes = (node for factor in first.factors[:-1] for node in walk(factor))
        if x.sub or not any(isinstance(node, Grid) or node == Name("A") for node in nodes):
            return False
        others = (side for side, link in zip(rest, links[1:], strict=True) if link.text != "0")
        if not all(side is not None and x in walk(side) for side in others):
            return False
        found = next(self._matcher.named(x.text, first_only=True), [])
        is_given = any(target.id in self._ledger.written for target in found)
        return bool(found) and (not is_given or self._chains.is_in_letters(x))

    def own_solution(self, target: Target, claims: list[Claim]) -> tuple[Target, Figure] | None:
        """a0, a1 and a2, on lines of their own, may together be another solution than ours."""
        ledger, matcher = self._ledger, self._matcher
        done = ledger.run(target.method, View.TRUE).done
        if target.id not in done or not (vectors := [d for d in done.values() if d.accepts]):
            return None
        mine = done[target.id]
        if (family := (mine.scope, mine.step.rule.name)) in self._gathered:
            return None
        self._gathered.add(family)
        kin = [d for d in done.values() if (d.step.rule, d.scope) == (mine.step.rule, mine.scope)]
        ours = quantity([d.carried for d in kin])
        whole = next((d for d in vectors if quantity(d.carried) == ours), None)
        if whole is None or len(kin) < 2:
            return None
        given = {d.step.id: d.carried for d in kin}
        for chain in (claim for claim in reversed(claims) if isinstance(claim, Chain)):
            for other in (matcher.subject(chain) or (None, []))[1]:
                figure = self._chains.figure(chain.links[-1], other) if other.id in given else None
                if figure is not None and isinstance(figure.value, Value):
                    given[other.id] = figure.value
        return Target(target.method, whole.step.id), Figure(Matrix.vector(given.values()))


def _degree(term: tuple[Place, Value]) -> int:
    return sum(power for _, power in term[0][1])


def is_set_to_zero(step: Step) -> bool:
    """A determinant with letters in it is put equal to zero in order to solve for them."""
    is_lettered = isinstance(step.value, Value) and bool(letters(step.value))
    return step.rule.role is Role.ZEROED and is_lettered
