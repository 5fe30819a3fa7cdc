"""Tables as people save them give the same data as a clean one, or a message with the cause."""

import random
from fractions import Fraction

import pytest

from derive.core import limits
from derive.core.data import Labels
from derive.core.errors import InputError
from derive.core.exact import rational, sqrt
from derive.reading import previews
from derive.reading.content import Content
from derive.reading.datasets import read_dataset


def read(text, purpose="fit", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_dataset(Content("data.csv", data), purpose=purpose, **options)


def shown(column):
    if isinstance(column, Labels):
        return [column.categories[code] for code in column.codes]
    return [Fraction(str(value)) for value in column.values()]


def columns(dataset):
    return {column.name: shown(column) for column in (*dataset.features, dataset.target)}


def numbers(text):
    return [Fraction(word) for word in text.split()]


CLEAN = {"x": numbers("1 2 4"), "y": numbers("2.5 -4 9")}


def test_a_title_with_a_comma_is_not_the_header():
    assert list(columns(read("Crop yield, by dose\nDose,Yield\n1,2\n2,5\n"))) == ["Dose", "Yield"]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n2,-4\n4,9\n",
        "x,y\r\n1,2.5\r2,-4\r\r\n4,9",
        "\ufeffx, y\n1, 2.5\n 2 , -4 \n4,9\n\n\n",
        '"x","y"\n"1","2,5"\n"2","-4"\n"4","9"\n',
        "x;y\n1;2,5\n2;−4\n4;9\n;\n;\n",
        "x\ty\n1\t2,5\n2\t-4\n4\t9\n",
        "x\ty\n1\t\t2.5\n2\t\t-4\n4\t\t9\n",
        "x y\n1 2,5\n2 -4\n4 9\n",
        "  x     y\n---  ----\n  1   2.5\n  2    -4\n  4     9\n",
        "sep=;\nx;y\n1;2.5\n2;-4\n4;9\n",
        "x,y,\n1,2.5,\n2,-4,\n4,9,\n",
        ",,\n,x,y\n,1,2.5\n,2,-4\n,4,9\n",
        "| **x** | $y$ |\n|:--|--:|\n| 1 | 2.5 |\n| 2 | -4 |\n| 4 | 9 |\n",
        "Data:\n\nx | y\n--- | ---\n1 | 2,5\n2 | -4\n4 | 9\n",
        "+---+---+\n| x | y |\n+---+---+\n| 1 | 2.5 |\n| 2 | -4 |\n| 4 | 9 |\n+---+---+\n",
        "\\begin{tabular}{c|c}\n$x$ & $y$ \\\\ \\hline\n1 & 2.5 \\\\\n2 & -4 \\\\\n4 & 9\n"
        "\\end{tabular}",
        "```csv\nx,y\n1,2.5\n2,-4\n4,9\n```\n",
        "Problem 3\n\nx,y\n1,2.5\n2,-4\n4,9\n",
        "Experiment 3, 2024\nx,y\n1,2.5\n2,-4\n4,9\n",
        "(1, 2.5), (2, -4) and (4, 9).",
        "(1; 2,5)\n(2; -4)\n(4; 9)\n",
        "Problem 3,\nx,y\n1,2.5\n2,-4\n4,9\n",
        "Lab 2, group B, Monday\nx,y\n1,2.5\n2,-4\n4,9\n",
        "My data\nx y\n1 2.5\n2 -4\n4 9\n",
        "Results of the second run\nx y\n1 2.5\n2 -4\n4 9\n",
        "Exported,2024-05-01\nRows,3\n\nx,y\n1,2.5\n2,-4\n4,9\n",
        "Author:,Ann\nRows:,3\nx,y\n1,2.5\n2,-4\n4,9\n",
        "Measured,\nx,y\n(s),[m]\n1,2.5\n2,-4\n4,9\n",
        "x,y\ns,m/s²\n1,2.5\n2,-4\n4,9\n",
        "# made up\n# x y\n1 2.5\n# again\n2 -4\n4 9\n",
        "# x,y\n1,2.5\n2,-4\n4,9\n",
        "x,y\n1,2.5\n\n , \n2,-4\nx,y\n4,9\n",
        "x,y\n1,2.5\n2,-4\n4,9\n\nMeasured by Ann\n",
        "x,y\n1,2.5\n2,-4\n4,9\nSource: a lab, Monday, noon\n",
        "1,2.5\n2,-4\n4,9\n",
        "1;2,5\n2;-4\n4;9\n",
        "1 2,5\n2 -4\n4 9\n",
        "Readings\n1,2.5\n2,-4\n4,9\n",
        "x,1,2,4\ny,2.5,-4,9\n",
        "Question 1\nx: 1 2 4\ny: 2.5 -4 9\n",
        "x = 1, 2, 4\ny = 2.5, -4, 9\n",
        "| x | 1 | 2 | 4 |\n|---|---|---|---|\n| y | 2.5 | -4 | 9 |\n",
        ",A,B,C\nx,1,2,4\ny,2.5,-4,9\n",
        "1 2 4\n2.5 -4 9\n",
        "x,y\n1e0,5/2\n+2.,-.4E+1\n４,3^2\n",
        "x,y\n1,2 1/2\n2,–4\nsqrt(16),\\frac{18}{2}\n",
        "x,y\n1 s,$2.50\n2 s,-$4\n4 s,9\n",
        "x,y\n100%,2½\n200%,-4\n400 %,9\n",
        ",x,y\n0,1,2.5\n1,2,-4\n2,4,9\n",
        '"x" "y"\n"1" 1 2.5\n"2" 2 -4\n"3" 4 9\n',
        'x,y,notes\n1,2.5,"two\nlines"\n2,-4\n4,9,ok\n',
        "x,y,,,\n1,2.5,,slope,3\n2,-4,,,\n4,9,,,\n",
    ],
)
def test_a_variant_reads_as_the_clean_table(text):
    assert columns(read(text)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_need_no_option(encoding):
    assert list(columns(read("Größe;€\n1;2\n3;5\n".encode(encoding)))) == ["Größe", "€"]


def test_another_encoding_is_asked_for():
    data = "Площадь,цена\n1,2\n3,5\n".encode("cp1251")
    with pytest.raises(InputError, match="--encoding"):
        read(data)
    assert read(data, encoding="Windows-1251").target.name == "цена"
    with pytest.raises(InputError, match="Unknown --encoding"):
        read(data, encoding="klingon")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('x,y\n1,"1,200"\n2,"3,400.5"\n', "1200 3400.5"),
        ('x,y\n1.5,"1,200"\n2,"3,400"\n', "1200 3400"),
        ('x,y\n1,"1,200"\n2,"1,000,000"\n', "1200 1000000"),
        ('x,y\n1,"1,200"\n2,"0,125"\n3,"2,125"\n', "1.2 0.125 2.125"),
        ('x,y\n1,"12,34,567"\n2,5\n', "1234567 5"),
        ("x;y\n1;1,125\n2;2,250\n", "1.125 2.25"),
        ("x;y\n1;1.125\n2.5;2.250\n", "1.125 2.25"),
        ("x;y\n1;1.200\n2;3.400,5\n", "1200 3400.5"),
        ("x;y\n1,5;1.200\n2;980\n", "1200 980"),
        ("x;y\n1;1.200\n2;2.000.000\n", "1200 2000000"),
        ("x;y\n1;1\xa0200,5\n2;3'400\n", "1200.5 3400"),
        ("x;y\n1;1,5E-3\n2;2,25\n", "0.0015 2.25"),
    ],
)
def test_decimal_and_thousands_marks(text, expected):
    assert shown(read(text).target) == numbers(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "no rows of data"),
        ("x,y\n1,2\n2,\n3,4\n", "row 3, column 'y': the cell is empty.*--drop-missing"),
        ("x,y\n1,2\n\n2,abc\n3,4\n", "row 4, column 'y': 'abc' is not a number"),
        ("x,y\nabc,def\n1,2\n3,4\n", "row 2, column 'x'"),
        ("name,x,y\nAnn,?,?\nBo,1,2\nCy,3,4\n", "row 2, column 'x'"),
        ("a,b,y\n1,one,2\n2,two,3\n3,3,5\n", "row 2, column 'b': 'one'"),
        ("a,b,y\n1,NA,2\n2,NA,3\n3,NA,5\n4,1,5\n", "row 2, column 'b': 'NA'"),
        ("x,y\n1,2\n2,#DIV/0!\n3,inf\n", "row 3, column 'y'"),
        ("1,abc\n2,3\n4,5\n", "row 1, column 'y'"),
        ('x,y,n\n1,2,"a\nb"\n2,,c\n', "row 4, column 'y'"),
        ("x,y\n1,2\n3\n4,5\n", "row 3 has 1 cell instead of 2"),
        ("x y z\n1 2 3\n3 4\n4 5 6\n", "row 3 has 2 cells instead of 3"),
        ("x,y\n1,2\n3,4,5\n4,5\n", "row 3 has 3 cells"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "row 2 has 4 cells.*needs quotes"),
        ('x,y\n1,"1,000"\n2,"2,000"\n', "row 2, column 'y': '1,000' is ambiguous"),
        ("x;y\n1;250.000\n2;980\n", "'250.000' is ambiguous"),
        ("x,y\n" + "".join(f"√{p},1\n" for p in (2, 3, 5, 7, 11, 13, 17)), "roots"),
        ("x,y\n1,2\n2,4\n3,\n", "row 4, column 'y'"),
        ("a,b,y\n1,<5,2\n2,<5,3\n3,<5,3\n4,9,4\n", "row 2, column 'b'"),
        ("x,y\n1,2\n2,3\n\nx,y\n1,5\n2,6\n", "row 5 starts a second table"),
        ("x,y\n1,1-1/2\n2,3\n", "may be a mixed number"),
        ("x,y\n1,(5)\n2,3\n", "minus sign"),
        ("x,y\n1,5 kg\n2,300 g\n3,4 kg\n", "row 3.*one unit"),
        ("x,y\n1,5\n2,30%\n3,4\n", "row 3.*one unit"),
        ("x,y\n1,1/0\n2,3\n", "row 2, column 'y'.*zero"),
        ("x,y\n1,9^9^9\n2,3\n", "row 2, column 'y'"),
        ("x,y\n1,1e999999999\n2,3\n", "row 2, column 'y'"),
        (f"x,y\n1,{'7' * 5000}\n2,3\n", "row 2, column 'y'.*digits"),
        ('x,y,n\n1,2,"a\n2,3,b\n3,4,c\n', "row 2 has a quote"),
        ('x,y,n\n1,2,"\n2,3,"\n3,4,c\n', "row 2 has a quote"),
        ("x,y\n2024-01-05,1\n2024-01-06,2\n", "row 2, column 'x'"),
        ("a,b,kind\n1,2,p\n2,3,q\n", "row 2, column 'kind'.*--y"),
        ("y\n1\n2\n", "no column beside 'y'"),
        ("x,1,2,3\ny,4,,6\n", "column 3, row 'y'"),
        ("x 1 2 3\ny 4 6\n", "3 and 2 values"),
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", "row 5 is the sum"),
        ("x,y\n1,2\n2,3\n\nx,z\n1,5\n2,6\n", "row 5 starts a second table"),
        ("x,y\n1,2\n2,3\n3,5\n\nRun 2\nu,v\n1,5\n2,6\n", "row 7 starts a second table"),
        ('[{"x": 1}]', "JSON"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_dropped_rows_are_listed_and_only_used_columns_count():
    data = read("x,z,y\n1,,2.5\n3,1,\n2,1,-4\noops,1,0.125\n4,1,9\n", x="x", drop_missing=True)
    assert (columns(data), data.dropped, data.left_out) == (CLEAN, (3, 5), (("z", "unused"),))


def test_an_ambiguous_number_is_not_dropped_as_missing():
    with pytest.raises(InputError, match="ambiguous"):
        read('x,y\n1,"1,000"\n2,5\n3,6\n', drop_missing=True)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("x,y\n1,2.5\n2,-4\n4,9\nTotal,7.5\n", (5,)),
        ("x,y\n1,2.5\n2,-4\n4,9\n7,7.5\n", (5,)),
        ("x,y\n1,2.5\n2,-4\n4,9\n,7.5\n", (5,)),
        ("x,y\n1,2.5\n2,-4\n4,9\nΣx = 7,Σy = 7.5\n", (5,)),
        ("x,y\n1,2.5\n2,-4\n4,9\nΣx,Σy\n7,7.5\n", (5, 6)),
        ("x,y\n1,2.5\n2,-4\n4,9\n\n7,7.5\n2.33,2.5\n", (6, 7)),
        ("n,x,y\na,1,2.5\nb,2,-4\nc,4,9\nSum,7,7.5\nMean,2.3,2.5\nMax,4,9\n", (5, 6, 7)),
        ("n,x,y\na,1,2.5\nb,2,-4\nc,4,9\nAverage,2.33,2.5\n", (5,)),
        ("n,x,y\na,1,2.5\nb,2,-4\nc,4,9\nYhteensä,7,7.5\n", (5,)),
        ("n,x,y\na,1,2.5\nb,2,-4\nc,4,9\nTOTAL:,8,7.5\nFrom the lab,,\n", (5,)),
        ("No,x,y\n1,1,2.5\n2,2,-4\n3,4,9\n,7,7.5\n", (5,)),
        ("No,x,y\n1,1,2.5\n2,2,-4\n3,4,9\nΣ,7,7.5\n", (5,)),
        ("x,y,\n1,2.5,\n2,-4,\n4,9,\n7,7.5,total\n", (5,)),
        ("n,x,y\nTotal,7,7.5\na,1,2.5\nb,2,-4\nc,4,9\n", (2,)),
        ("n,x,y\na,1,2.5\nb,2,-4\nSubtotal,3,-1.5\nc,4,9\nSubtotal,4,9\nTotal,7,7.5\n", (4, 6, 7)),
        ("x,1,2,4,7\ny,2.5,-4,9,7.5\n", (5,)),
        ("n,x,y\na,1,2.5\nTotal,2,-4\nc,4,9\n", ()),
        ("n,x,y\na,1,2.5\nb,2,-4\nMax,4,9\n", ()),
    ],
)
def test_totals_are_never_data(text, totals):
    data = read(text)
    assert (columns(data), data.totals) == (CLEAN, totals)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n1,1\n2,4\n3,5\n",
        "x,y\n1,2\n2,3\n4,4\n7,9\n3,3\n",
        "a,b,y\n0,0,0\n0,1,0\n1,0,1\n1,1,1\n",
        "x,y\n1,2\n2,3\n3,4\n6,8\n",
        "x,y\n-1,1\n1,-1\n2,3\n-2,-3\n0,0\n",
    ],
)
def test_data_that_happens_to_add_up_is_kept(text):
    assert read(text).size == text.count("\n") - 1


