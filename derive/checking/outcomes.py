"""A tree given branch by branch: "Sunny -> Humidity", "Wind = Weak: Yes", "if … then No"."""

import re
from typing import Any

from derive.checking.ledger import Ledger, Target, View
from derive.checking.matching import Matcher
from derive.checking.replay import Done
from derive.checking.topics import is_among
from derive.core.claims import Link
from derive.core.exact import ONE, rational
from derive.core.formula import Grid, Written

type Outcome = tuple[Target, Any]

_TITLED = re.compile(r"[-|+*└├│─\s]*([^:→⇒]{1,200}?) *(:|[-=]+>|→|⇒) *(.+)")
_RULE = re.compile(r"(?i)if (.{1,400}?),? then (?:[^=]*=)? *(.+)")


class Outcomes:
    def __init__(self, ledger: Ledger, matcher: Matcher) -> None:
        self._ledger, self._matcher, self._method = ledger, matcher, matcher.methods[0]
        self.headed = 0  # the line of the last heading

    def claimed(self, line: int, text: str, is_prose: bool) -> Outcome | None:
        """The class or the split that a line gives to a branch."""
        if not self._matcher.topics.exist:
            return None
        or_split = False
        if rule := _RULE.fullmatch(text):
            titles, words = re.split(r"(?i) and |, ", rule[1]), rule[2]
        elif titled := _TITLED.fullmatch(text):
            titles, words, or_split = [titled[1]], titled[3], titled[2] != ":"
        elif self.headed == line:
            titles, words = [], text
        else:
            return None
        steps = (done for done in self._choices() if or_split or "opens" not in done.step.operands)
        if not any(done.step.operands["read"](words) for done in steps):
            if is_prose and titles and not rule:
                self._matcher.enter_heading(titles[0])  # weak: 6 yes, 2 no
            return None
        if rule:
            self._matcher.scope = ""
        for title in titles or [""]:
            if title and not self._matcher.enter_heading(title, may_stay=False):
                return None
            if split := self._other_split():
                return split
        return self._at_node(line, words)

    def counts(self, line: int, text: str) -> tuple[list[Target], list[Link]] | None:
        """What "Sunny: 2 Yes, 3 No" claims, and the steps that it may be about."""
        title, _, said = text.rpartition(":")
        if not self._matcher.topics.branches or not (title or self.headed == line):
            return None
        pairs = re.findall(r"(\d{1,9}) +([^\W\d]+)", said)
        labels = sorted(label.casefold() for _, label in pairs)
        targets = [
            Target(self._method, done.step.id)
            for done in self._matcher.topics.branches
            if labels == sorted(map(str.casefold, done.step.operands.get("classes", [""])))
            and (not title or is_among(title, done.step.operands["titles"]))
        ]
        column = Grid(tuple((Written(rational(int(n)), ONE),) for n, _ in pairs))
        return (targets, [Link(said.strip(), column)]) if targets else None

    def _choices(self) -> list[Done]:
        steps = self._ledger.run(self._method, View.TRUE).done.values()
        return [done for done in steps if "read" in done.step.operands]

    def _other_split(self) -> Outcome | None:
        """A branch that the right tree does not have claims a split of its own."""
        scope = self._matcher.scope
        for branch in (done for done in self._matcher.topics.branches if done.scope == scope):
            for done in (done for done in self._choices() if done.scope == scope):
                split = done.step.operands["read"](branch.step.operands["titles"][0])
                return Target(self._method, done.step.id), split
        return None

    def _at_node(self, line: int, words: str) -> Outcome | None:
        scope, steps = self._matcher.scope, self._choices()
        own = [done for done in steps if done.scope == scope]
        if not scope or not own:
            return None
        for done in steps:  # to name a branch is to make the splits that lead to it
            if done.scope != scope and scope.startswith(done.scope):
                self._ledger.written.setdefault(done.step.id, line)
        # A class where a split is due is a wrong claim, and so is the reverse.
        values = (done.step.operands["read"](words) for done in own + steps)
        return Target(self._method, own[0].step.id), next(filter(None, values), words)
