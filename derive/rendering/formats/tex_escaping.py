r"""Any text as LaTeX that compiles.

A character outside pdflatex's fonts is written `\glyph{Ж}{stand-in}`: a Unicode engine sets the
first, and pdflatex the second. The page template defines it.
"""

import re
import unicodedata
from functools import lru_cache

from derive.rendering.formats.characters import hidden

_GREEK_NAMES = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho
varsigma sigma tau upsilon varphi chi psi omega epsilon phi vartheta Gamma Delta Theta Lambda Xi Pi
Sigma Upsilon Phi Psi Omega"""
_NAMED = zip("αβγδεζηθικλμνξπρςστυφχψωϵϕϑΓΔΘΛΞΠΣΥΦΨΩ", _GREEK_NAMES.split(), strict=True)
_LIKE_LATIN = zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)
GREEK = {letter: "\\" + name for letter, name in _NAMED} | {
    letter: rf"\mathrm{{{latin}}}" for letter, latin in _LIKE_LATIN
}

SYMBOLS = {
    "−": "-", "±": r"\pm", "·": r"\cdot", "×": r"\times", "≈": r"\approx", "≠": r"\neq",
    "≤": r"\leq", "≥": r"\geq", "→": r"\to", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow",
    "∈": r"\in", "∼": r"\sim", "∑": r"\sum", "∏": r"\prod", "⋯": r"\cdots", "⋮": r"\vdots",
    "⋱": r"\ddots", "…": r"\ldots", "∂": r"\partial", "∞": r"\infty", "′": r"{}^{\prime}",
    "←": r"\leftarrow", "√": r"\surd", "‖": r"\Vert",
}  # fmt: skip

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₓ"
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧ"
_ONLY_IN_T1 = "«»‹›„‚ÐðÞþĄąĘęĮįŲųĐđŊŋ"
MISSING = r"\noglyph"
_LONG_WORD = 18  # characters; a longer word may be broken anywhere


class _Commands(dict[int, str]):
    """What to write for each character, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        self[code] = command = _command(chr(code))
        return command


def _command(character: str) -> str:
    if " " <= character <= "~":
        return character
    if character.isspace() and character not in "\x1c\x1d\x1e\x1f":
        return " "
    if hidden(character):
        return MISSING + "{}"
    if character in SYMBOLS:
        return rf"\ensuremath{{{SYMBOLS[character]}}}"
    if character in _RAISED + _LOWERED:
        plain = unicodedata.normalize("NFKC", character).translate(_COMMANDS)
        return rf"\text{'super' if character in _RAISED else 'sub'}script{{{plain}}}"
    parts = unicodedata.normalize("NFD", character)
    base, accents = parts[0], parts[1:]
    if character in _ONLY_IN_T1:
        stand_in = rf"{{\fontencoding{{T1}}\selectfont{{}}{character}}}"
    elif ("¡" <= character <= "ž" and character not in _NOT_IN_T1) or character in "–—‘’“”•€‰™":
        return character
    elif base in GREEK and accents in ("", "\u0301"):
        letter = rf"\acute{{{GREEK[base]}}}" if accents else GREEK[base]
        stand_in = rf"\ensuremath{{{letter}}}"
    else:
        stand_in = MISSING
    return rf"\glyph{{{character}}}{{{stand_in}}}"


_COMMANDS = _Commands(str.maketrans({
    "\\": r"\textbackslash{}", "{": r"\{", "}": r"\}", "$": r"\$", "&": r"\&", "#": r"\#",
    "%": r"\%", "_": r"\_", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}", "\xa0": "~",
}))  # fmt: skip


def escape(text: str) -> str:
    """Text that stays on one line."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    text = text.translate(_COMMANDS)
    for ligature in ("--", "''", ",,"):
        while ligature in text:
            text = text.replace(ligature, rf"{ligature[0]}\kern0pt{ligature[0]}")
    return text


@lru_cache(maxsize=1024)
def escape_prose(text: str, longest: int = _LONG_WORD) -> str:
    """Text that may be broken between words, and within those of over `longest` characters."""
    words = text.split(" ")
    if len(text) <= longest or max(map(len, words)) <= longest:
        return escape(text)
    return " ".join(escape(word) if len(word) <= longest else _breakable(word) for word in words)


def _breakable(word: str) -> str:
    """A break within a word is a last resort, and best after an underscore."""
    word = unicodedata.normalize("NFC", word)
    parts = [
        r"\penalty2000{}".join(escape(part[at : at + 4]) for at in range(0, len(part), 4))
        for part in word.split("_")
    ]
    return r"\_\penalty200{}".join(parts)


def missing(latex: str) -> str | None:
    """The characters that pdflatex will show as placeholders, or None if there are none."""
    if MISSING not in latex:
        return None
    return "".join(dict.fromkeys(re.findall(r"\\glyph\{(.)\}\{\\noglyph", latex)))
