"""The gallery's documents and a long cubic, for the tests that hand them to other programs."""

from pathlib import PurePath

from examples.gallery import Entry, entries, produce

CUBIC = Entry(
    "extra",
    "",
    "cubic",
    "A cubic through 15 made-up points",
    'derive fit --degree 3 --x "-3.5 -3 -2.2 -1.5 -1 -0.4 0 0.7 1 1.6 2.5 3 3.3 4.1 5"'
    ' --y "-41.2 -25.9 -9.4 -1.3 1.8 2.9 3.1 2.2 1.7 3.4 11.6 20.8 29.5 58.3 108.4"',
)


def having(suffix):
    """The entries that have a document in this format."""
    return [e for e in [*entries(), CUBIC] if any(path.endswith(suffix) for path in e.links)]


def documents(entry, suffix):
    """The text of each of the entry's documents in one format, freshly made."""
    files = produce(entry._replace(formats=[suffix[1:]]))
    return [content.decode() for path, content in files.items() if PurePath(path).suffix == suffix]
