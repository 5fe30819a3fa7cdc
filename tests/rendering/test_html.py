import re

import pytest
import uharfbuzz

from derive.rendering.boxes import Fenced, Letter, Scripts
from derive.rendering.document import Document, Equation, Paragraph
from derive.rendering.formats import Page, html_font, write
from derive.rendering.formats.html import notebook, stylesheet
from tests.browser import browser, tab  # noqa: F401
from tests.rendering.pdf_pages import pdftotext, squeezed
from tests.rendering.specimen import ODD_NAMES, PLACES, matrix, named, specimen

# ruff: noqa: F811


def html(document, **page):
    return write(document, "html", Page(**page)).content


def show(tab, markup):
    tab.set_content(markup)
    tab.evaluate("document.fonts.ready")


def test_a_page_needs_nothing_but_itself(tab, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(html(specimen()), encoding="utf-8")
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(path.as_uri())
    assert tab.evaluate("document.fonts.ready.then(all => [...all].map(f => f.status))") == [
        "loaded"
    ]
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert tab.locator("script").count() == 0
    assert tab.title() == "A specimen of A−1"
    assert path.stat().st_size < 250_000


def test_brackets_grow_and_exponents_rise(tab):
    blocks = (
        Equation(matrix("1; 2; 3; 4; 5; 6")),
        Equation(Scripts(Fenced(Letter("x")), None, "2")),
    )
    show(tab, html(Document((), blocks)))
    bracket, table, base, exponent = (
        tab.locator(selector).first.bounding_box()
        for selector in ("mo", "mtable", "msup > mrow", "msup > mn")
    )
    assert bracket["height"] >= table["height"] - 1
    assert exponent["y"] + exponent["height"] < base["y"] + base["height"] / 2


def test_the_pivot_and_the_struck_lines_are_drawn(tab):
    square = "11 12 13; 21 22 23; 31 32 33"
    blocks = (Equation(matrix(square, struck=(0, 1))), Equation(matrix(square, pivot=(2, 0))))
    show(tab, html(Document((), blocks)))
    having = """(all, [name, plain]) =>
        all.filter(e => getComputedStyle(e)[name] != plain).map(e => e.textContent)"""
    struck = tab.eval_on_selector_all("mtd", having, ["backgroundImage", "none"])
    assert struck == ["11", "12", "13", "22", "32"]
    assert tab.eval_on_selector_all("mtd *", having, ["borderTopStyle", "none"]) == ["31"]


def test_a_name_is_shown_as_it_was_typed_and_fits_a_phone(tab):
    tab.set_viewport_size({"width": 360, "height": 640})
    for name in ODD_NAMES:
        show(tab, html(named(name)))
        assert squeezed(tab.text_content("body")).count(squeezed(name)) == PLACES, name
        assert tab.title() == f"Title {name}"
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, name


def test_a_long_sum_wraps_on_a_phone(tab):
    tab.set_viewport_size({"width": 360, "height": 640})
    show(tab, html(specimen()))
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert tab.eval_on_selector("details .chain", "e => e.scrollWidth <= e.clientWidth")


@pytest.mark.needs("pdftotext")
def test_a_fold_closes_on_screen_and_is_printed_all_the_same(tab):
    show(tab, html(specimen(), paper="letter"))
    inside = tab.locator("details .chain")
    assert inside.is_visible()
    tab.click("summary")
    assert not inside.is_visible()
    printed = tab.pdf(prefer_css_page_size=True)
    assert "888" in pdftotext(printed)
    assert '<page width="612' in pdftotext(printed, "-bbox")


def test_each_step_is_a_section_and_the_answer_is_in_none(tab):
    fragment = html(specimen(), fragment=True)
    assert fragment.startswith("<article") and "<style" not in fragment
    show(tab, fragment)
    headings = tab.locator(".derive > section.step > h2:first-child").all_text_contents()
    assert headings == ["Step 1. Minors", "Step 2. Everything else"]
    assert tab.locator(".derive > .problem, .derive > .answer").count() == 2


def test_no_style_reaches_outside_the_solution(tab):
    show(tab, notebook(specimen()))
    selectors = tab.evaluate("""() => {
        const walk = rules => [...rules].flatMap(r => r.selectorText ?? walk(r.cssRules ?? []));
        return walk(document.styleSheets[0].cssRules);
    }""")
    assert len(selectors) == len(re.findall(r"^ *\.derive.*\{", stylesheet(), re.M))  # all parse
    for selector in selectors:
        parts = re.sub(r"\([^()]*\)", "", selector).split(", ")
        assert all(part.startswith(".derive") for part in parts), selector


def test_a_control_character_leaves_a_mark():
    assert r"a\x00b\ud800c" in html(Document((), (Paragraph(("a\0b\ud800c",)),)))


def test_the_font_keeps_its_licence_and_gains_the_pages_letters():
    face = uharfbuzz.Face(html_font.font("Ж"))
    assert "Open Font License" in face.get_name(13)
    assert "MATH" in face.table_tags
    assert ord("Ж") in face.unicodes
    assert ord("Ж") not in uharfbuzz.Face(html_font.font()).unicodes
