"""A student's work, read as claims. A line that cannot be read never stops the others.

>>> [link.text for link in read_work("So det = 4(6) - 2 = 22.")[0].links]
['det', '4(6) - 2', '22']
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import dedent

from derive.core import limits
from derive.core.claims import Chain, Claim, Link, Remark, RowMoves
from derive.core.errors import InputError
from derive.core.formula import Grid, Name, Product
from derive.core.names import typed
from derive.reading import commas
from derive.reading.beside import Annotated, in_order
from derive.reading.layout import Statement, statements
from derive.reading.lines import HIDDEN, lines, masked
from derive.reading.links import Links
from derive.reading.moves import ARROWS, ROW, read_moves
from derive.reading.sentences import EQUALS, sentences
from derive.reading.tokens import Unreadable

_COLUMN_MOVE = re.compile(
    r"[Cc]_?\d *(?:<?->|<-|[→←↔]).*[Cc]_?\d|[Cc](\d) *= *[Cc]\1 *[-+].*[Cc]\d"
)
_FACTORS = re.compile(r"LU|QR|PDP\S{2,5}")
_STEP = re.compile(rf"{ARROWS[1][1]}|[→~∼]|\\sim\b")


def read_work(text: str, first_line: int = 1, complex: bool = False) -> list[Claim]:
    limits.within(len(text), limits.TEXT_LENGTH, "characters in the work")
    found = lines(text, first_line)
    reader = _Reader(Links(complex, _habit("\n".join(line.text for line in found))))
    claims: list[Claim | Annotated] = []
    count = 0
    for statement in _continued(statements(found)):
        for claim in reader.claims(statement):
            claims.append(claim)
            count += not isinstance(claim, Remark)
            if count > limits.CLAIMS:
                raise InputError(
                    f"The work has more than {limits.CLAIMS} claims, by line {statement.line}."
                )
    return in_order(claims)


def _habit(text: str) -> str | None:
    """How the work uses commas in numbers. `[1,2]` and `(1,2)` show nothing."""
    if "," not in text:
        return None
    decimal = r"0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})"
    if re.search(rf"(?:[=≈]|[-+*/] ) *-?(?:{decimal})(?![0-9]|,[0-9])", text) or "{,}" in text:
        return commas.DECIMAL
    return commas.THOUSANDS if re.search(r"[0-9]\.[0-9]|[0-9],[0-9]{3},[0-9]{3}", text) else None


def _continued(found: Iterable[Statement]) -> Iterator[Statement]:
    """Statements, each with the lines that carry on from it."""
    last: Statement | None = None
    for statement in found:
        if last and not last.beside and _carries_on(last, statement):
            gap = max(statement.line - last.line - last.raw.count("\n"), 1)
            text = last.text + "\n" * gap + statement.text
            last = Statement(
                last.line, text, last.raw + "\n" * gap + statement.raw, statement.beside
            )
            continue
        if last:
            yield last
        last = statement
    if last:
        yield last


def _carries_on(last: Statement, statement: Statement) -> bool:
    text = statement.text
    if text.startswith(("=", "≈", "\\approx")) and not text.startswith("=>"):
        return len(last.text) < limits.LINE_LENGTH and not ROW.search(last.text)
    if statement.line - last.line - last.raw.count("\n") > 1 or not EQUALS.search(last.text):
        return False
    if last.text.endswith(("=", "≈")):  # or is it a blank, and this the next claim?
        side = masked(EQUALS.split(text)[0])
        return not re.search(r"[^\W\d]", re.sub(r"\\[a-z]+|sqrt|log|ln", "", side)) and not (
            side.startswith(("(", "|")) and re.search("[A-Z]", text[: len(side)])
        )
    return last.text.endswith(("+", "-", "−", "*", "×")) or text.startswith(("+ ", "- ", "− "))


class _Reader:
    def __init__(self, links: Links) -> None:
        self._links = links

    def claims(self, statement: Statement) -> Iterator[Claim | Annotated]:
        line, text, raw, beside = statement
        if not text:
            yield Remark(line, raw)
            return
        if len(text) > limits.LINE_LENGTH:
            yield _unreadable(line, raw, f"it is longer than {limits.LINE_LENGTH:,} characters")
            return
        claims = [
            claim
            for start, part in _stages(text)
            for claim in self._part(line + text.count("\n", 0, start), part)
        ]
        said = [place for place, claim in enumerate(claims) if not isinstance(claim, Remark)]
        if (
            len(said) == 1
            and ("\n" in raw or len(claims) == 1)
            and isinstance(claims[said[0]], Chain)
        ):
            claims[said[0]] = claims[said[0]]._replace(text=_shown(claims[said[0]], raw))
        moves = [(row, move) for number, row, part in beside for move in self._moves(number, part)]
        if moves and claims and isinstance(claims[-1], Chain):
            yield from claims[:-1]
            yield Annotated(claims[-1], moves)
        else:
            yield from claims
            yield from (move for _, move in moves)

    def _part(self, line: int, text: str) -> Iterator[Claim]:
        if ROW.search(text) and (moves := self._moves(line, text)):
            yield from moves
            return
        if _COLUMN_MOVE.match(text):
            yield _unreadable(line, text, "column operations are not followed; use rows")
            return
        for start, said, sides in sentences(text):
            number = line + text.count("\n", 0, start)
            if not sides:
                yield Remark(number, said)
                continue
            # In det = 4x5 - 2x3 = 14 the x multiplies, as it does not in y = 4x2.
            crosses = (
                "x" in said
                and len(sides) > 1
                and not re.search("[A-Za-z]", sides[-1])
                and (len(sides) > 2 or _is_times_table(*sides))
            )
            links = (
                self._links.read(side, not k and len(sides) > 1, crosses, k == len(sides) - 1)
                for k, side in enumerate(sides)
            )
            chain = Chain(number, said, tuple(links))
            yield from _factor_by_factor(chain) or _entry_by_entry(chain)

    def _moves(self, line: int, text: str) -> list[Claim]:
        try:
            moves = read_moves(text, self._links.complex, self._links.usual)
        except Unreadable as fault:
            return [_unreadable(line, text, str(fault))]
        return [RowMoves(line, text.strip(), moves)] if moves else []


def _is_times_table(left: str, right: str) -> bool:
    """Whether the x of 2x3 = 6 multiplies. In 2x3 = 2 it is more likely the third unknown."""
    if product := re.fullmatch(r"(\d{1,9}) ?x([1-9])", left):
        return int(product[2]) > 5 or right == str(int(product[1]) * int(product[2]))
    return bool(re.search(r"\dx[4-9]", left)) and not re.search(r"x[123](?!\d)", left)


def _factor_by_factor(chain: Chain) -> list[Chain]:
    """`A = LU = [1 0; 2 1][2 1; 0 3]` gives L and U."""
    for named, link in pairwise(chain.links):
        found = _FACTORS.fullmatch(named.text.replace(" ", ""))
        factors = link.formula.factors if found and isinstance(link.formula, Product) else ()
        if found and factors and all(isinstance(factor, Grid) for factor in factors[:2]):
            given = (
                (Link(name, Name(name)), Link(typed(factor), factor))
                for name, factor in zip(found[0][:2], factors, strict=False)
            )
            parts = [chain._replace(links=links) for links in given]
            is_all = link is chain.links[-1] and len(factors) == 2
            return parts if is_all else [*parts, chain]
    return []


def _entry_by_entry(chain: Chain) -> Iterator[Chain]:
    """`row 3 cofactors: -4, 2, 5` is a claim about each of them."""
    name, values = chain.links[0].text.lower(), chain.links[-1].formula
    kind, row = re.search("cofactors|minors", name), re.search(r"\brow (\d)\b", name)
    if not (kind and row and isinstance(values, Grid) and len(values.rows) == 1):
        yield chain
        return
    for j, value in enumerate(values.rows[0], 1):
        entry = Name(kind[0][0].upper(), f"{row[1]}{j}")
        yield chain._replace(links=(Link(typed(entry), entry), Link(typed(value), value)))


def _shown(claim: Claim, raw: str) -> str:
    """A claim over several lines is quoted as it was laid out."""
    return dedent(raw).strip("\n") if "\n" in raw else claim.text


def _unreadable(line: int, text: str, fault: str) -> Chain:
    return Chain(line, text.strip(), (Link(text.strip(), None, fault),))


def _stages(text: str) -> Iterator[tuple[int, str]]:
    """A line cut into its matrices and the operations or arrows between them."""
    has_moves = ROW.search(text)
    if (";" not in text and "\\begin" not in text and "]," not in text) or not (
        has_moves or _STEP.search(text)
    ):
        yield 0, text
        return
    top = masked(text)
    start = 0
    for matrix in re.finditer(rf"(?:\\left)?[\[(]{HIDDEN}{{6,}}[\])]|\|{HIDDEN}+\|", top):
        if not re.search(r";|\\\\|\], *\[", text[matrix.start() : matrix.end()]):
            continue
        between = text[start : matrix.start()]
        if ROW.search(between) or (
            _STEP.search(between) and not EQUALS.search(_STEP.sub("", between))
        ):
            if ROW.search(between):
                yield start, between.rstrip(" =")
            start = matrix.start()
        rest = text[matrix.end() : matrix.end() + 80].lstrip(" ,\n")
        if not rest.startswith(("=", "^", "[")) and (
            _STEP.match(rest) or ROW.search(re.split(r"\[[^\]]{3}|\\begin", rest)[0])
        ):
            yield start, text[start : matrix.end()]
            start = matrix.end()
    if _STEP.sub("", text[start:]).strip():
        yield start, text[start:].strip()
