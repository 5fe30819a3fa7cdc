"""Following a row reduction along the student's own route."""

import re
from collections.abc import Iterator
from typing import Any

from derive.checking.figures import Figure, drifted
from derive.checking.grading import Grade, entries, grade
from derive.checking.inference import infer
from derive.checking.ledger import Ledger, Target, View
from derive.checking.moves import Plan, plans
from derive.checking.slips import slip
from derive.core import exact, limits
from derive.core.claims import RowMoves
from derive.core.exact import ONE, Rational, Value
from derive.core.matrix import Matrix
from derive.core.rows import ROWS, Replace, RowOperation, apply
from derive.core.verdicts import CORRECT, FOLLOWS, IMPRECISE, UNREADABLE, WRONG, Line

_NOTHING = (Replace(0, ((ONE, 0),)),)  # no operations at all would tell the method to stop
_MOST_TERMS = 60


class Reduction:
    """The stages under one scope. Operations wait for the matrix that shows what they meant."""

    def __init__(self, ledger: Ledger, method: str, scope: str) -> None:
        self._ledger, self.method, self.scope = ledger, method, scope
        self.stage = 0
        self._bar = ledger.done(self.target, View.TRUE).step.operands.get("bar", 0)
        self.pending: list[RowMoves] = []
        self.shown = False  # whether the student has written the matrix of this stage
        self._ahead = Matrix([])  # where the waiting operations lead
        self._now: dict[View, Matrix] = {}
        self._unlabelled: Matrix | None = None  # the stage before, if no operations were written

    @property
    def target(self) -> Target:
        return Target(self.method, f"{self.scope}{ROWS.name}[{self.stage}]")

    def now(self, view: View = View.CARRIED) -> Matrix:
        return self._now.get(view) or self._ledger.done(self.target, view).carried

    def takes(self, matrix: Matrix) -> bool:
        """Whether a matrix can be the next stage, or the rows that operations have just changed."""
        (rows, columns), (height, width) = matrix.shape, self.now().shape
        if not self.pending:
            return (rows, columns) == (height, width)
        if columns == width or columns != self._bar or rows != height:
            return columns == width and rows <= height
        # Only the left of the bar, or already the answer from the right of it?
        made = self._plans()[0].result(self.now())
        left, right = made.columns(0, columns), made.columns(columns)
        misses = Figure(matrix).misses
        return right.shape != left.shape or len(misses(left)) <= len(misses(right))

    def leads_to(self, figure: Figure) -> bool:
        """Whether some operations give a matrix with no slip in it."""
        found = self._infer(figure) if figure.value.shape == self.now().shape else None
        return found is not None and figure.fits(apply(found, self.now()))

    def note(self, claim: RowMoves) -> Iterator[Line]:
        height = self.now().shape[0]
        named = {i for move in claim.moves for i in (move.target or 0, *(i for _, i in move.terms))}
        if missing := [i + 1 for i in named if not 0 <= i < height]:
            details = missing[0], height
            yield Line(claim.line, claim.text, UNREADABLE, reason="no-row", details=details)
            return
        claim = self._with_imaginary_unit(claim)
        ahead = self._ahead if self.pending else self.now()
        if _is_observation(claim, ahead):
            yield Line(claim.line, claim.text, CORRECT)
            return
        for move in claim.moves:
            ahead = next(plans([move], height)).result(ahead)
            if any(map(_is_unwieldy, ahead)):
                yield Line(claim.line, claim.text, UNREADABLE, reason="unwieldy")
                return
        self._ahead = ahead
        self.pending.append(claim)

    def _with_imaginary_unit(self, claim: RowMoves) -> RowMoves:
        """A real matrix may have complex eigenvalues, and the reader took their i for a letter."""
        if any("i" in exact.letters(entry) for entry in self.now()):
            return claim
        unit: dict[str, Value] = {"i": exact.imaginary_unit()}
        moves = (
            move._replace(terms=tuple((exact.substitute(c, unit), i) for c, i in move.terms))
            for move in claim.moves
        )
        return claim._replace(moves=tuple(moves))

    def finish(self) -> Iterator[Line]:
        """Do the operations that no matrix has followed."""
        yield from self._labels(None)
        if self.pending:
            plan = min(self._plans(), key=lambda plan: not plan.is_legal)
            after = self._advance(plan)
            yield from self._verdicts(plan)
            self._now, self.shown = after, False
            if not plan.is_legal:
                carried, meant = after[View.CARRIED], after[View.INTENDED]
                self._ledger.enter(
                    self.target, self._ledger.slips[self.target.id], carried, meant, True
                )

    def show(self, line: int, text: str, figure: Figure) -> Iterator[Line]:
        """Judge the next matrix, and the operations written before it."""
        yield from self._labels(figure)
        before = self.now()
        if self.pending:
            plan, figure = self._read(figure)
            known = True
        else:
            found = self._infer(figure)
            plan, known = Plan(found or (), (), ()), found is not None
        after = self._advance(plan) if plan.operations or plan.moves else self._standing()
        self._unlabelled = None if self.pending else before
        yield from self._verdicts(plan)
        result = grade(figure, after.__getitem__, midway=True)
        given, carried = figure.value, after[View.CARRIED]
        verdict = Line(
            line, text, result.verdict, self.target.id, None, given, after[View.TRUE], carried,
            operations=plan.operations, details=(before, self._bar),
        )  # fmt: skip
        if result.verdict == WRONG:
            verdict = self._diagnose(verdict, figure, result, plan, known)
        elif result.verdict == FOLLOWS:
            verdict = verdict._replace(source=self._ledger.source(line))
        elif result.verdict == IMPRECISE:
            faults = entries(given, after[View.TRUE], result.faults)
            source = next(iter(self._ledger.roundings.values()), None)
            verdict = verdict._replace(entries=faults, source=source)
        self._ledger.enter(self.target, line, given, result.intended, result.verdict == WRONG)
        self._ledger.note_errors(result.intended, after[View.TRUE], line)
        self._now = {**after, View.INTENDED: result.intended, View.CARRIED: given}
        self.shown = True
        yield verdict

    def _plans(self) -> list[Plan]:
        moves = [move for claim in self.pending for move in claim.moves]
        return list(plans(moves, self.now().shape[0]))

    def _labels(self, following: Figure | None) -> Iterator[Line]:
        """Operations may be written after the matrix that they gave, or beside it."""
        if not self.pending or self._unlabelled is None:
            return
        if following and following.value.shape != self.now().shape:
            return  # only operations can say which rows these are
        readings = [plan for plan in self._plans() if plan.is_legal]
        if following and any(following.fits(plan.result(self.now())) for plan in readings):
            return
        made = self._standing()[View.CARRIED], self._ledger.expected(self.target, View.CARRIED)
        if plan := next((p for p in readings if p.result(self._unlabelled) in made), None):
            yield from self._verdicts(plan)

    def _read(self, figure: Figure) -> tuple[Plan, Figure]:
        """The reading of the written operations that comes nearest to the matrix after them."""
        before = self.now()

        def filled(plan: Plan) -> Figure:
            return _filled(figure, plan, plan.result(before))

        def distance(plan: Plan) -> tuple[int, bool]:
            return len(filled(plan).misses(plan.result(before))), not plan.is_legal

        plan = min(self._plans(), key=distance)
        figure, made = filled(plan), plan.result(before)
        if not plan.is_legal or not figure.misses(made):
            return plan, figure
        # The 0.667 of an operation may stand for 2/3.
        if (exactly := self._infer(figure)) and _is_near(exactly, plan.operations, before):
            return plan._replace(operations=exactly), figure
        if more := infer(made, figure, expected=False):
            touched = {move.target for move in plan.moves}
            if all(_is_aside(operation, touched, made) for operation in more):
                plan = plan._replace(operations=plan.operations + more)
        return plan, figure

    def _infer(self, figure: Figure) -> tuple[RowOperation, ...] | None:
        """One may write rounded entries and still work with all their digits."""
        before, meant = self.now(), self.now(View.INTENDED)
        if meant != before and (found := infer(meant, figure)) and figure.fits(apply(found, meant)):
            return found
        return infer(before, figure)

    def _standing(self) -> dict[View, Matrix]:
        return {view: self.now(view) for view in View}

    def _advance(self, plan: Plan) -> dict[View, Matrix]:
        after = {view: plan.result(matrix) for view, matrix in self._standing().items()}
        if not plan.is_legal:
            after[View.TRUE] = apply(plan.operations, self.now(View.TRUE))
        self.stage += 1
        self._ledger.move(self.target.id, plan.operations or _NOTHING)
        return after

    def _verdicts(self, plan: Plan) -> Iterator[Line]:
        faults = iter(plan.faults)
        for claim in self.pending:
            fault = next(filter(None, [next(faults) for _ in claim.moves]), None)
            verdict = Line(claim.line, claim.text, CORRECT, self.target.id, reason="operation")
            if fault:
                self._ledger.slips.setdefault(self.target.id, claim.line)
                verdict = verdict._replace(verdict=WRONG, reason="illegal", mistake=fault)
            yield verdict
        self.pending = []

    def _diagnose(self, line: Line, figure: Figure, result: Grade, plan: Plan, known: bool) -> Line:
        before, made = line.details[0], line.carried
        if not known:
            return line._replace(reason="unrelated")
        faults = entries(line.given, made, result.faults)
        mistake = slip(figure, made, result.faults)
        cells = [cell for cell, _ in result.faults if cell]
        if any(figure.fits(apply(other, before)) for other in _resigned(plan.operations)):
            mistake = "operation-sign"
        elif plan.operations and all(line.given[cell] == before[cell] for cell in cells):
            mistake = mistake or "row-partly-changed"
        reason = "stage" if plan.moves else "inferred" if plan.operations else "copied"
        return line._replace(reason=reason, entries=faults, mistake=mistake)


