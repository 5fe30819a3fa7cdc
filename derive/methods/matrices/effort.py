"""Refusing algebra that would take too long, with a method that works if there is one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from derive.core import limits
from derive.core.budget import Exhausted, budget
from derive.core.errors import InputError
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.methods.matrices.polynomials import letters_in

_TRIALS = limits.ALGEBRA * 0.3  # for all the other methods together, so that a refusal is quick
_FOR_LARGE = ("gauss", "cofactor")  # the other methods do all that elimination does, and more


def usual_method(formula: str, A: Matrix) -> str:
    """A method by cofactors for a small matrix, or for one whose pivots would be long formulas."""
    n = A.shape[0]
    return formula if n <= 3 or (n <= limits.ADJUGATE_SIZE and len(letters_in(A)) > 2) else "gauss"


def bounded(
    rec: Recorder,
    run: Callable[[Recorder, str], Any],
    method: str,
    methods: Sequence[str],
    lettered: bool,
    columns: int,
) -> Any:
    """`run(rec, method)`, unless it needs more algebra than the limit."""
    with suppress(Exhausted), budget(limits.ALGEBRA):
        return run(rec, method)
    what, advice = "roots or complex numbers", "Give any roots as decimals"
    if lettered:
        what, advice = "letters", "Give some of the letters values"
    advice += ", or take a smaller matrix"
    if columns > limits.ADJUGATE_SIZE:
        methods = [other for other in methods if other in _FOR_LARGE]
    with suppress(Exhausted), budget(_TRIALS):
        for other in () if rec.checking else (other for other in methods if other != method):
            with suppress(InputError):
                run(Recorder(), other)
                advice = f"Use --method {other}"
                break
    raise InputError(f"With these {what}, the working would be far too long. {advice}.")
