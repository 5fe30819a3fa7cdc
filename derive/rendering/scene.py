"""A figure as lines, points and text. Lengths are in points, from the top left corner."""

from typing import NamedTuple

type Point = tuple[float, float]

WIDTH, HEIGHT = 420.0, 560.0  # the largest scene that fits a page unscaled


class Line(NamedTuple):
    points: tuple[Point, ...]
    style: str = "plain"  # or "curve", "grid", "dashed"


class Dots(NamedTuple):
    points: tuple[Point, ...]


class Frame(NamedTuple):
    """A rectangle with round corners, which hides what was drawn under it."""

    centre: Point
    width: float
    height: float
    style: str = "plain"  # or "shaded", or "blank" for no outline


class Caption(NamedTuple):
    """One line of text, ours or the user's, centred vertically on `at`."""

    at: Point
    text: str
    anchor: str = "middle"  # or "start", "end"
    size: float = 9.0
    upward: bool = False


type Mark = Line | Dots | Frame | Caption


class Scene(NamedTuple):
    width: float
    height: float
    marks: tuple[Mark, ...]
