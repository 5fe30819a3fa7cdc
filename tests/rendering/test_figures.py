import random
import re
import subprocess
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from derive.core.exact import rational, sqrt
from derive.rendering.figures.axes import SUPERSCRIPTS, axis
from derive.rendering.figures.lettering import width, wrap
from derive.rendering.figures.plots import MOST_DOTS, along, plot
from derive.rendering.figures.svg import svg
from derive.rendering.figures.tikz import tikz
from derive.rendering.scene import HEIGHT, WIDTH, Caption, Dots, Frame, Line, Scene

HUGE = rational(10) ** 5000
DATA = {
    "one point": [(3, 0)],
    "constant": [(1, 7), (2, 7), (3, 7)],
    "tiny": [(n * 1e-12, -n * 1e-300) for n in range(5)],
    "beyond floats": [(n * HUGE, n / HUGE) for n in range(5)],
    "far from zero": [(HUGE / 7 + n, -(10**9) - rational(n, 1000)) for n in range(5)],
    "irrational": [(sqrt(rational(n)), n) for n in range(5)],
}


def number(text):
    """Read back "−1.5", "10⁻³" or "1.5 × 10⁻³"."""
    text = re.sub(f"(?: × )?10([{SUPERSCRIPTS}]+)", r"e\1", text).replace("−", "-")
    text = text.translate(str.maketrans(SUPERSCRIPTS, "0123456789-"))
    return Fraction("1" + text if text[0] == "e" else text)


def marks(scene, kind):
    return [mark for mark in scene.marks if isinstance(mark, kind)]


def test_ticks_are_round_and_their_labels_true():
    rng = random.Random(4)
    for _ in range(1500):
        unit = rational(10) ** rng.choice([rng.randint(-8, 8), rng.randint(-400, 400)])
        low = rng.randint(-999, 999) * 10 ** rng.choice([0, 0, 2, 4, 9, 15]) * unit
        high = low + rng.randint(0, 999) * unit
        drawn = axis(low, high)
        assert drawn.low < low <= high < drawn.high
        assert 2 <= len(drawn.ticks) <= 8
        [step] = {b - a for (a, _), (b, _) in pairwise(drawn.ticks)}
        assert str(step.numerator * step.denominator).rstrip("0") in ("1", "2", "5")
        sign, offset, scale = re.fullmatch(
            r"(?: ([−+]) (.+?))?(?: \(×(.+)\))?", drawn.note
        ).groups()
        shift = number(offset or "0") * (1 if sign == "−" else -1)
        for value, label in drawn.ticks:
            assert drawn.low <= value <= drawn.high
            assert len(label) <= 9
            assert number(label) * number(scale or "1") + shift == value


def test_a_point_stands_where_the_ticks_say():
    scene = plot([(1, 5), (2, 10), (4, 15)], None, "x", "y")
    at = {caption.text: caption.at for caption in marks(scene, Caption)}
    [dots] = marks(scene, Dots)
    assert dots.points[1] == (at["2.0"][0], at["10"][1])
    assert dots.points[0][1] > dots.points[1][1] > dots.points[2][1]


@pytest.mark.parametrize("reference", [None, "zero", "diagonal"])
@pytest.mark.parametrize("name", DATA)
def test_everything_lies_within_the_scene(name, reference):
    points = DATA[name]
    scene = plot(points, points, "W" * 200, "long name " * 20, reference=reference)
    assert scene.width <= WIDTH and scene.height <= HEIGHT
    places = [point for mark in marks(scene, Line | Dots) for point in mark.points]
    for (x, y), text, anchor, size, upward in marks(scene, Caption):
        length = width(text, size)
        start = {"middle": -length / 2, "end": -length}[anchor]
        places += [(x, y + d) if upward else (x + d, y) for d in (start, start + length)]
    assert all(0 <= x <= scene.width and 0 <= y <= scene.height for x, y in places)
    assert len(marks(scene, Dots)[0].points) == len(points)


def test_a_wild_curve_is_cut_off_and_does_not_flatten_the_data():
    curve = [(x, x + 10**400 * x * (x - 1)) for x in along([0, 1])]
    scene = plot([(0, 0), (1, 1)], curve, "x", "y")
    (_, low), (_, high) = marks(scene, Dots)[0].points
    assert low - high > 50
    parts = [line.points for line in marks(scene, Line) if line.style == "curve"]
    assert len(parts) == 2
    assert all(0 <= y <= scene.height for part in parts for _, y in part)


def test_a_crowd_is_thinned_and_an_outlier_kept():
    rng = random.Random(1)
    points = [(rng.random(), rng.random()) for _ in range(8000)]
    [dots] = marks(plot([(2, 0.5), *points], None, "x", "y"), Dots)
    assert MOST_DOTS / 2 < len(dots.points) <= MOST_DOTS
    *_, next_to_last, last = sorted(x for x, _ in dots.points)
    assert last - next_to_last > 100


def test_a_name_wraps_at_spaces_and_says_when_it_is_cut():
    assert wrap("mean daily temperature", 70, 10, 3) == ["mean daily", "temperature"]
    *_, last = lines = wrap("W" * 100, 70, 10, 3)
    assert len(lines) == 3 and last.endswith("…")


def test_svg_is_well_formed_whatever_the_text():
    scene = Scene(90, 40, (Frame((45, 20), 80, 20), Caption((45, 20), '<b> & "q"\x00')))
    [text] = ElementTree.fromstring(svg(scene)).findall("{*}text")
    assert text.text == '<b> & "q"\\x00'


@pytest.mark.needs("pdflatex")
def test_tikz_compiles(tmp_path):
    frames = tuple(Frame((20, 20), 30, 20, style) for style in ("plain", "shaded", "blank"))
    scenes = [
        Scene(40, 40, frames),
        plot(DATA["beyond floats"], DATA["tiny"], "x", "y", reference="zero"),
    ]
    signs = str.maketrans({"−": "$-$", "×": r"$\times$"})
    body = "\n\n".join(tikz(scene, lambda text: text.translate(signs)) for scene in scenes)
    source = (
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}"
    )
    (tmp_path / "figures.tex").write_text(source)
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "figures.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "$^{4998}$" in body
