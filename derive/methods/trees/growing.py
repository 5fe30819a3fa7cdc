"""Growing a tree from the root down: stop, or make the best split and grow each branch."""

from collections.abc import Iterator
from typing import NamedTuple

from derive.core import limits
from derive.core.errors import InputError
from derive.core.exact import rational
from derive.methods.trees.criteria import Tally
from derive.methods.trees.search import Search
from derive.methods.trees.splits import Split, exceeds
from derive.methods.trees.table import Sample


class Node(NamedTuple):
    """A leaf has a `stop`. Any other node has a `split`, and a child for each branch."""

    tally: Tally
    stop: str | None = None
    split: Split | None = None
    tied: tuple[int, ...] = ()  # the other features that score the same
    children: tuple[Node, ...] = ()

    @property
    def is_compared(self) -> bool:
        """Whether splits were scored here."""
        return self.stop in (None, "min-impurity-decrease")

    def walk(self) -> Iterator[Node]:
        """The node and all below it, level by level."""
        queue = [self]
        for node in queue:
            yield node
            queue += node.children


def grow(search: Search, sample: Sample) -> Node:
    if stop := plain_stop(search, sample.tally, 0):
        return Node(sample.tally, stop)
    return _divided(search, sample, 0)


def _divided(search: Search, sample: Sample, depth: int) -> Node:
    if not (best := search.best(sample)):
        varied = any(search.table.varies(f, sample.rows) for f in range(len(search.table.cells)))
        return Node(sample.tally, "min-samples-leaf" if varied else "no-feature")
    split, tied = best
    if least := search.settings.min_impurity_decrease:
        share = rational(len(sample.rows), len(search.table.target))
        if exceeds(least, search.criterion.gain(sample.tally, split.parts) * share):
            return Node(sample.tally, "min-impurity-decrease")
    return Node(sample.tally, None, split, tuple(tied), branches(search, sample, split, depth))


def branches(search: Search, sample: Sample, split: Split, depth: int) -> tuple[Node, ...]:
    """The trees under a split of a node at some depth."""
    if depth >= limits.TREE_DEPTH:
        raise InputError(
            f"The tree is more than {limits.TREE_DEPTH} levels deep, which is the limit."
            " Give --max-depth or --min-samples-leaf."
        )
    stops = [plain_stop(search, part, depth + 1) for part in split.parts]
    wanted = [not stop for stop in stops]
    samples = search.table.divide(sample, split, wanted) if any(wanted) else []
    children = []
    for k, stop in enumerate(stops):
        children.append(
            Node(split.parts[k], stop) if stop else _divided(search, samples[k], depth + 1)
        )
    return tuple(children)


def plain_stop(search: Search, tally: Tally, depth: int) -> str | None:
    """A reason to stop that needs no search for a split."""
    if not any(tally):
        return "empty"
    if search.criterion.is_pure(tally):
        return "pure"
    return "max-depth" if depth == search.settings.max_depth else None
