"""Row operations in any notation, read as written whether they are legal or not."""

import re

from derive.core.claims import RowMove
from derive.core.errors import excerpt
from derive.core.exact import ONE, Value
from derive.core.formula import Name, walk
from derive.reading.grammar import Grammar
from derive.reading.linear import linear_terms
from derive.reading.plain import plain
from derive.reading.tokens import Unreadable, tokenize
from derive.reading.values import scalar_of
from derive.reading.words import refuse_words

# R2, r_2, R_{2}, R₂, row 2, L2, or a [2] that is not a row of [[1], [2]].
ROW = re.compile(
    r"(?:(?<![A-Za-z]{2})[RrL]|[Rr]ows? ?|ROW ?)"
    r"(?:_?[0-9]{1,2}|_\{[0-9]{1,2}\}|[₀-₉]{1,2})(?![0-9])"
    r"|(?<!\[)\[(?:1?[1-9]|[12]0)\](?!\]|, *\[[-\d./]+\][,\]])"
)
ARROWS = [
    ("↔", r"<[-=]{1,2}>|<>|[⟷⇔⇄⇆⟺]|\\(?:[lL]ong)?[lL]eftrightarrows?|\\iff|\\rightleftarrows"),
    ("→", r"[-=]{1,3}>|[⟶⇒⟹↦➔➜]|\\(?:[lL]ong)?(?:[rR]ightarrow|mapsto)|\\to(?![a-z])|\\implies"),
    ("←", r"<[-=]{1,2}|:=|[⟵⇐≔]|\\(?:[lL]ong)?[lL]eftarrow|\\gets"),
]
_R = r"R[0-9]+"
_SWAP = "(?:swap|switch|interchang|exchang)"
_PHRASES = [
    (rf"{_SWAP}\w* \(?({_R}) ?(?:and|with|[,&↔ ]) ?R?([0-9]+)\)?", r"\1↔R\2"),
    (rf"multiply\w* ({_R}) (?:by|with) ([^,;&]+?)(?= and |[,;&] |$)", r"\1←(\2)\1"),
    (rf"divid\w* ({_R}) (?:by|with) ([^,;&]+?)(?= and |[,;&] |$)", r"\1←\1/(\2)"),
    (rf"add\w* ([^,;&]+?) to ({_R})", r"\2←\2+(\1)"),
    (rf"subtract\w* ([^,;&]+?) from ({_R})", r"\2←\2-(\1)"),
    (rf"replac\w* ({_R}) (?:by|with) ", r"\1←"),
    (r" times ", "*"),
    (r"\btwice ", "2*"),
    (r" becomes ", "←"),
]  # fmt: skip
_WORDS_BEFORE = re.compile(r"\A(?:(?!sqrt|ln\b)[A-Za-z]{2,}[,:]? +)+")
_WORDS_AFTER = re.compile(r"(?:,? +(?!sqrt)[A-Za-z]{2,}(?![0-9(]).*| *\((?:new|old)\))\Z")
_COMMON = re.compile(r"R([1-9]) ?(?:->|<-|=|→|←) ?R\1 ?([-+]) ?([0-9]{0,9}) ?\*?R([1-9])")


def read_moves(text: str, complex: bool, usual: str | None) -> tuple[RowMove, ...]:
    """The operations in a text; none if it only mentions rows, or if its R2 is R²."""
    if (common := _COMMON.fullmatch(text)) and common[1] != common[4]:
        target, times = int(common[1]) - 1, int(common[2] + (common[3] or "1"))
        return (RowMove(target, ((ONE, target), (times * ONE, int(common[4]) - 1))),)
    if re.search(r"\[\s*\[|\A(?i:row ?\d\W+(?:x )?col)", text):  # in a matrix, or of a product
        return ()
    moves: list[RowMove] = []
    spelt = _spelt(text)
    # An operation in symbols says it all, whatever words go with it.
    in_words = not re.search("[↔→←=]", spelt) and bool(re.search("[a-z]{3}", spelt))
    for part in _parts(_from_words(spelt) if in_words else spelt):
        try:
            move = _move(part, Grammar(complex=complex, usual=usual))
        except Unreadable:
            if in_words:  # "Divide row 2 by its pivot"
                return ()
            raise
        if move and not (move.swap and moves and is_same(move, moves[-1])):  # R1 → R2, R2 → R1
            moves.append(move)
    return tuple(moves)


def is_same(a: RowMove, b: RowMove) -> bool:
    if a.swap and b.swap:
        return {a.target, a.terms[0][1]} == {b.target, b.terms[0][1]}
    aimed_alike = None in (a.target, b.target) or a.target == b.target
    return aimed_alike and a.swap == b.swap and set(a.terms) == set(b.terms)


