"""Textbook trees, the stopping rules, predictions and bad input."""

import json

import pytest
from sympy import Rational, sympify

import derive
from derive import InputError

XOR = {"a": "nnyy", "b": "nyny", "y": "FTTF"}
XOR = {name: list(cells) for name, cells in XOR.items()}


@pytest.fixture
def grow(shared_data):
    return lambda name, **options: derive.tree(shared_data / "trees" / f"{name}.csv", **options)


def values(solution):
    """The values of the steps in the JSON, by id."""

    def walk(steps):
        for step in steps:
            yield step["id"], step["value"]
            yield from walk(step.get("steps", ()))

    return dict(walk(json.loads(solution.render("json"))["steps"]))


def digits(text):
    return f"{float(sympify(text)):.4g}"


def shape(node):
    return (
        {node.feature: {c.branch: shape(c) for c in node.children}}
        if node.feature
        else node.prediction
    )


def words(solution, **options):
    return " ".join(solution.render("text", **options).replace("│", "").split())


def test_play_tennis_gives_the_textbook_tree(grow):
    solution = grow("play_tennis")
    assert shape(solution.result.tree) == {
        "Outlook": {
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            "Overcast": "Yes",
            "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
        }
    }
    found = values(solution)
    ids = ["impurity", *(f"gain[{f}]" for f in ("Outlook", "Humidity", "Wind", "Temperature"))]
    assert [digits(found[id]) for id in ids] == ["0.9403", "0.2467", "0.1518", "0.04813", "0.02922"]


def test_gain_ratio_needs_at_least_average_gain(grow):
    solution = grow("weather_numeric", criterion="gain-ratio")
    found = values(solution)
    assert solution.result.tree.feature == "outlook"
    assert digits(found["gain_ratio[outlook]"]) == "0.1564"
    assert digits(found["gain_ratio[temperature ≤ 84]"]) == "0.3055"


def test_restaurant_has_a_five_way_tie_and_an_empty_branch(grow):
    solution = grow("restaurant")
    root = solution.result.tree
    full = next(child for child in root.children if child.branch == "Full")
    assert [child.branch for child in root.children] == ["Some", "Full", "None"]
    assert digits(values(solution)["gain[Patrons]"]) == "0.5409"
    assert (full.feature, full.tied) == ("Hungry", ["Price", "Reservation", "Type", "WaitEstimate"])
    french = full.children[0].children[0]
    assert (french.branch, french.stop, french.prediction) == ("French", "empty", "Yes")
    assert "That class ties with No, and is taken because it comes first" in words(solution)


def test_a_tie_between_a_category_and_a_threshold_is_shown(grow):
    solution = grow("loan_default", criterion="gini")
    found = values(solution)
    assert found["gain[MaritalStatus]"] == found["gain[AnnualIncome ≤ 97.5]"] == "3/25"
    assert solution.result.tree.tied == ["AnnualIncome"]
    assert "MaritalStatus and AnnualIncome tie exactly" in words(solution)


def test_a_value_on_the_threshold_goes_left():
    result = derive.tree(x=[0.1, 0.5], y=[0, 1], predict="0.3").result
    assert (result.tree.threshold, result.predictions[0].value) == (Rational(3, 10), "0")


def test_a_threshold_is_never_rounded():
    assert "≤ 1234.56785" in words(derive.tree(x=[1234.5678, 1234.5679], y=["a", "b"]))


def test_xor_is_learned_through_a_gain_of_zero():
    solution = derive.tree(XOR)
    assert solution.result.accuracy == 1
    assert "The gain is 0" in words(solution)


@pytest.mark.parametrize(
    "table, options, stop, said",
    [
        ({"a": ["u", "v"], "y": ["T", "T"]}, {}, "pure", "are both of one class"),
        ({"a": ["u", "u"], "y": ["T", "F"]}, {}, "no-feature", "agree in every feature"),
        (XOR, {"max_depth": 0}, "max-depth", "depth limit is reached"),
        (XOR, {"min_samples_leaf": 3}, "min-samples-leaf", "fewer than 3 rows"),
        (XOR, {"min_impurity_decrease": "0.01"}, "min-impurity-decrease", "That is below 0.01"),
    ],
)
def test_each_leaf_says_why_it_stopped(table, options, stop, said):
    solution = derive.tree(table, x=[*table][:-1], **options)
    assert (solution.result.tree.stop, solution.result.tree.prediction) == (stop, table["y"][0])
    assert said in words(solution)


