"""A scene as SVG, for HTML, PDF and the files beside Markdown."""

import html

from derive.rendering.figures.ink import BLACK, CORNER, FRAMES, PENS, italic, length, radius
from derive.rendering.formats.characters import visible
from derive.rendering.scene import Caption, Dots, Frame, Line, Mark, Scene

_FONTS = "'STIX Two Text', 'Times New Roman', serif"
_MIDDLE = 0.32  # of digits and small letters above the baseline, in ems


def svg(scene: Scene, fonts: str = _FONTS) -> str:
    """The figure on white, so that it can be read on a dark page too."""
    width, height = length(scene.width), length(scene.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt"'
            f' viewBox="0 0 {width} {height}" font-family="{fonts}" fill="#{BLACK}"'
            ' stroke-linejoin="round">',
            f'<rect width="{width}" height="{height}" fill="#FFFFFF"/>',
            *map(_mark, scene.marks),
            "</svg>\n",
        ]
    )


def escape(text: str) -> str:
    """Text for HTML or XML, which has no way to write U+FFFE and U+FFFF."""
    text = html.escape(visible(text), quote=False)
    return text.replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def _mark(mark: Mark) -> str:
    match mark:
        case Line(points, style):
            pen = PENS[style]
            path = " ".join(f"{length(x)},{length(y)}" for x, y in points)
            dashes = ' stroke-dasharray="3 3"' if pen.dashed else ""
            return (
                f'<polyline points="{path}" fill="none" stroke="#{pen.colour}"'
                f' stroke-width="{pen.width}"{dashes}/>'
            )
        case Dots(points):
            r = radius(len(points))
            return "".join(
                f'<circle cx="{length(x)}" cy="{length(y)}" r="{r}"/>' for x, y in points
            )
        case Frame((x, y), width, height, style):
            fill, outline = FRAMES[style]
            stroke = f' stroke="#{outline}" stroke-width="{PENS["plain"].width}"' if outline else ""
            return (
                f'<rect x="{length(x - width / 2)}" y="{length(y - height / 2)}" rx="{CORNER}"'
                f' width="{length(width)}" height="{length(height)}" fill="#{fill}"{stroke}/>'
            )
        case Caption((x, y), text, anchor, size, upward):
            turn = f' transform="rotate(-90 {length(x)} {length(y)})"' if upward else ""
            slant = ' font-style="italic"' if italic(text) else ""
            return (
                f'<text x="{length(x)}" y="{length(y + size * _MIDDLE)}" font-size="{length(size)}"'
                f' text-anchor="{anchor}"{turn}{slant}>{escape(text)}</text>'
            )
