import random
import re
from fractions import Fraction

import pytest

import derive
from derive.core.errors import InputError, OutputWarning
from derive.rendering.boxes import SIGNS, Letter, Row, sign
from derive.rendering.document import Equation, Heading, Math, Paragraph, Table
from derive.rendering.fitting.measuring import printed
from derive.rendering.formats import Page, write
from derive.rendering.formats.tex_formulas import Formulas
from tests.rendering.pages import (
    NAMES,
    ODD,
    A,
    crowded,
    equals,
    formula,
    matrix,
    named,
    ordinary,
    page,
    tangled,
)
from tests.rendering.specimen import specimen
from tests.rendering.tex_runs import compiled, faults, printed_text
from tests.volume import many

pdflatex = pytest.mark.needs("pdflatex")


def latex(document, **options):
    return write(document, "tex", Page(**options)).content


def together(*documents):
    return page(*(block for document in documents for block in document.blocks))


@pdflatex
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_crowded_pages_compile_with_nothing_overfull(paper, tmp_path):
    document = together(ordinary(), specimen(), named(), crowded(paper), tangled(paper))
    assert faults(compiled(latex(document, paper=paper), tmp_path)) == []


def stress_set(draw):
    def square(size, entry):
        return [[entry() for _ in range(size)] for _ in range(size)]

    points = [(n / 10, round(draw.uniform(0, 50), 2)) for n in range(1, 81)]
    columns = {f"{NAMES[-1][:-1]}{j}": draw.sample(range(100), 9) for j in range(4)}
    return [
        derive.inverse(square(10, lambda: Fraction(draw.randint(-9, 9), draw.randint(1, 9)))),
        derive.inverse(square(20, lambda: draw.randint(-9, 9))),
        derive.fit(points, degree=6),
        derive.fit(points[:15], degree=3),
        derive.fit(columns),
    ]


@pdflatex
@pytest.mark.parametrize("options", [{}, {"detail": "full", "numbers": "fraction"}][: many(2, 1)])
def test_large_solutions_compile_with_nothing_overfull(options, tmp_path):
    for solution in stress_set(random.Random(3)):
        assert faults(compiled(solution.render("tex", **options), tmp_path)) == []


@pdflatex
@pytest.mark.parametrize("numbers", ["auto", "fraction"])
def test_filip_compiles_with_nothing_overfull(numbers, shared_data, tmp_path):
    solution = derive.fit(shared_data / "nist/Filip.csv", degree=10)
    assert faults(compiled(solution.render("tex", numbers=numbers), tmp_path)) == []


@pdflatex
@pytest.mark.parametrize("size", ["12pt", "10pt"][: many(2, 1)])
def test_fragments_need_only_the_packages_they_name(size, tmp_path):
    fragment = latex(together(ordinary(), specimen(), named(), tangled(size, 8)), fragment=True)
    packages = re.fullmatch(r"% Needs (.*)", fragment.splitlines()[0])[1]
    assert packages == r"\usepackage{amsmath,tikz}"
    source = rf"\documentclass[{size}]{{article}}{packages}\begin{{document}}"
    assert faults(compiled(f"{source}\n{fragment}{fragment}\\end{{document}}", tmp_path)) == []


@pdflatex
def test_the_metric_never_underestimates_what_tex_sets(tmp_path):
    draw, metric = random.Random(1), printed()
    boxes = [formula(draw, depth) for depth in (0, 1, 2) for _ in range(60)]
    boxes += [Row((A, sign(symbol), A)) for symbol in SIGNS]
    measure = r"\setbox0\hbox{$\displaystyle %s$}\typeout{WIDTH \the\wd0}"
    probes = "\n".join(measure % Formulas().tex(box) for box in boxes)
    source = latex(named()).replace(r"\end{document}", probes + r"\end{document}")
    widths = re.findall(r"^WIDTH ([\d.]+)pt", compiled(source, tmp_path), re.M)
    ratios = [
        float(width) / 11 / metric.width(box) for width, box in zip(widths, boxes, strict=True)
    ]
    assert max(ratios) <= 1.01
    assert sum(ratios) / len(ratios) > 0.8  # nor does it waste the page


@pytest.mark.needs("pdflatex", "pdftotext")
def test_no_page_ends_with_a_heading(tmp_path):
    draw, blocks = random.Random(2), []
    for _ in range(45):
        after = [
            equals(A, matrix(draw.randint(1, 20), 2, lambda: "7")),
            Table((), (((Math("7"),),),) * 9),
        ]
        blocks += [
            Heading(1, ("Heading",)),
            *[Paragraph(("Sentence",))] * draw.randint(0, 1),
            draw.choice(after),
        ]
    compiled(latex(page(*blocks)), tmp_path)
    pages = [text.split() for text in printed_text(tmp_path).split("\f") if text.strip()]
    assert len(pages) > 8
    assert [words[-1] for words in pages] == [str(n + 1) for n in range(len(pages))]
    assert not {"Heading", "Sentence"} & {words[-2] for words in pages}


@pytest.mark.needs("pdflatex", "pdftotext")
def test_odd_names_come_out_as_their_text(tmp_path):
    names = [ODD, "[*]--~^{}|", r"\input{x} \end{document}", "Température", NAMES[-1]]
    compiled(latex(page(*(Paragraph((name,)) for name in names))), tmp_path)
    lines = [" ".join(line.split()) for line in printed_text(tmp_path).splitlines()]
    assert [name for name in names if name not in lines] == []


@pdflatex
def test_every_character_compiles(tmp_path):
    codes = [*range(0x500), *range(0x2000, 0x2300), 0x6E29, 0xD800, 0xFEFF, 0x1F600]
    words = ("".join(map(chr, codes[at : at + 8])) for at in range(0, len(codes), 8))
    with pytest.warns(OutputWarning):
        source = latex(page(*(Paragraph((word,)) for word in words)))
    assert faults(compiled(source, tmp_path)) == []


@pytest.mark.needs("pdflatex", "lualatex", "pdftotext")
def test_what_pdflatex_cannot_set_is_a_placeholder_and_lualatex_sets_it(tmp_path):
    with pytest.warns(OutputWarning, match="'Вес'.*PDF format.*LuaLaTeX"):
        source = latex(together(ordinary(), named(["Вес", "Ύψος", ODD])))
    assert faults(compiled(source, tmp_path)) == []
    assert "???is" in "".join(printed_text(tmp_path).split())
    assert faults(compiled(source, tmp_path, "lualatex")) == []
    text = " ".join(printed_text(tmp_path).split())
    assert all(f"{name} is Gain" in text for name in ("Вес", "Ύψος", ODD))


@pdflatex
def test_a_symbol_may_be_any_letter(tmp_path):
    with pytest.warns(OutputWarning, match="Ж"):
        source = derive.det("é 1; 2 Ж").render("tex")
    assert faults(compiled(source, tmp_path)) == []


def test_a_greek_letter_does_not_run_into_the_next():
    assert r"\lambda x" in latex(page(Equation(Row((Letter("λ"), Letter("x"))))))


def test_a_preamble_can_be_replaced_on_its_own(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/preamble.tex").write_text("\\documentclass{book}\n")
    source = latex(ordinary(), templates=tmp_path)
    assert source.startswith("\\documentclass{book}\n\\RequirePackage{amsmath}")
    assert "geometry" not in source
    assert r"\newenvironment{workedanswer}" in source


def test_a_fault_in_a_template_names_its_place(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/preamble.tex").write_text("\n<< nothing >>\n")
    with pytest.raises(InputError, match=r"preamble\.tex, line 2"):
        latex(ordinary(), templates=tmp_path)
