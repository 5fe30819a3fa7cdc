"""A made-up student, who works any method by hand and types the working as people do.

The student is a recorder of its own and shares no code with the checker. It writes a random
subset of the steps in varied spellings, takes its own route through a row reduction, and may
round, or make one slip and carry it through.
"""

from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Context, Decimal
from math import prod
from random import Random
from typing import NamedTuple

from derive.core import exact
from derive.core.evaluation import evaluate
from derive.core.exact import ONE, Rational, Value, rational
from derive.core.formula import Neg, Product, Quotient, Sum
from derive.core.matrix import Matrix
from derive.core.names import typed
from derive.core.recorder import Recorder
from derive.core.rows import ROWS, Replace, Swap


class Working(NamedTuple):
    text: str
    slip: int | None  # the line that the slip starts on
    drift: Rational  # the furthest that a written value is from the truth, as a share of it


def working(method, seed, slip=False, digits=None):
    """Work `method(recorder)` by hand, with one slip or with values rounded to `digits`."""
    clean = _Student(method, seed)
    if slip:
        victim = Random(seed).choice(clean.open_to_slips or [None])
        student = _Student(method, seed, victim=victim)
    else:
        student = _Student(method, seed, digits=digits) if digits else clean
    drifts = [
        abs(exact.real(mine - true)) / abs(exact.real(true)) if true else abs(exact.real(mine)) * 10
        for id, value in student.written.items()
        if digits and id in clean.written
        for mine, true in zip(_numbers(value), _numbers(clean.written[id]), strict=False)
        if not exact.letters(true)
    ]
    return Working("\n".join(student.lines) + "\n", student.slip, max(drifts, default=0))