def _is_observation(claim: RowMoves, matrix: Matrix) -> bool:
    """Whether a line such as R3 = R1 + R2 says what is already so, and changes nothing."""
    return all(
        not (move.swap or move.constant or move.target in (None, *(i for _, i in move.terms)))
        and apply([Replace(move.target or 0, move.terms)], matrix) == matrix
        for move in claim.moves
    ) and not re.search("[-=]>|<[-=]|[→←]|arrow", claim.text)


def _is_unwieldy(value: Value) -> bool:
    """Whether an entry has outgrown anything that could be typed, and would be slow to use."""
    numbers = [c for part in (value, exact.denominator(value)) for c in exact.terms(part).values()]
    bits = (max(abs(c.numerator), c.denominator).bit_length() for c in numbers)
    return len(numbers) > _MOST_TERMS or max(bits) > 10 * limits.DIGITS


def _is_near(
    exactly: tuple[RowOperation, ...], written: tuple[RowOperation, ...], matrix: Matrix
) -> bool:
    unit = Matrix.identity(matrix.shape[0])
    mine, theirs = apply(written, unit), apply(exactly, unit)
    rounded = all(
        a == b or (isinstance(a, Rational) and a.denominator != 1)
        for a, b in zip(mine, theirs, strict=True)
    )
    return rounded and not drifted(mine, theirs)