def test_a_decrease_equal_to_the_least_is_enough():
    table = {"x": [5, 6, 7, 8], "y": ["a", "a", "b", "b"]}
    assert derive.tree(table, criterion="gini", min_impurity_decrease="1/2").result.leaves == 2


def test_an_empty_branch_does_not_count_against_the_leaf_size(grow):
    full = grow("restaurant", x=["Patrons", "Price"], min_samples_leaf=2).result.tree.children[1]
    assert [child.rows for child in full.children] == [2, 4, 0]


def test_the_target_decides_the_criterion():
    def criterion(y):
        return derive.tree(x=list(range(len(y))), y=y).problem.method

    targets = [1, 2, 1], [1, 2.5, 1], list(range(10)), list(range(11))
    assert list(map(criterion, targets)) == ["entropy", "variance", "entropy", "variance"]


def test_a_regression_tree_predicts_means():
    result = derive.tree(x=[1, 2, 3, 4], y=[1, 1.5, 7, 9], max_depth=1, predict=[0, 9]).result
    assert [p.value for p in result.predictions] == [Rational(5, 4), 8]
    assert result.mse == Rational(17, 32)


def test_codes_can_be_categories():
    table = {"zone": [3, 1, 2, 3], "y": ["a", "a", "b", "a"]}
    result = derive.tree(table, categorical="zone", predict=[[2.0]]).result
    assert shape(result.tree) == {"zone": {"3": "a", "1": "a", "2": "b"}}
    assert result.predictions[0].path == ["zone = 2"]


@pytest.mark.parametrize(
    "row",
    [
        "Sunny Cool High Strong",
        "sunny, cool , HIGH,strong",
        "Sunny; Cool; High; Strong",
        "humidity=High, Outlook = Sunny",
        "Outlook=Sunny Humidity=High",
        ["Sunny", "Cool", "High", "Strong"],
        {"outlook": "Sunny", "Humidity": "High"},
    ],
    ids=str,
)
def test_a_row_to_predict_is_read_as_it_is_typed(grow, row):
    (prediction,) = grow("play_tennis", predict=row).result.predictions
    assert (prediction.value, prediction.path) == ("No", ["Outlook = Sunny", "Humidity = High"])


def test_a_category_may_hold_a_comparison():
    table = {"age": ["<=30", ">30"], "job": ["no", "no"], "y": ["a", "b"]}
    result = derive.tree(table, x=["age", "job"], predict=["<=30, no", "age=>30"]).result
    assert [p.value for p in result.predictions] == ["a", "b"]


def test_an_unseen_category_is_explained(grow):
    solution = grow("play_tennis", predict="Sunny, Cool, Damp, Weak")
    assert solution.result.predictions[0].unseen == "Humidity"
    assert "none of its rows had the value Damp" in words(solution)


@pytest.mark.parametrize("counts", ["9 5", "[9+, 5-]", [9, 5], None])
def test_class_counts_alone(counts):
    result = derive.tree(counts=counts, split=["2 3; 4 0; 3 2", "Wind: 6 2; 3 3"]).result
    assert {name: digits(gain) for name, gain in result.gains.items()} == {
        "A": "0.2467",
        "Wind": "0.04813",
    }
    assert result.tree.feature == "A"


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({}, "needs a table"),
        (
            {"counts": "9 5", "split": "2 3; 4 0"},
            "add up to the class counts 6 3, but the node has 9 5",
        ),
        ({"counts": "9 5", "split": "9 5; 0 0"}, "two branches with rows"),
        ({"counts": "0.5 0.5"}, "not a number of rows"),
        ({"counts": "0 0"}, "no rows"),
        ({"counts": "1e30 1"}, "Too many rows"),
        ({"counts": "9 5", "max_depth": 2}, "cannot be used with --max-depth"),
        ({"split": ["a: 1 0; 0 1", "a: 0 1; 1 0"]}, "same name"),
        ({"table": XOR, "criterion": "variance"}, "needs a numeric target"),
        ({"table": XOR, "min_samples_leaf": 0}, "whole number of rows"),
        ({"table": XOR, "min_impurity_decrease": -1}, "not negative"),
        ({"table": XOR, "predict": "n"}, "one value for each of 'a, b', and has 1"),
        ({"table": XOR, "predict": "a=n"}, "needs a value for 'b'"),
        ({"table": XOR, "predict": "c=n"}, "no feature 'c'"),
        ({"x": [1, 2], "y": [0, 1], "predict": "warm"}, "--predict"),
        ({"x": list(range(300)), "y": [0, 1] * 150}, "levels deep"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        derive.tree(**arguments)
