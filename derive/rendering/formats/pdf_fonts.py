"""The fonts that set a PDF, and the characters that none of them has.

Typst prints an empty box for such a character and says nothing, so we ask it beforehand.
"""

import re
from functools import cache

import typst

from derive.rendering.boxes import SIGNS
from derive.rendering.formats.typst_math import string

# Known to be in the fonts that come with Typst, which spares nearly every document the question.
COMMON = frozenset(
    [
        *map(chr, [*range(0x20, 0x7F), *range(0xC0, 0x180), *range(0x3B1, 0x3CA)]),
        *map(chr, range(0x410, 0x450)),
        *SIGNS,
        *"\n\xa0⋅‖–—‘’“”°ΔΣ⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉✓✗",
    ]
)
_IN_NO_FONT = "\U0010ffff"


@cache
def fonts(system: bool) -> typst.Fonts:
    """Typst's own fonts, the same on every machine, and with `system` the machine's too."""
    return typst.Fonts(include_system_fonts=system)


def choose(source: str) -> tuple[typst.Fonts, list[str]]:
    """The fonts for a document, and the characters that they lack."""
    lacking = missing(sorted(set(source) - COMMON), fonts(False))
    still = missing(lacking, fonts(True)) if lacking else []
    return fonts(still != lacking), still


def missing(characters: list[str], available: typst.Fonts) -> list[str]:
    """Set each character on a page of its own, and see which pages show the empty box."""
    if not characters:
        return []
    source = "#pagebreak()".join(f"#{string(c)};" for c in [_IN_NO_FONT, *characters])
    compiler = typst.Compiler(source.encode(), font_paths=available)
    pages = compiler.compile(format="svg")
    assert isinstance(pages, list)
    [empty_box] = re.findall(rb'<symbol id="(\w+)"', pages[0])
    return [c for c, page in zip(characters, pages[1:], strict=True) if empty_box in page]
