"""The week from end to end, through the command."""

import csv
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import derive
from tests.classroom import week

# The work on each problem, its marks, and the start of its first error.
CLASS = [
    (("right", "right", "right"), "10 5 5 20", ""),
    (("slip", "right", "right"), "8 5 5 18", "problem 1, line 6: X^T y"),
    (("right", "slip", "right"), "10 4 5 19", "problem 2, line 23: adj(A) (not-transposed)"),
    (("right", "right", "slip"), "10 5 4 19", "problem 3, line"),
    (("bare", "bare", "bare"), "3 1.5 1.5 6", ""),
    (("trivial", None, "right"), "2 0 5 7", "problem 1, line 5: X^T X"),
]


def command(*arguments):
    return [sys.executable, "-m", "derive", *map(str, arguments)]


def test_thirty_variants_with_known_slips_get_the_expected_marks(tmp_path, hand_in):
    def run(*arguments):
        done = subprocess.run(command(*arguments), cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    (tmp_path / "sheet.toml").write_text(week.SHEET)
    run("handout", "sheet.toml", "--variants", 30, "--seed", 7, "-o", "week3/", "--format", "md")
    (tmp_path / "sheet.toml").unlink()
    variants = week.drawn(tmp_path / "week3")
    hand_in({f"s{k}.txt": week.script(k + 1, variants[k], CLASS[k % 6][0]) for k in range(30)})
    summary = run("mark", "week3/", "answers/", "-o", "marks.csv")

    with open(tmp_path / "marks.csv", newline="") as table:
        header, *rows = csv.reader(table)
    assert " ".join(header) == "student variant problem_1 problem_2 problem_3 total first_error"
    assert [row[:2] for row in rows] == [[f"s{k}", str(k + 1)] for k in range(30)]
    for k, (*_, first, second, third, total, error) in enumerate(rows):
        _, marks, start = CLASS[k % 6]
        assert [first, second, third, total] == marks.split(), k
        assert error.startswith(start) and bool(error) == bool(start)
    assert "Problem 2, 5 students. The matrix of cofactors was not transposed" in summary
    feedback = tmp_path / "week3" / "feedback"
    assert len(list(feedback.iterdir())) == 30
    assert "makes the rest easier" in (feedback / "s5.html").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and signals")
def test_a_terminal_shows_progress_and_an_interrupt_leaves_nothing(tmp_path):
    (tmp_path / "sheet.toml").write_text('[[problem]]\nkind = "multiply"\nrandom = true')
    screen, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    arguments = command("handout", "sheet.toml", "--variants", 300, "-o", "week")
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"Writing" in shown
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["sheet.toml"]


def test_the_example_script_answers_the_example_sheet(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    derive.handout(examples / "sheet.toml", tmp_path, variants=3, seed=7, format="json")
    (row,) = derive.mark(tmp_path, examples / "answers", format="json").rows
    assert list(map(float, row.points)) == [10, 4.8, 1.2]
