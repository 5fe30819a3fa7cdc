import csv
import json
import shutil
from pathlib import Path

import pytest

import derive
from derive.classroom import marker, scripts

SHEET = '[[problem]]\nkind = "det"\nA = "1 2; 3 4"\n[[problem]]\nkind = "det"\nA = "2 1; 1 3"\n'
FIRST, SECOND = "det = 1*4 - 2*3 = -2", "det = 2*3 - 1*1 = 5"
RIGHT = f"variant = 2\nproblem 1\n{FIRST}\nproblem 2\n{SECOND}\n"


@pytest.fixture
def week(make):
    return make(SHEET, variants=2)


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def test_scripts_as_students_type_and_save_them(week, hand_in):
    headings = [
        "Problem {}.", "PROBLEM {}:", "Question {}", "Q{}", "q{}", "Q{})", "## Problem {}", "{}.",
        "**Problem {}**", "problem{}", "Problem #{}", "Problem {} (10 points)", "Exercise {}",
        "--- problem {} ---", "problem\xa0{}", "Problem {} - a determinant",
        r"\section{{Problem {}}}",
    ]  # fmt: skip
    texts = [f"variant = 2\n{h.format(1)}\n{FIRST}\n{h.format(2)}\n{SECOND}" for h in headings]
    variants = ["Variant: 2", "variant 02", "VARIANT=2", "# Variant 2", "**Variant:** 2"]
    variants += ["Name = Ann 7\n\n variant = 2  # mine", "Ann Lee, variant 2", "variant,2"]
    texts += [RIGHT.replace("variant = 2", variant) for variant in variants]
    texts += [
        f"variant = 2\nproblem 2\n{SECOND}\nproblem 1\n{FIRST}",
        f"variant = 2\nProblem 1: {FIRST}\nQ2. {SECOND}",
        f"variant = 2\nproblem 1\n# problem 2\nProblem 2 was harder\n{FIRST}\nproblem 2\n{SECOND}",
        RIGHT.replace("\n", "\r\n"),
        RIGHT.replace("\n", "\r"),
    ]
    texts += [f"{RIGHT}# é".encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    rows = derive.mark(week, hand_in({f"{k}.txt": t for k, t in enumerate(texts)})).rows
    assert {texts[int(row.student)] for row in rows if row[1:] != (2, [10, 10], 20, "")} == set()


def test_a_vector_of_qr_is_not_a_heading():
    script = scripts.split("problem 1\nq2:\n[1; 0]\nQ2 = [1; 0]\nproblem 2\nx", 1, 2)
    assert script.work == {1: "\nq2:\n[1; 0]\nQ2 = [1; 0]", 2: "\n" * 5 + "x"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 variant = 1", "not plain text"),
        (bytes(range(256)), "not plain text"),
        (" \n", "empty"),
        (RIGHT.replace("variant = 2", ""), "which sheet"),
        (RIGHT.replace("= 2\n", "= 9\n"), "variant 9, but the sheet has 1 to 2"),
        (RIGHT + "variant = 1", "both variant 1 and variant 2"),
        (RIGHT + "problem 3\n", "Line 6 heads problem 3"),
        (f"variant = 1\n{FIRST}", "which work is for which problem"),
        (RIGHT + "det = 5\n" * 600, "more than 500 claims"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_gets_a_reason_and_no_zero(week, hand_in, content, cause):
    marks = derive.mark(week, hand_in({"bad.txt": content, "good.txt": RIGHT}), format="text")
    bad, good = table(marks.table).values()
    assert [bad[name] for name in ("variant", "problem_1", "problem_2", "total")] == [""] * 4
    assert bad["first_error"].startswith("not marked") and cause in bad["first_error"]
    assert good["total"] == "20"
    assert "bad: not marked" in marks.summary.render()


def test_a_fault_in_the_checker_costs_one_script(week, hand_in, monkeypatch):
    checked = marker.Checked
    monkeypatch.setattr(
        marker, "Checked", lambda s, text: 1 / 0 if "#" in text else checked(s, text)
    )
    rows = derive.mark(week, hand_in({"a.txt": RIGHT + "#", "b.txt": RIGHT})).rows
    assert [row.total for row in rows] == [None, 20]


def test_a_blank_work_file_scores_nothing_and_filled_in_scores_all(week, hand_in):
    blank = (week / "students" / "work-01.txt").read_text(encoding="utf-8")
    filled = blank.replace("\ndet(A) = \n", f"\n{FIRST}\n", 1).replace("\ndet(A) = ", f"\n{SECOND}")
    rows = derive.mark(week, hand_in({"a.txt": blank, "b.txt": filled})).rows
    assert [row[1:] for row in rows] == [(1, [0, 0], 0, ""), (1, [10, 10], 20, "")]


def test_lines_that_were_not_checked_are_pointed_out(week, hand_in):
    marks = derive.mark(week, hand_in({"a.txt": f"det = 3\n{RIGHT}dett = 4 +* 2"}))
    assert marks.rows[0].first_error == "lines 1 and 7 not checked"
    assert "a: lines 1 and 7 could not be checked" in marks.summary.render()


def test_names_stay_text_and_nobody_is_lost(week, hand_in):
    names = ["=1+1.txt", "@a;=b.txt", "-x.txt", 'Zoë, "Z".txt', "a\x1b[2J.txt", "<b>#$x$.txt"]
    names += ["ann.txt", "ann.md", "Bo_123_file/work-02.txt", "n" * 250 + ".txt", ".DS_Store"]
    marks = derive.mark(week, hand_in(dict.fromkeys(names, RIGHT)), format=["html", "pdf"])
    assert set(table(marks.table)) == {
        *("'=1+1", "'@a;'=b", "'-x", 'Zoë, "Z"', "a\\x1b[2J", "<b>#$x$"),
        *("ann.txt", "ann.md", "Bo_123_file", "n" * 250),
    }
    assert len(list(marks.feedback.glob("*.pdf"))) == 10
    assert "&lt;b&gt;#$x$" in (marks.feedback / "<b>#$x$.html").read_text(encoding="utf-8")


def test_a_script_named_like_another_file_is_not_lost(hand_in):
    names = ["a.md", "a.txt", "a.txt.bak"]
    assert list(scripts.find(hand_in(dict.fromkeys(names, RIGHT)), [])) == names


def test_a_branch_on_a_column_named_student_is_work(make, hand_in):
    rows = "yes,a,y\n" * 3 + "yes,b,n\n" + "no,a,n\n" * 4 + "no,b,y\n"
    week = make(f"[[problem]]\nkind = 'tree'\ntable = '''Student,sky,buys\n{rows}'''")
    top = "ID = 123\nEntropy(S) = 0.991\nsplit = student\nstudent = no\n"
    work = {"a.txt": top + "Gain(sky) = 0.722", "b.txt": top + "Entropy(S) = 0.811"}
    right, wrong = derive.mark(week, hand_in(work), format="json").rows
    assert right.first_error == "" and wrong.first_error.startswith("problem 1, line 5")


def test_edited_marks_are_kept_and_own_ones_replaced(week, hand_in):
    answers = hand_in({"a.txt": RIGHT.replace(SECOND, "det = 5")})
    output = answers / "marks.csv"
    derive.mark(week, answers, output)
    assert derive.mark(week, answers, output, answer=0.5).rows[0].total == 15
    output.write_text(edited := output.read_text().replace("15", "16"))
    with pytest.warns(derive.OutputWarning, match="kept as .*marks-edited-1.csv"):
        derive.mark(week, answers, output)
    assert (answers / "marks-edited-1.csv").read_text() == edited
    assert [(row.student, row.total) for row in derive.mark(week, answers, output).rows] == [
        ("a", 13)
    ]


def test_the_sheets_rule_reaches_the_marks(make, hand_in):
    week = make(f"[marking]\nanswer = 0.5\n{SHEET}marking = {{ answer = 1 }}")
    answers = hand_in({"a.txt": "problem 1\ndet = -2\nproblem 2\ndet = 5"})
    assert derive.mark(week, answers).rows[0].points == [5, 10]


def test_any_number_that_a_sheet_takes_is_read_back(make, hand_in):
    week = make(f"points = '0.00001'\n{SHEET}")
    assert derive.mark(week, hand_in({"a.txt": "Q1\nQ2"}), format="json").rows[0].total == 0


def test_a_record_in_format_1_is_still_marked(tmp_path, hand_in):
    shutil.copy(Path(__file__).with_name("problems-1.json"), tmp_path / "problems.json")
    work = "variant = 2\nproblem 1\ny = 2.25 - 1.55x + 1.25x^2\nproblem 2\ndet = 3\nproblem 3\n"
    (row,) = derive.mark(tmp_path, hand_in({"a.txt": work})).rows
    assert (list(map(float, row.points)), row.first_error) == ([3, 1.4, 0], "")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format '2'.*Upgrade"),
        ({"variants": [{"problems": []}]}, "damaged"),
        ({"variants": []}, "damaged"),
        ({"files": 3}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_used_is_refused(week, hand_in, change, message):
    path = week / "keys" / "problems.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(derive.InputError, match=message):
        derive.mark(week, hand_in({"a.txt": RIGHT}))


def test_wrong_places_are_refused(week, hand_in, tmp_path):
    answers = hand_in({"a.txt": RIGHT})
    for arguments, options, message in [
        ((answers, week), {}, "no keys/problems.json"),
        ((week, tmp_path / "none"), {}, "no folder of scripts"),
        ((week, answers, answers / "a.txt"), {}, "ending in .csv"),
        ((week, answers), {"feedback": answers}, "folder of their own"),
        ((week, answers), {"slips": 1}, "Did you mean 'slip'"),
    ]:
        with pytest.raises(derive.InputError, match=message):
            derive.mark(*arguments, **options)
    assert [path.name for path in answers.iterdir()] == ["a.txt"]


def test_work_for_another_variant_is_pointed_out(make, hand_in):
    week = make('[[problem]]\nkind = "inverse"\nrandom = true\n', variants=4)
    drawn = json.loads((week / "keys/problems.json").read_text())["variants"][2]["problems"][0]
    inverse = derive.inverse(drawn["A"]).result.inverse
    work = f"det = {derive.det(drawn['A']).result.det}\ninverse = {inverse.tolist()}"
    marks = derive.mark(week, hand_in({f"v{k}.txt": f"variant = {k}\n{work}" for k in (1, 3)}))
    assert marks.rows[0].first_error.endswith("the work fits variant 3")
    assert marks.rows[1].first_error == ""
    assert "v1: marked as variant 1, but the work fits variant 3" in marks.summary.render("text")


def test_a_student_number_is_quoted_as_text(week, hand_in):
    marks = derive.mark(week, hand_in({"007.txt": RIGHT}))
    assert marks.table.read_text().splitlines()[1] == '"007",2,10,10,20,""'
