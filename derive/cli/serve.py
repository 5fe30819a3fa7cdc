"""`derive serve`"""

from typing import Any

from derive.api.options import Option, flag, settle
from derive.cli.parser import Parser
lazy from derive.web.server import serve

_OPTIONS = (
    Option("port", "the port; 8000, or any free one if that is taken", "count", bounds=(0, 65535)),
    flag("no_browser", "print the address without opening a browser"),
    Option("time_limit", "the seconds that one problem may take", "count", 60, bounds=(1, 3600)),
)  # fmt: skip


def configure(parser: Parser) -> None:
    parser.add_options(_OPTIONS)
    parser.give_examples(["", "--port 8080 --no-browser"])


def execute(arguments: dict[str, Any]) -> int:
    chosen = settle(_OPTIONS, arguments)

    serve(chosen["port"], chosen["time_limit"], browser=not chosen["no_browser"])
    return 0
