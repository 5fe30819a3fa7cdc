"""The maths font of HTML pages. Without one, a browser's brackets and exponents go wrong.

It is STIX Two Math, which the package ziamath ships under the SIL Open Font License.
"""

from base64 import b64encode
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz

from derive.rendering.boxes import SIGNS

FAMILY = "derive STIX Two Math"

_RANGES = [
    (0x20, 0x7E), (0xA0, 0xFF), (0x391, 0x3C9),  # Latin and Greek
    (0x1D434, 0x1D467), (0x1D6E2, 0x1D71B),  # the same in italics, which a browser swaps in
]  # fmt: skip
_ALWAYS = frozenset(
    [chr(code) for first, last in _RANGES for code in range(first, last + 1)]
    + [*SIGNS, *"ℎ⋅∣√‖ˆ–—‘’“”⁰⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉✓"]
)
_COPYRIGHT, _LICENCE, _LICENCE_ADDRESS = 0, 13, 14  # entries of a font's table of names


def font(text: str = "") -> bytes:
    """A TrueType file with the glyphs that formulas and this text need, and its licence."""
    return _subset(frozenset(text) - _ALWAYS)


def font_face(text: str = "", address: str | None = None) -> str:
    """CSS that loads `font(text)`: from an address that serves it, or else from the CSS itself."""
    address = address or f"data:font/ttf;base64,{b64encode(font(text)).decode()}"
    notice = f"{_face().get_name(_COPYRIGHT)}. {_face().get_name(_LICENCE)}"
    return f'/* {notice} */\n@font-face {{ font-family: "{FAMILY}"; src: url({address}); }}\n'


@lru_cache(maxsize=1)
def _face() -> uharfbuzz.Face:
    package = find_spec("ziamath")  # importing it would parse the whole font in Python
    assert package is not None and package.origin is not None
    path = Path(package.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    return uharfbuzz.Face(path.read_bytes())


@lru_cache(maxsize=8)
def _subset(more: frozenset[str]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, _ALWAYS | more)))
    wanted.name_id_set.update({_COPYRIGHT, _LICENCE, _LICENCE_ADDRESS})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"ssty"))  # the shapes for scripts
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    return bytes(uharfbuzz.subset(_face(), wanted).blob.data)
