"""A page has the digits that make its numbers of use, and no digits that are not known."""

import re
from decimal import ROUND_HALF_UP, Decimal

import pytest

import derive
from derive.core import reals
from derive.core.exact import rational
from tests.methods.regression.test_fit import words

NEAR = {"x": "1 2 3 4", "y": "1002.001 1004 1005.998 1008.002", "method": "sums", "stats": True}


def test_the_ends_of_a_narrow_interval_differ():
    assert "from 1006.990 to 1007.011 for a new" in words(
        derive.fit(**NEAR, predict=3.5), detail="answer"
    )


@pytest.mark.parametrize(
    "problem",
    [
        {"x": "2 3 5 6 8 9 9 14", "y": "41 50 54 63 70 79 74 89", "predict": 10},
        {"x": "1 2 3 4", "y": "1 4 3 7", "predict": "0.3"},
        {**NEAR, "predict": 3.5},
    ],
)
def test_a_printed_centre_and_margin_add_up_to_the_printed_ends(problem):
    text = words(derive.fit(**problem | {"method": "sxx", "stats": True})).replace("−", "-")
    found = re.findall(r"(\S+) ± (\S+), which runs from (\S+) to (\S+)\.", text)
    assert len(found) == 3
    for interval in found:
        centre, margin, low, high = map(Decimal, interval)
        assert (centre - margin).quantize(low, ROUND_HALF_UP) == low
        assert (centre + margin).quantize(high, ROUND_HALF_UP) == high


def test_a_fitted_value_has_the_digits_that_show_its_residual():
    text = words(derive.fit(x="1 2 4", y="1002.001 1004 1008.002", method="sums", stats=True))
    assert "1002.001 1002.00043 0.0005714" in text


def test_a_margin_follows_from_its_printed_factors():
    text = words(derive.fit(x="1 2 3", y="1 2 5", degree=0, method="sums", stats=True))
    assert "4.3027·1.2019 ≈ 5.171" in text


def test_a_multiplier_has_the_digits_that_its_curve_needs():
    solution = derive.fit(x="1 2 3", y="1.0055 1.0056 1.0057", model="exponential")
    assert "y ≈ 1.0054e" in words(solution, detail="answer")


def test_a_substitution_has_as_many_digits_as_the_equation():
    solution = derive.fit(
        x=[1700000000, 1700000001, 1700000006], y="1 2 4", method="sxx", predict=1700000002
    )
    assert "0.467741935484·1700000002" in words(solution)


def test_a_perfect_fit_has_no_intervals_of_no_width():
    text = words(derive.fit(x="1 2 3", y="3 5 7", method="sums", stats=True, predict=4))
    assert "shrink to this one value" in text
    assert "9 to 9" not in text


def test_a_point_of_weight_zero_is_outside_the_data():
    solution = derive.fit(x="1 2 3 50", y="2 4 7 3", weights="1 1 1 0", predict=20, method="sums")
    assert solution.result.predictions[0].extrapolation
    page = solution.render("html")
    assert "Points of weight zero are left out" in page
    assert ">50</text>" not in page


def test_small_logarithms_of_a_long_table_are_not_lost():
    y = ["1." + "0" * 39 + "1"] * 101
    result = derive.fit(x=[1, 2] * 50 + [1], y=y, model="exponential", no_intercept=True).result
    assert float(result.sse) == pytest.approx((101 - 151**2 / 251) * 1e-80, rel=1e-9, abs=0)


def test_a_sum_with_hardly_a_sure_digit_is_zero():
    near = reals.about(reals.ln(rational(2)).close + rational(3, 10**70), rational(1, 10**70))
    assert near - reals.ln(rational(2)) == 0


def test_the_root_of_a_long_expression_is_left_as_it_is(monkeypatch):
    logs = [reals.ln(rational(k)) for k in range(2, 14)]
    long = sum(z * z for z in logs[1:]) + 1 / logs[0]
    wanted = float(long.close) ** 0.5
    expression = long.expression
    monkeypatch.setattr(type(expression), "_eval_power", None)
    root = reals.sqrt(long).expression
    monkeypatch.undo()
    assert float(root) == pytest.approx(wanted)


def test_a_check_in_rounded_matrices_shows_its_product():
    text = words(derive.fit(x="1 2 3", y="1 2 5", model="exponential"))
    assert "Xᵀε ≈" in text
