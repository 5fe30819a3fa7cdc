"""Samples of a long file may show that it is past a limit, seconds before the whole does."""

from collections.abc import Callable, Iterator

from derive.core.data import Dataset
from derive.core.errors import InputError, PastLimit
from derive.reading.content import Content
from derive.reading.tables import WORKBOOKS

LONG, HEAD = 5_000_000, 50_000  # bytes
TOP, SPREAD = 40, 200  # rows


def is_long(content: Content) -> bool:
    return len(content.data) > LONG and not content.data.startswith(WORKBOOKS)


def refuse_early(
    content: Content, read: Callable[[Content], Dataset], counted: Callable[[int], object]
) -> None:
    """Refuse a file if both samples are past a limit. Any other fault is left to the whole.

    Either sample alone can take for a feature what is none: the first rows if a column later turns
    to text or blanks, and the scattered rows because they break the count of a column of 1, 2, 3.
    """
    features, refusals = [], []
    for sample in _samples(content.data):
        try:
            features.append({c.name for c in read(content._replace(data=sample)).features})
        except PastLimit as refusal:
            refusals.append(refusal)
        except InputError:
            return
    if not features:
        raise refusals[0]
    if not refusals and (certain := features[0] & features[1]):
        counted(len(certain))


def _samples(data: bytes) -> Iterator[bytes]:
    """The first rows, and then a few of them with rows from all along the file."""
    yield (head := data[: data.rfind(b"\n", 0, HEAD) + 1])
    starts = range(len(head), len(data), len(data) // SPREAD)
    rows = (row for at in starts for row in data[at : at + HEAD].split(b"\n", 2)[1:-1])
    yield b"\n".join([*head.split(b"\n")[:-1][:TOP], *rows])
