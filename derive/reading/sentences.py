"""A line of work cut into its claims, and each claim into its sides, with the prose set aside."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from derive.reading import words
from derive.reading.lines import HIDDEN, masked, untagged

EQUALS = re.compile(r"(?<![<>!:=/])(?:={1,2}(?![>=/])|~=)|:=|[≈≃≅≐]|\\(?:approx|simeq|doteq)\b")
_JOINT = re.compile(
    r"[⇒⟹∴→]|[=-]>|\\(?:Rightarrow|implies|therefore|q?quad)\b|\.\s+(?=[A-Z])"
    r"|\\text\{\ue000+\}(?= )"
    r"|\s(?:and|or|so|thus|hence|then|therefore|which|giving|gives|because|since|where|with|but"
    r"|while|if|when|for|as|is|i\.e\.)(?![\w(])|[,;]\s*(?=[a-z]{2,} [a-zA-Z])"
    r"|[,;]\s*(?=[^\W\d]\w{0,3}(?:(?:,| and) \w{1,3}){0,9} (?:is |are )?(?:free|arbitrary|any))"
    r"|(?:[<>≠]|!=) *(?=ra?n?k)"
)
_COMMA = re.compile(r",(?![0-9])|;(?![-\s0-9./]*(?:;|\Z))")
_NEXT_NAME = re.compile(
    r"(?<=[0-9)\]])(?:\s\s+|\s*&\s*)(?=[^\W\d]|[\\|∑])|(?<=[0-9)\]]) (?=\w+\Z|\w[0-9_]\S* \Z)"
)
_MID_FORMULA = re.compile(r"[^\W\d]|\^|\)\Z|[)\]] [-+−] ")
_NUMBER_AND_NAME = re.compile(
    r"(-?[\d.,/]+) (?!M)(?:sum |∑)?[^\W\d][\w^\u0302\u0304]* *"
)  # x = 1 y = 2
_LEAD = re.compile(
    r"(?i:.*(?:\b(?:so|thus|hence|therefore|then|now|gets?|got|gives?|giving|have|has|are|is|that"
    r"|find|and|or|where|because|since|with|obtain|finally|next|let|first|also|but|using|use|here"
    r"|says|reads|similarly|check|compute|calculate|if|when|as|our|my"
    r"|substitut(?:e|ing)|sub(?:bing)?|plug(?:ging)?(?: in)?|put(?:ting)?"
    r"|(?<!CI )(?<!interval )(?<!gain )(?<!gini )(?<!entropy )(?<!ratio )(?<!index )for"
    r"|(?<!of )(?<!CI for )(?<!interval for )the)(?![\w(])"
    r"|(?<=\d)%(?= [CP])|(?:[<>≠]|!=)(?= *ra?n?k)"
    r"|i\.e\.|[⇒⟹∴→,;]|[=-]>|:(?!\Z)|\. |\\(?:Rightarrow|implies|therefore|q?quad)\b))[\s,&]*"
)
# The title of a case or a branch: "When k = 2, ...", "For Wind = Weak", "Outlook = Sunny:".
_NUMBERED = r"(?:λ|\\?lambda)(?:_?\d|_\{\d\}|[₁-₉])"
_SETTING = (
    rf"(?:(?:[^\W\d]|\\?lambda|{_NUMBERED}) *= *[-−]?[\d/√]+(?:\.\d+)?"
    r"|[^\W\d][\w -]{2,30}= *[^\W\d]{2}[\w -]{0,30}?)"
)
_TITLE = re.compile(
    rf"(?i:case|for|when|if|at|put|substitut(?:e|ing)|branch|node|under):? +"
    rf"(?:(?:\d|[Ii]+)[:.]? +)?(?:{_SETTING}|\({_SETTING}\)) *"
    r"(?:[:,](?!\d)|\Z|(?= then ))"
    r"|(?i:otherwise|else|in general)\b[,:]?"
    rf"|(?!(?i:split|root|predict|class)){_SETTING}:(?!=)"
)
# "y at x = 4 is 7.5" and "ŷ(x = 4) = 7.5" both say y(4) = 7.5.
_AT_POINT = (
    r"(?:(y\w{0,4}|ŷ)|(?i:(?:the )?predict\w+(?: value| y)?))"
    r" ?(?:\(|at |when |for )x *= *([-−]?[\d./]+)\)? *(?:is|[=≈:]) *"
    r"(?:(?:y|yhat|ŷ) *= *)?(?=\S)"
)
# "The eigenvector for λ = 2 is (1, 0)" and "λ = 2 → (1, 0)" head a case and give its vector.
_EIGENVECTOR = (
    r"(?i:(?:the |an )?eigenvector (?:for|of|at) (?:(?:λ|\\?lambda)_?\d? *= *)?"
    r"|(?:for )?(?:λ|\\?lambda)_?\d? *= *)([-−]?[\d./]+) *(?:is|gives|:|→|⇒|[-=]>) *"
    r"(?=[(\[<][^=]*[,; ][^=]*\Z)"
)
# "λ = 1 + 2i: v = (i, 1)" and "Basis for λ = 5: {(1, 1)}"
_EIGENVALUE = (
    r"(?i:(?:an? |the )?((?:basis|eigen\w+)[a-z ]{0,30}? )?(?:for|of|to) )?"
    r"((?:λ|\\?lambda)_?\d? *=[^=:,]{1,40}):(?!=) *"
)
# "95% CI: 1.2 < β1 < 1.8"
_BETWEEN = (
    r"(?i:.{0,20}(?:CI|interval).{0,20}?):? +([-−]?[\d.]+) *[<≤] *(\S+?) *[<≤] *([-−]?[\d.]+)"
)
# What is supposed is not claimed: "H0: b = 0", "α = 0.05", "if det = 0, A is singular".
_SUPPOSED = (
    r"(?i:H_?\{?[01a₀₁]\}? ?: *[^\W\d]|(?:the )?(?:null|alternative) hypothesis)"
    r"|(?i:if (?:the )?(?:det\w*(?:\(A\)| A)?|\|A\|) *= *0,? [^=]*\Z)"
    r"|(?:α|\\?alpha) *= *(?:0?[.,](?:05|01|025|10?)|(?:1|5|10) ?%)\Z"
)
# A rule read off a tree is kept whole: "if Outlook = Rain and Wind = Weak then Yes".
_RULE = r"(?i)if [^\W\d]{2}[\w ]*(?:= *[^\W\d]{2}|[<>≤≥]).* then (?:\w\w+ *= *)?[^\W\d][\w -]*"
_CONDITION = re.compile(
    rf",? ((?:(?:when|if|for) |(?<=solution: )|(?<=solutions: )|(?<=consistent: )){_SETTING}"
    rf"(?:(?:,| and) {_SETTING})?)(?:(?:,| and) \w *(?:≠|!=) *\S+)?\Z"
)
_ASIDE = re.compile(
    r"(?:\s*(?:≠|!=|=/=|/=|\\neq?)\s*0"
    r"|(?<=[0-9)]) *[<>] *(?:[0-9.]+|n)(?![.,0-9])|(?<=[0-9)\]]) +(?:<-+|←)).*\Z"
)
_MORE = re.compile(r"[\s,]*(?:(or|and)|[⇒⟹→]|[=-]>|\\Rightarrow|(?:which )?(?:is|gives|giving))\s*")
_CHOICE = re.compile(
    r"(?i:(?:so |we |best )*(split|root)(?: *:| on| at| is))"
    r" +(?!the |an? )(\S+(?: *(?:<=?|≤) *\S+)?)"
    r"(?=\Z|,? (?:because|since|as|with|\())"
)
_BRANCH = r"[\w ]{1,40}(?:->|→|=>|⇒) *[^\W\d][\w ]{0,40}"  # Weak -> No, Strong -> Yes
_BLANK = re.compile(r"\?|(?<!\w)_+(?![\w{])|__+|\.{3}|…|\\(?:dots|ldots|square|underline|_)|[□☐]")
_KNOWN = re.compile(
    r"(?i:det|adj|inv|cofactor|minor|rank|slope|intercept|coefficients|entropy|gini|gain|sum |mean"
    r"|char\w* (?:poly|eq)|pivot col|nullity|residuals|predict|(?:best )?threshold"
    r"|eigenv|product|CI\b|PI\b|confidence int|row \d+ (?:cofactors|minors))"
    r"|S[SXYxy]\w{0,3}\Z|[a-cMC]_?\d{1,2}\Z|R\^?[2²]\Z"
    r"|[A-Z](?:['^ᵀ⁻]\S{0,6}(?: \w)?)?\Z|\|"
)


class Sentence(NamedTuple):
    """A claim with its sides, or prose with none. It starts at `start` in its line."""

    start: int
    text: str
    sides: tuple[str, ...] = ()


def sentences(text: str) -> Iterator[Sentence]:
    top = masked(text)
    if vector := re.match(_EIGENVECTOR, text):
        yield Sentence(0, f"λ = {vector[1]}", ("λ", vector[1]))
        yield Sentence(0, text, ("v", _trimmed(text[vector.end() :])))
        return
    if (colon := re.match(_EIGENVALUE, top)) and not _TITLE.match(top):
        yield from sentences(text[colon.start(2) : colon.end(2)])
        if colon[1] and (rest := text[colon.end() :]) and not EQUALS.search(top, colon.end()):
            yield Sentence(0, text, ("eigenspace", _trimmed(rest)))
        else:
            yield from _after(colon.end(), text)
        return
    if ("<" in text or "≤" in text) and (ends := re.fullmatch(_BETWEEN, text)):
        yield Sentence(0, text, (f"CI({ends[2]})", f"({ends[1]}, {ends[3]})"))
        return
    signs = list(EQUALS.finditer(top))
    if not signs:
        yield from _without_equals(text, top)
        return
    if re.match(_SUPPOSED, text) or re.fullmatch(_RULE, text):
        yield Sentence(0, text)
        return
    if "x" in text and (point := re.match(_AT_POINT, text)):
        said = list(sentences(f"{point[1] or 'y'}({point[2]}) = {text[point.end() :]}"))
        yield from [said[0]._replace(text=text)] if len(said) == 1 else said
        return
    if condition := _CONDITION.search(top):  # "no solution when k = 2"
        yield Sentence(0, text[condition.start(1) : condition.end(1)])
        text, top = text[: condition.start()], top[: condition.start()]
        if not (signs := list(EQUALS.finditer(top))):
            yield from _without_equals(text, top)
            return
    offset = 0
    while title := _TITLE.match(top, offset):
        heading = text[offset : title.end()].rstrip(",")
        if numbered := re.search(rf"({_NUMBERED}) *= *([^:]+)", heading):  # it is also a claim
            yield Sentence(offset, numbered[0], numbered.groups())
        yield Sentence(offset, heading)
        offset = len(text) - len(text[title.end() :].lstrip())
    if offset:
        yield from _after(offset, text)
        return
    start = _name_start(top, 0, signs[0].start())
    if ":" in (lead := text[:start]) or len(lead.split()) > 2:
        yield Sentence(0, lead.strip(" ,"))
    sides = [text[start : signs[0].start()]]
    for sign, after in zip(signs, [*signs[1:], None], strict=True):
        low, high = sign.end(), after.start() if after else len(text)
        end = _value_end(top, low, high, last=after is None)
        sides.append(text[low:end])
        if after is None and (more := _MORE.match(text, end)) and _is_figures(text[more.end() :]):
            # "λ = 2 or 3" has one more value, and "det = 6 - 2 -> 4" one more side.
            value, end = text[more.end() :], high
            sides += [f"{sides.pop()}, {value}" if more[1] else value]
        if after is None or end < high:
            yield from _claim(start, text[start:end], sides)
        if after is None and len(aside := text[end:]) > 6:
            yield Sentence(end, aside.strip(" ,;."))
        elif after and end < high:
            start = _name_start(top, end, high)
            sides = [text[start:high]]


def _after(offset: int, text: str) -> Iterator[Sentence]:
    rest = sentences(text[offset:]) if text[offset:] else ()
    return (sentence._replace(start=sentence.start + offset) for sentence in rest)


def _name_start(top: str, low: int, high: int) -> int:
    """Where the first side of a claim starts, after any words that lead up to it."""
    if len(name := top[low:high].strip()) < 4 and name.isalnum() and not name.islower():
        return high - len(top[low:high].lstrip())
    lead = _LEAD.match(top, low, high)
    if lead and not re.fullmatch(r"\d,\d", top[lead.end() - 2 : lead.end() + 1]):  # 0,5 + 1 = 1,5
        low = lead.end()
    found = top[low:high].split()
    if len(found) > 3 and sum(map(words.is_english, found)) > 2:  # a sentence that ends in a name
        last = max(place for place, word in enumerate(found) if words.is_english(word))
        if found[last] != "of" and re.search(r"[^\W\d]", "".join(found[last + 1 :])):
            low = top.rindex(found[last], low, high) + len(found[last])
    return high - len(top[low:high].lstrip(" &\n"))


def _value_end(top: str, low: int, high: int, last: bool) -> int:
    """Where the side after an equals sign ends, if prose or another claim follows it."""
    low = high - len(top[low:high].lstrip())
    if top[low:high].strip(" -.").isdigit():
        return high
    if last and re.match(r"[A-Z] (?:is|has) [a-z]", top[low:high]):  # P = A is not diagonalisable
        return high
    ends = [joint.start() for joint in [_JOINT.search(top, low + 1, high)] if joint]
    if not last:
        ends += [comma.start() for comma in _COMMA.finditer(top, low, high)][-1:]
        name = None if ends else _NEXT_NAME.search(top, low, high)
        # In 4 C11 + 10 C12 = 80, the last name is a factor and not the start of another claim.
        if name and (name[0] != " " or not _MID_FORMULA.search(top[low : name.start()])):
            ends.append(name.start())
        elif not ends and (number := _NUMBER_AND_NAME.fullmatch(top, low, high)):
            ends.append(number.end(1))
    end = min(ends, default=high)
    if re.match(r"[A-Za-z]{4,}\b(?!\()", top[low:end]) and not words.is_name(
        top[low:end].split()[0]
    ):
        return high if last else end  # words, such as a feature's name
    if aside := _ASIDE.search(top, low, end):
        end = aside.start()
    for word in re.finditer(
        r"(?<=[0-9)\]%]),? +([A-Za-z]{2,})(?![\w(])(?! *[-+*/^])", top[low:end]
    ):
        if words.is_english(word[1]) and word[1] not in ("log", "exp", "sqrt"):  # 0.971 bits
            return low + word.start()
    return end


def _claim(start: int, text: str, sides: list[str]) -> Iterator[Sentence]:
    """A claim without its blanks; nothing if no more than its name is left."""
    kept = [side for side in map(_trimmed, sides) if side and not is_blank(side)]
    if len(kept) > 1 or (kept and not sides[0].strip()):
        yield Sentence(start, text.strip(" ,;"), tuple(kept))


def _trimmed(side: str) -> str:
    side = untagged(side.strip(" ,;&\n"))
    if side.endswith(")") and (note := re.search(r" \(([^()]*)\)\Z", side)):  # (to 3 d.p.)
        prose = any(map(words.is_english, re.findall("[A-Za-z]{2,}", note[1])))
        numeric = re.search(r"[0-9)\]]\s*\Z", side[: note.start()])
        remark = prose and re.match("[a-z]+ [a-z]", note[1])  # not Gain (Outlook)
        if remark or (numeric and prose) or re.search(r"\d ?(?:d\.?p|s\.?f)\b", note[1]):
            side = side[: note.start()].rstrip()
    return side


def is_blank(side: str) -> bool:
    """`?`, `___`, or a matrix or a model with nothing filled in."""
    if not _BLANK.search(side):
        return False
    return not re.search(r"(?<![\w^{])[0-9]", side.replace("__", " "))


def _without_equals(text: str, top: str) -> Iterator[Sentence]:
    """`det: 80` and `the slope is 2` are claims. So is a matrix after any words."""
    start = 0
    if choice := _CHOICE.match(text):
        yield Sentence(0, text, choice.groups())
        return
    if len(parts := re.split("[,;] ", text)) > 1 and all(re.fullmatch(_BRANCH, p) for p in parts):
        yield from (Sentence(0, part) for part in parts)
        return
    mark = re.match(r"(.*)(?::|\b(?:is|are|equals|get|gives)\b)\s*(?=\S)", top)
    if mark := mark or re.match(r"((?i:det|determinant|rank|slope|intercept)) +(?=-?\d\S*\Z)", top):
        value = re.sub(r"(?<=[\d)\]]),? (?:and|or) (?=[-−]?\d|[(\[])", ", ", text[mark.end() :])
        begin = _name_start(top, 0, mark.end(1))
        name = text[begin : mark.end(1)].strip()
        if _is_figures(value) and _KNOWN.match(name):
            yield from _claim(begin, text[begin:], [name, value])
            return
        answer = re.search(r"(?i:answer|result|ans)\Z", name)
        if _is_figures(value) and (answer or HIDDEN in top[mark.end() :] or "\\begin" in value):
            start = mark.end()
            yield Sentence(0, text[:start].strip())
    if not start and not _is_figures(text):
        yield Sentence(0, text)
    elif not is_blank(text[start:]):
        yield Sentence(start, text[start:], (_trimmed(text[start:]),))


def _is_figures(text: str) -> bool:
    """Whether a text is numbers or a matrix, with no prose and no comparison."""
    top = masked(text)
    if re.search(r"[<>≤≥≠:]|\A\d\d?[/.]\d\d?[/.]\d{4}\Z|!=|\\[lgn]eq?\b", top) or not re.search(
        r"[0-9¼-¾]|[;&]", text
    ):
        return False
    if top.startswith("["):
        top = top.split("]")[-1]
    elif top.startswith("(") and top.endswith(")"):
        top = text
    elif re.fullmatch(r"[^\W\d]\w*", top):  # a name alone
        return False
    found = re.findall(r"(?<![\\\w])(?!sqrt|log|exp|abs)[^\W\d_]{2,}", top)
    return not any(
        words.is_english(word) or word[0].isupper() or words.is_name(word) for word in found
    )
