import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import mode

import pytest
import typst

from derive.core.errors import InputError, OutputWarning
from derive.rendering.boxes import Array, Letter
from derive.rendering.document import (
    Document,
    Equation,
    Heading,
    Items,
    Listing,
    Math,
    Panel,
    Paragraph,
    Space,
    Table,
)
from derive.rendering.environment import BUILT_IN
from derive.rendering.formats import Page, pdf_fonts, write
from tests.rendering import pages as hard
from tests.rendering.pdf_pages import MARGIN, outside_margins, pdftotext, sheets, squeezed
from tests.rendering.specimen import ODD_NAMES, PLACES, matrix, named, row, specimen

pytestmark = pytest.mark.needs("pdftotext")


def pdf(*blocks, **page):
    document = blocks[0] if isinstance(blocks[0], Document) else Document(("Title",), blocks)
    return write(document, "pdf", Page(**page)).content


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_kind_of_block_is_set_within_the_margins(paper, size):
    pages = sheets(pdf(specimen(), paper=paper))
    assert {(round(page.width), round(page.height)) for page in pages} == {size}
    assert not outside_margins(pages)
    assert [page.number for page in pages] == ["1", "2", "1"]
    labels = [w for page in pages for w in page.words if w.text in ("(i)", "(ii)")]
    assert [round(w.right) for w in labels] == [round(pages[0].width - MARGIN)] * 2


def test_the_relations_of_a_chain_line_up():
    links = tuple(("=", row(*[str(10**8 + n), "+"] * 4, "1")) for n in range(4))
    [page] = sheets(pdf(Equation(row(Letter("x"), "+", "12345"), links)))
    signs = [word.left for word in page.words if word.text == "="]
    assert len(signs) == 4
    assert max(signs) - min(signs) < 0.1


@pytest.mark.needs("pdftoppm")
def test_the_struck_lines_cross_where_the_pivot_is_ringed():
    def blue(**marks):
        content = pdf(Equation(matrix("11 12 13; 21 22 23; 31 32 33", **marks)))
        crop = ["-r", "144", "-W", "400", "-H", "400"]
        image = subprocess.run(["pdftoppm", *crop], input=content, capture_output=True).stdout
        pixels = image[-3 * 400 * 400 :]
        tinted = (n for n in range(400 * 400) if pixels[3 * n + 2] - pixels[3 * n] > 40)
        return [divmod(n, 400) for n in tinted]

    assert not blue()
    for place in [(0, 2), (2, 1)]:
        for struck, ring in zip(
            *(zip(*blue(**{m: place}), strict=True) for m in ("struck", "pivot")), strict=True
        ):
            assert max(struck) - min(struck) > 70
            assert min(ring) < mode(struck) < max(ring)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_printed_as_it_was_typed(name):
    content = pdf(named(name))
    assert squeezed(pdftotext(content, "-raw")).count(squeezed(name)) == PLACES
    assert not outside_margins(sheets(content))


def test_a_word_longer_than_the_line_is_broken_and_kept():
    word = "W" * 130
    content = pdf(
        Heading(1, (word,)),
        Paragraph((word * 9,)),
        Items(((word,),)),
        Listing(word),
        Table(((word,),) * 3, (((word,),) * 3,)),
    )
    assert pdftotext(content, "-raw").count("W") == 18 * 130
    assert not outside_margins(sheets(content))


@pytest.mark.parametrize("kind", ["fold", "problem", "answer"])
def test_no_row_is_lost_from_what_is_taller_than_a_page(kind):
    numbers = map(str, range(10_000, 99_999))
    content = pdf(
        Panel(
            kind,
            ("Panel",),
            (
                Equation(Array(tuple((f"{next(numbers)}/7",) for _ in range(40)))),
                Equation(Array(tuple((next(numbers), next(numbers)) for _ in range(80)))),
                Equation(
                    Letter("x"),
                    tuple(("=", row(*["1234", "+"] * 7, next(numbers))) for _ in range(70)),
                    "i",
                ),
                Table((("n",),), tuple(((Math(next(numbers)),),) for _ in range(90))),
            ),
        ),
        paper="letter",
    )
    pages = sheets(content)
    assert not outside_margins(pages)
    seen = Counter(n for page in pages for w in page.words for n in re.findall(r"\d{5}", w.text))
    assert seen == Counter(map(str, range(10_000, int(next(numbers)))))
    assert pdftotext(content).count("(i)") == 1


