import inspect
import json
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

import derive


def test_python_values_are_exact():
    solution = derive.det([[0.1, Fraction(1, 3)], [Decimal("0.3"), sympy.sqrt(2)]])
    assert solution.result.det == sympy.sqrt(2) / 10 - sympy.Rational(1, 10)


def test_json_holds_the_result_and_the_steps():
    solution = derive.inverse("1 3 0; -2 -5 2; 1 4 3")
    data = json.loads(solution.render("json"))
    assert (data["format"], data["kind"]) == (1, "inverse")
    assert data["result"]["inverse"][0] == ["-23", "-9", "6"]
    cofactors = next(step for step in data["steps"] if step["id"] == "cofactors")
    assert {"id": "cofactor[1,2]", "value": "8"}.items() <= cofactors["steps"][1].items()
    assert json.loads(solution.render("json", detail="answer"))["steps"] == []


def test_json_keeps_a_letter_apart_from_sympys_constant_of_that_name():
    text = derive.det("E 1; 1 I").data()["result"]["det"]
    assert sympy.sympify(text) == sympy.Symbol("E") * sympy.Symbol("I") - 1


def test_each_detail_says_more_than_the_one_before():
    solution = derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2)
    pages = [solution.render(detail=d) for d in ("answer", "brief", "normal", "full")]
    assert [len(page) for page in pages] == sorted({len(page) for page in pages})
    assert all("2.25 − 1.55x + 1.25x²" in page for page in pages)


def test_presentation_may_be_given_with_the_problem():
    assert "9/4" in derive.fit(x="1 2 3 4", y="2 4 9 16", degree=2, numbers="fraction").render()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metod": "gauss"}, "Did you mean 'method'"),
        ({"method": "magic"}, "choose from adjugate, gauss"),
        ({"digits": 0}, "whole number from 1"),
        ({"digits": 2.5}, "whole number from 1"),
        ({"complex": "no"}, "true or false"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(derive.InputError, match=message):
        derive.inverse("1 2; 3 4", **options)


def test_a_function_shows_its_options():
    assert inspect.signature(derive.fit).parameters["degree"].default == 1


def test_a_star_import_gives_every_public_name():
    names = {}
    exec("from derive import *", names)
    assert names.keys() - {"__builtins__"} == set(dir(derive)) >= {"fit", "mark", "InputError"}
    assert names["InputError"] is derive.InputError
