"""The trace: what a method did, as nested steps. It holds no prose."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from derive.core.formula import Formula

# Each gives what a step would be worth otherwise. They run only when work is checked.
type Mistakes = Callable[[], Iterable[tuple[str, Any]]]
type Routes = Callable[[], Iterable[Any]]


class Role(Enum):
    """The part that a kind of step plays, where checking or marking has to know it."""

    UNKNOWN = auto()  # of the linear system, which a student may solve by substitution
    COMPONENT = auto()  # an unknown that only restates part of the answer
    EQUATION = auto()  # a fitted one, which a student may rearrange. See checking/rearranging.py
    ZEROED = auto()  # if it has letters, "= 0" after it sets out to solve for them
    ONE_LINE = auto()  # so the line under its heading gives it, and is not mere work towards it
    MEASURE = auto()  # a student who has its definition wrong has it wrong every time
    ON_THE_WAY = auto()  # a worksheet has a blank for it, but the question does not name it
    FURTHER = auto()  # the question asks for it too, unless it is given as the answer


class Rule(NamedTuple):
    """A kind of step. Its wording is templates/rules/<name>.j2, unless a parent step words it."""

    name: str
    # What students call the step besides its printed name. {0}, {1} are its indices.
    spellings: tuple[str, ...] = ()
    # Whether a worksheet has a blank for it. Its presence must not give an answer away.
    asked: bool = False
    # Sentences that claim a value, as patterns over a lower-case `spelling`: "no inverse".
    phrases: tuple[tuple[str, Any], ...] = ()
    role: Role | None = None


# Any method may record these for the checker. No page shows them.
GIVEN = Rule("given")  # restates the problem
TITLE = Rule("title")  # the value that the heading of a scope states: λ = 2
LETTERS = Rule("letters")  # that a student may take for free parameters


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
