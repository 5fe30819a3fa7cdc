import json
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

import derive
from derive.api.registry import KINDS
from derive.classroom.handouts import draw
from derive.classroom.sheets import read_sheet
from tests.volume import many

EXAMPLE = Path(__file__).parents[2] / "examples" / "sheet.toml"
INVERSE = '[[problem]]\nkind = "inverse"\nrandom = { size = 2 }\n'
FIXED = '[[problem]]\nkind = "det"\nA = "1 2; 3 4"\n'


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def text(path):
    return " ".join(path.read_text(encoding="utf-8").split())


def test_the_files_and_that_a_seed_fixes_them(make):
    first, again, other = (
        contents(make(INVERSE, name, variants=2, seed=seed, format="pdf"))
        for name, seed in [("a", 7), ("b", 7), ("c", 8)]
    )
    assert sorted(first) == [
        "all-sheets.pdf",
        *("keys/key-01.pdf", "keys/key-02.pdf", "keys/problems.json"),
        *("students/sheet-01.pdf", "students/sheet-02.pdf"),
        *("students/work-01.txt", "students/work-02.txt"),
    ]
    assert first == again
    assert first["students/work-01.txt"] != other["students/work-01.txt"]


@pytest.mark.needs("pdftotext")
@pytest.mark.parametrize(("duplex", "starts"), [("false", [0, 1, 2]), ("true", [0, 2, 4])])
def test_the_pile_has_every_sheet_in_order(make, duplex, starts):
    folder = make(f"duplex = {duplex}\n{INVERSE}", variants=3, format="pdf")
    pages = subprocess.check_output(["pdftotext", folder / "all-sheets.pdf", "-"], text=True)
    found = [re.findall(r"Variant (\d)", page) for page in pages.split("\f")]
    assert [found[k] for k in starts] == [["1"], ["2"], ["3"]]


@pytest.mark.parametrize("working", ["space", "worksheet"])
def test_every_kind_in_every_format(make, working):
    problems = "".join(f'[[problem]]\nkind = "{kind}"\nrandom = true\n' for kind in KINDS)
    formats = ["text", "md", "tex", "html", "json"]
    folder = make(f'working = "{working}"\ndetail = "brief"\n{problems}', format=formats)
    for path in (folder / "students").glob("sheet-01.*"):
        assert not re.search(r'Answer|Step 1|"result"|"steps"', text(path)), path.name
    assert text(folder / "keys" / "key-01.txt").count("Answer") == len(KINDS)


@pytest.mark.parametrize("working", ["space", "worksheet"])
def test_nothing_for_students_has_a_value_from_the_key(make, working):
    folder = make(
        f'working = "{working}"\n[[problem]]\nkind = "inverse"\nA = "53 11 2; 7 61 3; 5 13 41"',
        format=["text", "md", "tex", "html", "json"],
    )
    values = {"127066", "2462", "2163", "3156"}  # the determinant and the diagonal's cofactors
    assert values <= set(re.findall(r"\d+", text(folder / "keys" / "key-01.txt")))
    for path in (folder / "students").iterdir():
        page = re.sub(r"<style>.*</style>", "", text(path))
        assert not values & set(re.findall(r"\d+", page)), path.name


def test_a_singular_matrix_gets_the_same_blanks(make):
    def pages(name, last):
        sheet = f'working = "worksheet"\n[[problem]]\nkind = "inverse"\nA = "1 2; 3 {last}"'
        return [text(path) for path in sorted((make(sheet, name) / "students").iterdir())]

    assert [page.replace("3 6", "3 7") for page in pages("a", 6)] == pages("b", 7)


def test_the_lecturers_words(make):
    folder = make(
        'title = "Costs: $5 & #1 <b>"\ncourse = "MA 101"\ndate = 2027-02-08\nname_line = false\n'
        "instructions = '''Pay $5 or $10.\n\n- Show $\\lambda \\ne 0$\n- Keep $\\input{x}$'''\n"
        f"{FIXED}text = 'Given {{data}} find $|A|$.'\nmethod = 'gauss'\npoints = 2.5",
        format=["text", "tex", "html"],
    )
    sheet = text(folder / "students" / "sheet-01.txt")
    for words in ["Costs: $5 & #1 <b>", "MA 101 · 8 February 2027 · 2.5 points", "Pay $5 or $10."]:
        assert words in sheet
    assert re.search(r"Show λ ≠ 0 .*Keep \$\\input\{x\}\$.* Given .*A =.* find \|A\|\.", sheet)
    assert "Use row reduction." in sheet
    assert "Name" not in sheet and "determinant" not in sheet
    assert r"\input" not in text(folder / "students" / "sheet-01.tex")
    assert "#1 <b>" not in text(folder / "students" / "sheet-01.html")


def test_data_is_found_beside_the_file_and_recorded(tmp_path, hand_in):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "d.csv").write_text("x;y\n1;2,5\n2;3\n3;5\n", encoding="utf-16")
    (tmp_path / "in" / "s.toml").write_text(
        '[[problem]]\nkind = "fit"\ntable = "d.csv"\n'
        '[[problem]]\nkind = "det"\nA = [[0.1000000000000000000001, 0], [0, 10]]'
    )
    folder = derive.handout(tmp_path / "in" / "s.toml", format="json").folder
    (tmp_path / "in" / "d.csv").unlink()
    answers = hand_in({"a.txt": "problem 1\na0 = 1\na1 = 5/4\nproblem 2\ndet = 1 + 1/10^21"})
    derive.mark(folder, answers, format="json")
    problems = json.loads((folder / "feedback" / "a.json").read_text())["problems"]
    assert [line["verdict"] for p in problems for line in p["check"]["lines"]] == ["correct"] * 3


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (INVERSE, {"seed": 2, "variants": 3}, "seed 1, not 2"),
        (INVERSE, {"variants": 2}, "3 variants, not 2"),
        (INVERSE + FIXED, {"variants": 3}, "other problems"),
    ],
)
def test_a_different_draw_is_not_overwritten(make, sheet, options, cause):
    folder = make(INVERSE, variants=3)
    before = contents(folder)
    with pytest.raises(derive.InputError, match=f"different draw \\({cause}"):
        make(sheet, **options)
    assert contents(folder) == before


