"""`derive handout SHEET`"""

from derive.cli.classroom import add_presentation, call
from derive.cli.parser import Arguments, Parser
from derive.cli.startup import load_libraries
from derive.core.errors import excerpt
lazy from derive.classroom.handouts import handout


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("sheet", help="a TOML file that describes the sheet")
    add("-o", "--output", metavar="DIR", help="the folder to write (named after the sheet)")
    add("--variants", metavar="N", help="how many different sheets (1)")
    add("--seed", metavar="N", help="the same seed gives the same sheets (a new one)")
    add_presentation(parser, "the sheets and keys", "pdf")
    parser.give_examples(["sheet.toml --variants 30 --seed 7 -o week3/", "sheet.toml --format tex"])


def execute(arguments: Arguments) -> int:
    load_libraries()
    made = call(handout, arguments, "Writing")
    count = f"{made.variants} variant{'s' * (made.variants > 1)}"
    print(f"Wrote {count} with seed {made.seed} to {excerpt(made.folder, 200)}.")
    print("Hand out what is in students/. Keep keys/, which derive mark needs.")
    return 0
