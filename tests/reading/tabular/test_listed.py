"""Data from Python, or typed without a table."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from derive.core.errors import InputError
from derive.core.exact import rational
from derive.reading.datasets import read_dataset
from derive.reading.trees import read_rows


def read(table=None, purpose="fit", **options):
    data = read_dataset(table, purpose=purpose, **options)
    return {
        column.name: " ".join(map(str, column.values()))
        if hasattr(column, "scale")
        else [column.categories[code] for code in column.codes]
        for column in (*data.features, data.target)
    }


@pytest.mark.parametrize(
    "x",
    [
        "0.1 2 3",
        ["1/10, 2, 3"],
        "0,1; 2; 3",
        [0.1, 2, 3.0],
        ["0.1", "2", "3"],
        (Fraction(1, 10), Decimal(2), sympy.Integer(3)),
        [[0.1, 2, 3]],
        [[0.1], [2], [3]],
        sympy.Matrix([0.1, 2, 3]),
        {"x": "0.1 2 3"},
    ],
)
def test_one_feature(x):
    assert read(x=x, y=range(3)) == {"x": "1/10 2 3", "y": "0 1 2"}


@pytest.mark.parametrize(
    "x",
    [["1 2 3", "4 5 7"], [[1, 2, 3], [4, 5, 7]], [(1, 4), (2, 5), (3, 7)], ["1 2 3", [4, 5, 7]]],
)
def test_features_are_told_from_points_by_the_length_of_y(x):
    assert read(x=x, y="0 1 2") == {"x1": "1 2 3", "x2": "4 5 7", "y": "0 1 2"}


def test_a_square_array_has_a_point_in_each_row_but_square_lists_are_ambiguous():
    assert read(x=sympy.Matrix([[1, 2], [3, 4]]), y=[0, 1])["x1"] == "1 3"
    assert read(x=["1 2", "3 4"], y=[0, 1])["x1"] == "1 2"
    with pytest.raises(InputError, match="points or features"):
        read(x=[[1, 2], [3, 4]], y=[0, 1])


def test_constants_stay_exact():
    assert read(x="exp(1) 1", y=[2, 2 * sympy.E]) == {"x": "E 1", "y": "2 2*E"}
    assert read(x="sqrt(2) pi 2^(1/3)", y=[1 + sympy.sqrt(3), sympy.pi / 2, sympy.log(2)]) == {
        "x": "sqrt(2) pi 2**(1/3)",
        "y": "1 + sqrt(3) pi/2 log(2)",
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"x": "1 2 3"}, "values of --y"),
        ({"x": "1 2 3", "y": "1 2"}, "--x has 3 values, but --y has 2"),
        ({"x": ["1 2", "1 2 3"], "y": "1 2"}, "number 2 has 3 values"),
        ({"x": "1 two 3", "y": "1 2 3"}, "'two' is not a number"),
        ({"x": ["a", "b"], "y": [1, 2]}, "Value 1 of x: 'a' is not a number"),
        ({"x": [1, 2], "y": [1, float("nan")]}, "Value 2 of y.*--drop-missing"),
        ({"x": [1, 2], "y": [1, float("inf")]}, "Value 2 of y"),
        ({"x": [1, 2], "y": [1, 10**5000]}, "digits"),
        ({"x": [], "y": []}, "no values"),
        ({"x": 3, "y": 4}, "list of values"),
        ({"x": {1, 2}, "y": [1, 2]}, "no order"),
        ({"x": [[1, 2], [3], [4, 5]], "y": [1, 2, 3]}, "Row 2 of x"),
        ({"x": [1, 2], "y": [1, 2], "weights": [1]}, "--weights has 1"),
    ],
)
def test_bad_values(options, message):
    with pytest.raises(InputError, match=message):
        read(**options)


def test_gaps_are_dropped_with_their_weights():
    data = read_dataset(
        None, purpose="fit", x="1 NA 3 4", y=[1, 2, None, 4], weights="5 6 7 8", drop_missing=True
    )
    assert (data.dropped, data.weights.values(), data.from_table) == ((2, 3), [5, 8], False)


def test_labels_for_a_tree():
    found = read(
        purpose="tree",
        x={
            "sky": "light rain, sun, Sun",
            "wait": "0-10 10-30 >60",
            "code": [1, 2, 1],
            "t": "1 2 3",
        },
        y=[True, False, True],
        categorical=["code"],
    )
    assert found == {
        "sky": ["light rain", "sun", "sun"],
        "wait": ["0-10", "10-30", ">60"],
        "code": ["1", "2", "1"],
        "t": "1 2 3",
        "y": ["True", "False", "True"],
    }
    assert read(purpose="tree", x=["light rain", "sun"], y="a b")["x"] == ["light rain", "sun"]


@pytest.mark.parametrize(
    "table",
    [
        {"x": [1, 2, 4], "y": (0.5, Fraction(1, 3), "2")},
        {"x": "1 2 4", "y": "1/2 1/3 2"},
        [{"x": 1, "y": 0.5}, {"y": "1/3", "x": 2}, {"x": 4, "y": 2}],
        {"x": {0: 1, 1: 2, 2: 4}, "y": {2: 2, 0: 0.5, 1: "1/3"}},
        [["x", "y"], [1, 0.5], [2, Fraction(1, 3)], [4, 2]],
        iter([(1, 0.5), (2, Fraction(1, 3)), (4, 2)]),
    ],
)
def test_pythons_tables(table):
    assert read(table) == {"x": "1 2 4", "y": "1/2 1/3 2"}


def test_an_array_keeps_its_dates_its_mask_and_its_short_decimals():
    table = {
        "when": np.array(["2024-01-01", "2024-01-03", "2024-01-04"], dtype="datetime64[ns]"),
        "x": np.ma.array([0.1, -999, 2], mask=[0, 1, 0], dtype="float32"),
        "y": [1, 2, 4],
    }
    assert read(table, drop_missing=True) == {"x": "1/10 2", "y": "1 4"}
    features = read_dataset(None, purpose="tree", x=[1, 2], y="a b").features
    assert read_rows(np.array([0.1], dtype="float32"), features) == [{"x": rational(1, 10)}]


def test_two_rows_from_python_are_two_points():
    assert read([[1, 2, 3], [4, 5, 7]]) == {"x1": "1 4", "x2": "2 5", "y": "3 7"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "'y' has 1 value"),
        ([{"x": 1, "y": 2}, {"x": 2}], "row 2, column 'y'"),
        ({}, "no rows"),
        ([1, 2, 3], "list of values"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(InputError, match=message):
        read(table)
