"""The trace: what a method did, as nested steps. It holds no prose."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from derive.core.formula import Formula

# Each gives what a step would be worth otherwise. They run only when work is checked.
type Mistakes = Callable[[], Iterable[tuple[str, Any]]]
type Routes = Callable[[], Iterable[Any]]


class Rule(NamedTuple):
    """A kind of step. Its wording is templates/rules/<name>.j2, unless a parent step words it."""

    name: str
    # What students call the step besides its printed name. {0}, {1} are its indices.
    spellings: tuple[str, ...] = ()
    # Whether a worksheet has a blank for it. Its presence must not give an answer away.
    asked: bool = False
    # Sentences that claim a value, as patterns over a lower-case `spelling`: "no inverse".
    phrases: tuple[tuple[str, Any], ...] = ()


class Step(NamedTuple):
    """`name` = `formulas`… = `value`.

    The formulas run from the general one to the substitution; the arithmetic between the last of
    them and the value is left to `evaluation.stages`.
    """

    id: str
    rule: Rule
    indices: tuple[object, ...]
    name: Formula | None
    formulas: tuple[Formula, ...]
    value: Any
    operands: Mapping[str, Any]
    steps: tuple[Step, ...]

    def each(self, rule: str) -> list[Step]:
        """The direct sub-steps by one rule."""
        return [step for step in self.steps if step.rule.name == rule]

    def get(self, rule: str) -> Step | None:
        """The first direct sub-step by a rule, if there is one."""
        return next((step for step in self.steps if step.rule.name == rule), None)

    def walk(self) -> Iterator[Step]:
        """Every step below this one, each after its own sub-steps: the order they were done in."""
        for step in self.steps:
            yield from step.walk()
            yield step
