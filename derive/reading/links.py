"""One side of an equals sign in a student's work, read as a formula."""

import re

from derive.core.claims import Link
from derive.core.errors import excerpt
from derive.core.formula import Formula, Grid, Name, Neg, Product, Quotient, Sum
from derive.reading import words
from derive.reading.grammar import Grammar
from derive.reading.grids import refuse_ragged
from derive.reading.lines import masked
from derive.reading.plain import ANGLED, plain
from derive.reading.sizes import refuse_oversized
from derive.reading.tokens import DECIMAL, Token, Unreadable, source, tokenize, written

NUMBER = rf"-?{DECIMAL}(?:/[0-9]++)?"
_NUMBER = re.compile(NUMBER)
_NAME = re.compile("([A-Za-z])([0-9]{0,4})")
_MATRIX = re.compile(rf"\[ *+{NUMBER}(?:[ ;]++{NUMBER})++ *+\]")
_ARITHMETIC = re.compile(r"[-+*0-9. ()]{0,200}")  # too short to be too large
_VECTOR = r"\s*([^\W\d]_?\{?\d\}?|[(\[][^()\[\]]*[,;][^()\[\]]*[)\]])\s*"
_SPAN = re.compile(r"[<⟨] *([(\[][^<>⟨⟩]*)[>⟩]")
# That a parameter is any number goes without saying: ", t ∈ ℝ", "| s, t in R", "(t ∈ R)".
_REAL = r"(?:∈|\\in\b|(?<= )in\b) *(?:R|ℝ|\\mathbb ?\{?R\}?)"
_PARAMETERS = rf" *(?:[^\W\d]_?\d?, *){{0,5}}[^\W\d]_?\d? *{_REAL}"
_RANGE = re.compile(rf"\({_PARAMETERS}\)|(?:[,:;|]|\\mid){_PARAMETERS}|{_REAL}")


class Links:
    """`usual` is what a comma inside a number is in this work, if it shows."""

    def __init__(self, complex: bool, usual: str | None) -> None:
        self.complex, self.usual = complex, usual

    def read(
        self, text: str, first: bool = False, crosses: bool = False, last: bool = False
    ) -> Link:
        """A word alone is a name if it comes `first`. With `crosses`, the x of 4x5 multiplies."""
        try:
            # As an answer, ⟨(1, 0), (0, 1)⟩ is a span and no inner product.
            span = last and _SPAN.fullmatch(text)
            said = f"[{span[1]}]" if span else text
            return Link(text, self._quick(said) or self._formula(said, first, crosses))
        except Unreadable as fault:
            return Link(text, None, str(fault))

    def _quick(self, text: str) -> Formula | None:
        """Most links are a number, a short name or a matrix of numbers."""
        if _NUMBER.fullmatch(text):
            return _number(text)
        if (name := _NAME.fullmatch(text)) and text != "i":
            return Name(name[1], name[2])
        if _MATRIX.fullmatch(text):
            rows = [tuple(map(_number, row.split())) for row in text[1:-1].split(";")]
            if all(rows):
                refuse_ragged([len(row) for row in rows])
                return Grid(tuple(rows))
        return None

    def _formula(self, text: str, first: bool, crosses: bool) -> Formula:
        spelt = plain(_RANGE.sub("", ANGLED.sub(_unangled, text)))
        # The vectors stand for their span, and the entries for their column.
        spelt = re.sub(r"\A\s*(?:[Ss]pan\s*(?=[{(\[])|col(?=\([-\d]))", "", spelt)
        spelt = re.sub(r"(?<=A)(_?\d)\(b\)", r"\1", spelt)  # A with b in a column, by Lay's name
        spelt = re.sub(r"(?<=[a-z]\d)\.(?=[a-z]\d)", "*", spelt)  # a2.q1
        if affine := re.fullmatch(r"([^+]{1,400})\+\s*([Ss]pan\s*[{(\[].*)", spelt):
            return _translated(*(self._formula(part, first, crosses) for part in affine.groups()))
        if diagonal := re.fullmatch(r"\s*[Dd]iag\s*([(\[].*)", spelt):
            return _diagonal(self._formula(diagonal[1], first, crosses))
        if "x" in spelt or "X" in spelt:
            number = r"[0-9(]|-[0-9]" if crosses else r"[0-9]{2}|[0-9]\.[0-9]"
            spelt = re.sub(rf"(?<=[0-9)])[xX](?={number})", "*", spelt)
        spelt = re.sub(r"(/[0-9]+\))(?=\.[0-9]{2})", r"\g<1>0", spelt)  # (3/5).918
        if spelt.count("±") + spelt.count("+/-") == 1:  # 1 ± √2 is two values, low first
            spelt = _both_signs(spelt.replace("+/-", "±"))
        spelt = re.sub(r"\A\s*[(\[] *(\d+)\+, *(\d+)- *[)\]]", r"[\1, \2]", spelt)  # [9+, 5-]
        if spelt.startswith("<") and spelt.endswith(">"):
            spelt = f"[{spelt[1:-1]}]"
        formula = _side_by_side(self._parsed(tokenize(spelt)))
        if isinstance(formula, Name) and len(formula.text) > 2:
            if not first and not words.is_name(formula.text):
                raise Unreadable(f"{excerpt(text)} is a word, not a number")
        elif not _ARITHMETIC.fullmatch(spelt):
            refuse_oversized(formula)
        return formula

    def _parsed(self, tokens: list[Token]) -> Formula:
        """One value if the tokens can be one, or else a row of them: `x = 1 2 3`, `λ = 2, 3`."""
        grammar = Grammar(names=True, complex=self.complex, usual=self.usual)
        try:
            return grammar.one(tokens)
        except Unreadable as fault:
            if "ambiguous" in str(fault) or not re.search("[ ,;]", source(tokens)):
                raise
            try:
                grid = grammar.grid(tokens)
            except Unreadable as other:
                raise other if str(other).startswith("row") else fault from None
            if any(is_word(token) for token in tokens):
                raise
            return grid


