"""Which matrices of a student's are stages of a row reduction, and of which one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from derive.checking.chains import Unreadable
from derive.checking.figures import Figure, quantity
from derive.checking.ledger import Ledger, Target, View
from derive.checking.matching import Matcher
from derive.checking.reduction import Reduction
from derive.checking.replay import starts
from derive.core.claims import RowMoves
from derive.core.matrix import Matrix
from derive.core.rows import ROWS
from derive.core.verdicts import Line


class Stages:
    def __init__(self, ledger: Ledger, matcher: Matcher) -> None:
        self._ledger, self._matcher = ledger, matcher
        self._reductions: dict[str, Reduction] = {}  # by scope
        self._followed: Reduction | None = None

    def note(self, moves: RowMoves) -> Iterator[Line]:
        return self._current().note(moves)

    def finish(self, leave: bool = False) -> list[Line]:
        """Judge the operations still waiting for a matrix, and perhaps `leave` that reduction."""
        lines = list(self._followed.finish()) if self._followed else []
        self._followed = None if leave else self._followed
        return lines

    def show(
        self, line: Line, figure: Figure, barred: bool, label: list[Target] | None
    ) -> list[Line]:
        """The verdicts on a matrix, or a stack of them; none if it is not a stage.

        `label` holds what the name in front of it may mean, and is None if it has no name.
        """
        figure = self._without_zeros(figure) if not label else figure
        if not self._is_stage(figure, barred, label):
            return []
        if min(figure.units.values(), default=1) >= 1:  # with no decimal in it, 13 is not 13.19
            figure = Figure(figure.value)
        lines = self._switch(figure)
        reduction, typed = self._current(), line.text.splitlines()
        rows, height = figure.value.shape[0], reduction.now().shape[0]
        # Matrices typed one under another with no gap are read as one.
        if rows % height or len(typed) < rows:
            height = rows
        for top in range(0, rows, height):
            part = figure.rows(range(top, top + height))
            if reduction.takes(part.value):
                text = "\n".join(typed[top : top + height]) if height < rows else line.text
                lines += reduction.show(line.line + top, text, part)
        return lines

    def go_on_from(self, line: Line, figure: Figure) -> None:
        """Take a matrix that has been judged as part of another claim for the next stage."""
        for reduction in islice(self._known(), 1):
            if not reduction.pending and reduction.leads_to(figure):
                self._followed = reduction
                list(reduction.show(line.line, line.text, figure))

    def answers(self, ways: Iterable[tuple[str, ...]]) -> Iterator[str]:
        """A last stage that is the answer, or has it beside the identity, gives the answer."""
        single = [ids[0] for ids in ways if len(ids) == 1]
        for reduction in (r for r in self._reductions.values() if r.shown):
            for id in single:
                value = Target(reduction.method, id).value(
                    self._ledger.run(reduction.method, View.CARRIED)
                )
                if isinstance(value, Matrix):
                    beside = Matrix.identity(value.shape[0]).beside(value)
                    yield from [id] if reduction.now() in (value, beside) else ()

    def _without_zeros(self, figure: Figure) -> Figure:
        """[A | 0] is reduced as A is."""
        M, run = figure.value, self._ledger.run(self._matcher.methods[0], View.TRUE)
        if not isinstance(M, Matrix) or any(M.column(width := M.shape[1] - 1)):
            return figure
        steps = (done.step for done in starts(run) if not done.step.operands.get("bar"))
        if not any(step.value.shape == (M.shape[0], width) for step in steps):
            return figure
        units = {place: u for place, u in figure.units.items() if place[0] and place[0][1] < width}
        return Figure(M.columns(0, width), units)

    def _is_stage(self, figure: Figure, barred: bool, label: list[Target] | None) -> bool:
        if not isinstance(figure.value, Matrix):
            return False
        waiting = self._followed is not None and bool(self._followed.pending)
        if label:
            step = self._ledger.done(label[0], View.TRUE).step
            is_result = step.rule.asked and figure.like(quantity(step.value)) is not None
            return step.rule.name == ROWS.name or (waiting and not is_result)
        if waiting or barred:
            return any(self._known())
        if not any(starts(self._ledger.run(self._matcher.methods[0], View.TRUE))):
            unclaimed = label is None and not self._matcher.by_value(figure, or_answer=True)
            return unclaimed and any(r.takes(figure.value) for r in self._known())
        return label is None or self._current().shown or self._is_start(figure)

    def _is_start(self, figure: Figure) -> bool:
        return any(
            not reduction.stage and figure.fits(reduction.now()) for reduction in self._known()
        )

    def _switch(self, figure: Figure) -> list[Line]:
        """Writing the first matrix of another reduction begins that one."""
        if self._followed is not None and self._followed.pending:
            return []
        for reduction in self._known():
            if not reduction.stage and figure.fits(reduction.now()):
                lines, self._followed = self.finish(), reduction
                return lines
        return []

    def _known(self) -> Iterator[Reduction]:
        """The reductions of the first method that has any."""
        for method in self._matcher.methods:
            scopes = [done.scope for run in self._matcher.runs(method) for done in starts(run)]
            for scope in scopes:
                if scope not in self._reductions:
                    self._reductions[scope] = Reduction(self._ledger, method, scope)
                yield self._reductions[scope]
            if scopes:
                return

    def _current(self) -> Reduction:
        if self._followed is None:
            known = list(self._known())
            if not known:
                raise Unreadable("no-reduction")
            near = [r for r in known if r.scope.startswith(self._matcher.scope)] or known
            self._followed = next((r for r in near if not r.stage), near[0])
        return self._followed