def _from_words(text: str) -> str:
    text = " ".join(text.split())
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _spelt(text: str) -> str:
    """With every row spelt R2, and every arrow one of ↔ → ←."""
    if "\\" in text:
        text = re.sub(r"\\(?:xrightarrow|overset|underset|stackrel|substack|q?quad|\\)", ";", text)
    for sign, spellings in ARROWS:
        text = re.sub(spellings, sign, text)
    text = ROW.sub(lambda row: " R" + re.sub("[^0-9]", "", row[0]), plain(text))
    text = re.sub(rf"({_R})(?:'|\^\{{?'\}}?|_?new\b|_?old\b)|\b(?:new|old) +(?=R)", r"\1", text)
    text = re.sub(r"(?<=[0-9)]) ?[x.] *(?=R)|(?<=R[0-9]) ?x ?(?=[-0-9(])", "*", text)
    text = re.sub(r" *\((?=[^()]*[a-z]{3} )[^()=↔→←]*\) *\Z", "", text)  # (to clear column 1)
    text = re.sub(rf"\A[^=↔→←]*[a-z]{{3}}[^=↔→←]*?(?:: | \()(?=[^a-z]*{_R}[^a-z]*[=↔→←])", "", text)
    return re.sub(rf"({_R}) *([-+*/])= *([^,;&]+)", r"\1←\1\2(\3)", text)


def _parts(text: str) -> list[str]:
    parts = re.split(
        r"[;&]|,(?![0-9]+ ?\*? ?R)|(?<=R[0-9]),|(?<![0-9]),|\band\b|\bthen\b"
        rf"|(?<=R[0-9]) +(?={_R} *[-+↔→←=/*])",
        text,
    )
    return [part for part in parts if re.search(_R, part)]


def _bare(text: str) -> str:
    """Without the words, arrows and brackets that stand round an operation."""
    text = _WORDS_AFTER.sub("", _WORDS_BEFORE.sub("", text.strip(" \t→←~:.")))
    text = text.removeprefix("--").strip(" \t→←~:.")
    if text.count(")") > text.count("("):
        text = text.removesuffix(")")
    while text[:1] in "({[" and text:
        if text.count(text[0]) > text.count({"(": ")", "{": "}", "[": "]"}[text[0]]):
            text = text[1:].strip(" →←")
        elif text[-1] in ")}]" and not re.match(r"[^({\[]*[)}\]].", text[1:]):
            text = text[1:-1].strip(" →←")
        else:
            break
    return re.sub(r"\}?(?:\{[→←~ ]*\})?\Z", "", text) if "{" not in text[:-3] else text


def _move(text: str, grammar: Grammar) -> RowMove | None:
    text = _bare(text)
    left, *rest = (side.strip() for side in re.split("([↔→←=])", text))
    if not rest:
        if re.fullmatch(_R, left) or re.search(r"(?<![a-z])(?!sqrt|frac|lambda)[a-z]{3}", left):
            return None
        return _combination(None, left, grammar) if re.search(_R, left) else None
    sign, right, *more = rest
    if not (re.search(_R, left) and re.search(_R, right)):
        return None
    alone = [int(side[1:]) - 1 if re.fullmatch(_R, side) else None for side in (left, right)]
    if more or alone == [None, None] or (sign == "↔" and None in alone):
        raise Unreadable(f"in {excerpt(text)}, it is not clear which row is replaced by what")
    if -1 in alone:
        raise Unreadable("rows are counted from 1")
    first, second = alone
    if first is not None and second is not None and sign in "↔→" and first != second:
        return RowMove(first, ((ONE, second),), swap=True)
    return _combination(*((second, left) if first is None else (first, right)), grammar)


def _combination(target: int | None, text: str, grammar: Grammar) -> RowMove:
    tokens = tokenize(re.sub(r"(R[0-9]++)(?=[\w(])", r"\1*", text))
    refuse_words(tokens)
    formula = grammar.one(tokens)
    rows = {n for n in walk(formula) if isinstance(n, Name) and n.text == "R" and n.sub.isdigit()}
    terms: list[tuple[Value, int]] = []
    constant = None
    for coefficient, row in linear_terms(formula, rows):
        value = scalar_of(coefficient, grammar.complex)
        if row is None:
            constant = value or None
        elif not int(row.sub[:9]):
            raise Unreadable("rows are counted from 1")
        else:
            terms.append((value, int(row.sub[:9]) - 1))
    if not terms:
        raise Unreadable(f"{excerpt(text)} has no row in it")
    return RowMove(target, tuple(terms), constant)
