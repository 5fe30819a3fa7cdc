import re

import pytest

from derive.rendering.boxes import Array, Letter, Scripts
from derive.rendering.document import Code, Figure, Listing, Math, Paragraph, Table
from derive.rendering.formats import Page, write
from derive.rendering.scene import Dots, Scene
from tests.rendering.pages import NAMES, ODD, crowded, named, ordinary, page, tangled
from tests.rendering.specimen import specimen

DOCUMENTS = [ordinary(), specimen(), named([*NAMES, "Вес"]), crowded(1), tangled(1)]


def markdown(document, **options):
    return write(document, "md", Page(**options)).content


def body(*blocks):
    return markdown(page(*blocks), fragment=True).removesuffix("\n")


def formulas(text):
    display = re.compile(r"(?<=\n\n)\$\$\n(.*?)\n\$\$(?=\n\n|\n\Z)", re.S)
    rest = re.sub(r"(`+).*?\1|\\\$", "", display.sub("\n", text))
    assert "$$" not in rest
    return [(tex, True) for tex in display.findall(text)] + [
        (tex, False) for tex in re.findall(r"\$(.*?)\$", rest)
    ]


def test_every_formula_passes_katex(katex):
    found = [formula for document in DOCUMENTS for formula in formulas(markdown(document))]
    assert len(found) > 500
    assert katex(found) == []


@pytest.mark.parametrize("document", DOCUMENTS)
def test_formulas_hold_nothing_that_github_would_change(document):
    for tex, displayed in formulas(markdown(document)):
        changed = r"\\[^\\a-zA-Z\s]|\\\\(?!\n)|[<>*]|\\operatorname|\W_\S|\n\n|^[-+] |^=+$"
        assert not re.search(changed, tex, re.M), tex
        assert displayed or tex == tex.strip()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (ODD, r'a\_b % &amp; \# \\ <span>\$</span>x<span>\$</span> &lt;b&gt; "q" \[kg\]'),
        ("- one", r"\- one"),
        ("1. one", r"1\. one"),
        ("1.5 is a number", "1.5 is a number"),
        ("two\nlines\x1b", r"two lines\\x1b"),
        ("Вес", "Вес"),
    ],
)
def test_text_stays_text(text, written):
    assert body(Paragraph((text,))) == written


def test_code_cannot_close_its_own_fence():
    assert body(Paragraph((Code("a`b"),))) == "`` a`b ``"
    assert body(Listing("```\nx")) == "````text\n```\nx\n````"


def test_a_bar_does_not_end_a_cell():
    row = (("a|b\\",), (Code("|"),), (Math(Array((("1", "2"),), "||", bar=1)),))
    assert [
        len(re.findall(r"(?<!\\)\|", line)) for line in body(Table(row, (row,))).splitlines()
    ] == [4] * 3


def test_formulas_in_a_sentence_stand_at_the_edges_of_words():
    hat = Math(Scripts(Letter("y", "hat"), "1"))
    assert body(Paragraph(("the", hat, hat, "th"))) == r"the $\hat{y} _ {1}$ $\hat{y} _ {1}$ th"


def test_a_figure_is_a_file_or_no_link_at_all():
    document = page(Figure(Scene(10, 10, (Dots(((1, 1),)),)), ("The data",)))
    content, files = write(document, "md", Page(figures="my fit"))
    assert "![The data](my%20fit-1.svg)" in content
    assert b"<svg" in files["my fit-1.svg"]
    assert write(document, "md", Page()) == ("# A title\n\n\n", {})