@pytest.mark.parametrize(
    ("header", "features", "target", "left_out"),
    [
        ("y,a,b,c", "a b c", "y", {}),
        ("ID,a,b,c", "a b", "c", {"ID": "identifier"}),
        ("No.,a,Y,c", "a c", "Y", {"No.": "identifier"}),
        ("a,Day,b,c", "a Day b", "c", {}),
        ("x,y,x²,xy", "x", "y", {"x²": "working", "xy": "working"}),
        ("t,d,t^2,t*d", "t", "d", {"t^2": "working", "t*d": "working"}),
        ("x,y,x2,(x - x̄)(y - ȳ)", "x", "y", {"x2": "working", "(x - x̄)(y - ȳ)": "working"}),
        ("H,R,HR,y", "H R HR", "y", {}),
        ("t,u,x²,ln y", "t u x²", "ln y", {}),
        ("x,x2,x3,y", "x x2 x3", "y", {}),
        ("Day,y,Day²,y²", "Day", "y", {"Day²": "working", "y²": "working"}),
    ],
)
def test_default_columns(header, features, target, left_out):
    data = read(header + "\n1,5,1,5\n2,3,4,6\n3,7,9,21\n")
    assert [column.name for column in data.features] == features.split()
    assert (data.target.name, dict(data.left_out)) == (target, left_out)


