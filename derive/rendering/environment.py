"""Where templates come from: the user's folder first, then the built-in ones."""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame

from derive.core.errors import InputError

BUILT_IN = Path(import_module("derive.templates").__path__[0])

# Jinja's own delimiters collide with LaTeX's braces, so page templates use these.
_PAGE_SYNTAX = {
    "block_start_string": "<%", "block_end_string": "%>",
    "variable_start_string": "<<", "variable_end_string": ">>",
    "comment_start_string": "<#", "comment_end_string": "#>",
}  # fmt: skip


class _Cache(jinja2.FileSystemBytecodeCache):
    """Compiling templates takes longer than solving. A cache that fails only costs that time."""

    def get_source_checksum(self, source: str) -> str:
        # Jinja's own would keep code that another release, of it or of this file, had compiled.
        compiler = f"{jinja2.__version__} {os.path.getmtime(__file__)} "
        return super().get_source_checksum(compiler + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged pickle can raise nearly anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            os.makedirs(self.directory, mode=0o700, exist_ok=True)
            super().dump_bytecode(bucket)


class _Generator(CodeGenerator):
    """Jinja's compiler, without two precautions that our templates have no use for."""

    def visit_Call(
        self, node: jinja2.nodes.Call, frame: Frame, forward_caller: bool = False
    ) -> None:
        # Jinja would look at every call for a function that wants its context. None does.
        self.visit(node.node, frame)
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Template(self, node: jinja2.nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        # `finalize` gives only wording and tokens, so there is nothing left to escape.
        self.writeline("escape = str")


class _Environment(jinja2.Environment):
    code_generator_class = _Generator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of maps is slow to go through, which it does for every step.
        return {**self.globals, **(d or {})}


def environment(folder: Path | None, **settings: Any) -> jinja2.Environment:
    """It reads each template once, so keep one for the built-in templates only.

    Jinja's own reloading would miss a new file, and a change to one that another imports.
    """
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    made = _Environment(
        loader=jinja2.FileSystemLoader([folder, BUILT_IN] if folder else BUILT_IN, "utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=_Cache(os.path.join(home, "derive")),
        **settings,
    )
    made.get_template = cache(made.get_template)  # type: ignore[method-assign]
    return made


@cache
def _built_in_pages() -> jinja2.Environment:
    return environment(None, **_PAGE_SYNTAX)


def page_template(folder: Path | None, name: str) -> jinja2.Template:
    pages = environment(folder, **_PAGE_SYNTAX) if folder else _built_in_pages()
    return pages.get_template(f"pages/{name}")


def blame(folder: Path | None) -> AbstractContextManager[None]:
    """Report a fault in one of the user's own templates as bad input, with its place."""
    return nullcontext() if folder is None else _blamed(folder)


@contextmanager
def _blamed(folder: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        own = [f"{name}, line {line}" for name, line in frames if Path(name).is_relative_to(folder)]
        raise InputError(f"Template {own[-1] if own else f'in {folder}'}: {error}") from None
