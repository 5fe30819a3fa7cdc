"""The thin space in "ln x" and "2 det A", which Typst and MathML leave to their writer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from derive.rendering.boxes import Box, Fenced, Operator, Row, Scripts, Word

THIN = Operator("\u2009", "thin")


def spaced(items: Iterable[Box]) -> Iterator[Box]:
    """The items of a row and of the rows within it, with `THIN` on either side of a name."""
    before: Box | None = None
    for item in _flat(items):
        touching = not isinstance(before, Operator | None) and not isinstance(item, Operator)
        if touching and (_is_name(item) or (_is_name(before) and not isinstance(item, Fenced))):
            yield THIN
        yield item
        before = item


def _flat(items: Iterable[Box]) -> Iterator[Box]:
    for item in items:
        if isinstance(item, Row):
            yield from _flat(item.items)
        else:
            yield item


def _is_name(box: Box | None) -> bool:
    return isinstance(box.base if isinstance(box, Scripts) else box, Word)
