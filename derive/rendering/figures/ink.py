"""What a scene's styles look like, so that SVG and TikZ draw the same figure."""

from typing import NamedTuple

# Dark enough to survive a photocopier.
BLACK, BLUE, GREY, PALE, SHADE, WHITE = "1A1A1A", "1F4E8C", "666666", "E2E2E2", "E8EEF7", "FFFFFF"
CORNER = 3.0


class Pen(NamedTuple):
    colour: str
    width: float
    dashed: bool = False


PENS = {
    "plain": Pen(BLACK, 0.6),
    "curve": Pen(BLUE, 1.3),
    "grid": Pen(PALE, 0.4),
    "dashed": Pen(GREY, 0.7, dashed=True),
}
# A frame's filling and its outline.
FRAMES = {"plain": (WHITE, BLACK), "shaded": (SHADE, BLUE), "blank": (WHITE, None)}


def radius(dots: int) -> float:
    """The more dots, the smaller each."""
    return 2.2 if dots <= 40 else 1.6 if dots <= 300 else 1.0


def italic(text: str) -> bool:
    """A small letter by itself, such as the x of an axis, is set as it is in a formula."""
    return len(text) == 1 and "a" <= text <= "z"


def length(points: float) -> str:
    return f"{round(points, 2) + 0.0:g}"
