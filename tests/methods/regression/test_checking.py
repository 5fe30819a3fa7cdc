"""Hand work on fits, as students write it."""

import pytest

import derive
from derive.core.exact import Rational, real
from derive.core.matrix import Matrix
from tests.checking.student import working
from tests.checking.trials import locate_slips, raise_no_alarm
from tests.volume import many

LINE = {"x": "0 -2 1 1 2", "y": "2 -2 5 4 8"}
STATS = LINE | {"stats": True, "predict": 3}
QUADRATIC = {"x": "1 2 3 4", "y": "2 4 9 16", "degree": 2}
GROWTH = {"x": "0 1 2 3 4", "y": "12 19 33 52 87", "model": "exponential"}
POWER = {"x": "1 2 3 4", "y": "2.1 5.5 10.6 15.8", "model": "power"}
SUMS = {"sums": "n=11 x=8 y=15 xx=41 xy=41 yy=55"}


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        (LINE, "slope = 111/46; intercept = 56/23"),
        (LINE, "m = 2.413; c = 2.435; y = 2.413x + 2.435"),
        (LINE, "m = 2.413; b = 2.435"),
        (STATS, "H0: b1 = 0\nalpha = 0.05\ny = 2.435 + 2.413x; CI(b1) = 2.413 ± 3.182(0.243)"),
        (STATS, "y = 2.435 + 2.413x; The 95% confidence interval for the slope is (1.64, 3.19)"),
        (STATS, "y = 2.435 + 2.413x; at x = 3: y = 2.435 + 2.413(3) = 9.674; y at x = 3 is 9.67"),
        (
            {
                "x": "0 1 2 3",
                "y": "2 3.1 5.2 8",
                "model": "exponential",
                "stats": True,
                "predict": 5,
            },
            "y = 1.987e^(0.4676x); CI = (2.839, 3.211); CI = (17.10, 24.80)",
        ),
        (LINE, "b = 2.413; a = 2.435; ŷ = 2.435 + 2.413x"),
        (LINE, "β₁ = 2.41; b0 = 2.43"),
        (
            LINE,
            "x = [0 -2 1 1 2]; n = 5; Σx = 2; Σx² = 10; Σxy = 29; b1 = 111/46; b0 = 56/23",
        ),
        (
            LINE,
            "mean x = 0.4; ȳ = 3.4; Sxx = 9.2; b = Sxy/Sxx = 2.41; a = 3.4 - 2.41(0.4) = 2.436",
        ),
        (LINE, "5a0 + 2a1 = 17; 2a0 + 10a1 = 29; a1 = 111/46; a0 = 56/23"),
        (LINE, "D = 46; D0 = 112; D1 = 111; y = 56/23 + 111/46 x"),
        (LINE, "y = 2.435 + 2.413x; r = 0.985; R² = 0.970; SSE = 1.63; s = 0.737; SE(b1) = 0.243"),
        (STATS, "y = 2.435 + 2.413x; df = 3; MSE = 0.5435; F = 98.57; t(0.025) = 3.182; t = 9.93"),
        (
            STATS,
            "m = 2.413; c = 2.435; CI(slope) = (1.64, 3.19); y(3) = 9.674; PI = [6.41, 12.94]",
        ),
        (
            QUADRATIC,
            "X'X = [354 100 30\n100 30 10\n30 10 4]; a = 1.25; b = -1.55; c = 2.25",
        ),
        (SUMS, "a1 = 0.855; a0 = 0.742; SSE = 55 - 0.742(15) - 0.855(41) = 8.815"),
        (GROWTH, "y = 11.88e^(0.497x)"),
        (GROWTH, "y = exp(2.475 + 0.4969x)"),
        (GROWTH, "y = 11.88(1.644)^x"),
        (
            GROWTH,
            "sum ln y = 17.34; sum x ln y = 39.66; b = 0.498; ln A = 2.472; A = 11.85",
        ),
        (POWER, "ln y = 0.7274 + 1.466 ln x; y = 2.070x^1.466"),
    ],
)
def test_right_work(problem, work):
    checked = derive.fit(**problem).check(work.replace("; ", "\n"))
    assert checked.ok, checked.render("text")
    assert checked.complete
    assert len(checked.lines) == work.count("; ") + 1


