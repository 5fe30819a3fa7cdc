"""Running a method again with a student's values and choices in place of its own."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from derive.checking.figures import Entries, Figure, aligned, quantity, shaped
from derive.checking.page import Page
from derive.core.errors import InputError
from derive.core.exact import Value
from derive.core.matrix import Matrix
from derive.core.names import spelling
from derive.core.recorder import Recorder
from derive.core.rows import ROWS
from derive.core.steps import Mistakes, Routes, Rule, Step

type Method = Callable[[Recorder], object]

# Another way to do a step: a mistake's id, or ROUTE, and which of the values under that id.
type Variant = tuple[str, int]
ROUTE = ""

key = lru_cache(maxsize=8192)(spelling)
_BLANK = Page([])


class Done(NamedTuple):
    """A step of one run. `step.value` follows from the steps before; the run used `carried`."""

    step: Step
    carried: Any
    scope: str
    spellings: tuple[str, ...]
    mistakes: Mistakes | None
    routes: Routes | None
    accepts: Callable[[Any], bool] | None

    def variants(self) -> Iterator[tuple[Variant, Any]]:
        """What each route and each mistake makes of the step."""
        counts: dict[str, int] = {}
        for way in (self._routes, self.mistakes or tuple):
            with suppress(ArithmeticError):  # a wrong way may well divide by zero
                for name, value in way():
                    counts[name] = counts.get(name, -1) + 1
                    yield (name, counts[name]), value

    def accepted(self, figure: Figure) -> list[Any]:
        """The right answer that a figure is or is rounded from, if the step has several."""
        value = quantity(self.step.value)
        if self.accepts is None or (isinstance(value, Matrix) and isinstance(figure.value, Value)):
            return []
        routes = (quantity(other) for _, other in self._routes() if figure.fits(other))
        for given in chain([figure.value], routes, figure.restored(value), figure.multiples(value)):
            alike = aligned(quantity(given), value) is not None
            with suppress(ArithmeticError):
                if self.accepts(shaped(given, self.step.value) if alike else given):
                    return [given]
        return []

    def _routes(self) -> Iterator[tuple[str, Any]]:
        with suppress(ArithmeticError):  # as by a zero pivot of the student's
            yield from ((ROUTE, value) for value in (self.routes() if self.routes else ()))


class _Reached(Exception):
    """The step that a run was made for is done."""


class Replay(Recorder):
    """One run of a method, which goes on with `values` and with `variants` of its steps, by id."""

    checking = True

    def __init__(
        self,
        method: Method,
        values: Mapping[str, Any],
        moves: Mapping[str, Any],
        variants: Mapping[str, Variant] | None = None,
        until: str | None = None,
        work: Page = _BLANK,
        written: Container[str] = (),
    ) -> None:
        super().__init__()
        self._work, self._written = work, written
        self._values, self._moves, self._variants, self._until = values, moves, variants, until
        self.done: dict[str, Done] = {}
        self.titles: dict[str, tuple[str, ...]] = {}
        self.answers: list[tuple[str, ...]] = []
        self.synonyms: list[tuple[str, str]] = []
        # A student's value may be impossible, and a method may not suit the problem.
        self.failure: Exception | None = None
        try:
            method(self)
        except _Reached:
            pass
        except (ArithmeticError, InputError) as error:
            self.failure = error
        except Exception as error:
            # SymPy fails in many ways on values that no true solution could have given it.
            if not (values or variants):
                raise
            self.failure = error

    def _carry(
        self,
        step: Step,
        spellings: Iterable[str],
        mistakes: Mistakes | None,
        routes: Routes | None,
        accepts: Callable[[Any], bool] | None,
    ) -> Any:
        value = step.value
        done = Done(step, value, self._scope, tuple(spellings), mistakes, routes, accepts)
        if self._variants and (wanted := self._variants.get(step.id)):
            found = (other for variant, other in done.variants() if variant == wanted)
            for other in islice(found, 1):
                value = shaped(other, value)
        if step.id in self._values:
            value = carry(self._values[step.id], value)
        self.done[step.id] = done if value is step.value else done._replace(carried=value)
        if step.id == self._until:
            raise _Reached
        return value

    def choose[T](self, rule: Rule, at: tuple[object, ...], default: T) -> T:
        chosen = self._moves if rule.name == ROWS.name else self._values
        return chosen.get(self.identify(rule, at), default)  # type: ignore[no-any-return]

    @contextmanager
    def under(self, scope: str = "", titles: Iterable[str] = ()) -> Iterator[list[Step]]:
        with super().under(scope) as steps:
            if scope:
                self.titles[self._scope] = tuple(titles)
            yield steps

    def mentions(self, text: str) -> bool:
        return key(text).casefold() in self._work.spelt

    def found(self, pattern: str) -> list[str]:
        return re.findall(pattern, self._work.spelt)

    def settings(self) -> list[tuple[str, Value]]:
        return self._work.settings

    def claimed(self, id: str) -> bool:
        return id in self._written

    def answer(self, *ids: str) -> None:
        self.answers.append(ids)

    def synonym(self, written: str, name: str) -> None:
        self.synonyms.append((written, name))


def carry(given: Any, value: Any) -> Any:
    """A step's value with the student's in its place: all of it, or only some entries."""
    return given.over(value) if isinstance(given, Entries) else shaped(given, value)


def starts(run: Replay) -> Iterator[Done]:
    """The first matrix of each row reduction in a run."""
    return (
        d for d in run.done.values() if d.step.rule.name == ROWS.name and d.step.indices == (0,)
    )


def is_tabulated(run: Replay) -> bool:
    """Whether it has logarithms, which are rounded as they are read off, written down or not."""
    return any("tabulated" in done.step.operands for done in run.done.values())
