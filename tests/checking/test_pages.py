"""The report and the worksheet, as a student gets them."""

import json
import re
from pathlib import Path

import pytest

import derive
from derive.cli import main
from derive.rendering import formats, report
from derive.rendering.environment import BUILT_IN
from derive.rendering.wording import Voice

QUADRATIC = {"x": [1, 2, 3, 4], "y": [2, 4, 9, 16], "degree": 2}
WORK = "X'y = [31; 101; 355]\n\ndet = 80\nC12 = 540\nSSEE = 1\n"


def test_the_report_leads_with_the_first_mistake_and_works_its_step():
    text = " ".join(derive.fit(**QUADRATIC).check(WORK).render().split())
    order = ["first mistake is on line 4", "sign was left out", "3540 − 3000", "Did you mean SSE?"]
    places = [text.index(words) for words in order]
    assert places == sorted(places)


def test_json():
    check = json.loads(derive.fit(**QUADRATIC).check(WORK).render("json"))["check"]
    assert (check["ok"], check["complete"], check["first_error"]) == (False, False, 4)
    wanted = {"line": 4, "verdict": "wrong", "mistake": "sign-omitted", "expected": "-540"}
    assert wanted.items() <= check["lines"][2].items()
    assert check["lines"][0]["expected"] == ["31", "101", "355"]


def test_the_right_value_can_be_held_back():
    checked = derive.det("0 1 5; 3 -6 9; 2 6 1").check("C13 = 31\ndet = 170\ndet = 15 + 150 = 1")
    documents = [checked.document(Voice(), reveal=False)]
    documents += [report.remark(line, Voice(), reveal=False) for line in checked.report.lines]
    text = "".join(formats.write(d, "text", formats.Page()).content for d in documents)
    assert "31" in text
    assert not re.search(r"\b(30|165)\b", text)


@pytest.mark.parametrize("format", ["md", "tex", "html"])
def test_a_students_text_stays_text(format):
    page = derive.det("1 2; 3 4").check("<b>$x_{{ 7*7 }} = \\input{a} | 1").render(format)
    assert not re.search(r"(?<!`)<b>|49|^\\input", page.partition("Your work")[2], re.MULTILINE)


def test_every_mistake_that_a_method_names_has_its_sentence():
    root = Path(derive.__file__).parent
    source = "".join(path.read_text() for path in root.glob("methods/**/*.py"))
    named = set(re.findall(r'(?:yield |\()"([a-z]+(?:-[a-z0-9]+)+)",', source))
    assert "sign-omitted" in named
    assert named <= {path.stem for path in (BUILT_IN / "mistakes").iterdir()}


@pytest.mark.parametrize("format", ["text", "md", "tex", "html", "json"])
@pytest.mark.parametrize("method", ["adjugate", "gauss"])
def test_a_worksheet_is_the_same_whatever_the_answer(format, method):
    def sheet(solution):
        return re.sub(r"\d|url\(.*?\)", "", solution.worksheet().render(format))

    regular, singular = "2 1 3; 1 0 4; 5 2 2", "1 2 3; 2 4 6; 1 0 1"
    assert sheet(derive.inverse(regular, method=method)) == sheet(
        derive.inverse(singular, method=method)
    )
    fits = [
        derive.fit(x=x, y=[2, 4, 9, 7], degree=2, method=method)
        for x in ([1, 2, 3, 4], [1, 1, 2, 2])
    ]
    assert sheet(fits[0]) == sheet(fits[1])


def test_a_worksheet_is_read_back_with_its_empty_blanks_skipped():
    solution = derive.fit(**QUADRATIC)
    blank = solution.worksheet().render()
    assert not re.search(r"354|540|80|2\.25", blank)
    assert solution.check(blank).lines == []
    filled = blank.replace("C12 = ", "C12 = -540").replace("\ny = ", "\ny = 2.25 - 1.55x + 1.25x^2")
    checked = solution.check(filled)
    assert (checked.ok, checked.complete, len(checked.lines)) == (True, True, 2)


def test_a_work_file_is_never_overwritten(tmp_path, capsys):
    path = tmp_path / "work.txt"
    command = ["det", "1 2; 3 4"]
    assert main([*command, "--worksheet", "-o", str(path)]) == 0
    work = path.read_text().replace("det(A) = ", "det(A) = -2")
    path.write_text(work)
    assert main([*command, "--worksheet", "-o", str(path)]) == 2
    assert "not overwritten" in capsys.readouterr().err
    assert path.read_text() == work
    assert main([*command, "--check", str(path)]) == 0
    assert main(["det", "1 2; 3 5", "--check", str(path)]) == 1
