"""A problem once it is read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from derive.core.recorder import Recorder


class Problem(NamedTuple):
    kind: str
    # What was asked. It is the JSON's `problem`, and templates see each entry by its name.
    given: Mapping[str, Any]
    # Each method by its name, ready to run. The first is the one shown; a student may use any.
    runs: Mapping[str, Callable[[Recorder], Any]]
    context: Mapping[str, Any] = {}  # whatever else the templates need
    complex: bool = False  # whether i is the imaginary unit, in a student's work too
    by_detail: bool = False  # whether a run records more or less by `Recorder.detail`
    fractions: bool = False  # whether it was set in fractions, which the solution then keeps to
    # What changes in `context` for a reader who has no data file; None if that reader needs one.
    on_paper: Mapping[str, Any] | None = {}

    @property
    def method(self) -> str:
        return next(iter(self.runs))


def runs(
    method: Callable[..., Any], names: Iterable[str], *arguments: Any
) -> dict[str, Callable[[Recorder], Any]]:
    """`method(rec, *arguments, name)` for each name. One that is repeated keeps its first place."""

    def run(name: str) -> Callable[[Recorder], Any]:
        return lambda rec: method(rec, *arguments, name)

    return {name: run(name) for name in names}
