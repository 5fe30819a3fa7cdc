"""A chain of equal formulas, printed so that every link is true as it stands."""

from collections.abc import Iterator, Sequence

from derive.core import exact
from derive.core.evaluation import evaluate
from derive.core.exact import Rational, Symbolic, Value
from derive.core.formula import Formula, Grid, map_operands, walk
from derive.core.matrix import Matrix, Quantity
from derive.rendering import numbers
from derive.rendering.boxes import Box
from derive.rendering.document import Equation
from derive.rendering.numbers import Style
from derive.rendering.typesetting import Setting, equality, typeset

_MORE_DIGITS = (1, 2, 3, 4, 6)  # tried in turn on a substitution that misses its result
_MANY_MORE = (8, 10, 12)  # and then these, where a line has room for them
_FEW_ROUNDED = 5  # numbers, in such a line


def chain(formulas: Sequence[Formula], style: Style, decimal: bool = False) -> Equation:
    """The formulas in order. With `decimal`, a fraction or a root at the end gets its digits."""
    *working, result = formulas
    settings: list[Setting] = []
    fractions = False  # once a line has fractions, the numbers that it leads to keep them
    for formula in working:
        settings.append(typeset(formula, style, fractions))
        fractions = settings[-1].notation == "fraction"
    if decimal and style.numbers == "auto" and any(setting.printed for setting in settings):
        style = style._replace(numbers="decimal")  # rounded working does not lead to a fraction
    last = typeset(result, style, fractions and not decimal and not isinstance(result, Matrix))
    # An exact matrix is not made to look rounded, unless digits are what is wanted.
    stays_exact = isinstance(result, Matrix) and not last.printed and not decimal
    kept = [
        _faithful(formula, setting, result, last, style) if setting.printed else setting
        for formula, setting in zip(working, settings, strict=True)
        if not (stays_exact and setting.printed)
    ]
    kept.append(last)
    if decimal and style.numbers == "auto" and not last.printed:
        kept.append(typeset(result, style._replace(numbers="decimal")))

    first, *others = filter(None, kept)
    links: list[tuple[str, Box]] = []
    previous = first
    for setting in others:
        if setting.box != previous.box:
            links.append((equality(previous.printed or setting.printed), setting.box))
            previous = setting
    return Equation(first.box, tuple(links))


def _faithful(
    formula: Formula, setting: Setting, result: Formula, last: Setting, style: Style
) -> Setting | None:
    """A substitution with enough digits to reproduce the result, or None to leave it out."""
    if not isinstance(result, Quantity):
        return None
    for more in _more_digits(formula, setting):
        if more:
            setting = typeset(formula, style._replace(digits=style.digits + more))
        try:
            found = evaluate(_as_printed(formula, setting.printed))
        except ArithmeticError:
            continue
        pairs = zip(_entries(found), _entries(result), strict=True)
        if all(_agrees(a, b, last.printed, style.digits) for a, b in pairs):
            return setting
    return None


def _more_digits(formula: Formula, setting: Setting) -> Iterator[int]:
    yield from (0, *_MORE_DIGITS)
    has_matrix = any(isinstance(node, Grid | Matrix) for node in walk(formula))
    if not has_matrix and len(setting.printed) <= _FEW_ROUNDED:
        yield from _MANY_MORE


def _entries(quantity: Quantity) -> list[Value]:
    return list(quantity) if isinstance(quantity, Matrix) else [quantity]


def _as_printed(formula: Formula, printed: dict[Value, Value]) -> Formula:
    if isinstance(formula, Matrix):
        return formula.map(lambda entry: printed.get(entry, entry))
    if isinstance(formula, Rational | Symbolic):
        return printed.get(formula, formula)
    return map_operands(formula, lambda operand: _as_printed(operand, printed))


def _agrees(found: Value, result: Value, printed: dict[Value, Value], digits: int) -> bool:
    """To the digits shown, give or take one in the last."""
    shown, whole = printed.get(result, result), result not in printed
    if exact.letters(found) or exact.letters(shown):
        return False
    parts = zip(exact.numerical(found), exact.numerical(shown), strict=True)
    return all(abs(a - b) <= numbers.last_place(b, digits, whole) for a, b in parts)
