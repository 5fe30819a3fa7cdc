"""What the formula printers share: thin spaces, and how a matrix is aligned."""

from collections.abc import Iterable, Iterator

from derive.rendering.boxes import Array, Box, Fenced, Operator, Row, Scripts, Word

THIN = Operator("\u2009", "thin")


def spaced(items: Iterable[Box]) -> Iterator[Box]:
    """The items of a row and of the rows within it, with `THIN` by names and matrices."""
    before: Box = THIN
    for item in flattened(items):
        if type(before) is not Operator and type(item) is not Operator:
            after_name = _is_name(before) and type(item) is not Fenced
            if after_name or _is_name(item) or type(item) is Array:
                yield THIN
        yield item
        before = item


def is_numeric(array: Array) -> bool:
    """Numbers are lined up on the right, even with dots among them for rows left out."""
    return all(type(entry) in (str, Operator) for row in array.rows for entry in row)


def flush_right(array: Array) -> bool:
    """In Typst and MathML, fractions are centred even so, and so is what is struck out."""
    fractions = any(type(entry) is str and "/" in entry for row in array.rows for entry in row)
    return is_numeric(array) and not fractions and not array.struck


def flattened(items: Iterable[Box]) -> Iterator[Box]:
    for item in items:
        if isinstance(item, Row):
            yield from flattened(item.items)
        else:
            yield item


def _is_name(box: Box) -> bool:
    return isinstance(box.base if isinstance(box, Scripts) else box, Word)