@pytest.mark.parametrize(
    "block",
    [Listing("word\n" * 900), Items((("word " * 900,),)), Table((), ((("word " * 900,), ("x",)),))],
    ids=["listing", "item", "cell"],
)
def test_one_block_taller_than_a_page_carries_its_panel_over(block):
    pages = sheets(pdf(Panel("answer", (), (block,))))
    assert not outside_margins(pages)
    assert sum(word.text == "word" for page in pages for word in page.words) == 900


def test_a_heading_and_its_sentence_stay_with_their_formula():
    blocks = []
    for lines in range(20, 44):  # brings a heading to every place near the foot of a page
        blocks += [Space(lines), Heading(1, ("Heading",)), Paragraph(("Sentence",))]
        blocks += [Equation(matrix("1 2; 3 4; 5 777"))]
    for page in sheets(pdf(*blocks)):
        count = Counter(re.findall("Heading|Sentence|777", " ".join(w.text for w in page.words)))
        assert count["Heading"] == count["Sentence"] == count["777"]


@pytest.mark.parametrize("character", ["\U0010fffd", "\u0378"], ids=ascii)
def test_a_character_in_no_font_is_shown_by_its_code(character):
    code = f"[U+{ord(character):04X}]"
    with pytest.warns(OutputWarning, match=re.escape(code)):
        content = pdf(Paragraph((f"a{character * 30}b",)))
    assert f"a{code * 30}b" in squeezed(pdftotext(content, "-raw"))
    assert not outside_margins(sheets(content))


def test_a_control_character_is_spelt_out():
    assert r"a\x07b\ud800c" in pdftotext(pdf(Paragraph(("a\x07b\ud800c",))))


@pytest.mark.parametrize("document", [hard.ordinary(), hard.named(), hard.crowded(1)], ids=range(3))
def test_hard_pages_keep_to_the_margins(document):
    assert not outside_margins(sheets(pdf(document, paper="letter")))


def test_a_figure_shows_a_box_for_a_character_in_no_font():
    with pytest.warns(OutputWarning):
        text = squeezed(pdftotext(pdf(named("a\U0010fffdb")), "-raw"))
    assert (text.count("a[U+10FFFD]b"), text.count("a□b")) == (PLACES - 1, 1)


def test_the_characters_that_we_never_ask_about_are_in_typsts_fonts():
    asked = [*sorted(pdf_fonts.COMMON), "中"]
    assert pdf_fonts.missing(asked, pdf_fonts.fonts(False)) == ["中"]


def test_the_machines_fonts_are_searched_only_for_what_typsts_lack(monkeypatch):
    real, asked = pdf_fonts.fonts, []
    monkeypatch.setattr(pdf_fonts, "fonts", lambda system: asked.append(system) or real(system))
    pdf(named("Ёж Ωμέγα Việt"))
    assert asked and not any(asked)


def test_a_font_of_the_machine_supplies_a_character():
    if "DejaVu Sans" not in typst.Fonts().families():
        pytest.skip("DejaVu Sans is not installed")
    assert "ᐃᓄᒃ" in pdftotext(pdf(Paragraph(("ᐃᓄᒃ",))))


def test_the_bytes_are_the_same_in_another_process():
    script = (
        "import sys; from tests.rendering.specimen import specimen;"
        "from derive.rendering.formats import Page, write;"
        "sys.stdout.buffer.write(write(specimen(), 'pdf', Page()).content)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, cwd=BUILT_IN.parent
    )
    assert run.stdout == pdf(specimen())


def test_threads_get_their_own_documents():
    documents = [named(f"thread {n}") for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(pdf, documents)) == list(map(pdf, documents))


def test_a_users_page_may_add_a_header_and_a_picture(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    page = (BUILT_IN / "pages" / "page.typ").read_text(encoding="utf-8")
    own = tmp_path / "pages" / "page.typ"
    own.write_text('#set page(header: [#image("logo.svg") Algebra 101])\n' + page, encoding="utf-8")
    assert "Algebra 101" in pdftotext(pdf(Paragraph(("Text",)), templates=tmp_path))


def test_a_fault_in_a_users_page_is_bad_input(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "page.typ").write_text("#misspelt()")
    with pytest.raises(InputError, match=r"page\.typ.*misspelt"):
        pdf(Paragraph(("Text",)), templates=tmp_path)


def test_a_short_answer_does_not_start_a_page_alone():
    last, answer = Equation(Letter("x"), (("=", "77"),)), Paragraph(("Done",))
    pages = sheets(
        pdf(Equation(Letter("y")), Space(35), last, Panel("answer", ("Answer",), (answer,)))
    )
    assert [any(word.text == "77" for word in page.words) for page in pages] == [False, True]