def test_sheets_without_their_record_are_not_overwritten(make):
    (make(INVERSE) / "keys" / "problems.json").unlink()
    with pytest.raises(derive.InputError, match="cannot be told from another draw"):
        make(INVERSE, seed=2)


def test_the_same_draw_can_be_reworded_and_extended_but_work_is_kept(make):
    folder = make(INVERSE + FIXED, variants=2, seed=None)
    work = folder / "students" / "work-01.txt"
    work.write_text(mine := text(work) + "\ndet = 4", encoding="utf-8")
    second = text(folder / "students" / "sheet-02.txt")
    with pytest.warns(derive.OutputWarning, match="work-01.txt' has been written in"):
        make(f'title = "Resit"\n{INVERSE}{FIXED}', variants=3, seed=None)
    assert work.read_text(encoding="utf-8") == mine
    assert text(folder / "students" / "sheet-02.txt").partition("Name")[2] in second
    assert "Resit" in text(folder / "students" / "work-02.txt")
    assert (folder / "keys" / "key-03.txt").exists()


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f'titel = "x"\n{FIXED}', "no key 'titel'. Did you mean 'title'"),
        (f"{FIXED}{FIXED}pionts = 3", "Problem 2: .* no key 'pionts'. Did you mean 'points'"),
        ('[[problem]]\nkind = "invers"', "Did you mean 'inverse'"),
        ('[[problem]]\nkidn = "det"', "Did you mean 'kind'"),
        ('[[problem]]\nkind = "det"\nrandom = { szie = 3 }', "Did you mean 'size'"),
        (f"[marking]\nslips = 0.1\n{FIXED}", "Did you mean 'slip'"),
        (f"[marking]\nslip = 2\n{FIXED}", "slip is a number from 0 to 1"),
        (f'{FIXED}course = "x"', "move it above the first"),
        (f"{FIXED}points = -1", "points is a number"),
        (f"{FIXED}random = true", "takes no A"),
        ('[[problem]]\nkind = "det"\nA = "1 2 3; 4 5 6"', "Problem 1: Only a square matrix"),
        ('[[problem]]\nkind = "fit"\ntable = "no.csv"', "Problem 1: Cannot read"),
        ('[[problem]]\nkind = "tree"\nrandom = true\nmax_depth = -1', "1: max_depth is a whole"),
        ('title = "x"', "at least one problem"),
        ("title = “x”", "not TOML.*line 1.*straight quotes"),
        ("a = " + "[" * 5000, "not TOML"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(make, tmp_path, sheet, message):
    with pytest.raises(derive.InputError, match=message):
        make(sheet)
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "s.toml").write_text(f'title = "Übung 3"\n{FIXED}', encoding, newline="\r\n")
    assert read_sheet(tmp_path / "s.toml").head["title"] == "Übung 3"


def test_a_damaged_sheet_is_read_or_refused(tmp_path):
    rng, lines = Random(8), EXAMPLE.read_text().splitlines()
    (tmp_path / "quadratic.csv").write_text("x,y\n1,2\n2,4\n3,9\n")
    values = ["true", "-1", "1e999", "nan", "[]", "{}", "[[1]]", '""', '"\\u0000"', "07:30:00"]
    values += ["1979-05-27", "{ size = {} }", '[{ a = 1 }, "b"]', "2", '"gauss"', "9" * 5000]
    keys = [option.name for kind in KINDS.values() for option in kind.options]
    keys += ["marking", "random", "problem", "space", "seed", "kind", "text", "digits", "points"]
    outcomes = set()
    for _ in range(many(250)):
        damaged, k = list(lines), rng.randrange(len(lines))
        key = rng.choice([lines[k].partition(" =")[0], rng.choice(keys)])
        damaged[k] = rng.choice([f"{key} = {rng.choice(values)}"] * 4 + [lines[k][:-1], ""])
        (tmp_path / "s.toml").write_text("\n".join(damaged))
        try:
            for posed in draw(read_sheet(tmp_path / "s.toml"), 1, 1)[0]:
                posed.solve()
            outcomes.add("read")
        except derive.InputError as error:
            assert len(str(error)) < 500
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_sheet_lists_every_row_and_never_speaks_of_the_file(make, tmp_path):
    def sheet(rows, output):
        lines = "".join(f"{k},{1000 + k * k}\n" for k in range(rows))
        (tmp_path / "data.csv").write_text(f"x,y\n{lines}Total,\n")
        return make('[[problem]]\nkind = "fit"\ntable = "data.csv"\n', output)

    week = sheet(20, "short")
    for name in ("sheet-01.txt", "work-01.txt"):
        said = text(week / "students" / name)
        assert all(f"{k} {1000 + k * k}" in said for k in range(20))
        assert "of the file" not in said
    assert "line 22 of the file" in text(week / "keys/key-01.txt")
    with pytest.warns(UserWarning, match="Problem 1 has more data than a sheet lists"):
        sheet(101, "long")


def test_a_work_file_does_not_tell_whether_a_matrix_is_diagonalisable():
    def words(A):
        return re.findall("[a-z]+", derive.eigen(A).worksheet().render("text"))

    assert words("2 1; 0 2") == words("2 1; 0 3")
