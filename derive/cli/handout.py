"""`derive handout SHEET`"""

from typing import Any

from derive.cli.parser import Parser
from derive.cli.progress import progress_bar
from derive.core.errors import excerpt
lazy from derive.classroom.handouts import handout


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("sheet", help="a TOML file that describes the sheet")
    add("-o", "--output", metavar="DIR", help="the folder to write (named after the sheet)")
    add("--variants", metavar="N", help="how many different sheets (1)")
    add("--seed", metavar="N", help="the same seed gives the same sheets (a new one)")
    add(
        "--format",
        action="append",
        metavar="pdf|tex|md|html|text|json",
        help="of the sheets and keys; repeatable (pdf)",
    )
    add("--templates", metavar="DIR", help="a folder of templates that replace the built-in ones")
    parser.give_examples(["sheet.toml --variants 30 --seed 7 -o week3/", "sheet.toml --format tex"])


def execute(arguments: dict[str, Any]) -> int:
    with progress_bar("Writing") as progress:
        made = handout(**{k: v for k, v in arguments.items() if v is not None}, progress=progress)
    count = f"{made.variants} variant{'s' * (made.variants > 1)}"
    print(f"Wrote {count} with seed {made.seed} to {excerpt(made.folder, 200)}.")
    print("Hand out what is in students/. Keep keys/, which derive mark needs.")
    return 0
