"""`derive serve`"""

from derive.api.options import count, flag, settle
from derive.cli.parser import Arguments, Parser
from derive.cli.startup import load_libraries
lazy from derive.web.server import serve

_OPTIONS = (
    count("port", "the port; 8000, or any free one if that is taken", None, 0, 65535),
    flag("no_browser", "print the address without opening a browser"),
    count("time_limit", "the seconds that one problem may take", 60, 1, 3600),
)


def configure(parser: Parser) -> None:
    parser.add_options(_OPTIONS)
    parser.give_examples(["", "--port 8080 --no-browser"])


def execute(arguments: Arguments) -> int:
    chosen = settle(_OPTIONS, arguments)
    load_libraries()
    serve(chosen["port"], chosen["time_limit"], browser=not chosen["no_browser"])
    return 0
