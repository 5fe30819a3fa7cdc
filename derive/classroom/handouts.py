"""`derive.handout`: draw the variants of a sheet, and write them with their keys."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, NamedTuple

from derive.api import drawing, files
from derive.api.options import settle
from derive.classroom import fields, folders, record, workers
from derive.classroom.pages import Paper, papers, pile
from derive.classroom.record import Posed, Record
from derive.classroom.scripts import is_filled_in
from derive.classroom.sheets import DRAW, Sheet, read_sheet
from derive.classroom.tasks import tasks_of
from derive.core.errors import InputError, OutputWarning, excerpt

PILE = "all-sheets.pdf"


class Handout(NamedTuple):
    folder: Path
    seed: int
    variants: int
    files: tuple[Path, ...]


def handout(
    sheet: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    variants: int | None = None,
    seed: int | None = None,
    format: str | Iterable[str] = "pdf",
    templates: str | os.PathLike[str] | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Handout:
    """Write each variant's sheet, work file and key to the folder `output`.

    That is by default beside the TOML file `sheet`, and has its name. `variants` and `seed` are by
    default those of the file, then those of the draw in the folder, then 1 and a new seed.
    """
    path = files.path_of(sheet, "sheet")
    folder = path.parent / path.stem if output is None else files.path_of(output, "output")
    chosen, presentation = folders.formats_of(format), {"templates": templates}
    asked = settle(DRAW, {"variants": variants, "seed": seed})
    described = read_sheet(path)
    old = record.load(folder / record.PATH) if os.path.lexists(folder / record.PATH) else None
    count = _first(asked, described.settings, "variants", len(old.variants) if old else 1)
    seed = _first(asked, described.settings, "seed", old.seed if old else _new_seed())

    with fields.place(excerpt(path.name, 200)):
        drawn = Record(described, seed, draw(described, count, seed))
        task_of, problems = tasks_of(drawn, presentation), range(len(described.questions))
        solved = [[task_of(variant, k) for k in problems] for variant in range(count)]
        # The record comes first, so that no sheet is ever in a folder without it.
        contents: dict[Path, str | bytes] = {folder / record.PATH: record.dumps(drawn)}
    if old:
        _refuse_another_draw(folder, old, drawn)

    def papers_of(number: int) -> tuple[Paper, Paper, Callable[[], str]]:
        return papers(described, number, count, solved[number - 1], presentation)

    def variant(number: int) -> dict[Path, str | bytes]:
        questions, key, work = papers_of(number)
        return {
            **folders.printed(questions, folder / "students", f"sheet-{number:02}", chosen),
            **folders.printed(key, folder / "keys", f"key-{number:02}", chosen),
            folder / "students" / f"work-{number:02}.txt": work(),
        }

    def all_sheets() -> dict[Path, str | bytes]:
        sheets = [papers_of(number)[0] for number in range(1, count + 1)]
        return {folder / PILE: pile(sheets, described.settings["duplex"])}

    jobs: list[Callable[[], Any]] = [partial(variant, number) for number in range(1, count + 1)]
    for _, made in sorted(workers.run(jobs + [all_sheets] * ("pdf" in chosen), progress)):
        contents |= made
    _spare_files(contents, folder, old is not None)
    files.write_tree(contents.items(), described.inputs)
    for number, task in enumerate(solved[0], 1):
        if task.solution.problem.on_paper is None:
            message = f"Problem {number} has more data than a sheet lists. Hand out its table too."
            warnings.warn(message, OutputWarning, stacklevel=2)
    return Handout(folder, seed, count, tuple(contents))


def _first(asked: Mapping[str, Any], settings: Mapping[str, Any], name: str, last: int) -> int:
    return next(int(v) for v in (asked[name], settings[name], last) if v is not None)


def _new_seed() -> int:
    return SystemRandom().randrange(10**6)


def draw(sheet: Sheet, count: int, seed: int) -> list[list[Posed]]:
    """Each variant's problems. Two that are asked for alike share a stream, so they differ."""
    streams: dict[str, Iterator[dict[str, Any]]] = {}

    def problem(number: int) -> Posed:
        question = sheet.questions[number - 1]
        if question.random is None:
            return Posed(question.kind, question.arguments)
        with fields.place(f"Problem {number}"):
            known = (wish.name for wish in drawing.wishes_of(question.kind))
            wishes = fields.table(question.random, known, "random")
            request = repr((question.kind, sorted(wishes.items()), question.arguments))
            if request not in streams:
                rng = Random(f"{seed} {number}")
                streams[request] = drawing.variants(question.kind, rng, wishes, question.arguments)
            return Posed(question.kind, next(streams[request]))

    return [[problem(k + 1) for k in range(len(sheet.questions))] for _ in range(count)]


def _refuse_another_draw(folder: Path, old: Record, new: Record) -> None:
    """The wording may change, and variants may be added: sheets given out stay markable."""
    if old.variants == new.variants[: len(old.variants)]:
        return
    if old.variants[: len(new.variants)] == new.variants:
        how = f"{len(old.variants)} variants, not {len(new.variants)}"
    else:
        how = f"seed {old.seed}, not {new.seed}" if old.seed != new.seed else "other problems"
    raise InputError(
        f"{excerpt(folder, 200)} holds a different draw ({how}), which students may have. "
        "It is not overwritten: name another folder, or delete this one."
    )


def _spare_files(contents: dict[Path, str | bytes], folder: Path, is_ours: bool) -> None:
    for path in [path for path in contents if os.path.lexists(path)]:
        if not is_ours:
            raise InputError(
                f"{excerpt(path, 200)} exists, and with no {record.PATH} it cannot be told from "
                f"another draw. Nothing in {excerpt(folder, 200)} is overwritten."
            )
        if path.name.startswith("work-") and is_filled_in(files.read(path), str(contents[path])):
            del contents[path]
            message = f"{excerpt(path, 200)} has been written in, so it is left as it is."
            warnings.warn(message, OutputWarning, stacklevel=3)
