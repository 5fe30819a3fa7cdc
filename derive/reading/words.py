"""What a run of letters stands for: a product of letters, a Greek letter, or a name."""

import re

from derive.core.errors import excerpt
from derive.core.formula import Formula, Name, Transpose
from derive.reading.plain import GREEK
from derive.reading.tokens import Token, Unreadable

# In a student's work, these apply to what follows them, brackets or no brackets.
OPERATORS = {
    "det": "det", "determinant": "det", "adj": "adj", "adjugate": "adj", "adjoint": "adj",
    "inv": "inv", "inverse": "inv", "cof": "cof", "rank": "rank", "tr": "tr", "trace": "tr",
    "transpose": "transpose", "norm": "norm", "max": "max", "min": "min", "rref": "rref",
}  # fmt: skip
_NAMES = (
    r"(?i:s{1,2}[xy]{1,2}|ss[ert]|ss(?:res|reg|tot)|r?ms[er]|cov|var|[rte]ss)|SS|SE|SD|IG|GR|SI"
)
_MEASURES = {"H", "E", "G", "I", "IG", "GR", "SI", "SD"}
_SHORT_WORDS = {
    "so", "is", "of", "to", "in", "we", "it", "as", "on", "if", "or", "be", "no", "do", "my", "up",
    "ok", "me", "us", "go", "any", "not", "now", "how", "for", "lot", "got", "fit", "fix", "low",
}  # fmt: skip
_NO_NUMBERS = {"NA", "na", "oo", "NaN", "nan", "inf", "Inf"}
_TRIGONOMETRY = r"(?:a|arc)?(?:sin|cos|tan|cot|sec|csc)"


def parts(word: str) -> tuple[str, str]:
    """The letters and the subscript of x1, x_1 or C_{1,2}."""
    if word.isalpha():
        return word, ""
    letters, mark, sub = word.partition("_")
    if not mark:
        letters = word.rstrip("0123456789")
        return letters, word[len(letters) :]
    sub = sub.strip("{}").replace(" ", "")
    return letters, sub.replace(",", "") if re.fullmatch(r"\d,\d", sub) else sub


def letters_of(word: str) -> list[Name]:
    """`xz` is x·z. A subscript belongs to the last letter."""
    text, sub = parts(word)
    if sub and not sub.isalnum():
        raise Unreadable(f"{excerpt(word)} has a subscript that is not a number or a letter")
    text = GREEK.get(text, text)
    return [*map(Name, text[:-1]), Name(text[-1], sub)]


def names_of(word: str) -> list[Formula]:
    """The factors that a word of a student's work stands for. Sxx, SSE and slope are one each."""
    text, sub = parts(word)
    sub = "" if sub == "i" else sub  # Σxᵢ is Σx
    if len(text := GREEK.get(text, text)) == 1:
        accented = sub in ("bar", "hat")
        return [Name(text, "", sub) if accented else Name(text, sub)]
    if text[1:] in ("bar", "hat"):
        return [Name(text[0], sub, text[1:])]
    if re.fullmatch("[AXQ][Tt][AXQYyb]", text):
        return [Transpose(Name(text[0])), Name(text[2], sub)]
    if is_name(text) or not _is_product(text):
        return [Name(text, sub)]
    return [*map(Name, text[:-1]), Name(text[-1], sub)]


def is_name(text: str) -> bool:
    """Whether a word is one that mathematics is known to use."""
    return text.lower() in OPERATORS or bool(re.fullmatch(_NAMES, text))


def is_english(word: str) -> bool:
    """Whether a word is prose, and neither a name that mathematics uses nor letters multiplied."""
    if len(word) < 3 or not word.isalpha():
        return word.lower() in _SHORT_WORDS
    return word not in GREEK and names_of(word) == [Name(word)] and not is_name(word)


def takes_labels(word: str, inside: list[Token]) -> bool:
    """Whether a word and its brackets are one name, as Gain(S, Outlook) is and t(1, 2) is not."""
    if word in _MEASURES:
        is_counts = "," in (kinds := {t.kind for t in inside}) and kinds <= {"number", *",/+-"}
        return is_counts or (bool(inside) and inside[0].kind == "word")
    if is_name(word):
        return all(token.kind in ("word", ",") for token in inside)
    return len(word) > 2 and is_english(word)


def _is_product(text: str) -> bool:
    """ad, Ax, PDP, and letters in their order, as in xyz or aei."""
    in_order = all(map(str.__lt__, text, text[1:], strict=False))
    return len(text) == 2 or (
        len(text) == 3 and (text.isupper() or in_order) and text.lower() not in _SHORT_WORDS
    )


def refuse_words(tokens: list[Token]) -> None:
    """Refuse what is a word among numbers rather than a product of letters.

    Three or four letters are a product if the input has some of them in a shorter run too, or
    if they have a coefficient or stand in a sum.
    """
    found = list(_words(tokens))
    used = {letter for text, _ in found if len(text) < 3 for letter in text}
    for text, in_formula in found:
        if re.match(_TRIGONOMETRY, text):
            raise Unreadable(
                f"{excerpt(text)} is not supported; give its value, or a letter in its place"
            )
        short = len(text) < 5 and len(set(text)) == len(text)
        product = short and (set(text) <= used or (in_formula and _is_product(text)))
        if text in _NO_NUMBERS or (len(text) > 2 and not product):
            advice = f"; for a product of letters write {'*'.join(text)}" if len(text) < 5 else ""
            raise Unreadable(f"{excerpt(text)} is a word, not a number{advice}")


def _words(tokens: list[Token]) -> list[tuple[str, bool]]:
    found = []
    for place, token in enumerate(tokens):
        found += _words(token.items)
        if token.kind == "word" and (text := parts(token.text)[0]) not in GREEK:
            near = [t.kind for t in tokens[max(place - 1, 0) : place + 2]]
            coefficient = place > 0 and near[0] == "number" and not token.spaced
            found.append((text, coefficient or any(kind in "+-*^" for kind in near)))
    return found
