"""What a problem's marks are for: the parts of its working, and the steps of its answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from derive.core.recorder import Recorder
from derive.core.rows import ROWS
from derive.core.steps import GIVEN, Role, Step
from derive.core.verdicts import Report

_UNGUIDED = 3  # parts that are expected of a method whose worksheet has no blanks for working


class _Everything(Recorder):
    checking = True  # so that it has each step that a student can write


class Method(NamedTuple):
    steps: dict[str, Step]  # all that a student can write, by id, in the order they are done in
    needed: Counter[str]  # how many steps of each part the key has: 3 cofactors of the 9


def method_of(run: Callable[[Recorder], Any]) -> Method:
    def steps(rec: Recorder) -> dict[str, Step]:
        run(rec)
        return {step.id: step for top in rec.steps for step in (*top.walk(), top)}

    return Method(steps(_Everything()), Counter(map(part_of, steps(Recorder()))))


def part_of(id: str) -> str:
    """The steps of one rule, in one case or branch, are one part: all nine cofactors."""
    return re.sub(r"\[[^\[\]]*\]$", "[]", id)


def rule_of(id: str) -> str:
    return part_of(id).removesuffix("[]").rpartition("/")[2]


def is_given(id: str) -> bool:
    return rule_of(id) == GIVEN.name


def is_stage(id: str) -> bool:
    return rule_of(id) == ROWS.name


class Plan(NamedTuple):
    answer: tuple[str, ...]
    parts: dict[str, list[str]]  # all that leads to the answer; a reduction without its start
    expected: int  # how many parts a full solution has
    asked: Counter[str]  # the parts that the work file has blanks for, and how many
    further: dict[str, list[str]]  # what else the question asks for: a rank, a prediction
    after: set[str]  # the steps that come after the answer


def plan(report: Report, steps: dict[str, Step]) -> Plan:
    """For the method, and the form of the answer, that the student chose."""
    ways = report.answers or (report.asked[-1:],)
    answer = max(ways, key=lambda ids: _share(ids, report.covered))
    final = {id for ids in ways for id in ids}
    order = list(steps)
    end = max((k for k, id in enumerate(order) if id in final), default=len(order))
    after = set(order[end + 1 :])
    # By rule, since the student's own choices may have led to steps that the key does not have.
    roles = {step.rule.name: step.rule.role for step in steps.values()}
    blanks = [id for id in report.asked if roles.get(rule_of(id)) is not Role.COMPONENT]
    further: dict[str, list[str]] = {}
    for id in blanks:
        role = roles.get(rule_of(id))
        is_further = id in after or (role is Role.FURTHER and id not in answer)
        if is_further and role is not Role.ON_THE_WAY:
            further.setdefault(rule_of(id), []).append(id)

    parts: dict[str, list[str]] = {}
    for id in dict.fromkeys([*order[:end], *report.asked]):
        step = steps.get(id)
        if id in final or id in after or (step and not _is_work(step)):
            continue
        parts.setdefault(part_of(id), []).append(id)
    asked = Counter(part for part in (f"{ROWS.name}[]", *map(part_of, blanks)) if part in parts)
    return Plan(answer, parts, len(asked) or min(len(parts), _UNGUIDED), asked, further, after)


def _share(ids: Iterable[str], among: frozenset[str]) -> float:
    found = [id in among for id in ids]
    return sum(found) / max(len(found), 1)


def _is_work(step: Step) -> bool:
    if step.rule.name == ROWS.name:
        return step.indices != (0,)
    return step.name is not None and step.rule != GIVEN
