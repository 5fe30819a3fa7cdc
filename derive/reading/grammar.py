"""The grammar of typed mathematics: recursive descent from tokens to a formula.

    sum     = term {("+" | "-") term}
    term    = factor {["*" | "/"] factor}            1/2x is x/2, and 4(620) a product
    factor  = ("+" | "-") factor | atom {"^" exponent | "'" | "%"}
    atom    = number | word | function factor | "Σ" term | group | "|" (sum | rows) "|"
    group   = a sum or rows, between brackets

Nothing is evaluated here, and every letter is a `Name`.
"""

from itertools import pairwise

from derive.core import limits
from derive.core.errors import excerpt
from derive.core.exact import imaginary_unit
from derive.core.formula import (
    Call,
    Formula,
    Grid,
    Label,
    Name,
    Neg,
    Power,
    Quotient,
    Root,
    Series,
    Sum,
    Transpose,
    Written,
    times,
)
from derive.reading import commas, words
from derive.reading.grids import cells, refuse_ragged
from derive.reading.tokens import ENDS, GROUPS, STARTS, Token, Unreadable, source, split, written

_END = Token("end", "", False)
_ROOTS = {"sqrt": 2, "√": 2, "cbrt": 3, "∛": 3, "∜": 4}


class Grammar:
    """With `names`, words are the names of a student's work; without, they are letters."""

    __slots__ = ("at", "complex", "depth", "names", "tokens", "usual")

    def __init__(self, names: bool = False, complex: bool = False, usual: str | None = None):
        self.names, self.complex = names, complex
        self.usual = usual  # what a comma inside a number is, if that is known
        self.tokens, self.at, self.depth = [_END], 0, 0

    def one(self, tokens: list[Token]) -> Formula:
        """All of the tokens, where one value is expected."""
        if len(tokens) == 1 and tokens[0].kind == "number":
            return written(tokens[0].text)
        if any(token.kind == "," for token in tokens):
            self.usual = commas.habit(commas.numbers(tokens)) or self.usual
            tokens = commas.joined(tokens, self.usual)
        outer = self.tokens, self.at
        self.tokens, self.at = [*(t for t in tokens if t.kind != "\n"), _END], 0
        try:
            formula = self._sum()
            if self.tokens[self.at] is not _END:
                raise self._unexpected()
            return formula
        finally:
            self.tokens, self.at = outer

    def grid(self, tokens: list[Token]) -> Grid:
        """All of the tokens, as rows of entries."""
        table, bar, self.usual = cells(tokens, self.usual)
        if not table:
            raise Unreadable("it has no entries")
        rows = []
        for i, row in enumerate(table, 1):
            entries = []
            for j, entry in enumerate(row, 1):
                try:
                    entries.append(self.one(entry))
                except Unreadable as error:
                    if len(table) == len(row) == 1:
                        raise
                    raise Unreadable(f"in row {i}, entry {j}, {error}") from None
            rows.append(tuple(entries))
        if len(rows) == len(rows[0]) == 1 and isinstance(rows[0][0], Grid):
            return rows[0][0]
        refuse_ragged([len(row) for row in rows])
        return Grid(tuple(rows), bar=bar)

    def _sum(self) -> Formula:
        terms = [self._signed_term()]
        while self.tokens[self.at].kind in ("+", "-"):
            terms.append(self._signed_term())
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def _signed_term(self) -> Formula:
        negative = self._sign()
        term = self._term()
        return Neg(term) if negative else term

    def _sign(self) -> bool:
        negative = False
        while (kind := self.tokens[self.at].kind) in ("+", "-"):
            negative ^= kind == "-"
            self.at += 1
        return negative

    def _term(self) -> Formula:
        factors = [self._mixed_number() or self._factor()]
        below: list[Formula] = []
        while True:
            token = self.tokens[self.at]
            if token.kind == "/":
                self.at += 1
                below.append(self._factor())
                continue
            if below:
                factors[-1], below = Quotient(factors[-1], times(*below)), []
            if token.kind == "*" or self._is_cross():
                self.at += 1
            elif token.kind not in STARTS and token.kind != "|":
                return times(*factors)
            elif token.kind == "number":
                self._refuse_adjacent_number()
            factors.append(self._factor())

    def _refuse_adjacent_number(self) -> None:
        before, token = self.tokens[self.at - 1 : self.at + 1]
        if before.kind in ("number", "word") or token.text.startswith("."):
            if not token.spaced:
                raise Unreadable(f"{excerpt(source([before, token]))} is not a number")
            raise Unreadable(
                f"nothing stands between {excerpt(before.text)} and {excerpt(token.text)}"
            )

    def _is_cross(self) -> bool:
        """The x of `4 x 620`."""
        token = self.tokens[self.at]
        if not (self.names and token.text == "x" and token.spaced):
            return False
        after = self.tokens[self.at + 1]
        if after.kind == "-":
            return after.spaced and not self.tokens[self.at + 2].spaced
        return after.spaced and after.kind in ("number", "function", "(", "[")

    def _mixed_number(self) -> Formula | None:
        r"""`1 1/2` or `1\frac{1}{2}`, if the fraction is proper and nothing is multiplied by it."""
        tokens = self.tokens[self.at : self.at + 5]
        if len(tokens) < 5 or not tokens[0].text.isdigit() or tokens[4].kind in (*STARTS, "^", "/"):
            return None
        if tokens[2].kind == "/" and tokens[1].spaced:
            top, bottom = tokens[1].text, tokens[3].text
        elif tokens[1].text == r"\frac":
            top, bottom = source(tokens[2].items), source(tokens[3].items)
        else:
            return None
        if not all(n.isascii() and n.isdigit() for n in (tokens[0].text, top, bottom)):
            return None
        fraction = written(top), written(bottom)
        if fraction[0].value >= fraction[1].value:
            return None
        self.at += 4
        return Sum((written(tokens[0].text), Quotient(*fraction)))

    def _factor(self) -> Formula:
        self.depth += 1
        try:
            if self.depth > limits.NESTING + 1:
                raise Unreadable(f"it is nested more than {limits.NESTING} deep")
            negative = self._sign()
            if self.tokens[self.at].kind == "word":
                *before, last = self._word()  # in xy², the power is y's alone
                factor = times(*before, self._raised(last))
            else:
                factor = self._raised(self._atom())
            return Neg(factor) if negative else factor
        finally:
            self.depth -= 1

    def _raised(self, base: Formula) -> Formula:
        for _ in range(2):  # at most A'^-1
            token = self.tokens[self.at]
            if token.kind == "^":
                self.at += 1
                base = Power(base, self._factor())
            elif token.kind == "'" and (self.names or not isinstance(base, Name | Written)):
                self.at += 1
                base = _applied("transpose", base)
            elif token.kind == "%" and isinstance(base, Written):
                self.at += 1
                base = Written(base.value / 100, base.unit / 100)
            else:
                break
        return base

    def _atom(self) -> Formula:
        token = self.tokens[self.at]
        if token.kind not in STARTS and token.kind != "|":
            raise self._unexpected()
        self.at += 1
        match token.kind:
            case "number":
                return written(token.text)
            case "function":
                return self._function(token.text)
            case "command":
                return self._command(token.text)
            case "|":
                return self._between_bars()
            case "Σ" if self.names:
                return self._series()
            case "(" | "[" | "{":
                return self._group(token)
        raise Unreadable(f"{excerpt(token.text)} is not a number")

    def _group(self, group: Token) -> Formula:
        items = group.items
        kinds = {token.kind for token in items}
        if not items:
            raise Unreadable(f"nothing stands between the brackets of {excerpt(group.text)}")
        if group.kind == "(" and "," in kinds and self.usual == commas.DECIMAL:
            items = commas.joined(items, self.usual)
            kinds = {token.kind for token in items}
        if group.kind != "[" and kinds.isdisjoint(",;&\n"):
            return self._one_or_row(items)
        grid = self.grid(items)
        return grid.rows[0][0] if len(grid.rows) == len(grid.rows[0]) == 1 else grid

    def _one_or_row(self, tokens: list[Token]) -> Formula:
        # Decided beforehand: trying one and then the other would double the work at each depth.
        apart = [b for a, b in pairwise(tokens) if a.kind == b.kind == "number" and b.spaced]
        fractions = [k for k, token in enumerate(tokens) if token.kind == "/"]
        # (1 1/2) is one number, but (8/7 1/2) is two.
        mixed = len(apart) == 1 and fractions and tokens.index(apart[0]) - 2 not in fractions
        return self.grid(tokens) if apart and not mixed else self.one(tokens)

    def _between_bars(self) -> Formula:
        double = self.tokens[self.at].kind == "|"
        start = self.at + double
        end = next((k for k in range(start, len(self.tokens)) if self.tokens[k].kind == "|"), None)
        if end is None or (double and self.tokens[end + 1].kind != "|"):
            raise Unreadable("a bar '|' is never closed")
        self.at = end + 1 + double
        inside = Token("(", "||", False)
        inside.items = self.tokens[start:end]
        return _applied("norm" if double else "abs", self._group(inside))

    def _function(self, name: str) -> Formula:
        if name in _ROOTS:
            index, token = _ROOTS[name], self.tokens[self.at]
            if token.kind == "[" and self.tokens[self.at + 1].kind == "{":  # \sqrt[3]{2}
                index = _whole(source(token.items), "the index of a root")
                self.at += 1
            return Root(self._argument(), index)
        if not name.startswith("log"):
            return _applied(name, self._argument())
        base = name[3:].strip("_{}")
        first, *rest = split(self.tokens[self.at].items, ",")
        if not base and source(first) != "0" and [*map(source, rest)] in (["2"], ["10"], ["e"]):
            group = Token("(", "", False)  # log(2/5, 2)
            self.tokens[self.at], group.items, base = group, first, source(rest[0])
        bare = self.tokens[self.at].kind == "number"
        argument = self._argument()
        after = self.tokens[self.at : self.at + 2]
        if bare and [t.kind for t in after if not t.spaced] == ["/", "number"]:  # log2 2/5
            self.at += 1
            argument = Quotient(argument, self._atom())
        if base == "e":
            return Call("ln", (argument,))
        return Call("log", (argument,), _whole(base, "the base of a logarithm") if base else None)

    def _argument(self) -> Formula:
        """What a function applies to. A power after its brackets is a power of the result."""
        token = self.tokens[self.at]
        if token.kind not in GROUPS:
            return self._factor()
        self.at += 1
        if len(list(commas.runs(token.items))) == 1 and not {";", "&"} & set(token.text):
            return self.one(token.items)  # log2(0,4)
        return self._group(token)

    def _command(self, name: str) -> Formula:
        if name == r"\frac":
            return Quotient(self._argument(), self._argument())
        if name == r"\binom":
            return Grid(((self._argument(),), (self._argument(),)))
        if name in (r"\bar", r"\hat") and self.names and isinstance(x := self._argument(), Name):
            sub = x.sub
            if self.tokens[self.at].kind == "_":
                sub = self.tokens[self.at + 1].text.strip("{}")
                self.at += 1 + bool(sub)
            elif self.tokens[self.at].text.isdigit() and not self.tokens[self.at].spaced:
                sub = self.tokens[self.at].text
                self.at += 1
            return Name(x.text, "" if sub == "i" else sub, name[1:])
        raise Unreadable(f"the command {name[:30]} is not understood")

    def _series(self) -> Formula:
        """Σ takes the letters and brackets that follow it: nΣxy - ΣxΣy has three."""
        first = self.tokens[self.at]
        if first.kind == "(" and len(first.items) == 1 and first.items[0].kind == "word":
            return Series(self._atom())  # sum(x)^2 is a square of a sum
        factors = [self._factor()]
        while (token := self.tokens[self.at]).kind in ("word", "command", "function") or (
            token.kind == "(" and first.kind == "(" and "Σ" not in token.text
        ):
            factors.append(self._factor())
        return Series(times(*factors))

    def _word(self) -> list[Formula]:
        word, after = self.tokens[self.at].text, self.tokens[self.at + 1]
        self.at += 1
        text, sub = words.parts(word)
        function = words.OPERATORS.get(text.lower()) if not sub else None
        if function and after.kind in STARTS and (self.names or text == "det"):
            if function in ("max", "min"):
                self.at += 1
                return [Call(function, tuple(map(self.one, split(after.items, ","))))]
            return [_applied(function, self._argument())]
        if not self.names:
            factors: list[Formula] = [*words.letters_of(word)]
        elif len(text) == 4 and text[:3] in ("det", "adj") and text[3].isupper():
            return [Call(text[:3], (Name(text[3], sub),))]
        else:
            factors = words.names_of(word)
            if after.kind == "(" and words.takes_labels(text, after.items):
                self.at += 1
                labels = (Label(source(part)) for part in split(after.items, ",", "|", ";"))
                return [Call(text + sub, tuple(labels))]
            if after.kind == "word" and any(map(words.is_english, (word, after.text))):
                raise Unreadable(f"{excerpt(word + ' ' + after.text)} is not mathematics")
        if self.complex:
            return [imaginary_unit() if f == Name("i") else f for f in factors]
        return factors

    def _unexpected(self) -> Unreadable:
        token, before = self.tokens[self.at], self.tokens[self.at - 1]
        if token is not _END:
            return Unreadable(f"{excerpt(token.text)} is out of place in {self._quoted()}")
        if before is _END or before.kind in ENDS:
            return Unreadable("a number is missing")
        return Unreadable(f"nothing follows the {excerpt(before.text)} of {self._quoted()}")

    def _quoted(self) -> str:
        return excerpt(source(self.tokens[max(self.at - 12, 0) : self.at + 6]))


def _applied(function: str, argument: Formula) -> Formula:
    if function in ("det", "abs") and isinstance(argument, Grid) and len(argument.rows) > 1:
        return argument._replace(determinant=True)
    if function == "transpose" and isinstance(argument, Grid) and not argument.determinant:
        return Grid(tuple(zip(*argument.rows, strict=True)))
    return Transpose(argument) if function == "transpose" else Call(function, (argument,))


def _whole(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 4 and int(text) > 1):
        raise Unreadable(f"{what} must be a whole number from 2 to 999, not {excerpt(text)}")
    return int(text)
