"""Damaged input for each parser. A case is a realistic sample after a few random edits.

Each function of `PARSERS` takes a random generator and gives a case as a `partial`, whose
arguments are the input. Calling it takes that input as far as a finished page.
"""

import re
import shlex
import tempfile
import warnings
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import derive
from derive.api.functions import solution_of
from derive.api.registry import KINDS
from derive.cli.commands import parse
from derive.core.errors import InputError
from derive.reading.content import Content
from derive.reading.equations import read_equations
from derive.reading.values import read_assignments, read_list, read_matrix
from tests.checking.student import working
from tests.reading.tabular.test_workbooks import ROWS, xlsx
from tests.reading.test_work import LAYOUTS, LINES, MOVES

EXAMPLES = Path(__file__).parents[2] / "examples"

MATHEMATICS = [
    *"0019 ,;\n()[]{}|+-*/^=.'_:!%<kxyieRAλπ√½²Σ∞≈×·−٣&\\⎡⎦\0\x1b\u202e\xa0",
    *r"log2 ln( exp( sqrt( \frac \sqrt[3] 1/0 ^-1 ^T ^0 ^(1/2) ^k ^30 R1 R9 -> <-> det e-".split(),  # noqa: SIM905
    *(" or ", " and ", "none", "(-1)", "1e99", "0.(3)", "9" * 30, "[]", "[1 2]", "span{"),
]
CELLS = [
    *',,;;\t \n\n\n"|&#-./()%$\0\r\x1b120exy√²½٣\ufeff\xa0',
    *("Total", "Mean", "NA", "1e99", "1/0", "2024-01-31", "1,000", "sep=", "---", "inf", "\\\\"),
]
TOML_VALUES = [
    *"0 -1 1 2 3 7 0.5 1e400 nan inf true false [] {} [1,2] [[1,2],[3,4]] [[]] ['a'] [{}]".split(),  # noqa: SIM905
    *"'' 'a' '{data}{' '$' '$\\frac{$' '.' 'k' '1;2' 2027-02-08 12:00:00 {a=1} {x=[1,2]}".split(),  # noqa: SIM905
    *('"\\u0000"', '"\\u001b[2J"', "9" * 30, "'hard'", "'gauss'", "'worksheet'", "'ferry.csv'"),
]
TABLES = [
    "x 1 2 3\ny 4 5 6\n",
    "|a|b|\n|-|-|\n|u|1|\n|v|2|\n",
    "ID;x;x2;y\n1;2;4;1,5\n2;3;9;2\n;5;13;3,5\n",
    'Made-up sales\n\n"price, $",sold\n"$1,200.50",12%\n(3),15%\n7,1%\nTotal,28%\n',
    "x & y \\\\ \\hline\n1 & 2 \\\\\n3 & 5 \\\\\n",
    "\tA\tB\nr1\t1\t2\nr2\t3\t1/2\n",
    "1,2\n3,4\n",
    *(path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.csv"))),
]
SNIPPETS = [*(line for line, _ in LINES + MOVES), *LAYOUTS]


def damaged(rng, text, pieces):
    """The text with a few stretches replaced, repeated, moved or cut off."""
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        at, other = rng.randint(0, len(text)), rng.randint(0, len(text))
        end = at + rng.randint(0, 2)
        new = "".join(rng.choices(pieces, k=rng.choice([0, 1, 1, 1, 2, 3])))
        match rng.randrange(16):
            case 0:
                new = text[other : other + rng.randint(1, 30)]
            case 1:
                new = text[at : at + rng.randint(1, 6)] * rng.choice([2, 3, 40])
            case 2:
                end = at + rng.randint(1, 40)
            case 3 | 4 | 5 | 6 if numbers := list(re.finditer(r"\d+", text)):
                at, end = rng.choice(numbers).span()
                new = rng.choice(["0", "1", "-1", "0.5", "1e30", "1/3", new])
        text = text[:at] + new + text[end:]
    return text


def printed(page, format):
    with warnings.catch_warnings(action="ignore", category=derive.OutputWarning):
        text = page.render(format)
    if format == "text":
        assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]", text), "control character"


def any_format(rng):
    return rng.choice(["text", "text", "text", "md", "tex", "html", "json"])


@cache
def problems():
    """The problems of the gallery, each as its kind and arguments."""
    files = (EXAMPLES / "gallery" / f"{name}.toml" for name in ("matrices", "regression", "trees"))
    found = []
    for path in files:
        for command in re.findall(r"command = .derive (.*).", path.read_text(encoding="utf-8")):
            kind, *words = shlex.split(command)
            given = parse([kind, *words])[1]
            arguments = {o.name: given[o.name] for o in KINDS[kind].options if given[o.name]}
            if "table" in arguments:
                data = (EXAMPLES.parent / arguments["table"]).read_bytes()
                arguments["table"] = Content("data.csv", data)
            found.append((kind, arguments))
    return found


