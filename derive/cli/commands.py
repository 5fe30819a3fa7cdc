"""Which command is meant. The overview is printed without loading any of them."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
lazy from importlib.metadata import version

from derive.api.registry import KINDS
from derive.cli.startup import load_libraries
from derive.core.errors import InputError, excerpt, suggestion
lazy from derive.cli.parser import Arguments, Parser, problem_parser
lazy from derive.cli.problems import execute

# Each is a module of this package, with `configure(parser)` and `execute(arguments)`.
OTHER_COMMANDS = {
    "handout": "problem sheets with a variant for each student, and their keys",
    "mark": "marks and feedback for a class's work",
    "serve": "a page in the browser, on this computer",
    "templates": "a copy of the built-in templates, to change",
}


def parse(argv: list[str]) -> tuple[Callable[[Arguments], int], Arguments]:
    name = argv[0] if argv else "--help"
    if name == "help" and argv[1:]:
        return parse([argv[1], "--help"])
    if name in KINDS:
        arguments = problem_parser(KINDS[name]).read(argv[1:])
        load_libraries()
        return partial(execute, KINDS[name]), arguments
    if name in OTHER_COMMANDS:
        module = import_module(f"derive.cli.{name}")
        parser = Parser(f"derive {name}", f"{OTHER_COMMANDS[name].capitalize()}.")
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