HOUSES = "Town,Area (m²),Age,Weight,Price,Notes\nA,50,3,1,100,\nB,70,9,2,130,damp\nA,60,4,1,125,\n"


def test_text_columns_are_left_out_of_a_fit():
    data = read(HOUSES, weights="weight")
    assert list(columns(data)) == ["Area (m²)", "Age", "Price"]
    assert dict(data.left_out) == {"Town": "text", "Notes": "text"}
    assert shown(data.weights) == [1, 2, 1]


def test_columns_are_named_in_any_case_or_by_number():
    assert list(columns(read(HOUSES, x=["AGE", "area"], y=4))) == ["Age", "Area (m²)", "Weight"]
    assert list(columns(read(HOUSES, x="age,weight"))) == ["Age", "Weight", "Price"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"y": "prise"}, "no column 'prise' for --y. Did you mean 'Price'"),
        ({"x": "q"}, "Its columns are 'Town'"),
        ({"x": "age", "y": "Age"}, "both --x and --y"),
        ({"x": ["age", "Age"]}, "twice"),
        ({"x": "town"}, "row 2, column 'Town': 'A' is not a number"),
        ({"weights": "wieght"}, "Did you mean 'Weight'"),
        ({"weights": "1 2"}, "2 values, but there are 3"),
        ({"sheet": "one"}, "for workbooks"),
    ],
)
def test_a_wrong_choice_of_columns(options, message):
    with pytest.raises(InputError, match=message):
        read(HOUSES, **options)


