"""Coefficients and errors, against answers that were found in other ways."""

import json
import re
import subprocess
from random import Random

import pytest
import sympy
from sympy import Rational as R

import derive
from tests.methods.regression.draws import METHODS, any_fit, column
from tests.readback import confirm
from tests.volume import many

MAIN = {"x": [1, 2, 3, 4], "y": [2, 4, 9, 16], "degree": 2}
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"] + [
    f"Wampler{k}" for k in range(1, 6)
]


def words(solution, **options):
    return " ".join(solution.render("text", **options).replace("│", " ").split())


def test_the_main_job_shows_every_step():
    solution = derive.fit(**MAIN)
    document = json.loads(solution.render("json"))
    result = document["result"]
    assert result["terms"] == ["1", "x", "x**2"]
    assert result["coefficients"] == ["9/4", "-31/20", "5/4"]
    assert (result["unique"], result["sse"], result["r_squared"]) == (True, "1/20", "2334/2335")
    assert document["problem"]["data"] == [["1", "2"], ["2", "4"], ["3", "9"], ["4", "16"]]
    page = confirm(solution.render("tex"), at_least=50)
    for link in (r"\det(A) = 80", "C_{12} = -540", "M_{33} = 20", "a_{1} = -1.55"):
        assert page.holds(link)
    text = words(solution)
    for part in ("linear in the unknowns", "4²", "adj(A)", "1/80", "7.75", "(viii)", "Check"):
        assert part in text
    assert "y = 2.25 − 1.55x + 1.25x²" in text


@pytest.mark.parametrize("name", NIST)
def test_nist_certified_values(shared_data, name):
    certified = json.loads((shared_data / "nist" / "certified.json").read_text())[name]
    options = {"degree": certified["degree"], "no_intercept": not certified["intercept"]}
    solution = derive.fit(shared_data / "nist" / f"{name}.csv", stats=True, **options)
    for key in ("coefficients", "std_errors", "residual_sd", "r_squared"):
        found, wanted = getattr(solution.result, key), certified[key]
        pairs = zip(found, wanted, strict=True) if isinstance(wanted, list) else [(found, wanted)]
        for value, digits in pairs:
            assert abs(value.evalf(30) - R(digits)) <= abs(R(digits)) / 10**14, key


def test_filips_printed_equation_reproduces_the_fit(shared_data):
    solution = derive.fit(shared_data / "nist" / "Filip.csv", degree=10)
    assert len(solution.render("md")) < 30_000
    latex = solution.render("tex", detail="answer", fragment=True)
    equation = re.sub(r"\s", "", latex[latex.index(r"\approx") :])
    printed = re.findall(r"(-?)&?(?:\\\\&?|\\q?quad|\{\})*(\d+\.\d{6,})", equation)[:11]
    assert len(printed) == 11
    for x in (-8, -6, -4):
        terms = zip(printed, solution.result.coefficients, strict=True)
        gaps = ((R(digits) - abs(a)) * x**k for k, ((_, digits), a) in enumerate(terms))
        assert abs(sum(gaps)) < R(1, 1000)


@pytest.mark.parametrize(
    ("options", "coefficients"),
    [
        (MAIN | {"x": [1, 2, 3, 5]}, [R(-69, 55)]),
        (
            {"x": [k * 10**6 for k in (1, 2, 3, 4)], "y": [6, 17, 34, 57], "degree": 2},
            [1, R(1, 500000), R(3, 10**12)],
        ),
        ({"x": "0 -2 1 1 2", "y": "2 -2 5 4 8", "method": "sxx"}, [R(56, 23), R(111, 46)]),
        ({"x": "sqrt(2) 2sqrt(2)", "y": "1 3"}, [-1, sympy.sqrt(2)]),
    ],
)
def test_known_coefficients(options, coefficients):
    assert derive.fit(**options).result.coefficients[: len(coefficients)] == coefficients


def test_two_features_are_widened_in_the_order_of_the_terms():
    points = [(p, q) for p in range(3) for q in range(3)]
    y = [1 + 2 * p + 3 * q + 4 * p * q + 5 * p * p + 6 * q * q for p, q in points]
    solution = derive.fit(x=list(map(list, zip(*points, strict=True))), y=y, degree=2)
    assert solution.result.coefficients == [1, 2, 3, 4, 5, 6]
    assert "x₃ = x₁x₂, x₄ = x₁² and x₅ = x₂²" in words(solution)


