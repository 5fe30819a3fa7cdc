"""The pages: true as printed, of a sensible length, and with a diagram that fits."""

from itertools import combinations
from random import Random

import pytest

import derive
from derive.rendering.figures.lettering import width
from derive.rendering.figures.tree import draw
from derive.rendering.scene import HEIGHT, WIDTH, Caption, Frame
from tests.methods.trees import tables
from tests.readback import confirm
from tests.rendering.tex_runs import compiled, faults


@pytest.mark.parametrize("seed", range(24))
def test_every_link_is_true_as_printed(seed):
    rng = Random(seed)
    target, options = tables.options(rng)
    solution = derive.tree(tables.mixed(rng, rng.randint(6, 12), target), **options)
    shown = {
        "detail": ["normal", "full", "brief"][seed % 3],
        "numbers": rng.choice(["auto", "auto", "fraction", "decimal"]),
        "digits": rng.choice([3, 4, 4, 6]),
    }
    confirm(solution.render("tex", **shown), at_least=2)


def test_class_counts_are_true_as_printed():
    splits = ["2 3 1; 4 0 0; 3 2 5", "6 2 6; 3 3 0; 0 0 0"]
    for criterion in ("entropy", "gini", "gain-ratio", "error"):
        confirm(derive.tree(split=splits, criterion=criterion).render("tex"), at_least=10)


def test_a_large_tree_says_what_it_leaves_out():
    solution = derive.tree(tables.numeric(Random(1), 600, features=5, top=200))
    page = solution.render("text")
    assert len(page.splitlines()) < 1200
    said = " ".join(page.replace("│", "").split())
    assert "Their working is left out" in said and "Only its top is drawn" in said
    assert not solution.traced("answer").get("node")


@pytest.mark.needs("pdflatex")
def test_awkward_labels_stay_text_in_latex(tmp_path):
    table = {
        "cost_$ & {tax}": ["$$$", ">60", "50%", "#1 ~ \\x", "$$$"],
        "a^b": [1, 1, 2, 2, 3],
        "y|z": ["[no]", "<b>", "[no]", "<b>", "<b>"],
    }
    solution = derive.tree(table, binary=True, predict=[["_", 2]])
    assert faults(compiled(solution.render("tex"), tmp_path)) == []


@pytest.mark.parametrize("rows, label", [(3, "a"), (12, "a"), (25, "long " * 30), (400, "W")])
def test_the_diagram_fits_the_page_and_no_boxes_overlap(rows, label):
    for seed in range(5):
        table = tables.mixed(Random(seed), rows, [label + "1", label + "2"], colours=8)
        scene = draw(derive.tree(table).answer.tree, 35, True, 4).scene
        assert scene.width <= WIDTH and scene.height <= HEIGHT
        for mark in scene.marks:
            if isinstance(mark, Caption):
                room = width(mark.text, mark.size)
                left = mark.at[0] - room / 2 * (mark.anchor == "middle")
                assert left >= 0 and left + room <= scene.width and mark.at[1] < scene.height
        frames = [mark for mark in scene.marks if isinstance(mark, Frame)]
        for a, b in combinations(frames, 2):
            (x, y), (u, v) = a.centre, b.centre
            assert abs(x - u) >= (a.width + b.width) / 2 or abs(y - v) >= (a.height + b.height) / 2


def test_the_sketch_shows_every_branch():
    table = {"x": [1, 2, 3], "y": ["a", "b", "a"]}
    assert draw(derive.tree(table).answer.tree, 35, True, 4).sketch.splitlines() == [
        "x?  [2, 1]",
        "├─ ≤ 1.5: a  [1, 0]",
        "└─ > 1.5: x?  [1, 1]",
        "   ├─ ≤ 2.5: b  [0, 1]",
        "   └─ > 2.5: a  [1, 0]",
    ]
