"""The problem commands: solve, then print or save."""

import os
import sys
from pathlib import Path
from typing import Any

from derive.api import files
from derive.api.functions import solution_of
from derive.api.options import Kind
from derive.api.printable import Printable, format_named, format_of
from derive.cli.progress import progress_bar
from derive.core.errors import InputError
from derive.rendering.formats import Page


def execute(kind: Kind, arguments: dict[str, Any]) -> int:
    format = format_named(arguments.pop("format"))
    paths, work, blank = (arguments.pop(name) for name in ("output", "check", "worksheet"))
    for path in paths or ():
        format_of(Path(path))
    if blank and work is not None:
        raise InputError("Give --worksheet or --check, not both.")
    if format == "pdf" and not paths and sys.stdout.isatty():
        raise InputError("A terminal cannot show a PDF. Write it to a file: -o solution.pdf.")
    piped = [o.name for o in kind.options if o.positional and arguments[o.name] == "-"]
    if len(piped) + (work == "-") > 1:
        raise InputError("Only one input can come from standard input.")
    if piped or work == "-":
        content = files.read_stream("standard input", sys.stdin.buffer)
        arguments |= dict.fromkeys(piped, content)

    with progress_bar("Reading") as progress:
        solution = solution_of(kind, arguments, progress)
    page: Printable = solution.worksheet() if blank else solution
    status = 0
    if work is not None:
        page = checked = solution.check(content if work == "-" else Path(work))
        status = 0 if checked.ok else 1
    if paths:
        page.save(*paths)
    else:
        show(page, format)
    return status


def show(page: Printable, format: str) -> None:
    """Text suits the terminal. The other formats are files, which are UTF-8 in any locale."""
    narrow = not (sys.stdout.encoding or "utf").lower().startswith("utf")
    width = os.get_terminal_size().columns if sys.stdout.isatty() else None
    content = page.output(format, Page(ascii=narrow, width=width or None), {}).content
    if isinstance(content, str) and (format == "text" or not narrow):
        sys.stdout.write(content)
    else:
        sys.stdout.buffer.write(content if isinstance(content, bytes) else content.encode())
