"""The formulas in the Markdown pass KaTeX."""

import re

from tests.pages import documents, having

# Code and escaped characters are matched so that the dollar signs in them are passed over.
PIECE = re.compile(
    r"^\$\$\n(?P<displayed>.*?)\n\$\$$|(?P<fence>`+).*?(?P=fence)|\\."
    r"|\$(?P<inline>[^$\n]+)\$|(?P<stray>\$)",
    re.DOTALL | re.MULTILINE,
)


def formulas(markdown):
    pieces = list(PIECE.finditer(markdown))
    assert not any(piece["stray"] for piece in pieces)
    found = [(piece["displayed"] or piece["inline"], bool(piece["displayed"])) for piece in pieces]
    return [formula for formula in found if formula[0]]


def test_every_formula_passes(katex):
    pages = [formulas(page) for entry in having(".md") for page in documents(entry, ".md")]
    every = sorted({formula for page in pages for formula in page})
    assert len(every) > 100
    assert katex(every) == []


def test_a_bad_formula_is_noticed(katex):
    found = formulas("It costs \\$5 or `$x`, $\\nonsense$ and $x^2$.\n\n$$\n\\frac{1\n$$\n")
    assert len(found) == 3
    assert len(katex(found)) == 2
