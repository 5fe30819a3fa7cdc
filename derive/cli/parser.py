"""The command line, built from the registry."""

import argparse
import re
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any, NoReturn
lazy from importlib.metadata import version

from derive.api.options import FORMAT, PRESENTATION, Kind, Option
from derive.api.registry import KINDS
from derive.cli.startup import load_libraries
from derive.core.errors import InputError, excerpt, suggestion
lazy from derive.cli.problems import execute

# Each is a module of this package, with `configure(parser)` and `execute(arguments)`.
OTHER_COMMANDS = {
    "handout": "problem sheets with a variant for each student, and their keys",
    "mark": "marks and feedback for a class's work",
    "serve": "a page in the browser, on this computer",
    "templates": "a copy of the built-in templates, to change",
}

_MARK = "\0"  # no argument can hold one

type Arguments = dict[str, Any]


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, None, description, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        message = "".join(filter(str.isprintable, message))[:300]
        raise InputError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")

    def add_options(self, options: Iterable[Option], title: str = "") -> Any:
        group = self.add_argument_group(title) if title else self
        for option in options:
            default = f" ({option.default})" if option.default else ""
            settings: Arguments = {"help": (option.help + default).replace("%", "%%")}
            if option.positional:
                settings["nargs"] = None if option.required else "?"
            elif option.type == "flag":
                settings["action"] = "store_true"
            else:
                settings["action"] = "append" if option.repeat else "store"
                word = "N" if option.type == "count" else option.name.upper()
                settings["metavar"] = option.metavar or "|".join(option.choices) or word
            group.add_argument(option.flag, **settings)
        return group

    def give_examples(self, examples: Iterable[str]) -> None:
        self.epilog = "examples:\n" + "\n".join(f"  {self.prog} {line}" for line in examples)

    def read(self, argv: list[str]) -> Arguments:
        # A matrix or a list may start with a minus sign, which is then not an option.
        option = re.compile(r"--.*|-[ho]?|-o\S*\.[A-Za-z]+|[^-].*", re.DOTALL).fullmatch
        found, extra = self.parse_known_intermixed_args(
            [a if option(a) else _MARK + a for a in argv]
        )
        for word in map(_unmarked, extra):
            known = list(self._option_string_actions)
            if word.startswith("--"):
                raise InputError(f"There is no option {excerpt(word)}.{suggestion(word, known)}")
            self.error(
                f"{excerpt(word)} is one argument too many; put a matrix or a list in quotes"
            )
        return {name: _unmarked(value) for name, value in vars(found).items()}


def _unmarked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_MARK) if isinstance(value, str) else value


def parse(argv: list[str]) -> tuple[Callable[[Arguments], int], Arguments]:
    name = argv[0] if argv else "--help"
    if name in KINDS:
        arguments = _problem_parser(KINDS[name]).read(argv[1:])
        load_libraries()
        return partial(execute, KINDS[name]), arguments
    if name in OTHER_COMMANDS:
        module = import_module(f"derive.cli.{name}")
        parser = Parser(f"derive {name}", f"Get {OTHER_COMMANDS[name]}.")
        module.configure(parser)
        return module.execute, parser.read(argv[1:])
    if name in ("--help", "-h", "help"):
        print(_overview())
    elif name == "--version":
        print("derive", version("derive-steps"))
    else:
        hint = suggestion(name, [*KINDS, *OTHER_COMMANDS]) or " See derive --help."
        raise InputError(f"There is no command {excerpt(name)}.{hint}")
    raise SystemExit(0)


def _problem_parser(kind: Kind) -> Parser:
    parser = Parser(f"derive {kind.name}", f"Work out {kind.summary}, step by step.")
    inputs = [o.name if o.required else f"[{o.name}]" for o in kind.options if o.positional]
    parser.usage = f"%(prog)s {' '.join(inputs)} [options]"
    parser.add_options(kind.options)
    output = parser.add_options([FORMAT, *PRESENTATION], "output")
    output.add_argument(
        "-o", "--output", action="append", metavar="FILE",
        help="write a file instead, in the format of its extension; repeatable",
    )  # fmt: skip
    own = parser.add_argument_group("working by hand")
    own.add_argument("--worksheet", action="store_true", help="blanks in place of the working")
    own.add_argument("--check", metavar="WORK", help="check a file of your own working")
    parser.give_examples(kind.examples)
    return parser


def _overview() -> str:
    problems = "".join(f"  {name:<11}{kind.summary}\n" for name, kind in KINDS.items())
    others = "".join(f"  {name:<11}{summary}\n" for name, summary in OTHER_COMMANDS.items())
    shown = [kind for kind in KINDS.values() if kind.name in ("fit", "inverse", "solve", "tree")]
    examples = "".join(f"  derive {kind.name} {kind.examples[0]}\n" for kind in shown)
    return (
        "usage: derive COMMAND [options]\n\n"
        "Worked solutions, exact at every step, and a checker for your own.\n\n"
        f"problems:\n{problems}\nother commands:\n{others}\nexamples:\n{examples}\n"
        "derive COMMAND --help lists a command's options."
    )
