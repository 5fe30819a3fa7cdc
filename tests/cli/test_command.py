import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from derive.cli import main
from tests.reading.tabular.test_workbooks import xlsx

DERIVE = [sys.executable, "-m", "derive"]
TABLE = "x,y\n1,2\n2,4\n3,9\n4,16\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(TABLE)
    return tmp_path


@pytest.mark.parametrize("matrix", ["-1 2; 3 4", "-1,2;3,4", "-k/k,2;3,4"])
def test_text_may_start_with_a_minus_sign(matrix, capsys):
    assert main(["det", "--format", "json", matrix]) == 0
    assert json.loads(capsys.readouterr().out)["result"]["det"] == "-10"


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["det", "1 2; 3"], "row 2"),
        (["det", "1 2 3; 4 5 6"], "2×3"),
        (["det", "1/0"], "zero"),
        (["det", "9^9^9"], "digits"),
        (["det", "missing.csv"], "missing.csv"),
        (["det", "1", "2"], "in quotes"),
        (["det"], "required"),
        (["fit", "missing.csv"], "no such file"),
        (["fit", "."], "directory"),
        (["fit", "--x", "1 two 3", "--y", "1 2 3"], "two"),
        (["fit", "data.csv", "--degre", "2"], "--degree"),
        (["fit", "data.csv", "--degree", "-1"], "--degree"),
        (["fit", "data.csv", "-o", "out.docx"], ".pdf"),
        (["fit", "data.csv", "-o", "nowhere/out.md"], "nowhere"),
        (["fit", "data.csv", "--templates", "nowhere"], "nowhere"),
        (["multiply", "1 2", "3 4"], "1×2"),
        (["invers", "1"], "inverse"),
    ],
)
def test_bad_input_exits_2_with_its_cause(argv, cause, capsys):
    assert main(argv) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


@pytest.mark.parametrize("output", ["data.txt", "./link.md"])
def test_an_input_is_never_overwritten(folder, output):
    (folder / "data.txt").write_text(TABLE)
    (folder / "link.md").symlink_to("data.txt")
    assert main(["fit", "data.txt", "-o", "first.tex", "-o", output]) == 2
    assert (folder / "data.txt").read_text() == TABLE
    assert sorted(os.listdir()) == ["data.csv", "data.txt", "link.md"]


def test_a_failed_write_leaves_the_old_file_whole(folder):
    (folder / "old.tex").write_text("kept")
    assert main(["fit", "data.csv", "-o", "old.tex", "-o", "nowhere/new.tex"]) == 2
    assert (folder / "old.tex").read_text() == "kept"
    assert sorted(os.listdir()) == ["data.csv", "old.tex"]


def test_markdown_gets_its_figure_beside_it(folder, capsys):
    assert main(["fit", "data.csv", "-o", "out.md"]) == 0
    [figure] = folder.glob("*.svg")
    assert figure.name in (folder / "out.md").read_text(encoding="utf-8")
    assert main(["fit", "data.csv", "--format", "md"]) == 0
    assert "![" not in capsys.readouterr().out


def test_copied_templates_reword_one_rule(folder, capsys):
    assert main(["templates", "mine"]) == 0
    (folder / "mine/rules/adjugate.j2").write_text("Flip it over.\n{{ equation(step) }}\n")
    assert main(["inverse", "1 3 0; -2 -5 2; 1 4 3", "--templates", "mine"]) == 0
    assert "Flip it over." in capsys.readouterr().out
    assert main(["templates", "mine"]) == 2


def test_standard_input_an_ascii_locale_and_no_cache(folder):
    hostile = {"PYTHONIOENCODING": "ascii", "XDG_CACHE_HOME": str(folder / "data.csv")}
    done = subprocess.run(
        [*DERIVE, "fit", "-", "--degree", "2"],
        input=TABLE.encode(),
        capture_output=True,
        env=os.environ | hostile,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "2.25 - 1.55x" in done.stdout.decode("ascii")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DERIVE, "det", "1 2; 3 4"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_reported():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*DERIVE, "det", "1 2; 3 4"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"derive: No space left on device.\n")


def test_a_write_that_is_cut_short_is_reported_even_when_unbuffered():
    with open("help.txt", "w") as small:
        done = subprocess.run(
            [*DERIVE, "help", "fit"],
            stdout=small,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
    assert (done.returncode, done.stderr) == (2, b"derive: File too large.\n")


def test_a_terminal_in_an_ascii_locale_gets_ascii():
    screen, terminal = os.openpty()
    subprocess.run([*DERIVE, "det", "--help"], stdout=terminal, env=os.environ | {"LC_ALL": "C"})
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"up to 3x3" in shown.read(4096)


@pytest.mark.parametrize(("closed", "said"), [(0, b"is empty"), (1, b"Bad file descriptor")])
def test_a_stream_that_is_closed_from_the_start(closed, said):
    done = subprocess.run(
        [*DERIVE, "fit", "-"],
        input=TABLE.encode(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: os.close(closed),
    )
    assert done.returncode == 2 and said in done.stderr


def test_ctrl_c_ends_quietly_and_leaves_the_old_file(folder):
    (folder / "old.md").write_text("kept")
    os.mkfifo("slow.csv")
    command = [*DERIVE, "fit", "slow.csv", "-o", "old.md"]
    # Opening the pipe waits until the command has opened it too.
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE) as run,
        open("slow.csv", "w"),
    ):
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == (b"", 130)
    assert (folder / "old.md").read_text() == "kept"


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("fractions.csv", b"0.5,0.25\n0.1,0.3", "0.25"),
        ("A.xlsx", xlsx(A=[[0.5, 0.25], [0.1, 0.3]]), "0.25"),
        ("A.csv", "½,¼\n0.1,0.3".encode(), "1/4"),
    ],
    ids=["name", "workbook", "signs"],
)
def test_a_matrix_file_is_shown_as_its_cells_are_written(folder, capsys, name, content, shown):
    (folder / name).write_bytes(content)
    assert main(["det", name, "--detail", "answer"]) == 0
    assert shown in capsys.readouterr().out


def test_a_bracketed_number_in_a_matrix_file_may_be_negative(folder, capsys):
    (folder / "A.csv").write_text("2,(1)\n(-3),4\n")
    assert main(["det", "A.csv"]) == 2
    assert "row 1, column 2: '(1)' may be negative" in capsys.readouterr().err
