r"""LaTeX mathematics as trees, read by the conventions of print. A tree is a tuple:

("number", digits, exponent)  ("name", text)  ("sum", *terms)  ("product", *factors)  ("neg", x)
("over", x, y)  ("power", x, y)  ("root", x, degree)  ("transpose", x)  ("call", name, *arguments)
("matrix", *rows)  ("entry", x, place)  ("words", *parts), such as dots and text, with no value

What a reader could take in two ways, such as 2\frac{1}{2} or 1 + -3, is refused.
"""

import re
from typing import NamedTuple

RELATIONS = {
    "=": "=", r"\approx": "≈", r"\ne": "≠", r"\neq": "≠", "<": "<", r"\lt": "<", ">": ">",
    r"\gt": ">", r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\to": "→",
    r"\rightarrow": "→", r"\leftrightarrow": "↔", r"\sim": "∼", r"\in": "∈",
}  # fmt: skip
SEPARATORS = {",", ";", ":", r"\quad", r"\qquad", r"\Rightarrow", r"\implies"}
BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", r"\lvert": r"\rvert", r"\lVert": r"\rVert"}
GREEK = re.compile(
    r"\\(var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    r"|sigma|tau|upsilon|phi|chi|psi|omega)"
)
DOTS = {r"\cdots", r"\vdots", r"\ddots", r"\ldots", r"\dots"}
MARKS = {r"\partial", r"\infty", r"\blank", r"\mid", "|", "'", r"\prime", r"\%"}
FUNCTIONS = {"det", "adj", "ln", "log", "exp", "max", "min", "rank", "tr"}
TIMES = {r"\cdot", r"\times"}
ENDS = {
    "", "+", "-", r"\pm", "}", "&", "\\\\", r"\end", *RELATIONS, *SEPARATORS, *BRACKETS.values()
}  # fmt: skip
CELL_ENDS = {"&", "\\\\", r"\end"}
ELLIPSIS = ("words", "…")

TOKEN = re.compile(
    r"\d+(?:\.\d+)?(?:\s*\\times\s*10\^\{-?\d+\})?"
    r"|\\(?:text|mathrm)\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\])*\})*\}"
    r"|\\[a-zA-Z]+|\\.|\S"
)
NUMBER = re.compile(r"([\d.]+)(?:.*\{(.*)\})?", re.DOTALL)


class Unreadable(Exception):
    pass


class Chain(NamedTuple):
    """Sides with a sign between each two. The first side is None if the chain carries on."""

    sides: list
    signs: list


def chains(source):
    """The statements of a formula."""
    tokens = TOKEN.findall(source)
    if len(tokens) == 1 and tokens[0] in {*RELATIONS, "+", "-"}:  # a sentence about the sign
        return []
    parser = Parser(tokens)
    found = parser.statements()
    parser.expect("")
    return found


