"""A scene as a TikZ picture. It needs the package tikz and none of its libraries."""

from collections.abc import Callable
from itertools import groupby

from derive.rendering.figures.axes import SUPERSCRIPTS
from derive.rendering.figures.ink import CORNER, FRAMES, PENS, italic, length, radius
from derive.rendering.scene import Caption, Dots, Frame, Line, Mark, Point, Scene

_ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}
_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789-")
_PER_LINE = 6


def tikz(scene: Scene, escape: Callable[[str], str]) -> str:
    """`escape` turns any text into LaTeX."""
    return "\n".join(
        [
            r"\begin{tikzpicture}[x=1pt, y=-1pt, line join=round, inner sep=0pt]",
            rf"\useasboundingbox (0,0) rectangle {_at((scene.width, scene.height))};",
            *(_mark(mark, escape) for mark in scene.marks),
            r"\end{tikzpicture}",
        ]
    )


def _mark(mark: Mark, escape: Callable[[str], str]) -> str:
    match mark:
        case Line(points, style):
            pen = PENS[style]
            options = f"draw={_colour(pen.colour)}, line width={pen.width}pt"
            path = _lines([_at(point) for point in points], " -- ")
            return rf"\path[{options}{', dashed' * pen.dashed}] {path};"
        case Dots(points):
            dots = _lines([f"{_at(point)} circle[]" for point in points], " ")
            return rf"\fill[radius={radius(len(points))}pt] {dots};"
        case Frame((x, y), width, height, style):
            fill, outline = FRAMES[style]
            options = f"fill={_colour(fill)}, rounded corners={CORNER}pt"
            if outline:
                options += f", draw={_colour(outline)}, line width={PENS['plain'].width}pt"
            first, second = (_at((x + side * width, y + side * height)) for side in (-0.5, 0.5))
            return rf"\path[{options}] {first} rectangle {second};"
        case Caption(at, text, anchor, size, upward):
            font = rf"\fontsize{{{round(size)}}}{{{round(size)}}}\selectfont"
            options = f"anchor={_ANCHORS[anchor]}, font={font}{', rotate=90' * upward}"
            return rf"\node[{options}] at {_at(at)} {{{_text(text, escape)}}};"


def _text(text: str, escape: Callable[[str], str]) -> str:
    if italic(text):
        return f"${text}$"
    runs = ((raised, "".join(run)) for raised, run in groupby(text, SUPERSCRIPTS.__contains__))
    return "".join(f"$^{{{run.translate(_LOWER)}}}$" if up else escape(run) for up, run in runs)


def _lines(items: list[str], joint: str) -> str:
    rows = (joint.join(items[i : i + _PER_LINE]) for i in range(0, len(items), _PER_LINE))
    return f"{joint.rstrip()}\n  ".join(rows)


def _at(point: Point) -> str:
    return f"({length(point[0])},{length(point[1])})"


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code)
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
