"""Files in and out. A file is written whole or not at all, and never over an input."""

import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO

from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content


def path_of(given: object, name: str) -> Path:
    if not isinstance(given, str | os.PathLike) or not (text := str(given)) or "\0" in text:
        raise InputError(f"{name} is a path, not {excerpt(given)}.")
    return Path(given)


def read_stream(name: str, stream: BinaryIO) -> Content:
    chunks, size = [], 0
    while size <= limits.FILE_BYTES and (chunk := stream.read(1 << 20)):
        chunks.append(chunk)
        size += len(chunk)
    if size > limits.FILE_BYTES:
        raise InputError(f"{excerpt(name, 200)} is over the limit of {limits.FILE_BYTES:,} bytes.")
    return Content(name, b"".join(chunks))


def read(path: str | os.PathLike[str]) -> Content:
    try:
        with open(path, "rb") as stream:
            return read_stream(os.path.basename(path), stream)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _failure("read", path, error) from None


def _failure(verb: str, path: object, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or str(error)
    return InputError(f"Cannot {verb} {excerpt(path, 200)}: {reason[:1].lower()}{reason[1:]}.")


def write_tree(files: Mapping[Path, str | bytes], inputs: Iterable[Path] = ()) -> None:
    """As `write`, making any folders that are missing. A failure leaves none of them."""
    folders = dict.fromkeys(folder for path in files for folder in reversed(path.parents))
    with ExitStack() as undo:
        for folder in filterfalse(os.path.isdir, folders):
            try:
                folder.mkdir(exist_ok=True)
            except (OSError, ValueError) as error:
                raise _failure("make the folder", folder, error) from None
            undo.callback(_remove_if_empty, folder)
        write(files, inputs)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def write(files: Mapping[Path, str | bytes], inputs: Iterable[Path] = ()) -> None:
    """Write each file beside its place first, so that a failure leaves the old ones whole."""
    inputs = [path for path in inputs if os.path.exists(path)]
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in files.items():
            target = Path(os.path.realpath(path))
            old = target.stat() if target.exists() else None
            if old and any(map(target.samefile, inputs)):
                raise InputError(f"{excerpt(path, 200)} is an input, so it is not overwritten.")
            if old and not (stat.S_ISREG(old.st_mode) and os.access(target, os.W_OK)):
                raise InputError(f"{excerpt(path, 200)} is not a file that can be written.")
            draft = target.with_name(f".derive-{os.urandom(6).hex()}.part")
            drafts[draft] = target
            draft.write_bytes(
                content if isinstance(content, bytes) else content.encode(errors="replace")
            )
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
        for draft, path in drafts.items():
            draft.replace(path)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _failure("write", path, error) from None
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()