@pytest.mark.parametrize(
    ("problem", "work", "mistake"),
    [
        (LINE, "slope = (5*10 - 2*17)/(5*29 - 2^2) = 16/141", "sums-swapped"),
        (LINE, "sum xy = 29; sum x^2 = 10; b = 0.1135", "sums-swapped"),
        (LINE, "Sxx = 9.2; Sxy = 22.2; b = 0.4144", "slope-inverted"),
        (LINE, "Sxx = 9.2; Sxy = 22.2; m = 0.4022", "x-on-y"),
        (LINE, "sum x^2 = 4", "square-of-sum"),
        (LINE, "sum xy = 34", "product-of-sums"),
        (LINE, "Sxy = -5", "correction-not-divided"),
        (LINE, "slope = 111/46; intercept = 4.365", "intercept-sign"),
        (LINE, "R^2 = 0.02954", "unexplained-share"),
        (STATS, "SSE = 75/46; s^2 = 0.4076", "degrees-of-freedom"),
        (STATS, "s = 0.5710", "degrees-of-freedom"),
        (STATS, "df = 4", "degrees-of-freedom"),
        (STATS, "t* = 1.96", "normal-quantile"),
        (STATS, "t* = 2.353", "one-tailed"),
        (STATS, "PI = [7.406, 11.94]", "intervals-confused"),
        (LINE | {"ridge": 2}, "A = [7 2\n2 12]", "intercept-penalised"),
        (LINE | {"weights": "1 2 1 2 1"}, "sum wxy = 29", "weights-ignored"),
        (GROWTH, "y = 2.475e^(0.4969x)", "not-transformed-back"),
        (GROWTH, "sum ln y = 7.532", "common-logarithm"),
    ],
)
def test_the_mistake_is_named(problem, work, mistake):
    checked = derive.fit(**problem).check(work.replace("; ", "\n"))
    verdicts = [(line.verdict, line.mistake) for line in checked.lines]
    assert verdicts[-1] == ("wrong", mistake), checked.render("text")
    assert checked.first_error == checked.lines[-1].line
    assert "Traceback" not in checked.render("md")


def test_what_follows_from_swapped_sums_is_not_blamed():
    checked = derive.fit(**LINE).check(
        "b = 16/141\na = 3.4 - 0.4(16/141) = 3.355\ny = 3.355 + 0.1135x"
    )
    assert [line.verdict for line in checked.lines] == ["wrong", "follows", "follows"]
    assert str(checked.lines[0].expected) == "111/46"


def seeded(rng):
    options = rng.choice(
        [
            {"stats": True, "predict": 9},
            {"stats": True, "degree": 2},
            {"weights": [rng.randint(1, 4) for _ in range(5)]},
            {"ridge": 2},
            {"no_intercept": True, "stats": True},
        ]
    )
    return derive.fit(x=rng.sample(range(1, 9), 5), y=rng.sample(range(1, 30), 5), **options)


def test_seeded_slips_are_located():
    assert locate_slips(seeded, range(many(16, 8))) > many(12, 5)


def test_seeded_right_work_raises_no_alarm():
    assert raise_no_alarm(seeded, range(many(16, 8))) > many(12, 5)


def test_seeded_work_with_rounded_logarithms_raises_no_alarm():
    for seed in range(many(8, 4)):
        solution = derive.fit(**(GROWTH, POWER)[seed % 2], predict=6)
        run = solution.problem.runs[("adjugate", "sums", "sxx", "cramer")[seed // 2]]
        checked = solution.check(working(run, seed, digits=7).text)
        assert checked.ok, checked.render("text")


@pytest.mark.parametrize("problem", [STATS, GROWTH, SUMS, LINE | {"ridge": 1}])
@pytest.mark.parametrize("method", ["adjugate", "sums", "sxx"])
def test_a_worksheet_filled_in_is_right_and_complete(problem, method):
    solution = derive.fit(**problem, method=method)
    steps = {step.id: step for step in solution.trace.walk()}
    lines = [
        f"{blank['name']} = {written(steps[blank['id']])}"
        for blank in solution.worksheet().data()["blanks"]
    ]
    checked = solution.check("\n".join(lines))
    assert checked.ok, checked.render("text")
    assert checked.complete
    assert len(checked.lines) == len(lines) > 2


def written(step):
    def number(value):
        return value if isinstance(value, int | Rational) else f"{float(real(value)):.8g}"

    if step.rule.name == "curve":
        return "{}e^({}x)".format(*map(number, step.value))
    if isinstance(step.value, Matrix | tuple):
        rows = getattr(step.value, "rows", [step.value])
        return "[" + "; ".join(", ".join(str(number(a)) for a in row) for row in rows) + "]"
    return step.value if step.rule.name == "equation" else number(step.value)
