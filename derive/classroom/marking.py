"""`derive.mark`: mark a folder of scripts, and write the marks, the feedback and a summary."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from derive.api import files
from derive.api.printable import Printable
from derive.classroom import folders, record, scripts, workers
from derive.classroom.feedback import feedback_for
from derive.classroom.marker import Marker
from derive.classroom.summary import Outcome, outcome, summary_of
from derive.classroom.table import Row, csv_of
from derive.core.errors import InputError, OutputWarning, excerpt

_WRITTEN = "marks.sha256"  # of each table as written, to tell one that was edited
_LONGEST_NAME = 180  # bytes of a file's stem


class Marks(NamedTuple):
    rows: list[Row]
    summary: Printable
    table: Path
    feedback: Path


def mark(
    handout: str | os.PathLike[str],
    answers: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    feedback: str | os.PathLike[str] | None = None,
    format: str | Iterable[str] = "html",
    templates: str | os.PathLike[str] | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
    **marking: Any,
) -> Marks:
    """Mark each script in the folder `answers` against the draw in the folder `handout`.

    The table goes to `output` and the feedback to the folder `feedback`: by default marks.csv and
    feedback/ in the handout's folder. `marking` changes numbers of the rule, as in `slip=0.1`.
    """
    source = _record_in(files.path_of(handout, "handout"))
    week = source.parent.parent if source.parent.name == record.PATH.parent.name else source.parent
    table = week / "marks.csv" if output is None else files.path_of(output, "output")
    returned = week / "feedback" if feedback is None else files.path_of(feedback, "feedback")
    inbox = files.path_of(answers, "answers")
    chosen, presentation = folders.formats_of(format), {"templates": templates}
    if table.suffix.lower() != ".csv" or table.is_dir():
        raise InputError(f"The marks go to a file ending in .csv, not {excerpt(table, 200)}.")
    for own in (week, returned):
        if os.path.realpath(own) == os.path.realpath(inbox):
            raise InputError(f"Keep the scripts in a folder of their own, not {excerpt(own, 200)}.")
    drawn = record.load(source)
    marker = Marker(drawn, marking)
    found = scripts.find(inbox, [week, returned, table, *_copies(table, 99)])

    def one(student: str, stem: str) -> tuple[Outcome, dict[Path, str | bytes]]:
        marked = marker.mark(student, found[student])
        paper = feedback_for(marked, drawn, presentation)
        return outcome(marked), folders.printed(paper, returned, stem, chosen)

    outcomes: dict[int, Outcome] = {}
    kept: dict[Path, bytes] = {}

    def rows() -> list[Row]:
        return [outcomes[k].row for k in sorted(outcomes)]

    @cache
    def summary() -> Printable:
        return summary_of([outcomes[k] for k in sorted(outcomes)], drawn, presentation)

    def contents() -> Iterator[files.File]:
        """One by one, for a large class's feedback would not fit in memory."""
        jobs = [partial(one, *pair) for pair in zip(found, _stems(found), strict=True)]
        for k, (result, made) in workers.run(jobs, progress):
            outcomes[k] = result
            yield from made.items()
        yield from folders.printed(summary(), week, "summary", chosen).items()
        text = csv_of(rows(), len(drawn.sheet.questions)).encode()
        ledger = source.with_name(_WRITTEN)
        digests = _digests(ledger, text)
        kept.update(_copy_if_edited(table, digests))
        yield from {**kept, ledger: b"\n".join(digests) + b"\n", table: text}.items()

    files.write_tree(contents(), [source, *found.values()])
    for copy in kept:
        warnings.warn(
            f"{excerpt(table, 200)} had been edited, or came from elsewhere. What it held is kept "
            f"as {excerpt(copy, 200)}.",
            OutputWarning,
            stacklevel=2,
        )
    return Marks(rows(), summary(), table, returned)


def _record_in(given: Path) -> Path:
    """The handout's folder may be named, or keys/ in it, or problems.json itself."""
    for path in (given / record.PATH, given / record.PATH.name, given):
        if os.path.isfile(path):
            return path
    raise InputError(
        f"There is no {record.PATH} in {excerpt(given, 200)}. Name the folder that derive handout "
        "wrote first, and then the folder of scripts."
    )


def _stems(students: Iterable[str]) -> Iterator[str]:
    """A file name for each student, which no other has even where case does not count."""
    taken: set[str] = set()
    for student in students:
        plain = student.replace("/", "-").replace("\\", "-").encode()
        stem = first = plain[:_LONGEST_NAME].decode(errors="ignore")
        for number in count(2):
            if stem.casefold() not in taken:
                break
            stem = f"{first}-{number}"
        taken.add(stem.casefold())
        yield stem


def _copies(table: Path, most: int) -> Iterator[Path]:
    return (table.with_name(f"{table.stem}-edited-{k}.csv") for k in range(1, most + 1))


def _digests(ledger: Path, new: bytes) -> list[bytes]:
    """Of every table that has been written for this handout, the new one included."""
    known = files.read(ledger).data.split() if ledger.is_file() else []
    return list(dict.fromkeys([*known, _digest(new)]))


def _copy_if_edited(table: Path, digests: list[bytes]) -> dict[Path, bytes]:
    if not table.is_file() or _digest(old := files.read(table).data) in digests:
        return {}
    return {next(path for path in _copies(table, 10**6) if not os.path.lexists(path)): old}


def _digest(data: bytes) -> bytes:
    return sha256(data).hexdigest().encode()
