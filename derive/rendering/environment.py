"""Where templates come from: the user's folder first, then the built-in ones."""

import os
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.utils import missing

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

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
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
        # All that `finalize` gives is markup already, which Jinja would copy to make sure.
        self.writeline("escape = identity")


class _Template(jinja2.Template):
    def new_context(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> Context:
        """Jinja's own also lists the globals for each step, in case a template has its own."""
        known = (vars or {}) if shared else {**self.globals, **(vars or {})}
        if locals:
            known = known | {name: value for name, value in locals.items() if value is not missing}
        return Context(self.environment, known, self.name, self.blocks)


class _Environment(jinja2.Environment):
    template_class = _Template
    code_generator_class = _Generator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of maps is slow to copy, and it is copied for every step.
        return {**self.globals, **(d or {})}


def _cache() -> _Cache:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return _Cache(os.path.join(home, "derive"))


@lru_cache(maxsize=16)
def environment(
    folder: Path | None, finalize: Callable[..., Any] | None = None
) -> jinja2.Environment:
    """The templates of the wording, which gives `finalize`, or else those of the pages."""
    syntax: dict[str, Any] = {} if finalize else _PAGE_SYNTAX
    made = _Environment(
        loader=jinja2.FileSystemLoader([folder, BUILT_IN] if folder else BUILT_IN),
        undefined=jinja2.StrictUndefined,
        finalize=finalize,
        autoescape=bool(finalize),  # marks what a macro gives as wording, not as a value
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        cache_size=-1,
        auto_reload=folder is not None,
        bytecode_cache=_cache(),
        **syntax,
    )
    if folder is None:  # the built-in templates never change, so each is looked up once
        made.get_template = cache(made.get_template)  # type: ignore[method-assign]
    return made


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
