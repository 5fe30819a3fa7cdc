"""Lines about the entries of a null vector or an eigenvector: x = −2y, let z = t, x₁ = 2s − t."""

from collections.abc import Iterator

from derive.checking.aliases import respelt
from derive.checking.chains import Chains, Unreadable
from derive.checking.conditions import homogeneous
from derive.checking.equations import Equations
from derive.checking.ledger import Ledger, View
from derive.checking.lookup import names
from derive.checking.matching import Matcher
from derive.core import exact
from derive.core.claims import Chain, Claim
from derive.core.exact import Value
from derive.core.forms import letter_of
from derive.core.formula import Call, Formula, Grid, Name, Product, Transpose, walk
from derive.core.matrix import Matrix
from derive.core.verdicts import CORRECT, WRONG, Line


class Components:
    def __init__(
        self,
        ledger: Ledger,
        matcher: Matcher,
        chains: Chains,
        equations: Equations,
        claims: list[Claim],
    ) -> None:
        self._ledger, self._matcher, self._chains, self._claims = ledger, matcher, chains, claims
        self._equations = equations
        # The numbers given to a scope's unknowns, since so many steps were written.
        self._chosen: dict[tuple[str, int], dict[str, Value]] = {}
        self._free: dict[tuple[str, str], str] = {}  # the unknown that a scope's parameter is

    def respelt(self, chain: Chain) -> Chain:
        """In 2v₁ + v₂ = 0, v₁ and v₂ are the entries of one vector, and not two vectors."""
        if "v" not in chain.text or len(chain.links) < 2:
            return chain
        nodes = [node for link in chain.links for node in walk(link.formula or 0)]
        named = {node for node in nodes if isinstance(node, Name)}
        entries = {name: Name("x", name.sub) for name in named if _is_entry(name)}
        run = self._ledger.run(self._matcher.methods[0], View.TRUE)
        letters = set(map(letter_of, entries.values()))
        if not entries or homogeneous(run, self._matcher.working_scope, letters) is None:
            return chain
        if any(name.text.isupper() for name in named) or any(map(_needs_vectors, nodes)):
            return chain
        grids = [node for node in nodes if isinstance(node, Grid)]
        if grids and not any(_is_entry(node) for grid in grids for node in walk(grid)):
            return chain
        return chain._replace(links=tuple(respelt(link, entries) for link in chain.links))

    def takes(self, chain: Chain) -> bool:
        """Whether a chain gives a number for one of the unknowns. x may also name a vector."""
        first, last = chain.links[0].formula, chain.links[-1].formula
        if len(chain.links) < 2 or not isinstance(first, Name) or last is None:
            return False
        run = self._ledger.run(self._matcher.methods[0], View.TRUE)
        found = homogeneous(run, self._matcher.working_scope, {letter_of(first)})
        return (
            found is not None
            and letter_of(first) in names(run).letters
            and not any(isinstance(node, Grid) for node in walk(last))
            and isinstance(self._chains.reading(chain.links[-1], None).value, Value)
        )

    def judge(self, line: Line, chain: Chain) -> Iterator[Line]:
        name, scope = chain.links[0].formula, self._matcher.working_scope
        assert isinstance(name, Name)
        unknown, value = letter_of(name), self._chains.reading(chain.links[-1], None).value
        found = homogeneous(self._ledger.run(self._matcher.methods[0], View.TRUE), scope, {unknown})
        assert found is not None
        parameters = exact.letters(value) - set(found[1])
        if len(parameters) == 1 and value == exact.symbol(*parameters):
            is_chosen = self._free.setdefault((scope, min(parameters)), unknown) == unknown
        else:
            is_chosen = not exact.letters(value)
        if is_chosen:  # an unknown that need not be zero may be set to anything
            if (zero := self._equations.condition(line, exact.symbol(unknown))) is None:
                raise Unreadable("condition")
            if zero.verdict != WRONG:
                yield line._replace(verdict=WRONG, reason="equation") if value else zero
            elif parameters:
                yield line._replace(verdict=CORRECT, reason="condition")
            elif (
                not self._agrees(scope, unknown, value, *found) and "." not in chain.links[-1].text
            ):
                self._ledger.slips[f"line {line.line}"] = line.line
                yield line._replace(verdict=WRONG, reason="equation")
            return
        meant: dict[str, Value] = {
            t: exact.symbol(self._unknown(t, scope, chain, found[1])) for t in parameters
        }
        difference = exact.symbol(unknown) - exact.substitute(value, meant)
        verdict = self._equations.equation(line, difference) if difference else None
        yield verdict or line._replace(reason="condition")

    def _agrees(self, scope: str, x: str, value: Value, M: Matrix, unknowns: list[str]) -> bool:
        """Whether some solution has this entry together with those that were chosen before it."""
        chosen = self._chosen.setdefault((scope, len(self._ledger.written)), {})
        if x in chosen or not chosen.keys() <= set(unknowns):  # another vector is begun
            chosen.clear()
        chosen[x] = value
        units = dict(zip(unknowns, Matrix.identity(len(unknowns)).rows, strict=True))
        left = Matrix([*M.rows, *map(units.__getitem__, chosen)])
        right = Matrix.vector([*[exact.ZERO] * M.shape[0], *chosen.values()])
        return bool(self._ledger.slips) or left.solve(right) is not None

    def _unknown(self, parameter: str, scope: str, chain: Chain, unknowns: list[str]) -> str:
        """The unknown that a parameter stands for, which a later line may be the one to say."""
        for claim in self._claims:
            if isinstance(claim, Chain) and claim.line >= chain.line:
                match [link.formula for link in claim.links]:
                    case [Name() as x, Name() as t] if letter_of(t) == parameter:
                        if letter_of(x) in unknowns:
                            return self._free.setdefault((scope, parameter), letter_of(x))
        if (scope, parameter) not in self._free:
            raise Unreadable("parameter", parameter)
        return self._free[scope, parameter]


def _is_entry(node: Formula) -> bool:
    return isinstance(node, Name) and node.text == "v" and node.sub.isdigit()


def _needs_vectors(node: Formula) -> bool:
    """|v₁|, v₁ᵀ and v₁·v₂."""
    is_dot = isinstance(node, Product) and sum(map(_is_entry, node.factors)) > 1
    return is_dot or isinstance(node, Call | Transpose)
