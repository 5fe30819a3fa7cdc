"""What a worker makes of each request."""

import json
import re
from base64 import b64decode, b64encode
from html import unescape

import pytest

import derive
from derive.api.options import PRESENTATION
from derive.api.registry import KINDS
from derive.core.errors import InputError
from derive.web import forms, jobs

INVERSE = {"kind": "inverse", "fields": {"A": "17 5\n3 1"}}


def run(job, request, **more):
    return json.loads(jobs.run(job, json.dumps(request | more).encode()))


def words(markup):
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_whole_form_an_example_and_a_sheet(kind):
    form = forms.form(kind)
    assert {field.option for field in form.fields} >= set(KINDS[kind].options)
    assert 'class="answer"' in run("solve", {"kind": kind, "fields": form.example})["solution"]
    sheet = run("practise", {"kind": kind, "seed": 1})["sheet"]
    assert "<input" in sheet
    assert 'class="answer"' not in sheet


def test_the_solution_is_the_library_s_own():
    fields = {"A": "2\t1\r\n5\t3\r\n", "method": "gauss", "detail": "brief", "digits": " "}
    expected = derive.inverse("2 1; 5 3", method="gauss").render(
        "html", detail="brief", fragment=True
    )
    assert run("solve", INVERSE, fields=fields) == {"solution": expected}


def test_a_repeated_option_takes_a_line_for_each():
    fields = {"counts": "9 5", "split": "2 3; 4 0; 3 2\n\n3 4; 6 1\n"}
    solution = run("solve", {"kind": "tree", "fields": fields})["solution"]
    assert "0.2467" in solution
    assert "0.1518" in solution


def test_a_file_stands_in_for_the_text_and_alone_takes_an_encoding():
    fields = {"table": "größe,y\n1,2\n2,5", "encoding": "cp1251"}
    file = ["data.csv", b64encode("рост,y\n1,2\n2,5".encode("cp1251")).decode()]
    request = {"kind": "fit", "fields": fields}
    assert "größe" in run("solve", request)["solution"]
    assert "рост" in run("solve", request, files={"table": file})["solution"]


def test_a_message_names_the_field_and_not_the_command_s_option():
    reply = run("solve", {"kind": "fit", "fields": {"table": "1 2\n2 3", "degree": "two"}})
    assert reply["fields"] == ["degree"]
    assert reply["error"].startswith("“Degree” is a whole number")
    assert run("solve", INVERSE, fields={"A": "1 2 3\n4 5"})["fields"] == ["A"]


@pytest.mark.parametrize("name", [o.name for o in PRESENTATION if o not in forms.SHOWING])
def test_templates_cannot_be_asked_for(name):
    with pytest.raises(InputError, match="no field"):
        run("solve", INVERSE, fields={"A": "1", name: "."})


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b'{"kind": "nothing"}',
        b'{"kind": ["det"]}',
        b'{"kind": "det", "path": "."}',
        b'{"kind": "det", "seed": true}',
        b'{"kind": "det", "fields": {"A": 1}}',
        b'{"kind": "det", "files": {"A": "m.csv"}}',
        b'{"kind": "det", "files": {"A": "ab"}}',
        b'{"kind": "det", "files": {"A": 3}}',
        b'{"kind": "det", "files": {"method": ["a", ""]}}',
        b'{"kind": "det", "reveal": [[]]}',
    ],
    ids=lambda body: repr(body[:50]),
)
def test_a_malformed_request_is_refused(body):
    with pytest.raises(InputError):
        jobs.run("solve", body)


def test_no_right_value_is_sent_until_it_is_asked_for():
    work = "C11 = 1\ndet = 41\nC22 = 77"
    hidden = run("check", INVERSE, work=work)
    assert [mark["verdict"] for mark in hidden["marks"]] == ["correct", "wrong", "wrong"]
    assert hidden["first"] == 2
    assert not re.search(r"<mn>(2|17)</mn>(?!</mrow>)", "".join(m["note"] for m in hidden["marks"]))
    notes = [
        words(m["note"]) for m in run("check", INVERSE, work=work, reveal=["C22 = 77"])["marks"]
    ]
    assert "=17" in notes[2]
    assert "Show the right value" in notes[1]


def test_a_line_of_several_claims_takes_the_gravest_verdict():
    (mark,) = run("check", INVERSE, work="C11 = 1, C12 = 3, C22 = 17")["marks"]
    assert mark["verdict"] == "wrong"
    assert "sign" in words(mark["note"])


def test_markup_in_work_stays_text():
    reply = run("check", INVERSE, work='det = 3 "><img src=x>\n<b>x</b> = 2\ndet = \ud800')
    assert "&lt;" in str(reply)
    assert not re.search("<(img|b)[ >]", str(reply))


def test_work_past_a_limit_leaves_the_problem_in_sight():
    reply = run("check", INVERSE, work="det = 2\n" * 600)
    assert "more than 500 claims" in reply["summary"]
    assert "<mn>17</mn>" in reply["problem"]


def test_a_seed_fixes_a_practice_problem_and_the_form_shapes_it():
    first, again, other = (
        run("practise", {"kind": "det", "seed": seed, "fields": {"size": "4"}})
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first["sheet"].count("<mtd>") == 16


def test_a_half_filled_matrix_has_its_doubtful_entries_listed():
    request = {"kind": "multiply", "fields": {"A": "1 2; 3 4", "B": "1 0; 0 1"}}
    reply = run("check", request, drafts=["AB = [1 & 9; 0 & 0]", "AB = [1 & +; 0 & 0]"])
    assert reply["drafts"] == [[[1, 2], [2, 1], [2, 2]], None]


@pytest.mark.parametrize(
    ("view", "format", "name", "content"),
    [
        ("solution", "tex", "inverse.tex", r"\documentclass"),
        ("check", "md", "inverse-checked.md", "first mistake"),
        ("practise", "md", "inverse-worksheet.md", "Find the determinant"),
    ],
)
def test_each_view_downloads_its_own_document(view, format, name, content):
    reply = run("download", INVERSE, view=view, format=format, work="det = 3")
    assert reply["name"] == name
    assert content in b64decode(reply["data"]).decode()


def test_a_markdown_download_holds_its_figure():
    reply = run("download", {"kind": "fit", "fields": {"table": "1 2\n2 3\n3 7"}}, format="md")
    _, _, figure = b64decode(reply["data"]).decode().partition("](data:image/svg+xml;base64,")
    assert b"<svg" in b64decode(figure.partition(")")[0])
