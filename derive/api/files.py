"""Files in and out. A file is written whole or not at all, and never over an input."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO

from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content

type File = tuple[Path, str | bytes]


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
    with _trying("read", path), open(path, "rb") as stream:
        return read_stream(os.path.basename(path), stream)


@contextmanager
def _trying(verb: str, path: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        cause = reason[:1].lower() + reason[1:]
        raise InputError(f"Cannot {verb} {excerpt(path, 200)}: {cause}.") from None


def encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def write_tree(files: Iterable[File], inputs: Iterable[Path] = ()) -> None:
    """As `write`, making any folders that are missing. A failure leaves none of them."""

    def with_folders() -> Iterator[File]:
        for path, content in files:
            for folder in filterfalse(os.path.isdir, reversed(path.parents)):
                with _trying("make the folder", folder):
                    folder.mkdir(exist_ok=True)
                undo.callback(_quietly, folder.rmdir)
            yield path, content

    with ExitStack() as undo:
        write(with_folders(), inputs)
        undo.pop_all()


def write(files: Iterable[File], inputs: Iterable[Path] = ()) -> None:
    """Write each file beside its place first, so that a failure leaves the old ones whole."""
    read = {_identity(os.stat(path)) for path in inputs if os.path.exists(path)}
    drafts: dict[Path, Path] = {}
    with ExitStack() as undo:
        for path, content in files:
            with _trying("write", path):
                target = Path(os.path.realpath(path))
                old = target.stat() if target.exists() else None
                if old and _identity(old) in read:
                    raise InputError(f"{excerpt(path, 200)} is an input, so it is not overwritten.")
                if old and not (stat.S_ISREG(old.st_mode) and os.access(target, os.W_OK)):
                    raise InputError(f"{excerpt(path, 200)} is not a file that can be written.")
                draft = target.with_name(f".derive-{os.urandom(6).hex()}.part")
                drafts[draft] = target
                undo.callback(_quietly, draft.unlink)
                draft.write_bytes(encoded(content))
                if old:
                    draft.chmod(stat.S_IMODE(old.st_mode))
        for draft, target in drafts.items():
            with _trying("write", target):
                draft.replace(target)


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()
