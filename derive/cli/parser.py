"""A command's own arguments, built from the registry."""

import argparse
import re
from collections.abc import Iterable
from typing import Any, NoReturn

from derive.api.options import FORMAT, PRESENTATION, Kind, Option
from derive.core import limits
from derive.core.errors import InputError, excerpt, suggestion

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
            help = option.help + "; repeatable" * option.repeat + default
            settings: Arguments = {"help": help.replace("%", "%%")}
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
        lines = (f"  {self.prog} {line}".rstrip() for line in examples)
        self.epilog = "\n".join(["examples:", *lines])

    def read(self, argv: list[str]) -> Arguments:
        limits.within(len(argv), limits.ARGUMENTS, "arguments")  # argparse is quadratic in them
        # A matrix or a list may start with a minus sign, which is then not an option.
        option = re.compile(r"--.*|-[ho]?|-o\S*\.[A-Za-z]+|[^-].*", re.DOTALL).fullmatch
        found, extra = self.parse_known_intermixed_args(
            [a if option(a) else _MARK + a for a in argv]
        )
        if extra:
            word, known = _unmarked(extra[0]), list(self._option_string_actions)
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


def problem_parser(kind: Kind) -> Parser:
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
    own.add_argument(
        "--check", metavar="WORK", help="check a file of your own working, or - for standard input"
    )
    parser.give_examples(kind.examples)
    return parser
