"""Seeded random problems, read back link by link."""

import json
import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

import derive
from tests.pages import documents, having
from tests.readback import confirm
from tests.volume import many

STYLES = list(product(["answer", "brief", "normal", "full"], ["auto", "fraction", "decimal"]))
METHODS = [
    ("fit", "adjugate"),
    ("fit", "gauss"),
    ("det", "cofactor"),
    ("det", "gauss"),
    ("inverse", "adjugate"),
    ("inverse", "gauss"),
    ("multiply", None),
]
ROUNDS = many(60, 30)  # of each method


def draw_number(rng, texture):
    if texture == "mixed":
        texture = rng.choice(["whole", "sparse", "fraction", "decimal"])
    return {
        "whole": Fraction(rng.randint(-9, 9)),
        "sparse": Fraction(rng.choice([0, 0, 1, -1, -2, 3])),
        "fraction": Fraction(rng.randint(-9, 9), rng.choice([1, 2, 3, 7])),
        "decimal": Fraction(rng.randint(-999, 999), rng.choice([10, 100])),
    }[texture]


def draw(rng, kind, method):
    """A solution, with the name of its answer and that answer as SymPy's `Matrix` finds it."""
    texture = rng.choice(["whole", "sparse", "fraction", "decimal", "mixed"])

    def matrix(m, n):
        return sympy.Matrix(m, n, lambda i, j: draw_number(rng, texture))

    if kind == "multiply":
        m, n, p = (rng.randint(1, 4) for _ in range(3))
        A, B = matrix(m, n), matrix(n, p)
        return derive.multiply(A, B), "AB", A * B
    if kind == "fit":
        features, degree = rng.choice([(1, 1), (1, 2), (1, 2), (1, 3), (2, 1)])
        intercept = rng.random() < 0.8
        count = rng.choice([4, 4, 5, 6, 13])
        x, y = matrix(count, features), matrix(count, 1)
        powers = (x.applyfunc(lambda v, k=k: v**k) for k in range(1, degree + 1))
        X = sympy.Matrix.hstack(*[sympy.ones(count, 1)] * intercept, *powers)
        table = {f"u{j}": list(x.col(j)) for j in range(features)} | {"y": list(y)}
        solution = derive.fit(table, degree=degree, no_intercept=not intercept, method=method)
        if not (X.T * X).det():
            return solution, None, None
        return solution, f"a_{{{X.cols - intercept}}}", (X.T * X).solve(X.T * y)[-1]
    A = matrix(*[rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5 if method == "gauss" else 3])] * 2)
    if kind == "det":
        return derive.det(A, method=method), r"\det(A)", A.det()
    return derive.inverse(A, method=method), "A^{-1}", A.inv() if A.det() else None


def written(value):
    if isinstance(value, sympy.MatrixBase):
        rows = (" & ".join(map(written, row)) for row in value.tolist())
        return r"\begin " + r" \\ ".join(rows) + r" \end"
    return rf"\frac{{{value.p}}}{{{value.q}}}"


@pytest.mark.parametrize(("kind", "method"), METHODS)
def test_every_link_is_true(kind, method):
    rng = Random(f"{kind} {method}")
    confirmed = rounded = row_steps = 0
    for number in range(ROUNDS):
        solution, name, answer = draw(rng, kind, method)
        detail, numbers = STYLES[number % len(STYLES)]
        digits = rng.choice([3, 4, 4, 4, 7])
        latex = solution.render("tex", detail=detail, numbers=numbers, digits=digits)
        page = confirm(latex, at_least=detail != "answer" and answer is not None)
        if answer is not None and detail != "answer":
            assert page.holds(f"{name} = {written(answer)}"), latex
        confirmed += page.confirmed
        rounded += page.rounded
        row_steps += page.row_steps
    assert confirmed > 2 * ROUNDS
    assert rounded
    assert row_steps > ROUNDS or method != "gauss"


def is_solution(entry):
    """A check quotes false lines, and a worksheet has blanks."""
    return not (entry.keep or "--check" in entry.command or "--worksheet" in entry.command)


@pytest.mark.parametrize("entry", list(filter(is_solution, having(".tex"))), ids=lambda e: e.id)
def test_the_gallery_is_true(entry):
    (latex,) = documents(entry, ".tex")
    confirm(latex, entry.letters, at_least="--detail answer" not in entry.command)


def test_the_pages_of_the_nist_sets_are_true(shared_data):
    models = json.loads((shared_data / "nist" / "certified.json").read_text())
    assert len(models) == 11
    for name, model in models.items():
        table = shared_data / "nist" / f"{name}.csv"
        solution = derive.fit(table, degree=model["degree"], no_intercept=not model["intercept"])
        confirm(solution.render("tex"))


def misprints(latex):
    """The page with one number of one display changed, for each number in turn."""
    for display in re.finditer(r"\\begin\{(equation|align)\*\}.*?\\end\{\1\*\}", latex, re.DOTALL):
        for number in re.finditer(r"(?<![\d.])(?<!_\{)(?<!\\\\\[)\d+", display[0]):
            start, stop = (display.start() + place for place in number.span())
            yield latex[:start] + str(int(number[0]) + 1) + latex[stop:]


@pytest.mark.parametrize(
    "solve",
    [
        lambda: derive.fit(x=[-3, 1, 2, 4], y=[2, 4, 9, 16], degree=2),
        lambda: derive.det("2 -3 5; 7 4 -6; 3 8 9"),
        lambda: derive.inverse("2 -3 5; 7 4 -6; 3 8 9", method="gauss"),
        lambda: derive.multiply("2 -3; 7 4", "5 1/2; -6 3"),
    ],
    ids=["fit", "det", "inverse", "multiply"],
)
def test_errors_planted_in_a_real_page_are_caught(solve):
    latex = solve().render("tex")
    confirm(latex)
    pages = list(misprints(latex))
    caught = 0
    for page in Random(1).sample(pages, 20):
        try:
            confirm(page)
        except AssertionError:
            caught += 1
    # A few numbers change nothing: those struck out, or multiplied by zero.
    assert caught >= 16
