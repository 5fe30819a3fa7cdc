"""The page, as a student uses it. Any error in the browser's console fails a test."""

import pytest
import sympy

from benchmarks.web import work as working
from tests.browser import browser, tab  # noqa: F401
from tests.reading.tabular.test_workbooks import xlsx

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

WORK = working(16)
ANSWER = "#worked .answer"


@pytest.fixture
def visit(tab, server):  # noqa: F811
    def go(query=""):
        tab.goto(f"http://127.0.0.1:{server.port}/{query}")
        return tab

    return go


def field(page, label):
    return page.locator("form:visible").get_by_label(label, exact=True)


def test_solve_the_quadratic_step_by_step_and_bookmark_it(visit):
    page = visit("?kind=det")
    page.get_by_label("Problem", exact=True).select_option("fit")
    field(page, "Data").fill("x\ty\n1\t2\n2\t4\n3\t9\n5\t16\n")
    expect(page.locator(ANSWER)).to_contain_text("1.255")
    page.get_by_label("One step at a time").check()
    expect(page.locator(ANSWER)).to_be_hidden()
    for count in (1, 2):
        page.get_by_role("button", name="Next step").press("Enter")
        expect(page.locator(".step:visible")).to_have_count(count)
    page.get_by_role("button", name="Show the rest").click()
    expect(page.locator(ANSWER)).to_be_visible()
    bookmark = page.url.rpartition("/")[2]
    page.evaluate("sessionStorage.clear()")
    expect(visit(bookmark).locator(ANSWER)).to_contain_text("1.255")


def test_locate_a_slip_by_keyboard_on_a_phone(visit):
    page = visit()
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("tab", name="Solution").press("ArrowRight")
    work = page.get_by_label("Your work", exact=True)
    work.fill(WORK)
    slip = page.locator('.row[data-verdict="wrong"]')
    expect(slip).to_contain_text("C23 = C32")
    assert "✗" in slip.locator(".mark").evaluate("e => getComputedStyle(e, '::before').content")
    note = page.locator(".note[open]")
    expect(note).to_contain_text("sign was left out")
    expect(note).not_to_contain_text("−100")
    page.get_by_role("button", name="Show the right value").press("Enter")
    expect(note).to_contain_text("−100")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert work.evaluate("area => area.scrollHeight <= area.clientHeight")  # rows wrap as lines do
    page.reload()
    expect(work).to_have_value(WORK)
    expect(slip).to_have_count(1)


def test_finish_a_practice_problem(visit):
    page = visit("?view=practise&kind=inverse&size=2&seed=11")
    entries = page.locator("#sheet .problem mtd")
    expect(entries).to_have_count(4)
    A = sympy.Matrix(2, 2, [int(text.replace("−", "-")) for text in entries.all_text_contents()])
    answers = {"det(A)": [A.det()], "adj(A)": A.adjugate(), "A^-1": A.inv()}

    def blank(name):
        return page.locator(f'[data-name="{name}"]')

    blank("det(A)").locator("input").fill(str(A.det() + 7))
    expect(blank("det(A)")).to_contain_text("wrong")
    blank("A^-1").locator("input").first.fill(str(A.inv()[0]))
    expect(blank("A^-1")).to_contain_text("3 to go")
    page.reload()
    blank("det(A)").locator("input").fill(str(A.det()))
    expect(blank("A^-1").locator('td[data-verdict="correct"]')).to_have_count(1)
    for name, values in answers.items():
        for box, value in zip(blank(name).locator("input").all(), values, strict=True):
            box.fill(str(value))
    expect(page.locator("#practise .summary")).to_contain_text("the work reaches the answer")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#key .answer")).to_be_visible()
    page.locator("#another").click()
    expect(blank("det(A)").locator("input")).to_have_value("")
    assert "seed=11&" not in page.url


def test_upload_a_workbook_and_download_a_pdf(visit):
    page = visit()
    sheets = {"one": [["t", "s"], [0, 1], [1, 8], [2, 15]], "two": [["u", "v"], [0, 3], [1, 94]]}
    file = {"name": "run.xlsx", "mimeType": "application/zip", "buffer": xlsx(**sheets)}
    field(page, "Degree").fill("1")
    field(page, "Open a file for Data").set_input_files(file)
    field(page, "Sheet").fill("two")
    expect(page.locator(ANSWER)).to_contain_text("3+91")
    page.reload()
    expect(page.locator(ANSWER)).to_contain_text("3+91")
    with page.expect_download() as download:
        page.get_by_role("button", name="PDF").click()
    assert download.value.suggested_filename == "fit.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(ANSWER)).to_contain_text("4.7")


@pytest.mark.slow
def test_a_dropped_file_too_large_to_keep_is_asked_for_again(visit):
    page = visit("?kind=det")
    page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["100,1\\n3,7" + "\\n".repeat(1.2e6)], "m.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
    )
    expect(page.locator(ANSWER)).to_contain_text("697")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("m.csv was too large to keep")


def test_recover_from_bad_input_with_nothing_lost(visit):
    page = visit("?kind=det")
    matrix, error = field(page, "Matrix A"), page.get_by_role("alert")
    typed = "100 1\n3 7 9" + " " * 3000  # too long for the address
    matrix.fill(typed)
    expect(error).to_contain_text("row 2")
    expect(matrix).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Problem", exact=True).select_option("lu")
    expect(page.locator(ANSWER)).to_be_visible()
    page.get_by_label("Problem", exact=True).select_option("det")
    page.reload()
    expect(matrix).to_have_value(typed)
    expect(error).to_contain_text("row 2")
    matrix.fill("100 1\n3 7")
    expect(page.locator(ANSWER)).to_contain_text("697")
    expect(page.locator("#error")).to_be_empty()