@pytest.mark.parametrize("method", METHODS[:4])
def test_dependent_columns_are_named_and_the_family_is_given(method):
    solution = derive.fit(
        x=["1 2 3 4", "2 4 6 8"], y="1 3 2 5", method=method, predict=["5 10", "1 1"]
    )
    result = solution.result
    assert (result.unique, result.null_space) == (False, [[0, -2, 1]])
    assert [each.value for each in result.predictions] == [R(11, 2), None]
    assert "x₂ = 2x₁" in words(solution)
    assert "a₁ + 2a₂ = 1.1" in words(solution)


def test_no_intercept_has_the_uncentred_r_squared():
    solution = derive.fit(x="1 2 3", y="4 3 5", no_intercept=True)
    assert (solution.result.coefficients, solution.result.r_squared) == ([R(25, 14)], R(25, 28))
    assert "uncentred" in words(solution)


@pytest.mark.parametrize(
    "sums",
    [
        "n=11 x=8 y=15 xx=41 xy=41 yy=55",
        "n = 11, Σx = 8, Σy = 15, Σx² = 41, Σxy = 41, Σy² = 55",
        "n=11 xbar=8/11 ybar=15/11 Sxx=387/11 Sxy=331/11 Syy=380/11",
        {"n": 11, "x": 8, "y": 15, "x2": 41, "yx": 41, "y^2": 55},
    ],
)
@pytest.mark.parametrize("method", [None, "adjugate", "sxx"])
def test_sums_alone(sums, method):
    solution = derive.fit(sums=sums, method=method, stats=True)
    assert solution.result.coefficients == [R(287, 387), R(331, 387)]
    assert solution.result.sse == R(3409, 387)
    confirm(solution.render("tex"), at_least=10)


def test_sums_of_a_quadratic_and_of_two_features():
    quadratic = derive.fit(sums="n=4 x=10 xx=30 x^3=100 x^4=354 y=31 xy=101 x^2y=355", degree=2)
    assert quadratic.result.coefficients == [R(9, 4), R(-31, 20), R(5, 4)]
    assert quadratic.result.sse is None
    assert "cannot be found without" in words(quadratic)
    plane = derive.fit(sums="n=3 x1=1 x2=1 x1^2=1 x2^2=1 x1x2=0 y=8 x1y=3 x2y=4")
    assert plane.result.coefficients == [1, 2, 3]


def test_all_methods_agree_and_every_printed_link_is_true():
    rng, confirmed = Random(6), 0
    for _ in range(many(45, 15)):
        table, options, methods = any_fit(rng)
        solutions = [derive.fit(table, method=method, **options) for method in methods]
        assert all(s.answer == solutions[0].answer for s in solutions), options
        voice = {
            "detail": rng.choice(["brief", "normal", "full"]),
            "numbers": rng.choice(["auto", "auto", "fraction", "decimal"]),
        }
        confirmed += confirm(rng.choice(solutions).render("tex", **voice), at_least=0).confirmed
    assert confirmed > many(1000, 400)


@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_leaves_the_intercept_alone(intercept):
    rng = Random(intercept)
    x, y = column(rng, 6), column(rng, 6)
    X = sympy.Matrix([[1] * intercept + [v, v * v] for v in x])
    wanted = (X.T * X + 3 * sympy.diag(*[0] * intercept, 1, 1)).solve(X.T * sympy.Matrix(y))
    solution = derive.fit(x=x, y=y, degree=2, ridge=3, no_intercept=not intercept, stats=True)
    assert solution.result.coefficients == list(wanted)
    assert solution.result.sse == sum(e**2 for e in sympy.Matrix(y) - X * wanted)
    assert solution.result.std_errors is None
    assert ("is not penalised" in words(solution)) == intercept


def test_a_whole_weight_repeats_its_point():
    weighted = derive.fit(x="1 2 3 4", y="2 3 7 100", weights="1 3 2 0").result
    repeated = derive.fit(x="1 2 2 2 3 3", y="2 3 3 3 7 7").result
    assert weighted == repeated


def test_logarithms_stay_exact():
    result = derive.fit(x="0 1 2 3", y="3 6 12 24", model="exponential", predict=5).result
    assert result.coefficients == [sympy.log(3), sympy.log(2)]
    assert (result.multiplier, result.sse, result.r_squared) == (3, 0, 1)
    assert result.predictions[0].value == 96
    power = derive.fit(x="1 4 9", y="2 16 54", model="power")
    assert (power.result.multiplier, power.result.coefficients[1]) == (2, R(3, 2))
    assert "refer to z = ln y" in words(power)
    slope = derive.fit(x="1 2 3", y="2 3 7", model="exponential").result.coefficients[1]
    assert sympy.expand(slope) == (sympy.log(7) - sympy.log(2)) / 2