def test_listed_weights_skip_totals_and_follow_dropped_rows():
    data = read("x,y\n1,2\n2,\n3,5\nTotal,7\n", weights="1 2 1/2", drop_missing=True)
    assert shown(data.weights) == numbers("1 1/2")


def test_years_may_be_column_names():
    assert list(columns(read("Town,2019,2020\nA,1,2\nB,3,5\nC,4,4\n"))) == ["2019", "2020"]
    assert read("1950,2000\n1200,40\n800,50\n").size == 3


def test_labels_of_a_tree():
    data = read(
        "Day,Name of pet,Patrons,Price,Wait,Code,Go\nD1,a,None,$$$,0-10,1,Yes\n"
        "D2,b,NA,$,10-30,2.0,no\nD3,c, none ,$$,>60,2,YES\n",
        "tree",
        categorical=["code"],
    )
    assert data.left_out == (("Day", "identifier"),)
    assert columns(data) == {
        "Name of pet": ["a", "b", "c"],
        "Patrons": ["None", "NA", "None"],
        "Price": ["$$$", "$", "$$"],
        "Wait": ["0-10", "10-30", ">60"],
        "Code": ["1", "2", "2"],
        "Go": ["Yes", "no", "Yes"],
    }


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Games\n\nSky,Wind,Play\nsun,low,yes\nrain,low,no\nsun,high,Average\n", "Sky Wind Play"),
        ("sun,low,yes\nrain,low,no\nsun,high,yes\n", "x1 x2 y"),
        ("Sky Wind Play\nsun low yes\nrain low no\nsun high no\n", "Sky Wind Play"),
        ("Sky;Play\nsun, then rain;yes\nrain, all day;no\nfog, early;no\n", "Sky Play"),
        ("a,c\n1,+\n2,-\n3,-\n", "a c"),
        ("Report,today\n\na,b\nu,v\nu,w\nk,v\n", "a b"),
        ("a,b\n\nu,v\nu,w\nk,v\n", "a b"),
        ("Sky,Play\nsun,no\nrain,yes\nsun,yes\nTotal,3\n", "Sky Play"),
        ("Sunny,Windy,Go\nSunny,Windy,y\nDull,Calm,n\nDull,Windy,n\n", "Sunny Windy Go"),
        ("Day,Play\nMon,yes\nTue,no\nWed,no\n", "Day Play"),
        ("Grade,Age,Pass\nGood,1,y\nPoor,3,n\nAverage,5,y\n", "Grade Age Pass"),
    ],
)
def test_the_header_of_a_table_of_words(text, names):
    data = read(text, "tree")
    assert (list(columns(data)), data.size) == (names.split(), 3)


