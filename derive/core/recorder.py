"""What a method reports to. The method goes on with whatever the recorder hands back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from derive.core.evaluation import evaluate
from derive.core.formula import Formula
from derive.core.steps import Mistakes, Routes, Rule, Step

_OF_FORMULA = sentinel("_OF_FORMULA")


class Recorder:
    """Records a solution. The checker's subclass hands back a student's values and choices."""

    # A method may record more when this is set: steps that a student can write but no page shows.
    checking = False

    def __init__(self, detail: str = "normal") -> None:
        self.detail = detail  # a method whose working may be vast records only what this shows
        self.steps: list[Step] = []
        self._scope = ""

    def identify(self, rule: Rule, indices: tuple[object, ...] = ()) -> str:
        """A step's id, such as "cofactor[1,2]"."""
        place = f"[{','.join(map(str, indices))}]" if indices else ""
        return f"{self._scope}{rule.name}{place}"

    def step(
        self,
        rule: Rule,
        name: Formula | None = None,
        *formulas: Formula,
        at: tuple[object, ...] = (),
        value: Any = _OF_FORMULA,
        steps: Iterable[Step] = (),
        spellings: Iterable[str] = (),
        mistakes: Mistakes | None = None,
        routes: Routes | None = None,
        accepts: Callable[[Any], bool] | None = None,
        **operands: Any,
    ) -> Any:
        """Record `name` = `formulas`… and return the value to go on with.

        The value is that of the last formula, unless it is given. `at` holds the step's indices,
        counted from 1, and `operands` whatever else its wording needs. The rest serve the checker:
        `spellings` are further names, `mistakes` the named wrong ways to do the step, `routes` the
        other right ways, and `accepts` tests an answer that need not be this one.
        """
        if value is _OF_FORMULA:
            value = evaluate(formulas[-1]) if formulas else None
        step = Step(self.identify(rule, at), rule, at, name, formulas, value, operands, (*steps,))
        self.steps.append(step)
        return self._carry(step, spellings, mistakes, routes, accepts)

    def _carry(
        self,
        step: Step,
        spellings: Iterable[str],
        mistakes: Mistakes | None,
        routes: Routes | None,
        accepts: Callable[[Any], bool] | None,
    ) -> Any:
        return step.value

    def choose[T](self, rule: Rule, at: tuple[object, ...], default: T) -> T:
        """The choice that a step will be made with: the method's default, or the student's own."""
        return default

    @contextmanager
    def under(self, scope: str = "", titles: Iterable[str] = ()) -> Iterator[list[Step]]:
        """Collect the steps of a block, to be the sub-steps of the next one.

        A `scope`, such as a case or a branch, prefixes the ids inside. `titles` are the headings
        that a student would write above that part of their work.
        """
        outer, outer_scope = self.steps, self._scope
        self.steps = []
        self._scope += f"{scope}/" if scope else ""
        try:
            yield self.steps
        finally:
            self.steps, self._scope = outer, outer_scope

    def mentions(self, text: str) -> bool:
        """Whether the work being checked has this text, so that steps about it are needed."""
        return False

    def found(self, pattern: str) -> list[str]:
        """What a pattern finds in the work being checked, once that is in lower-case `spelling`."""
        return []

    def settings(self) -> Sequence[tuple[str, Any]]:
        """Each letter that the work being checked puts equal to a value in letters: z = t."""
        return ()

    def claimed(self, id: str) -> bool:
        """Whether the work being checked has given this step so far. It is for `accepts`."""
        return False

    def answer(self, *ids: str) -> None:
        """Declare that work which claims all of these steps is complete. Call it for each way."""

    def synonym(self, written: str, name: str) -> None:
        """Declare that `written` may stand for `name` inside any name: XᵀX for the A of det(A)."""
