"""`derive mark HANDOUT ANSWERS`"""

from derive.classroom.scheme import MEANINGS, Scheme
from derive.cli.classroom import add_presentation, call
from derive.cli.parser import Arguments, Parser
from derive.cli.startup import load_libraries
from derive.core.errors import excerpt
lazy from derive.classroom.marking import mark
lazy from derive.cli.problems import show


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("handout", help="the folder that derive handout wrote")
    add("answers", help="a folder with a work file for each student, or one such file")
    add("-o", "--output", metavar="FILE", help="the table of marks (marks.csv in the handout)")
    add("--feedback", metavar="DIR", help="the folder for feedback (feedback/ in the handout)")
    add_presentation(parser, "the feedback and the summary", "html")
    rule = parser.add_argument_group("the marking rule, in place of the sheet's")
    for name, default in Scheme()._asdict().items():
        flag = "--" + name.replace("_", "-")
        rule.add_argument(flag, metavar="X", help=f"{MEANINGS[name]} ({default})")
    parser.give_examples(["week3/ answers/ -o marks.csv", "week3/ answers/ --slip 0.1 --format md"])


def execute(arguments: Arguments) -> int:
    load_libraries()
    marks = call(mark, arguments, "Marking")
    show(marks.summary, "text")
    print(f"\nWrote {excerpt(marks.table, 200)}, and feedback to {excerpt(marks.feedback, 200)}.")
    return 0
