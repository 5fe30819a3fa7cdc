"""outputs/ is what the gallery's commands write today, and its LaTeX compiles and fits."""

import re
import subprocess

import pytest

from examples.gallery import OUTPUTS, entries, index, produce
from tests.pages import documents, having
from tests.volume import many

STALE = "outputs/ is stale: run `make gallery`"
FONT = re.compile(rb";base64,[\w+/=]+")
TYPST = re.compile(rb"Typst \d+\.\d+\.\d+")


def is_current(name, fresh):
    """Another release of a library may cut a font, or lay out a PDF, in other bytes."""
    if not (OUTPUTS / name).is_file():
        return False
    kept = (OUTPUTS / name).read_bytes()
    if name.endswith(".pdf") and set(TYPST.findall(kept)) != set(TYPST.findall(fresh)):
        return bool(TYPST.search(kept))
    return FONT.sub(b"", kept) == FONT.sub(b"", fresh)


@pytest.fixture(scope="module")
def owners():
    """The entry that each file in outputs/ belongs to. A figure is named after its document."""
    ids = {name: entry.id for entry in entries() for name in entry.links}
    names = (path.relative_to(OUTPUTS).as_posix() for path in OUTPUTS.rglob("*") if path.is_file())
    return {name: ids.get(re.sub(r"-\d+\.svg$", ".md", name)) for name in names}


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.id)
def test_the_outputs_are_current(entry, owners):
    files = produce(entry)
    assert [name for name, fresh in files.items() if not is_current(name, fresh)] == [], STALE
    assert {name for name in owners if owners[name] == entry.id} == set(files), STALE


def test_the_index_is_current_and_nothing_is_stray(owners):
    assert (OUTPUTS / "README.md").read_text(encoding="utf-8") == index(entries()), STALE
    assert [name for name in owners if not owners[name]] == ["README.md"], STALE


def test_no_two_entries_write_the_same_file():
    paths = [path for entry in entries() for path in entry.links]
    assert len(paths) == len(set(paths))


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize("entry", having(".tex")[:: many(1, 2)], ids=lambda entry: entry.id)
def test_the_latex_compiles_and_fits_the_page(entry, tmp_path):
    for latex in documents(entry, ".tex"):
        (tmp_path / "page.tex").write_text(latex, encoding="utf-8")
        command = ["pdflatex", "-draftmode", "-interaction=batchmode", "-halt-on-error", "page.tex"]
        status = subprocess.run(command, cwd=tmp_path, capture_output=True).returncode
        log = (tmp_path / "page.log").read_text(encoding="latin-1")
        assert re.findall(r"^(?:!|Overfull|Missing character).*\n.*", log, re.MULTILINE) == []
        assert status == 0