def test_a_long_table_has_a_short_page_and_a_perfect_curve_is_seen():
    x = list(range(1, 3001))
    solution = derive.fit(x=x, y=[5 * k**3 for k in x], model="power", stats=True)
    assert (solution.result.multiplier, solution.result.coefficients[1]) == (5, 3)
    assert solution.result.sse == 0
    assert solution.render("text").count("\n") < 350
    assert json.loads(solution.render("json"))["problem"]["data"] is None


def test_full_detail_derives_the_normal_equations():
    for method in METHODS:
        solution = derive.fit(x="1 2 4", y="1 3 4", method=method)
        assert "∂" in words(solution, detail="full")
        assert "∂" not in words(solution)


@pytest.mark.parametrize("given", [[120, 5], "120 5", "age=5 Area=120", {"x2": 5, "x1": 120}])
def test_a_point_in_order_or_by_name(given):
    table = {"area": [1, 2, 1], "age": [1, 1, 2], "price": [11, 21, 12]}
    (prediction,) = derive.fit(table, predict=given).result.predictions
    assert (prediction.value, prediction.extrapolation) == (1205, True)


LINE = {"x": "1 2 3", "y": "2 3 5"}
SUMS = "n=11 x=8 y=15 xx=41 xy=41"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (LINE | {"method": "sxx", "degree": 2}, "straight line"),
        (LINE | {"method": "cramer", "degree": 5}, "at most 5"),
        (LINE | {"degree": 0, "no_intercept": True}, "nothing to fit"),
        (LINE | {"model": "power", "degree": 2}, "--degree"),
        (LINE | {"model": "exponential", "y": "1 0 2"}, "value 2 is 0"),
        (LINE | {"model": "power", "x": "1 2 -3"}, "value 3 is -3"),
        (LINE | {"model": "power", "predict": 0}, "positive"),
        (LINE | {"model": "exponential", "predict": 10**9}, "too many digits"),
        (
            LINE | {"model": "exponential", "stats": True, "level": "0.999999999999", "predict": 2},
            "lower --level",
        ),
        ({"x": [1, 2], "y": [10**21, 10**21 + 1], "model": "power"}, "agree to 20 digits"),
        (LINE | {"weights": "1 -1 1"}, "negative"),
        (LINE | {"weights": "0 0 0"}, "zero"),
        (LINE | {"ridge": -1}, "negative"),
        (LINE | {"stats": True, "level": 1}, "--level"),
        (LINE | {"level": 0.9}, "--stats"),
        (LINE | {"predict": "1 2"}, "has 2 values"),
        (LINE | {"predict": "z=2"}, "no feature"),
        (LINE | {"predict": list(range(51))}, "limit"),
        (LINE | {"sums": SUMS}, "--x"),
        ({"sums": SUMS, "stats": True}, "yy"),
        ({"sums": SUMS, "degree": 2}, r"x\^3"),
        ({"sums": SUMS, "model": "power"}, "logarithms"),
        ({"sums": SUMS + " z=1"}, "does not know"),
        ({"sums": SUMS + " x^2=41"}, "twice"),
        ({"sums": SUMS + " xbar=1"}, "disagree"),
        ({"sums": SUMS + " yy=20"}, "No data"),
        ({"sums": SUMS.replace("xx=41", "xx=4")}, "No data"),
        ({"sums": "n=1 x=1 y=1 xx=5 xy=2"}, "at least 2 points"),
        ({"sums": SUMS.replace("11", "2.5")}, "counts the points"),
    ],
)
def test_refusals_name_their_cause(options, cause):
    with pytest.raises(derive.InputError, match=cause):
        derive.fit(**options)


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize(
    "options",
    [
        {"x": "1 2 3 4 5 6 7 8 9 10 11", "y": "2 3 5 4 6 9 8 9 12 11 15", "degree": 2},
        LINE | {"model": "power", "method": "sums", "symbol": "θ", "predict": 9},
        LINE | {"weights": "1 2 1", "ridge": 1, "method": "cramer", "symbol": "β"},
    ],
)
def test_the_latex_compiles(options, tmp_path):
    derive.fit(**options, stats=True).save(tmp_path / "fit.tex", detail="full")
    run = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "fit.tex"],
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert b"Overfull" not in run.stdout