def test_a_fault_in_a_trees_column():
    with pytest.raises(InputError, match=r"'size'.*roots"):
        read("size,ok\n√2,y\n4,n\n5,y\n", "tree")
    with pytest.raises(InputError, match=r"row 4, column 'doors'.*--categorical"):
        read("doors,ok\n2,y\n4,n\n5more,y\n", "tree")
    with pytest.raises(InputError, match="row 3, column 'sky': the cell is empty"):
        read("sky,wind,ok\nsun,a,y\n,a,n\nrain,b,y\n", "tree")


def test_the_reference_tables(shared_data):
    for path in [*shared_data.glob("nist/*.csv"), *shared_data.glob("trees/*.csv")]:
        header, *rows = (line.split(",") for line in path.read_text().splitlines())
        found = columns(read(path.read_bytes(), "fit" if path.parent.name == "nist" else "tree"))
        for name, cells in zip(header, zip(*rows, strict=True), strict=True):
            assert found[name] == list(map(type(found[name][0]), cells)), (path.name, name)


def test_a_root_keeps_a_column_exact():
    assert read("x,y\n0.5,1\n√2,2\n").features[0].values() == [rational(1, 2), sqrt(rational(2))]


def test_long_columns_of_every_style_agree_with_fractions():
    rng = random.Random(5)
    styles = ["{:.0f}", "{:.3f}", "{!r}", "{:.5E}", "{:+.1f}"]
    cells = [
        rng.choice(styles[: 1 + i // 2000]).format(rng.gauss(0, 1) * 10 ** rng.randint(-9, 6))
        for i in range(10_000)
    ]
    cells[9000] = "1/3"
    seen = []
    text = "x,y\n" + "".join(f"{i or ''},{cell}\n" for i, cell in enumerate(cells))
    data = read(text, drop_missing=True, progress=seen.append)
    assert shown(data.target) == list(map(Fraction, cells[1:]))
    assert data.dropped == (2,)
    assert seen == sorted(seen) and len(set(seen)) > 4 and seen[-1] == 1


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="Too many columns"):
        read("\n".join([",".join(["1"] * 1001)] * 3))
    with pytest.raises(InputError, match="too long"):
        read("1," * 200_000)
    with pytest.raises(InputError, match="Too many different labels in column 'a'"):
        read("a,b\n" + "".join(f"k{i},y\n" for i in range(101)), "tree")
    with pytest.raises(InputError, match="Too many rows"):
        read("1,2\n" * (limits.ROWS + 2))
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(InputError, match="Too many bytes"):
        read("x,y\n1,2\n3,4\n")


def test_one_cell_anywhere_in_a_long_column_settles_its_commas():
    text = "x;y\n" + "1;1,234\n" * 5000 + "2;1,234.5\n" + "1;2,234\n" * 30_000
    assert read(text).target.values(slice(1)) == [1234]


def test_the_first_of_thousands_of_ambiguous_numbers_is_named():
    with pytest.raises(InputError, match="row 3, column 'y': '1,000' is ambiguous"):
        read("x,y\n1,\n" + '1,"1,000"\n' * 9000, drop_missing=True)


@pytest.mark.parametrize(
    ("purpose", "name", "early", "late"),
    [
        ("fit", "b", "7", "north"),
        ("fit", "", "7", ""),
        ("tree", "", "k{}", ""),
        ("tree", "Notes", "k{}", "fine"),
        ("tree", "b", "k{}", "7"),
    ],
)
def test_a_long_file_is_not_refused_for_first_rows_unlike_the_rest(
    monkeypatch, purpose, name, early, late
):
    def counted(features):
        limits.within(features, 1 + (purpose == "tree"), "features")

    monkeypatch.setattr(previews, "LONG", 5000)
    monkeypatch.setattr(previews, "HEAD", 1800)
    cells = [*map(early.format, range(170)), *[late] * 700]
    rows = (f"{i},{i % 7},{cell},{i % 5}\n" for i, cell in enumerate(cells, 1))
    data = read(f"No.,a,{name},y\n" + "".join(rows), purpose, counted=counted, drop_missing=True)
    assert data.features[0].name == "a"


def damaged(rng):
    pieces = [
        *',,;;\t \n\n\n"|&#-./()%$\0\r',
        "1",
        "2",
        "0",
        "e",
        "x",
        "y",
        "Total",
        "NA",
        "√",
        "²",
    ]
    seeds = ["x,y\n1,2\n3,4\n5,7\n", "x 1 2 3\ny 4 5 6\n", "|a|b|\n|-|-|\n|u|1|\n|v|2|\n", ""]
    text = list(rng.choice([*seeds, "ID;x;x2;y\n1;2;4;1,5\n2;3;9;2\n;5;13;3,5\n"]))
    for _ in range(rng.randint(1, 8)):
        at = rng.randint(0, len(text))
        text[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(0, 3))
    return "".join(text)


def test_damaged_tables_give_data_or_an_input_error():
    rng = random.Random(1)
    accepted = 0
    for _ in range(2000):
        try:
            data = read(damaged(rng), rng.choice(["fit", "tree"]), drop_missing=rng.random() < 0.5)
        except InputError:
            continue
        accepted += 1
        assert {len(column[1]) for column in data.features} == {data.size} != {0}
    assert accepted > 200
