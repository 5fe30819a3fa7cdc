"""What Typst and MathML leave to their writer: thin spaces, and how a matrix is aligned."""

from collections.abc import Iterable, Iterator

from derive.rendering.boxes import Array, Box, Fenced, Operator, Row, Scripts, Word

THIN = Operator("\u2009", "thin")


def spaced(items: Iterable[Box]) -> Iterator[Box]:
    """The items of a row and of the rows within it, with `THIN` by names and matrices."""
    before: Box | None = None
    for item in _flat(items):
        touching = not isinstance(before, Operator | None) and not isinstance(item, Operator)
        after_name = _is_name(before) and not isinstance(item, Fenced)
        if touching and (after_name or _is_name(item) or isinstance(item, Array)):
            yield THIN
        yield item
        before = item


def flush_right(array: Array) -> bool:
    """Columns of whole numbers or decimals, dots aside, are set flush right; others are centred."""
    entries = (entry for row in array.rows for entry in row if not isinstance(entry, Operator))
    return not array.struck and all(isinstance(e, str) and "/" not in e for e in entries)


def _flat(items: Iterable[Box]) -> Iterator[Box]:
    for item in items:
        if isinstance(item, Row):
            yield from _flat(item.items)
        else:
            yield item


def _is_name(box: Box | None) -> bool:
    return isinstance(box.base if isinstance(box, Scripts) else box, Word)
