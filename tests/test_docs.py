"""The commands and Python examples in README.md and docs/ run as they are written.

A page's fenced blocks run in order, in a folder with a copy of examples/. In a block with no
language, or `sh` or `console`, each line that starts with `derive` runs. A `python` block runs
whole, and a `pycon` block is a doctest. A block opened as ```text title="work.txt" is saved under
that name first, or added to the package for that page if it names a module of `derive`.
"""

import doctest
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from derive.api.registry import KINDS
from examples.gallery import ROOT, run, scratch

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)(?: title=\"([^\"]+)\")?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?(?:\.venv/bin/)?derive (?!serve\b)(.*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_command(line):
    arguments = shlex.split(line, comments=True)
    assert not {"|", "<", ">", "&&"} & set(arguments), f"This needs a shell: derive {line}"
    if Path("templates").exists():  # what the page adds to the built-in ones
        arguments += ["--templates", "templates"]
    status, _, messages = run(arguments)
    assert status in ((0, 1) if "--check" in arguments else (0,)), f"derive {line}\n{messages}"


def add_to_package(path, code, patch):
    name = path.removesuffix(".py").replace("/", ".")
    module = import_module(name) if (ROOT / path).exists() else ModuleType(name)
    patch.setitem(sys.modules, name, module)
    names = dict(vars(module))
    exec(compile(code, path, "exec"), names)
    for key, value in names.items():
        patch.setitem(vars(module), key, value)
    for kind in names.get("KINDS", ()):
        patch.setitem(KINDS, kind.name, kind)


@each_page
def test_the_examples_run(page, monkeypatch):
    names = {"__name__": "example"}
    with scratch():
        for language, title, code in FENCE.findall(page.read_text(encoding="utf-8")):
            if title.startswith("derive/"):
                add_to_package(title, code, monkeypatch)
            elif title:
                Path(title).parent.mkdir(parents=True, exist_ok=True)
                Path(title).write_text(code, encoding="utf-8")
            elif language == "python":
                exec(compile(code, page.name, "exec"), names)
            elif language == "pycon":
                test = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
                assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
                names |= test.globs
            elif language in ("", "sh", "bash", "console"):
                for line in COMMAND.findall(code.replace("\\\n", " ")):
                    run_command(line)


@each_page
def test_the_links_lead_somewhere(page):
    targets = LINK.findall(FENCE.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_shows_the_main_job_and_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert any(line.startswith("fit examples/quadratic.csv") for line in COMMAND.findall(readme))
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(LINK.findall(readme))
