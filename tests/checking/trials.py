"""The two trials that every method must pass: a slip is located, and right work is left alone."""

from random import Random

from derive.core.exact import rational
from tests.checking.student import working


def _working(draw, seed, **habits):
    """A problem drawn afresh, and a student's working by any one of its methods."""
    rng = Random(seed)
    solution = draw(rng)
    method = rng.choice(list(solution.problem.runs))
    return solution, working(solution.problem.runs[method], seed, **habits)


def _told(solution, work, checked):
    faults = [(v.line, v.verdict, v.mistake) for v in checked.lines if v.verdict != "correct"]
    numbered = "\n".join(f"{k:3} {line}" for k, line in enumerate(work.text.splitlines(), 1))
    return f"{solution.problem.given}\n{numbered}\nslip on {work.slip}; found {faults}"


def locate_slips(draw, seeds):
    """`draw(rng)` gives a solution. Returns how many slips were made, all of them found."""
    made = 0
    for seed in seeds:
        solution, work = _working(draw, seed, slip=True)
        if work.slip is not None:
            checked = solution.check(work.text)
            blamed = [
                v.line for v in checked.lines if v.verdict in ("wrong", "imprecise", "unreadable")
            ]
            assert blamed == [work.slip] == [checked.first_error], _told(solution, work, checked)
            made += 1
    return made


def raise_no_alarm(draw, seeds):
    """Returns how many right workings were accepted. Every other one is rounded."""
    accepted = 0
    for seed in seeds:
        solution, work = _working(draw, seed, digits=(None, 4, None, 6)[seed % 4])
        checked = solution.check(work.text)
        # Rounding that has moved a value by 1% is rightly called imprecise, but never wrong.
        allowed = {"correct", "rounded", *["imprecise"] * (work.drift > rational(1, 100))}
        assert {v.verdict for v in checked.lines} <= allowed, _told(solution, work, checked)
        accepted += checked.ok
    return accepted
