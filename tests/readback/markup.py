r"""The formulas of a LaTeX page, each put back on one line and stripped of what is only layout.

A matrix comes out as `\begin 1 & 2 \\ 3 & 4 \end`, whole again if it was printed in blocks.
"""

import re

from tests.readback.parsing import Unreadable

NOT_TEXT = re.compile(
    r"\A.*?\\begin\{document\}|\\makeatletter.*?\\makeatother"
    r"|\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}",
    re.DOTALL,
)
FORMULA = re.compile(
    r"\\begin\{(equation\*|align\*)\}(.*?)\\end\{\1\}|\$((?:\\.|[^$\\])*)\$"
    r"|(\\[\[(]|\\begin\{(?:equation|align|gather|multline|eqnarray|math|displaymath)|\$)|\\.",
    re.DOTALL,
)
ARRAY = re.compile(r"\\begin\{array\}\{[lcr|]+\}(.*?)\\end\{array\}", re.DOTALL)
BLOCK = re.compile(
    r"(?:\\left(\[|\\lvert |\.))?⟦([^⟧]*)⟧(?:\\right(?:\]|\\rvert |\.))?\s*\\quad\s*"
    r"⟦((?:\\text\{[^{}]*\}(?:⏎)?)+)⟧"
)
BLOCKS = re.compile(rf"{BLOCK.pattern}(?:\s*{BLOCK.pattern})+")
SPAN = re.compile(r"(row|column)s?\}⏎\\text\{(\d+)(?:\D+(\d+))?\}")
STRUCK = re.compile(r"\\struck(row)?(column)?")
NAMED_ENTRY = re.compile(r"\s*(\\mathrm\{entry\}_\{\d+\})\s*=(.*)", re.DOTALL)

BEFORE = [
    (r"\\boxed\{\\phantom\{\\rule\[[^]]*\]\{[^}]*\}\{[^}]*\}\}\}", r"\\blank "),
    (r"\\tag\{[^}]*\}|\\boxed|\\displaystyle", ""),
    (r"\\dfrac", r"\\frac"),
    (r"\\\\\*?(?:\[[\d.]+ex\])?", r"\\\\"),
]
LINES = [
    (r"(?<=[\d.])\\cdots\s*\\\\\s*&\\quad (?=[\d.])", ""),  # a number that carries on
    (r"\\\\\s*&(?=\\to|\\sim)|(?=R_\{\d+\} \\(?:to|leftrightarrow))", " ; "),
    (r"\\\\\s*&(?:\\quad )?|&|(?<![\w}^])\{\}|\\,", " "),
]
AFTER = [
    (r"\\left\[⟦([^⟧]*)⟧\\right\]", r" \\begin \1 \\end "),
    (r"\\left\\lvert ⟦([^⟧]*)⟧\\right\\rvert", r" \\lvert \\begin \1 \\end \\rvert "),
    (r"⟦([^⟧]*)⟧", lambda stack: f" ; {stack[1].replace('⏎', ' ; ')} ; "),
    (r"\\(?:left|right)(?![a-z])", ""),
    (r"\\lbrace", r"\\{"),
    (r"\\rbrace", r"\\}"),
    ("⏎", r" \\\\ "),
    ("¦", " & "),
]


def formulas(latex):
    """Each formula's source, and whether it is displayed, in the order of the page."""
    found = []
    for match in FORMULA.finditer(NOT_TEXT.sub("", latex)):
        _, displayed, inline, other = match.groups()
        if other:
            raise Unreadable(f"mathematics in an unknown form: {other}")
        if displayed is None and inline is None:
            continue
        source = plain(displayed or inline)
        if found and (named := NAMED_ENTRY.match(source)):  # it was too long for its matrix
            found[-1] = found[-1][0].replace(named[1], f"({named[2]})"), True
        else:
            found.append((source, bool(displayed)))
    return found


def plain(source):
    source = ARRAY.sub(_array, _rewrite(source, BEFORE))
    return _rewrite(BLOCKS.sub(_rejoin, _rewrite(source, LINES)), AFTER)


def _rewrite(source, rules):
    for pattern, replacement in rules:
        source = re.sub(pattern, replacement, source)
    return source


def _array(match):
    """Rows and cells get signs of their own, to tell them from those of an alignment."""
    rows = [row.split("&") for row in match[1].split("\\\\")]
    return "⟦" + "⏎".join("¦".join(cell.strip() for cell in row) for row in _unstruck(rows)) + "⟧"


def _unstruck(rows):
    kept = ([cell for cell in row if not STRUCK.search(cell)] for row in rows)
    return [row for row in kept if row]


def _rejoin(match):
    """The blocks of one matrix, put where their captions say."""
    blocks, cells = BLOCK.findall(match[0]), {}
    for _, body, caption in blocks:
        rows = [row.split("¦") for row in body.split("⏎")]
        counts = {"row": len(rows), "column": len(rows[0])}
        first = {"row": 1, "column": 1}
        for kind, start, stop in SPAN.findall(caption):
            if int(stop or start) - int(start) + 1 != counts[kind]:
                raise Unreadable(f"a block does not hold {kind}s {start} to {stop}")
            first[kind] = int(start)
        for i, row in enumerate(rows, first["row"]):
            cells |= {(i, j): cell for j, cell in enumerate(row, first["column"])}
    height, width = max(cells)
    if len(cells) != height * width:
        raise Unreadable("a block of a matrix is missing")
    rows = ("¦".join(cells[i + 1, j + 1] for j in range(width)) for i in range(height))
    opening = blocks[0][0]
    closing = opening.replace("[", "]").replace("lvert", "rvert")
    return rf"\left{opening}⟦{'⏎'.join(rows)}⟧\right{closing}"
