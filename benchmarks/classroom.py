"""A week's sheets as PDFs against pdflatex, and marking a class against one fit."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.harness import Cost, Row, derive, process, race
from benchmarks.startup import four_points
from tests.classroom import week

VARIANTS, SCRIPTS = 30, 200
STYLES = ("right", "right", "right", "slip", "slip", "bare")


def handout(folder: str, seed: int, format: str) -> Cost:
    shutil.rmtree(folder, ignore_errors=True)
    Path("sheet.toml").write_text(week.SHEET)
    options = "--variants", VARIANTS, "--seed", seed, "--format", format, "-o", folder
    return derive("handout", "sheet.toml", *options)


def pdflatex_alone(seed: int) -> Cost:
    handout("latex", seed, "tex")
    runs = (process("pdflatex", "-interaction=batchmode", f) for f in Path("latex").rglob("*.tex"))
    return Cost(sum(run.seconds for run in runs))


def a_class(rng: Random) -> Path:
    """A new draw and its scripts, in which a third of the answers have a slip."""
    handout("week", rng.randrange(10**6), "json")
    variants = week.drawn(Path("week"))
    Path("answers").mkdir(exist_ok=True)
    for k in range(SCRIPTS):
        text = week.script(k % VARIANTS + 1, variants[k % VARIANTS], rng.choices(STYLES, k=3))
        Path("answers", f"student-{k}.txt").write_text(text)
    return four_points(rng)


def rows() -> Iterator[Row]:
    ours, theirs = race(
        lambda seed: handout("direct", seed, "pdf"),
        pdflatex_alone,
        draw=lambda rng: rng.randrange(10**6),
        rounds=3,
    )
    task = f"{VARIANTS} variants of three problems, with keys, as PDFs"
    yield Row(task, ours, f"pdflatex on the same {2 * VARIANTS} documents", theirs, faster=2)
    ours, theirs = race(
        lambda _: derive("mark", "week", "answers"),
        lambda table: derive("fit", table, "--degree", 2),
        draw=a_class,
        rounds=3,
    )
    yield Row(f"Marking {SCRIPTS} scripts, with feedback", ours, "one fit", theirs, within=25)
