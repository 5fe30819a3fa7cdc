"""`derive templates DIR`"""

from pathlib import Path

from derive.cli.parser import Arguments, Parser
from derive.core.errors import InputError, excerpt
lazy from derive.api import files
lazy from derive.rendering.environment import BUILT_IN


def configure(parser: Parser) -> None:
    parser.add_argument("folder", help="where to put them; keep only the files that you change")
    parser.give_examples(["my-templates"])


def execute(arguments: Arguments) -> int:
    folder = Path(arguments["folder"])
    sources = [p for p in BUILT_IN.rglob("*.*") if p.suffix not in (".py", ".pyc")]
    sources = [p for p in sources if not p.is_relative_to(BUILT_IN / "web")]  # not replaceable
    copies = {folder / source.relative_to(BUILT_IN): source.read_bytes() for source in sources}
    for path in copies:
        if path.exists():
            raise InputError(f"{excerpt(path, 200)} exists already. Name a new folder.")
    files.write_tree(copies.items())
    print(f"Copied {len(copies)} templates. Use them with --templates {excerpt(folder, 200)}.")
    return 0
