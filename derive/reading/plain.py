r"""LaTeX and Unicode mathematics, respelt as the plain text that the grammar reads.

>>> plain(r"−½x² \cdot \mathbf{A}^{\top}")
'-(1/2)x^{2} * A^{T}'
"""

import re
import unicodedata

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "varepsilon": "ε",
    "theta": "θ", "kappa": "κ", "lambda": "λ", "lamda": "λ", "mu": "μ", "pi": "π", "rho": "ρ",
    "sigma": "σ", "tau": "τ", "phi": "φ", "varphi": "φ", "psi": "ψ", "omega": "ω", "Delta": "Δ",
    "Lambda": "Λ",
}  # fmt: skip

_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒﹣", "-"),
        **dict.fromkeys("×·⋅∙•∗✕", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("’′‘´", "'"),
        **dict.fromkeys("│┃∣¦┆┊⎢⎥⎜⎟", "|"),
        **dict.fromkeys("⎡⎣⎛⎝⟨", "["),
        **dict.fromkeys("⎤⎦⎞⎠⟩", "]"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff", ""),
        "‖": "||", "∥": "||", "⊤": "T", "∑": "Σ", "ᵢ": "_{i}",
    }
)  # fmt: skip

_COMMANDS = {
    **GREEK,
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"), r"\frac"),
    **dict.fromkeys(("bar", "overline"), r"\bar"),
    **dict.fromkeys(("hat", "widehat"), r"\hat"),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid", "vline"), "|"),
    **dict.fromkeys(("Vert", "lVert", "rVert", "|"), "||"),
    **dict.fromkeys(("top", "intercal"), "T"),
    **dict.fromkeys(("quad", "qquad", "hline", ",", ";", ":", " ", "\n"), " "),
    **dict.fromkeys(("displaystyle", "textstyle", "limits", "!", "(", ")", "[", "]"), ""),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **{name: name for name in ("sqrt", "log", "ln", "exp", "det", "max", "min", "{", "}", "%")},
    "div": "/", "sum": "Σ", "Sigma": "Σ", "pm": "±", "prime": "'", "cr": ";", "langle": "[",
    "rangle": "]", "lbrack": "[", "rbrack": "]", "_": "_",
}  # fmt: skip

_FONT = r"\\(?:math[a-z]+|text[a-z]*|operatorname\*?|boldsymbol|bm|vec|boxed|mbox|underline)"
_LATEX = [
    (r"\\\\(?:\[[-\d.]+[a-z]{2}\])?", ";"),
    (r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])\.?|\\[hv]?phantom\{[^{}]*\}", ""),
    (r"\\begin\{vmatrix\*?\}", " det["),
    (r"\\begin\{array\}\s*\{(?:[^{}]|\{[^{}]*\})*\}|\\begin\{\w*matrix\*?\}(?:\[[lcr|]+\])?", "["),
    (r"\\end\{(?:array|\w*matrix\*?)\}", "]"),
    (r"(?<=\d)\\,(?=\d{3}(?!\d))", ""),
    (_FONT + r"\s*\{([\w\s-]*)\}", r"\1"),
    (_FONT, ""),
    (r"(\\[dt]?frac)\s*(\d)\s*(\d)", r"\1{\2}{\3}"),
    (r"(\\[dt]?frac)\s*(\d)", r"\1{\2}"),
    ("~", " "),
]

# A vector or an inner product. The signs of x < 3, y > 2 and of arrows are no brackets.
ANGLED = re.compile(
    r"(?:⟨|\\langle\b)(?P<marked>[^⟨⟩=]{1,400}?)(?:⟩|\\rangle\b)"
    r"|<(?![\s=])(?P<typed>[^<>=,]{1,200},[^<>=]{1,400})(?<![-\s,])>(?![\d=])"
)


def plain(text: str) -> str:
    if not text.isascii():
        text = _from_unicode(text)
    if "\\" in text:
        if "\\\\" in text or "\\begin" in text:  # then LaTeX's own marks end the rows
            text = text.replace("\n", " ")
        for pattern, replacement in _LATEX:
            text = re.sub(pattern, replacement, text)
        text = re.sub(r"\\([a-zA-Z]+|.)", lambda m: _COMMANDS.get(m[1], m[0]), text, flags=re.S)
    if text.lstrip().startswith("$"):
        text = text.strip().strip("$")
    return text.replace("**", "^").replace("{,}", ",")


def _from_unicode(text: str) -> str:
    # Compatibility forms would turn x² into x2 and 1½ into 11/2, so these come first.
    text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+|[ᵀᴴᵗⁿᵏ]", r"^{\g<0>}", text)
    text = re.sub("[₀-₉]+(?:,[₀-₉]+(?![₀-₉]))?|[ₐ-ₜᵧ]+", r"_{\g<0>}", text).replace("ᵧ", "y")
    text = re.sub(r"\^\{(\w+)\}[⁄/]_\{(\w+)\}", r"(\1/\2)", text)
    text = re.sub(r"(?<![\w.])([0-9]+)([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = re.sub("(?<=[0-9])[\u2009\u202f](?=[0-9]{3}(?![0-9]))", "", text)
    text = unicodedata.normalize("NFKD", text.translate(_CHARACTERS)).translate(_CHARACTERS)
    text = re.sub("(\\w)[\u0304\u0305]", r"\\bar{\1}", text)
    text = re.sub("(\\w)\u0302", r"\\hat{\1}", text)
    return unicodedata.normalize("NFC", text)