def solve(kind, arguments, format):
    printed(solution_of(KINDS[kind], arguments), format)


def read_typed(text):
    for read in (read_matrix, read_list, read_assignments):
        with suppress(InputError):
            read(text.partition("=")[2], "it")
    read_equations(text)


def typed(rng):
    if rng.random() < 0.6:
        return partial(read_typed, damaged(rng, rng.choice(SNIPPETS), MATHEMATICS))
    kind, arguments = rng.choice(problems())
    texts = [o.name for o in KINDS[kind].options if o.type in ("text", "matrix")]
    if names := [name for name in texts if name in arguments]:
        old = arguments[name := rng.choice(names)]
        harm = partial(damaged, rng, pieces=MATHEMATICS)
        new = [*old[:-1], harm(old[-1])] if isinstance(old, list) else harm(old)
        arguments = arguments | {name: new}
    return partial(solve, kind, arguments, any_format(rng))


def table(rng):
    text = damaged(rng, rng.choice(TABLES), CELLS)
    data = text.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    if rng.random() < 0.1:
        rows = [[rng.choice([v] * 9 + [None, "#N/A", 1e300, "½"]) for v in row] for row in ROWS]
        data = xlsx(Data=rows)
    if rng.random() < 0.05:
        at = rng.randint(0, len(data))
        data = data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + 1 :]
    content, kind = Content("data.csv", data), rng.choice(["fit", "fit", "tree", "tree", "rref"])
    loose = rng.random() < 0.5
    arguments = {"A": content} if kind == "rref" else {"table": content, "drop_missing": loose}
    return partial(solve, kind, arguments, any_format(rng))


@cache
def solved(number):
    kind, arguments = problems()[number]
    return solution_of(KINDS[kind], arguments)


def check(solution, text, format):
    checked = solution.check(text)
    assert all(1 <= line.line <= len(text.splitlines()) for line in checked.lines)
    printed(checked, format)


def work(rng):
    solution = solved(rng.randrange(len(problems())))
    method = rng.choice(list(solution.problem.runs.values()))
    try:
        lines = working(method, rng.randrange(10**6)).text.splitlines()
    except InputError:  # another method may not suit the problem
        lines = []
    if len(lines) > 12 and rng.random() < 0.8:
        lines = lines[(start := rng.randrange(len(lines) - 8)) : start + 8]
    for _ in range(rng.choice([0, 0, 1, 3])):
        lines.insert(rng.randint(0, len(lines)), rng.choice(SNIPPETS))
    text = "\n".join(lines)
    # A name with the value of another step is a matrix where a number is meant, and so on.
    if (sides := re.findall("=.*", text)) and rng.random() < 0.3:
        text = text.replace(rng.choice(sides), rng.choice(sides), 1)
    return partial(check, solution, damaged(rng, text, MATHEMATICS), any_format(rng))


def hand_out(text, format):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for name in ("quadratic.csv", "ferry.csv"):
            Path(folder, name).write_bytes((EXAMPLES / name).read_bytes())
        Path(folder, "sheet.toml").write_text(text, encoding="utf-8")
        derive.handout(Path(folder, "sheet.toml"), variants=1, seed=1, format=format)


def handout(rng):
    from derive.api.drawing import wishes_of
    from derive.classroom.scheme import Scheme

    def entry(names):
        return f"{rng.choice(names)} = {rng.choice(TOML_VALUES)}"

    head, *parts = (EXAMPLES / "sheet.toml").read_text(encoding="utf-8").split("[[problem]]")
    kind = rng.choice(list(KINDS))
    wish = entry([option.name for option in wishes_of(kind)])
    drawn = f'\nkind = "{kind}"\nrandom = {rng.choice(["true", "{" + wish + "}"])}\n'
    text = head + "[[problem]]" + rng.choice([*parts, drawn, drawn, f'\nkind = "{kind}"\n'])
    keys = [option.name for option in KINDS[re.findall('kind = "(.*)"', text)[0]].options]
    keys += ["title", "text", "points", "working", "space", "digits", "random", "marking"]
    match rng.randrange(6):
        case 0:
            text = damaged(rng, text, [*"\n\"'[]{}=.,#$\\\0 ", *TOML_VALUES])
        case 1:
            text = text.replace(rng.choice(re.findall(" = .*", text)), entry([""]), 1)
        case 2:
            text += entry([f"marking.{name}" for name in Scheme._fields])
        case 3 | 4:
            text += "\n".join(entry(keys) for _ in range(rng.randint(1, 2)))
    return partial(hand_out, text, any_format(rng))


PARSERS = {"typed": typed, "table": table, "work": work, "handout": handout}
