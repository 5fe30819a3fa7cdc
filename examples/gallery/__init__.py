"""The gallery: the commands in this folder's TOML files, and what they write to outputs/.

Each file is one section of the index, with a `title` and any number of entries:

    [[entry]]
    name = "quadratic"                      # of its files
    title = "A quadratic through four points"
    command = "derive fit examples/quadratic.csv --degree 2"
    formats = ["pdf", "md", "tex", "txt"]   # these by default; also "html" and "json"
    status = 0                              # 1 for a check of work that has a mistake
    letters = ""                            # the problem's symbols, for the test that reads it back

A command that names its own output, or several on separate lines, has `keep` in place of
`formats`: a table from the name of a file in the gallery to the path that the commands wrote.
"""

import io
import shlex
import shutil
import tempfile
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from derive.cli import main

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OUTPUTS = ROOT / "outputs"
FORMAT_NAMES = {
    "pdf": "PDF", "md": "Markdown", "tex": "LaTeX", "txt": "text", "html": "HTML", "json": "JSON",
}  # fmt: skip


class Entry(NamedTuple):
    family: str
    section: str
    name: str
    title: str
    command: str
    formats: Sequence[str] = ("pdf", "md", "tex", "txt")
    status: int = 0
    letters: Sequence[str] = ()
    keep: Mapping[str, str] | None = None

    @property
    def id(self) -> str:
        """Its path under outputs/, without an extension."""
        return f"{self.family}/{self.name}"

    @property
    def links(self) -> dict[str, str]:
        """Its documents under outputs/, each with its words in the index."""
        if self.keep:
            return {f"{self.family}/{name}": name for name in self.keep}
        return {f"{self.id}.{suffix}": FORMAT_NAMES[suffix] for suffix in self.formats}


def entries() -> list[Entry]:
    found = []
    for path in sorted(HERE.glob("*.toml")):
        family = tomllib.loads(path.read_text(encoding="utf-8"))
        found += [Entry(path.stem, family["title"], **entry) for entry in family["entry"]]
    return found


@contextmanager
def scratch() -> Iterator[Path]:
    """Work in a temporary folder that holds a copy of examples/."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE.parent, "examples", ignore=shutil.ignore_patterns("__pycache__"))
        yield Path(folder)


def run(arguments: Sequence[str]) -> tuple[int, bytes, str]:
    """The exit status, output and messages of `derive` with these arguments, in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main(list(arguments))
    return status, out.buffer.getvalue(), err.buffer.getvalue().decode()


def produce(entry: Entry) -> dict[str, bytes]:
    """The entry's files, figures included, by their paths under outputs/."""
    with scratch() as folder:
        written = folder / entry.family
        written.mkdir()
        targets = [] if entry.keep else [word for path in entry.links for word in ("-o", path)]
        for line in entry.command.strip().splitlines():
            status, _, messages = run([*shlex.split(line)[1:], *targets])
            if status != entry.status:
                raise RuntimeError(f"{entry.id}: exit status {status}\n{messages}")
        for name, source in (entry.keep or {}).items():
            shutil.copy(source, written / name)
        return {f"{entry.family}/{path.name}": path.read_bytes() for path in written.iterdir()}


def index(listed: Sequence[Entry]) -> str:
    """The text of outputs/README.md."""
    parts = ["# Gallery", "`make gallery` writes these files from the commands shown."]
    for entry in listed:
        if (heading := f"## {entry.section}") not in parts:
            parts.append(heading)
        links = " · ".join(f"[{words}]({path})" for path, words in entry.links.items())
        parts += [f"**{entry.title}**: {links}", f"```\n{entry.command.strip()}\n```"]
    return "\n\n".join(parts) + "\n"
