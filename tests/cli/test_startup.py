"""The command leaves parts of SymPy unloaded, which must change nothing."""

import subprocess
import sys

import pytest

from derive.cli import main
from tests.volume import many


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_what_was_left_unloaded_still_works():
    script = """
import sys
from derive.cli.startup import load_libraries
load_libraries()
print("sympy.solvers" in sys.modules, sys.get_lazy_imports())
from sympy import *
x = Symbol("x")
print(solve(x**2 - 4), latex(x / 2), Point(0, 3).distance(Point(4, 0)))
"""
    assert python("-c", script).splitlines() == ["False normal", r"[-2, 2] \frac{x}{2} 5"]


def test_help_does_without_sympy():
    script = "import sys, derive.cli as c; c.main(['fit', '--help']); print('sympy' in sys.modules)"
    assert python("-c", script).endswith("False\n")


def test_nothing_is_loaded_before_ctrl_c_can_be_caught():
    script = "import sys; old = {*sys.modules}; import derive.cli; print(*{*sys.modules} - old)"
    loaded = set(python("-c", script).split())
    assert loaded <= {"derive", "derive.cli", "derive.cli.streams", "gc"}


@pytest.mark.parametrize(
    "argv",
    [
        ["eigen", "1 2 0; 3 1 1; 0 1 5", "--format", "json"],
        ["solve", "k sqrt(2); 1 k", "1; i", "--complex"],
        ["fit", "--x", "1 2 3 4", "--y", "2 5 9 20", "--model", "power", "--stats"],
    ][: many(3, 1)],
)
def test_a_new_process_prints_what_this_one_does(argv, capsys):
    assert main(argv) == 0
    assert python("-m", "derive", *argv) == capsys.readouterr().out


def test_a_root_with_no_closed_form_does_not_load_scipy():
    command = [sys.executable, "-X", "importtime", "-m", "derive", "inverse", "k 1 2; 1 k 3; 4 1 k"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "≈" in done.stdout
    assert "sympy.polys.rootoftools" in done.stderr and "scipy." not in done.stderr