class _Student(Recorder):
    checking = True

    def __init__(self, method, seed, victim=None, digits=None):
        super().__init__()
        self.seed, self.victim, self.digits = seed, victim, digits
        habits = Random(f"{seed} habits")
        self.thoroughness = habits.choice([0.3, 0.6, 1])
        self.labels_rows = habits.random() < 0.6
        self.style = habits.randrange(5)
        self.lines, self.written, self.open_to_slips, self.slip = [], {}, [], None
        self.titles, self.heading, self.matrix = {}, "", None
        try:
            method(self)
        except ArithmeticError:
            if victim is None and digits is None:
                raise

    @contextmanager
    def under(self, scope="", titles=()):
        with super().under(scope) as steps:
            self.titles.setdefault(self._scope, tuple(titles))
            yield steps

    def choose(self, rule, at, default):
        rng = Random(f"{self.seed} {self._scope} {at}")
        if rule.name != ROWS.name:
            return self.written.get(self.identify(rule, at), default)
        if not default or at[0] > 3 or rng.random() < 0.6:
            return default
        if len(self.matrix.rows) < 2:
            return default
        i, j = rng.sample(range(len(self.matrix.rows)), 2)
        c = rational(rng.choice([-3, -2, -1, 2, 3]))
        # Scaling, unless it is written down, cannot be told from a slip in a row with one entry.
        own = [Swap(i, j), Replace(i, ((ONE, i), (c, j)))]
        return (rng.choice(own + [Replace(i, ((c, i), (ONE, j)))] * self.labels_rows),)

    def _carry(self, step, spellings, mistakes, routes, accepts):
        rng = Random(f"{self.seed} {step.id}")
        value = step.value
        if step.rule.name == ROWS.name:
            return self._stage(step, rng)
        is_text = isinstance(value, str)
        if step.name is None or not (is_text or isinstance(value, Value | Matrix)):
            return value
        if self._scope and not self.titles.get(self._scope):
            return value
        needed = step.rule.asked and rng.random() < 0.8
        if not needed and rng.random() > self.thoroughness:
            return value
        self._head()
        names = [typed(step.name), *(s.format(*step.indices) for s in step.rule.spellings)]
        name = _respelt(rng.choice([names[0], rng.choice([*names, *spellings])]), rng)
        if rng.random() < 0.1:
            self.lines.append(rng.choice(["", "# next part", "Now we carry on with the method."]))
        if is_text:
            self.lines.append(f"{name} = {value}")
            return value
        value = self._worked(step, value, rng, may_slip=accepts is None or bool(step.formulas))
        if step.id == self.victim and accepts and accepts(value):
            self.slip = None  # it has landed on another right answer
        links = [name, self._value(value)]
        substitution = _arithmetic(step.formulas[-1]) if step.formulas else None
        fair = substitution and not self.digits and evaluate(step.formulas[-1]) == step.value
        if fair and rng.random() < 0.5:
            links.insert(1, substitution)
        self.lines += " = ".join(links).splitlines()
        return value

    def _head(self):
        if self._scope != self.heading and self.titles.get(self._scope):
            self.lines.append(self.titles[self._scope][0])
            self.heading = self._scope

    def _stage(self, step, rng):
        self._head()
        if self.labels_rows:
            self.lines += [_operation(op, rng) for op in step.operands["operations"]]
        self.lines.append("")
        rows, columns = step.value.shape
        # A slip in a square matrix may be another legal operation, unless the one used is written.
        telling = columns == 2 * rows or (self.labels_rows and step.operands["operations"])
        self.matrix = self._worked(step, step.value, rng, telling)
        self.lines += self._value(self.matrix, step.operands.get("bar", 0)).splitlines()
        return self.matrix

    def _worked(self, step, value, rng, may_slip):
        if may_slip:
            self.open_to_slips.append(step.id)
        if step.id == self.victim:
            self.slip = len(self.lines) + 1
            value = _slipped(value, rng)
        if self.digits:
            value = value.map(self._rounded) if isinstance(value, Matrix) else self._rounded(value)
        self.written[step.id] = value
        return value

    def _rounded(self, value):
        if exact.letters(value):
            terms = exact.terms(value) if value.denom.is_ground else {}
            monomials = (exact.from_sympy(_product(m)) * self._rounded(c) for m, c in terms.items())
            return sum(monomials, rational(0)) if terms else value
        if exact.numerical(value)[1] or (isinstance(value, Rational) and value.denominator == 1):
            return value
        return rational(*self._decimal(value).as_integer_ratio())

    def _decimal(self, value):
        value = exact.real(value)
        context = Context(self.digits, ROUND_HALF_UP)
        return context.divide(Decimal(int(value.numerator)), Decimal(int(value.denominator)))

    def _number(self, value):
        if isinstance(value, Rational):
            if self.digits and value.denominator != 1:
                return f"{self._decimal(value):f}"
            if self.style == 4 and value.denominator != 1:
                sign = "-" * (value < 0)
                return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
            return str(value).replace("-", "−" if self.style == 3 else "-")
        expr = exact.to_sympy(value)
        if self.digits and value.denom.is_ground and exact.letters(value):
            terms = exact.terms(value).items()
            expr = " + ".join(f"{self._number(c)}*{_product(m)}" for m, c in terms)
            expr = expr.replace("*1 ", " ").removesuffix("*1").replace("+ -", "- ")
        return str(expr).replace("**", "^").replace("log(", "ln(").replace("I", "i")

    def _value(self, value, bar=0):
        if not isinstance(value, Matrix):
            return self._number(value)
        rows = [[self._number(a).replace(" ", "") for a in row] for row in value.rows]
        if self.style == 1:
            return "[" + ", ".join("[" + ", ".join(row) + "]" for row in rows) + "]"
        if self.style == 4:
            body = r" \\ ".join(" & ".join(row) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        lines = [" ".join([*row[:bar], "|", *row[bar:]] if bar else row) for row in rows]
        if self.style == 2 and bar:
            return "\n".join(lines)
        return "[" + ("\n " if self.style == 2 else "; ").join(lines) + "]"


def _product(monomial):
    return prod((g**k for g, k in monomial), start=exact.to_sympy(ONE))


def _numbers(value):
    if isinstance(value, Matrix):
        return list(value)
    return list(exact.terms(value).values()) if exact.letters(value) else [value]


def _slipped(value, rng):
    """A value that no rounding could give: one entry is off by at least 2 and a tenth."""
    if isinstance(value, Matrix):
        rows = [list(row) for row in value.rows]
        row = rng.choice(rows)
        j = rng.randrange(len(row))
        row[j] = _slipped(row[j], rng)
        return Matrix(rows)
    if value and rng.random() < 0.3:
        return -value
    tenth = 0 if exact.letters(value) else int(abs(exact.real(value))) // 10
    return value + rng.choice([-1, 1]) * (tenth + rng.randint(2, 9))


def _respelt(name, rng):
    changes = rng.choice(
        [
            {},
            {},
            {"^T ": "'", "^T": "'", "sum ": "Σ"},
            {"^T": "ᵀ", "^-1": "⁻¹", "^2": "²"},
            {"^T": r"^{\top}", "^-1": "^{-1}", "sum ": r"\sum ", "det(": r"\det("},
        ]
    )
    for plain, other in changes.items():
        name = name.replace(plain, other)
    if len(name) == 3 and name[1:].isdigit() and rng.random() < 0.4:
        name = rng.choice([f"{name[0]}_{{{name[1:]}}}", f"{name[0]}_{name[1:]}"])
    return name


def _arithmetic(formula):
    """A substitution as it is typed, if it is plain arithmetic on rationals."""
    match formula:
        case Rational() | int():
            return str(formula) if formula >= 0 and "/" not in str(formula) else f"({formula})"
        case Neg(operand):
            return (inner := _arithmetic(operand)) and f"-{_bracketed(operand, inner)}"
        case Sum(operands) | Product(operands) | (Quotient() as operands):
            texts = [_arithmetic(operand) for operand in operands]
            if None in texts:
                return None
            if isinstance(formula, Sum):
                return " + ".join(texts).replace("+ -", "- ")
            if isinstance(formula, Quotient):
                return f"({texts[0]})/({texts[1]})"
            return "*".join(map(_bracketed, operands, texts, strict=False))
    return None


def _bracketed(formula, text):
    return f"({text})" if isinstance(formula, Sum | Neg) else text


def _operation(operation, rng):
    if isinstance(operation, Swap):
        return rng.choice(["R{} <-> R{}", "R{} ↔ R{}", "swap R{} and R{}"]).format(
            operation.first + 1, operation.second + 1
        )
    terms = []
    for c, i in operation.terms:
        c = c / operation.divisor
        number = str(exact.to_sympy(c)).replace("**", "^").replace("I", "i")
        factor = {"1": "", "-1": "-"}.get(number, number if number.lstrip("-").isdigit() else None)
        terms.append(f"{f'({number})' if factor is None else factor}R{i + 1}")
    right, target = " + ".join(terms).replace("+ -", "- "), f"R{operation.target + 1}"
    return rng.choice(["{0} -> {1}", "{0} = {1}", "{0} <- {1}", "{0} → {1}"]).format(target, right)
