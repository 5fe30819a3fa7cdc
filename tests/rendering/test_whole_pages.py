"""Real solutions as PDF and HTML: the gallery's, and some that are hard on a page."""

import random
import re
from collections import Counter

import pytest

import derive
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.wording import Voice
from examples.gallery import entries, produce
from tests.browser import browser, tab  # noqa: F401
from tests.rendering.pdf_pages import outside_margins, pdftotext, sheets, squeezed
from tests.rendering.specimen import ODD_NAMES

# ruff: noqa: F811

# Whether the page can be scrolled sideways, and the formulas and tables that can by themselves.
OVERFLOW = """async () => {
    await document.fonts.ready;
    const wide = e => e.scrollWidth > e.clientWidth + 1;
    const parts = [...document.querySelectorAll('.chain, .data')];
    return [wide(document.documentElement), parts.filter(wide).map(e => e.textContent)];
}"""


def inverse_of_fractions(request):
    draw = random.Random(10)
    rows = [[f"{draw.randint(-9, 9)}/{draw.randint(2, 9)}" for _ in range(10)] for _ in range(10)]
    return derive.inverse(rows)


def degree_six(request):
    draw = random.Random(6)
    x, y = ([round(draw.uniform(-50, 50), 2) for _ in range(80)] for _ in "xy")
    return derive.fit(x=x, y=y, degree=6)


def filip(request):
    return derive.fit(request.getfixturevalue("shared_data") / "nist" / "Filip.csv", degree=10)


def odd_names(request):
    draw = random.Random(40)
    return derive.fit({name: [draw.randint(1, 99) for _ in range(9)] for name in ODD_NAMES})


@pytest.fixture(scope="module", params=[inverse_of_fractions, degree_six, filip, odd_names])
def solution(request):
    return request.param(request)


def digits(tree):
    """How often each digit occurs in a tree's text."""
    if isinstance(tree, str):
        return Counter(re.findall("[1-9]", tree))
    count = Counter()
    for part in tree if isinstance(tree, tuple) else ():
        count.update(digits(part))
    return count


@pytest.mark.needs("pdftotext")
def test_a_hard_pdf_keeps_to_its_margins_and_loses_no_digit(solution):
    pages = sheets(solution.render("pdf", paper="letter"))
    assert not outside_margins(pages)
    seen = digits("".join(word.text for page in pages for word in page.words))
    assert not digits(fit(solution.document(Voice()), printed())) - seen


@pytest.mark.slow
def test_a_hard_page_fits_a_desktop_and_a_phone(solution, tab):
    tab.set_content(solution.render("html"))
    assert tab.evaluate(OVERFLOW) == [False, []]
    tab.set_viewport_size({"width": 360, "height": 640})
    assert tab.evaluate(OVERFLOW)[0] is False


@pytest.mark.needs("pdftotext")
def test_column_names_reach_the_page(request, tab):
    solution = odd_names(request)
    tab.set_content(solution.render("html"))
    for text in (tab.inner_text("body"), pdftotext(solution.render("pdf"), "-raw")):
        assert [name for name in ODD_NAMES if squeezed(name) not in squeezed(text)] == []


@pytest.mark.needs("pdftotext")
@pytest.mark.slow
def test_the_gallery_keeps_to_its_margins(tab):
    files = {}
    for entry in entries():
        files |= produce(entry._replace(formats=["pdf", "html"]))
    assert files
    for name, content in files.items():
        if name.endswith(".pdf"):
            assert not outside_margins(sheets(content)), name
        elif name.endswith(".html"):
            tab.set_content(content.decode())
            assert tab.evaluate(OVERFLOW) == [False, []], name
