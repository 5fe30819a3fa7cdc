"""Students' work on trees."""

import pytest

import derive
from tests.checking.trials import locate_slips, raise_no_alarm
from tests.methods.trees import tables
from tests.volume import many


@pytest.fixture
def check(shared_data):
    def run(name, work, **options):
        return derive.tree(shared_data / "trees" / f"{name}.csv", **options).check(work)

    return run


def verdicts(checked):
    return [line.verdict for line in checked.lines]


def test_a_textbook_working_with_its_cut_digits_is_right(check):
    work = r"""
    Entropy(S) = -9/14 log2(9/14) - 5/14 log2(5/14) = 0.940
    Info([2,3]) = 0.971
    H(Overcast) = 0
    Entropy(S | Outlook) = 5/14*0.971 + 5/14*0.971 = 0.694
    Gain(Outlook) = 0.246
    Gain(S, Humidity) = 0.151
    IG(Wind) = 0.048
    split = Outlook
    Overcast = Yes
    Gain(Sunny, Humidity) = 0.970
    Gain(S_{sunny}, Wind) = 0.019
    split = Humidity
    Outlook = Rain:
    Gain(Wind) = 0.971
    split = wind
    """
    checked = check("play_tennis", work)
    assert checked.ok and checked.complete and len(checked.lines) == 14


@pytest.mark.parametrize(
    "counts, criterion, work, mistake",
    [
        ("2 3", "entropy", "entropy = 0.292", "log-base-10"),
        ("2 3", "entropy", "H(S) = 0.673", "log-base-e"),
        ("5 12 3", "gini", "Gini = 0.445", "gini-not-subtracted"),
        ("4 0", "entropy", "Entropy(S) = 1", "pure-entropy"),
        ("9 5", "entropy", "Entropy(S) = 0.985", "miscounted"),
        ("9 5", "entropy", "Entropy(S) = 0.123", None),
    ],
)
def test_a_mistake_in_an_impurity_is_named(counts, criterion, work, mistake):
    (line,) = derive.tree(counts=counts, criterion=criterion).check(work).lines
    assert (line.verdict, line.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "gain, mistake",
    [("0.293", "unweighted"), ("0.0743", "log-base-10"), ("-0.039", "pure-entropy")],
)
def test_a_mistake_in_unwritten_steps_is_named(check, gain, mistake):
    assert check("play_tennis", f"Gain(Outlook) = {gain}").lines[0].mistake == mistake


def test_the_work_goes_on_along_a_tied_split(check):
    work = """
    Gini(AnnualIncome <= 80) = 0.343
    split = AnnualIncome <= 97.5
    AnnualIncome <= 97.5:
    Gini(S) = 0.5
    split = AnnualIncome < 80
    """
    checked = check("loan_default", work, criterion="gini")
    assert checked.ok and checked.complete


def test_a_wrong_split_costs_once(check):
    checked = check("play_tennis", "split = Wind\nGain(Weak, Outlook) = 0.467\nsplit = Outlook")
    assert [verdict == "wrong" for verdict in verdicts(checked)] == [True, False, False]
    assert "0.04813" in checked.render("text")


def test_a_split_follows_from_a_wrong_gain(check):
    checked = check("play_tennis", "Gain(Wind) = 0.48\nsplit = Wind")
    assert verdicts(checked) == ["wrong", "follows"]


def test_a_subset_may_be_named_by_either_side(check):
    for side in ("in {Divorced, Single}", "= Married"):
        assert check(
            "loan_default", f"split = MaritalStatus {side}", criterion="gini", binary=True
        ).ok
    wrong = check("loan_default", "split = MaritalStatus = Single", criterion="gini", binary=True)
    assert verdicts(wrong) == ["wrong"]


def test_a_worksheet_gives_nothing_away_and_is_read_back(shared_data):
    solution = derive.tree(shared_data / "trees" / "loan_default.csv", criterion="gini")
    sheet = solution.worksheet().render("text")
    assert "97.5" not in sheet and "S1" not in sheet
    filled = sheet.replace("Gini(S | HomeOwner = Yes) = ", "Gini(S | HomeOwner = Yes) = 0")
    filled = filled.replace("Gain(S, AnnualIncome) = ", "Gain(S, AnnualIncome) = 0.12")
    filled = filled.replace("split(S) = ", "split(S) = MaritalStatus")
    assert verdicts(solution.check(filled)) == ["correct"] * 3


def draw(rng):
    target, options = tables.options(rng)
    return derive.tree(tables.mixed(rng, rng.randint(4, 8), target, colours=3), **options)


def test_a_slip_is_located_and_nothing_after_it_is_blamed():
    assert locate_slips(draw, range(many(24, 5))) > many(18, 2)


def test_right_work_raises_no_alarm():
    assert raise_no_alarm(draw, range(many(24, 5))) > many(18, 2)


def test_branches_may_be_headed_inside_a_nodes_own_work(check):
    work = """
    Outlook = Sunny:
    Entropy = 0.971
    Humidity = High:
    p(Yes) = 3/7
    Entropy = 0.985
    Gain(S, Humidity) = 0.151
    So Outlook is the root.
    Sunny:
    Gain(Humidity) = 0.971
    """
    checked = check("play_tennis", work)
    assert checked.ok and len(checked.lines) == 6


@pytest.mark.slow
def test_any_threshold_and_node_can_be_claimed_whatever_the_page_shows():
    solution = derive.tree(x=list(range(60)), y=list("aab" * 20), criterion="gini")
    assert "30.5" not in solution.render("text")
    # The first 31 rows have the counts 21, 10, and the other 29 have 19, 10.
    assert verdicts(solution.check("Weighted(x <= 30.5) = (420/31 + 380/29)/60")) == ["correct"]
    node, headings = solution.result.tree, []
    while node.children and any(child.children for child in node.children):
        node = next(child for child in node.children if child.children)
        headings.append(f"x {node.branch}")
    assert len(headings) > 30
    assert solution.check("\n".join([*headings, f"split = x <= {float(node.threshold)}"])).ok


def test_a_slip_in_a_features_gain_is_not_undone_by_its_other_thresholds():
    table = {"x": [1, 2, 3, 4], "c": list("uvuv"), "y": list("abba")}
    checked = derive.tree(table, x=["x", "c"], criterion="gini").check("Gain(x) = -1\nsplit = c")
    assert verdicts(checked) == ["wrong", "follows"]
