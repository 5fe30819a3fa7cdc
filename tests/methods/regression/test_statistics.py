"""Tests and intervals against statsmodels, and what is said where they are not defined."""

from random import Random

import numpy as np
import pytest
lazy from scipy import stats
lazy from statsmodels.regression.linear_model import WLS

import derive
from derive.core.exact import rational, real
from derive.methods.regression.distributions import f_tail, t_quantile
from tests.methods.regression.test_fit import words
from tests.volume import many


def close(found, wanted):
    return np.array(found, dtype=float) == pytest.approx(np.asarray(wanted), rel=1e-7, abs=1e-12)


@pytest.mark.parametrize("seed", range(many(24, 6)))
def test_statistics_agree_with_statsmodels(seed):
    rng = Random(seed)
    count, level = rng.choice([6, 9, 40, 150]), rng.choice([0.9, 0.95, 0.99])
    model, features, degree = [
        ("polynomial", 1, 1),
        ("polynomial", 1, 3),
        ("polynomial", 2, 1),
        ("exponential", 1, 1),
        ("power", 1, 1),
        ("power", 2, 1),
    ][seed % 6]
    *x, y, w = ([rng.randint(5, 99) / 10 for _ in range(count)] for _ in range(features + 2))
    weighted, intercept = seed // 6 % 2, seed < 18
    point = [rng.randint(1, 12) for _ in x]
    is_line = features == degree == 1 and intercept
    result = derive.fit(
        x=x,
        y=y,
        model=model,
        degree=degree,
        no_intercept=not intercept,
        weights=w if weighted else None,
        method=rng.choice(["sums", "sxx"] if is_line else ["adjugate", "gauss", "cramer", "sums"]),
        stats=True,
        level=level,
        predict=[point],
    ).result

    def design(columns):
        columns = np.log(columns) if model == "power" else np.array(columns, dtype=float)
        powers = [c**k for k in range(1, degree + 1) for c in columns]
        return np.column_stack([np.ones(columns.shape[1])] * intercept + powers)

    there, back = (np.array, np.array) if model == "polynomial" else (np.log, np.exp)
    theirs = WLS(there(y), design(x), weights=w if weighted else 1.0).fit()
    assert close(result.coefficients, theirs.params)
    assert close(result.std_errors, theirs.bse)
    assert close([test.t for test in result.tests], theirs.tvalues)
    assert close([test.p_value for test in result.tests], theirs.pvalues)
    assert close([test.confidence_interval for test in result.tests], theirs.conf_int(1 - level))
    assert close(
        [result.sse, result.ssr, result.r_squared, result.adjusted_r_squared, result.residual_sd],
        [theirs.ssr, theirs.ess, theirs.rsquared, theirs.rsquared_adj, theirs.scale**0.5],
    )
    assert close([result.f, result.f_p_value], [theirs.fvalue, theirs.f_pvalue])
    new = theirs.get_prediction(design([[value] for value in point]), weights=1.0)
    (ours,) = result.predictions
    assert close([ours.value], back(new.predicted_mean))
    assert close([ours.confidence_interval], back(new.conf_int(alpha=1 - level)))
    assert close([ours.prediction_interval], back(new.conf_int(obs=True, alpha=1 - level)))
    if is_line and not weighted:
        assert close(result.r, np.corrcoef(design(x)[:, 1], there(y))[0, 1])


@pytest.mark.parametrize("freedom", [1, 2, 7, 300, 2_000_000])
def test_quantiles_and_tails_agree_with_scipy(freedom):
    for level in (rational(1, 100), rational(95, 100), rational(999_999, 10**6)):
        wanted = stats.t.isf(float(1 - level) / 2, freedom)
        assert float(real(t_quantile(level, freedom))) == pytest.approx(wanted, rel=1e-7)
    for f in (rational(1, 1000), rational(3), rational(200)):
        wanted = stats.f.sf(float(f), 3, freedom)
        assert float(real(f_tail(f, 3, freedom))) == pytest.approx(wanted, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("options", "undefined", "reason"),
    [
        ({"x": "1 2", "y": "3 5"}, "residual_sd", "they need more points"),
        ({"x": "1 2 3", "y": "4 4 4"}, "r_squared", "no variation to explain"),
        ({"x": "1 2 3", "y": "3 5 7"}, "f", "The fit is perfect"),
        ({"x": "2 2 2", "y": "3 5 6"}, "std_errors", "they have no standard errors"),
        ({"x": "1 2 3", "y": "3 5 6", "ridge": 1}, "tests", "biased on purpose"),
    ],
)
@pytest.mark.parametrize("method", ["adjugate", "sxx"])
def test_what_is_not_defined_is_explained(options, undefined, reason, method):
    solution = derive.fit(**options, stats=True, predict=2, method=method)
    assert getattr(solution.result, undefined) is None
    assert reason in words(solution)


def test_figures():
    line = derive.fit(x="1 2 3", y="3 5 6", stats=True).render("html")
    assert "The residuals." in line
    assert line.count("<svg") == 2
    assert "Observed against fitted" in derive.fit(x=["1 2 3 5", "1 0 2 2"], y="3 5 6 7").render(
        "html"
    )