class Parser:
    def __init__(self, tokens):
        self.tokens, self.at = [*tokens, "", ""], 0

    @property
    def next(self):
        return self.tokens[self.at]

    def take(self):
        self.at += 1
        return self.tokens[self.at - 1]

    def skip(self, token):
        return self.next == token and bool(self.take())

    def refuse(self, why):
        raise Unreadable(f"{why} at '{' '.join(self.tokens[self.at : self.at + 8])}'")

    def expect(self, token):
        if self.next != token:
            self.refuse(f"expected {token or 'the end'}")
        self.take()

    def statements(self):
        found = []
        while True:
            while self.next in SEPARATORS:
                self.take()
            if self.next in ("", "}", "&", "\\\\", *BRACKETS.values()):
                return found
            chain = Chain([None if self.next in RELATIONS else self.sum()], [])
            while self.next in RELATIONS:
                chain.signs.append(RELATIONS[self.take()])
                chain.sides.append(self.sum())
            found.append(chain)
            if self.next not in SEPARATORS:
                return found

    def items(self, closing):
        """What stands between commas. A statement among them, as in P(T > 2), is only words."""
        found = self.statements()
        self.expect(closing)
        return [("words", *c.signs, *c.sides) if c.signs else c.sides[0] for c in found]

    def sum(self):
        terms = []
        while not terms or self.next in ("+", "-", r"\pm"):
            sign = self.take() if self.next in ("+", "-", r"\pm") else "+"
            if not terms and self.next in CELL_ENDS and self.tokens[self.at - 1] == sign:
                return ("words", sign)  # in a chessboard of signs
            term = self.product()
            terms.append({"+": term, "-": ("neg", term)}.get(sign, ("words", "±", term)))
        return terms[0] if len(terms) == 1 else ("sum", *terms)

    def product(self, stop=()):
        factors = [self.factor()]
        while self.next not in ENDS and self.next not in stop:
            if self.skip("/"):
                factors = [("over", _product(factors), self.factor())]
                continue
            if self.next in TIMES:
                self.take()
            elif self.runs_together():
                self.refuse("two numbers run together")
            factors.append(self.factor())
        return _product(factors)

    def runs_together(self):
        """Whether the factor that starts here would read as more digits, or as a mixed number."""
        before, following = self.tokens[self.at - 1], self.tokens[self.at + 2 : self.at + 4]
        if self.next == r"\frac":
            return before[0].isdigit() and following[0].isdigit() and following[1] == "}"
        return self.next[0].isdigit() and (before[0].isdigit() or before == "}")

    def factor(self):
        first = self.next
        tree = self.atom()
        if self.skip("_"):
            below = self.script()
            tree = ("name", f"{tree[1]}_{below}") if tree[0] == "name" else ("entry", tree, below)
        if self.skip("^"):
            if first == r"\frac" or (tree[0] == "number" and first.endswith("}")):
                self.refuse("a power of a fraction without brackets")
            exponent = self.group()
            tree = ("transpose", tree) if exponent == ("name", "T") else ("power", tree, exponent)
        return tree

    def script(self):
        """A subscript, as text."""
        start, depth = self.at, 0
        while (depth := depth + {"{": 1, "}": -1}.get(self.take(), 0)) and self.next:
            pass
        return "".join(self.tokens[start : self.at]).removeprefix("{").removesuffix("}")

    def group(self):
        if not self.skip("{"):
            if len(self.next) > 1 and self.next[0].isdigit():
                self.refuse("TeX takes only the first digit")
            return self.atom()
        items = self.items("}")
        return items[0] if len(items) == 1 else ("words", *items)

    def atom(self):
        if self.next == "{":
            return self.group()
        if self.next in ENDS:
            self.refuse("expected an operand")
        token = self.take()
        if token[0].isdigit():
            digits, exponent = NUMBER.match(token).groups()
            return ("number", digits, int(exponent or 0))
        if token.isalpha() or GREEK.fullmatch(token):
            return ("name", token)
        if token in BRACKETS:
            return self.fenced(token)
        if token == r"\frac":
            return ("over", self.group(), self.group())
        if token == r"\begin":
            return self.matrix()
        if token == r"\sqrt":
            degree = int(self.items("]")[0][1]) if self.skip("[") else 2
            return ("root", self.group(), degree)
        if token in (r"\hat", r"\bar"):
            under = self.group()
            return ("name", f"{token} {under[1]}") if under[0] == "name" else ("words", under)
        if token in (r"\sum", r"\prod"):
            limits = [self.script() for mark in "_^" if self.skip(mark)]
            return ("words", token, *limits, self.product(stop=(r"\sum", "/", *TIMES)))
        if token in DOTS:
            return ELLIPSIS
        if token in MARKS or token.startswith(r"\text{"):
            return ("words", token)
        if token.startswith(r"\mathrm{") or token[1:] in FUNCTIONS:
            return self.word(token.removeprefix(r"\mathrm").strip("\\{}"))
        self.at -= 1
        return self.refuse("unknown sign")

    def fenced(self, opening):
        items = self.items(BRACKETS[opening])
        if len(items) != 1 or opening == r"\{":
            return ("words", opening, *items)
        function = {r"\lvert": "abs", r"\lVert": "norm"}.get(opening)
        return ("call", function, *items) if function else items[0]

    def word(self, name):
        """An upright name, with its arguments if it has any."""
        if name == "log" and self.skip("_"):
            base = self.group()
            return ("over", self.word("ln"), ("call", "ln", base))
        if self.skip("("):
            return ("call", name, *self.items(")"))
        if name in FUNCTIONS and self.next not in ENDS:
            return ("call", name, self.factor())
        return ("name", name)

    def matrix(self):
        rows = [[self.sum()]]
        while not self.skip(r"\end"):
            if self.skip("\\\\"):
                rows.append([])
            else:
                self.expect("&")
            rows[-1].append(self.sum())
        if len(set(map(len, rows))) > 1:
            self.refuse("the rows of a matrix differ in length")
        return ("matrix", *map(tuple, rows))


def _product(factors):
    return factors[0] if len(factors) == 1 else ("product", *factors)