def _is_aside(operation: RowOperation, touched: set[Any], matrix: Matrix) -> bool:
    """Whether an unwritten operation leaves the written ones standing as they were written."""
    if not isinstance(operation, Replace):
        return True
    if len(operation.terms) > 1:
        return operation.target not in touched
    old, new = (
        [*filter(None, r)] for r in (matrix.rows[operation.target], operation.row(matrix.rows))
    )
    if len(old) != 1:
        return True
    # A row with one entry is a multiple of itself whatever slip is made in it.
    tidy = 1, -1, -old[0], getattr(old[0], "numerator", 1)
    return len(set(matrix.shape)) > 1 and (operation.target not in touched or new[0] in tidy)


def _resigned(operations: tuple[RowOperation, ...]) -> Iterator[list[RowOperation]]:
    """The operations with one of them adding where it should subtract, or the reverse."""
    for k, operation in enumerate(operations):
        if isinstance(operation, Replace) and len(operation.terms) > 1:
            terms = tuple((c if i == operation.target else -c, i) for c, i in operation.terms)
            yield [*operations[:k], operation._replace(terms=terms), *operations[k + 1 :]]


def _filled(figure: Figure, plan: Plan, made: Matrix) -> Figure:
    """The whole matrix, where only the rows that changed, or the left of the bar, were written."""
    if (width := figure.value.shape[1]) < made.shape[1]:
        return figure._replace(value=figure.value.beside(made.columns(width)))
    given = figure.value.rows
    if len(given) == len(made.rows):
        return figure
    changed = list(dict.fromkeys(move.target or 0 for move in plan.moves))
    places = [*changed, *(i for i in range(len(made.rows)) if i not in changed)]
    if len(given) < len(changed):
        places = changed[-len(given) :]
    both = figure._replace(value=Matrix(given + made.rows))
    written = {i: k for k, i in enumerate(places[: len(given)])}
    return both.rows([written.get(i, len(given) + i) for i in range(len(made.rows))])
