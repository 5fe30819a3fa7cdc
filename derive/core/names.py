r"""The names of steps, reduced to one spelling however they are typed.

>>> {spelling(name) for name in ("X'X", "X^T X", "XᵀX", r"X^{\top}X", r"\mathbf{X}^T\cdot X")}
{'X^TX'}
"""

import re
import unicodedata

from derive.core import exact
from derive.core.formula import (
    Call,
    Formula,
    Grid,
    Label,
    Listing,
    Name,
    Neg,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Series,
    Sum,
    Transpose,
    Written,
)

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀᴴ"
_GREEK = {
    "alpha": "α", "beta": "β", "theta": "θ", "lambda": "λ", "mu": "μ", "sigma": "σ",
    "Delta": "Δ", "epsilon": "ε",
}  # fmt: skip
_BEFORE = [
    (f"([{_SUPERSCRIPTS}]+)", r"^\1"),
    (r"\\(?:wide)?(hat|bar|overline)\s*\{?\s*(\\?[^\W\d_]+)\s*\}?", r"\2 \1"),
    (
        r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|vec|left|right|limits|cdot|times)",
        "",
    ),
    (r"\\(?:top|intercal|prime)", "T"),
    (r"\\[lr]?vert|\\mid", "|"),
]
_AFTER = [
    ("\u0302", "hat"),
    ("[\u0304\u0305]|overline", "bar"),
    ("|".join(_GREEK), lambda match: _GREEK[match[0]]),
    (r"['’′]|\.T\b|\^\s*\{?\s*[t⊤](?![a-z]{3})", "^T"),
    (r"\*\*", "^"),
    (r"\b([sd])\.([edf])\.", r"\1\2"),
    (r"(?<=[a-z]\d)\.(?=[a-z]\d)", ""),  # a2.q1
    (r"[Σ∑]|\bSum|\bSUM", "sum"),
    (r"sum\s*(?:_\s*\{?i(?:\s*=\s*1)?\}?(?:\s*\^\s*\{?\w+\}?)?|of\b)", "sum"),
    (r"_\s*\{?i\}?(?![a-z])", ""),
    ("[−–]", "-"),
    (r"≤|\\leq?", "<="),
    (r"\\gt", ">"),
    (r"(?<=\w)-(hat|bar)\b", r"\1"),
    (r"(\d)_?hat", r"hat\1"),
    (r"[\s_{}()\[\],;:\\*·⋅×$&\"]", ""),
]


def spelling(text: str) -> str:
    """A name without its markup, spaces and brackets. Letter case is kept."""
    for pattern, replacement in _BEFORE:
        text = re.sub(pattern, replacement, text)
    text = unicodedata.normalize("NFKD", text.replace("ᵢ", "").replace("″", ""))
    for pattern, change in _AFTER:
        text = re.sub(pattern, change, text)  # type: ignore[call-overload]
    return text


def typed(formula: Formula) -> str:
    """A name as it is typed in a work file: C12, det(A), X^T y, sum xy."""
    match formula:
        case Name(text, sub, accent):
            return text + accent + sub
        case Label(text):
            return text
        case Written(value):
            return str(value)
        case Transpose(operand):
            return f"{_operand(operand)}^T"
        case Power(base, exponent):
            return f"{_operand(base)}^{typed(exponent)}"
        case Neg(operand):
            return f"-{typed(operand) if isinstance(operand, Product) else _operand(operand)}"
        case Sum(terms):
            return " + ".join(map(typed, terms)).replace("+ -", "- ")
        case Product(factors):
            parts = [f"({typed(f)})" if _is_sum(f) else typed(f) for f in factors]
            return (" " if any(len(part) > 1 for part in parts) else "").join(parts)
        case Quotient(numerator, denominator):
            return f"{_operand(numerator)}/{_operand(denominator)}"
        case Root(radicand, 2):
            return f"sqrt({typed(radicand)})"
        case Root(radicand, degree):
            return f"({typed(radicand)})^(1/{degree})"
        case Call("abs" | "norm" as function, (argument,)):
            bars = "|" if function == "abs" else "||"
            return f"{bars}{typed(argument)}{bars}"
        case Call(function, arguments, base):
            return f"{function}{base or ''}({', '.join(map(typed, arguments))})"
        case Series(body):
            return f"sum {_operand(body) if isinstance(body, Sum) else typed(body)}"
        case Relation(left, sign, right):
            return f"{typed(left)} {sign} {typed(right)}"
        case Listing(items, brackets):
            return brackets[:1] + ", ".join(map(typed, items)) + brackets[1:]
        case Grid(rows):
            return f"[{'; '.join(', '.join(map(typed, row)) for row in rows)}]"
    return str(formula)


def _is_sum(formula: Formula) -> bool:
    if isinstance(formula, exact.Symbolic):
        return len(exact.terms(formula)) > 1
    return isinstance(formula, Sum)


def _operand(formula: Formula) -> str:
    text = typed(formula)
    return f"({text})" if isinstance(formula, Sum | Product | Quotient | Series) else text
