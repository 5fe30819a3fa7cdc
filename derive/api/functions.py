"""The public function of each kind. Only here is a string taken for a path."""

import os
from collections.abc import Callable, Mapping
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any

from derive.api import files
from derive.api.options import PRESENTATION, Kind, Option, settle
from derive.api.solution import Solution, pose
from derive.core.errors import InputError

_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".dat", ".md", ".xlsx", ".xlsm", ".xls", ".ods")


def is_path(option: Option, value: object) -> bool:
    if option.type not in ("table", "matrix"):
        return False
    if not isinstance(value, str) or "\n" in value:
        return isinstance(value, os.PathLike)
    return option.type == "table" or value.lower().endswith(_TABLE_ENDINGS) or os.path.isfile(value)


def solution_of(
    kind: Kind, arguments: Mapping[str, Any], progress: Callable[[float], None] | None = None
) -> Solution:
    """Solve a problem whose arguments may name files, and say how it is to be presented."""
    arguments = dict(arguments)
    presentation = {o.name: arguments.pop(o.name) for o in PRESENTATION if o.name in arguments}
    settle(PRESENTATION, presentation)
    paths = {o.name: arguments[o.name] for o in kind.options if is_path(o, arguments.get(o.name))}
    arguments |= {name: files.read(path) for name, path in paths.items()}
    solution = Solution(pose(kind, arguments, progress))
    solution.presentation = presentation
    solution.inputs = tuple(Path(path).absolute() for path in paths.values())
    return solution


def function(kind: Kind) -> Callable[..., Solution]:
    positional = [option.name for option in kind.options if option.positional]

    def solve(*values: Any, **options: Any) -> Solution:
        if len(values) > len(positional) or options.keys() & positional[: len(values)]:
            raise InputError(f"{kind.name} takes {' and '.join(positional)}, then options by name.")
        return solution_of(kind, dict(zip(positional, values, strict=False), **options))

    options = (*kind.options, *PRESENTATION)
    solve.__name__ = solve.__qualname__ = kind.name
    solve.__module__ = "derive"
    solve.__doc__ = f"Work out {kind.summary}.\n" + "".join(
        f"\n{o.name}: {o.help}" for o in options
    )
    solve.__signature__ = Signature(  # type: ignore[attr-defined]
        [
            Parameter(
                o.name,
                Parameter.POSITIONAL_OR_KEYWORD if o.positional else Parameter.KEYWORD_ONLY,
                default=Parameter.empty if o.required else o.default,
            )
            for o in options
        ],
        return_annotation=Solution,
    )
    return solve
