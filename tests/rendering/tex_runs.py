"""Compile LaTeX, and say what went wrong."""

import subprocess


def compiled(source, folder, engine="pdflatex"):
    """The engine's log. The pages are left in page.pdf."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-no-shell-escape", "page.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    return (folder / "page.log").read_text(encoding="utf-8", errors="replace")


def faults(log):
    starts = ("!", "Overfull", "Missing character")
    found = [line for line in log.splitlines() if line.startswith(starts)]
    return found if "Output written" in log else [*found, "no pages"]


def printed_text(folder):
    command = ["pdftotext", "-layout", "page.pdf", "-"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout
