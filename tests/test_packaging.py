"""The package works once installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# The dependencies and the build backend are this environment's, so nothing is downloaded.
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet"]


def run(*command, cwd):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "PYTHON"))}
    environment["PYTHONUTF8"] = "1"
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout, since building writes beside the source."""
    copy = tmp_path / "source"
    for folder in ("derive", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, copy)
    return copy


def install_and_run_the_main_job(requirement, source):
    home = source.parent / "home"
    venv.create(home, symlinks=True)
    # A folder that a .pth file names has its own .pth files ignored: the checkout stays unseen.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin" / "python"
    install = ["pip", "install", "--ignore-installed", "--no-compile", *OFFLINE, requirement]
    run(python, "-m", *install, cwd=home)
    shutil.rmtree(source)
    shutil.copy(ROOT / "examples" / "quadratic.csv", home)

    where = run(python, "-c", "import derive.templates as t; print(t.__file__)", cwd=home)
    assert Path(where.strip()).is_relative_to(packages)
    page = run(home / "bin" / "derive", "fit", "quadratic.csv", "--degree", "2", cwd=home)
    assert "2.25 − 1.55x + 1.25x²" in page


def test_the_wheel_is_complete_and_runs(source, tmp_path):
    expected = {
        f"{inside}/{path.relative_to(source / folder).as_posix()}"
        for folder, inside in {"derive": "derive", "templates": "derive/templates"}.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, source, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    install_and_run_the_main_job(wheel, source)


@pytest.mark.slow
@pytest.mark.needs("git")
def test_it_installs_from_a_git_url(source):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for action in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]):
        run(*git, *action, cwd=source)
    install_and_run_the_main_job(f"git+{source.as_uri()}", source)