def _unangled(angled: re.Match[str]) -> str:
    """⟨a₂, q₁⟩ is the product of two vectors, and ⟨1, 2⟩ is one vector."""
    inside = angled["marked"] or angled["typed"]
    pair = re.fullmatch(f"{_VECTOR},{_VECTOR}", plain(inside))
    return f"({pair[1]}*{pair[2]})" if pair else f"[{inside}]"


def _both_signs(text: str) -> str:
    """In a list, only the item that has the ± is repeated."""
    top, place = masked(text), text.index("±")
    start, stop = top.rfind(", ", 0, place), top.find(", ", place)
    start, stop = start + 2 if start >= 0 else 0, stop if stop >= 0 else len(text)
    both = ", ".join(text[start:stop].replace("±", sign) for sign in "-+")
    return text[:start] + both + text[stop:]


def _translated(point: Formula, span: Formula) -> Formula:
    """p + span{u, v} is p + t₁u + t₂v. There are fewer of the vectors than each has entries."""
    if not isinstance(span, Grid):
        return Sum((point, Product((Name("t", "1"), span))))
    rows = span.rows if len(span.rows) < len(span.rows[0]) else zip(*span.rows, strict=True)
    multiples = (Product((Name("t", str(k)), Grid((row,)))) for k, row in enumerate(rows, 1))
    return Sum((point, *multiples))


def _diagonal(entries: Formula) -> Grid:
    """The matrix of diag(2, 5)."""
    items = [*row for row in entries.rows] if isinstance(entries, Grid) else [entries]
    zeros = (written("0"),) * len(items)
    return Grid(tuple((*zeros[:i], a, *zeros[i + 1 :]) for i, a in enumerate(items)))


def _side_by_side(formula: Formula) -> Formula:
    """A list of column vectors, as the matrix that has them for its columns."""
    items = formula.rows[0] if isinstance(formula, Grid) and len(formula.rows) == 1 else ()
    vectors = [v.rows for v in items if isinstance(v, Grid) and len(v.rows[0]) == 1]
    if not items or len(vectors) < len(items) or len(set(map(len, vectors))) > 1:
        return formula
    return Grid(tuple(tuple(row[0] for row in rows) for rows in zip(*vectors, strict=True)))


def is_word(token: Token) -> bool:
    return token.kind == "word" and words.is_english(token.text)


def _number(text: str) -> Formula:
    top, _, bottom = text.removeprefix("-").partition("/")
    number: Formula = Quotient(written(top), written(bottom)) if bottom else written(top)
    return Neg(number) if text[0] == "-" else number
