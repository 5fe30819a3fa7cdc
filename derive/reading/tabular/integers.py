"""Long columns of integers in little memory."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from marshal import dumps, loads
from typing import Any

STEP = 4096


def packed(chunks: Iterable[Sequence[int]]) -> Sequence[int]:
    """The integers of all the chunks: in an array if they fit 64 bits."""
    chunks = iter(chunks)
    narrow = array("q")
    for chunk in chunks:
        try:
            narrow.extend(array("q", chunk))
        except OverflowError:
            return Wide(chain(narrow, chunk, chain.from_iterable(chunks)))
    return narrow


class Wide(Sequence[int]):
    """Integers past 64 bits, as floats saved in full become, in a third of a list's memory.

    They are held in serialised blocks, so read them in order or in slices.
    """

    def __init__(self, integers: Iterator[int]) -> None:
        self._blocks: list[bytes] = []
        self._length = 0
        self._open: tuple[int, list[int]] = (-1, [])
        while block := list(islice(integers, STEP)):
            self._blocks.append(dumps(block))
            self._length += len(block)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(map(loads, self._blocks))

    def __getitem__(self, index: Any) -> Any:
        rows = range(self._length)[index]
        if isinstance(rows, int):
            if self._open[0] != rows // STEP:
                self._open = rows // STEP, loads(self._blocks[rows // STEP])
            return self._open[1][rows % STEP]
        if rows.step != 1:
            return [self[i] for i in rows]
        blocks = map(loads, self._blocks[rows.start // STEP : rows.stop // STEP + 1])
        return list(islice(chain.from_iterable(blocks), rows.start % STEP, None))[: len(rows)]
