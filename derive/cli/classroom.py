"""What `derive handout` and `derive mark` share."""

from collections.abc import Callable

from derive.api.options import FORMAT, TEMPLATES
from derive.cli.parser import Arguments, Parser
from derive.cli.progress import progress_bar


def add_presentation(parser: Parser, documents: str, default: str) -> None:
    help = f"of {documents}"
    parser.add_options([FORMAT._replace(help=help, default=default, repeat=True), TEMPLATES])


def call[T](function: Callable[..., T], arguments: Arguments, title: str) -> T:
    """An option that was not given is left to the function's default."""
    given = {name: value for name, value in arguments.items() if value is not None}
    with progress_bar(title) as progress:
        return function(**given, progress=progress)
