"""A decision tree: drawn from the top down if that fits the page, or else as an outline."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, Protocol

from derive.core.exact import Rational
from derive.rendering import numbers
from derive.rendering.document import Figure
from derive.rendering.figures.lettering import width, wrap
from derive.rendering.scene import HEIGHT, WIDTH, Caption, Frame, Line, Mark, Scene

_SIZES = (9.0, 8.0, 7.0)  # of the lettering, tried in turn
_PAD = 4.0
_ROW, _INDENT = 15.5, 14.0  # of an outline
_MORE = "…"


class Tree(Protocol):
    """What is drawn of the result of the method."""

    branch: str | None
    rows: int
    counts: Mapping[str, int]
    prediction: str | Rational
    feature: str | None
    categories: Sequence[str]
    children: Sequence[Tree]


class _Box(NamedTuple):
    branch: str
    title: str
    note: str
    is_leaf: bool
    children: list[_Box]


def draw(tree: Tree, most: int, by_class: bool, digits: int) -> Figure:
    """At most so many nodes, those nearest the root. Each has its counts `by_class`, or in all."""
    root = _boxes(tree, most, by_class, digits)
    scenes = (_top_down(root, size) for size in _SIZES)
    fitting = (scene for scene in scenes if scene.width <= WIDTH and scene.height <= HEIGHT)
    return Figure(next(fitting, None) or _outline(root), (), "\n".join(_sketch(root)))


def _boxes(tree: Tree, most: int, by_class: bool, digits: int) -> _Box:
    def box(node: Tree) -> _Box:
        note = ", ".join(map(str, node.counts.values())) if by_class else str(node.rows)
        title = f"{node.feature}?" if node.children else _value(node.prediction, digits)
        branch = node.branch or ""
        branch = branch if node.categories else branch.replace("-", "−")
        return _Box(branch, title, f"[{note}]", not node.children, [])

    root, room = box(tree), most - 1
    queue = [(tree, root)]
    for node, drawn in queue:
        if len(node.children) <= room:
            drawn.children.extend(map(box, node.children))
            queue += zip(node.children, drawn.children, strict=True)
            room -= len(node.children)
        elif node is tree:
            drawn.children.extend(map(box, node.children[: room - 1]))
            queue += zip(node.children, drawn.children, strict=False)
            drawn.children.append(_Box(_MORE, _MORE, "", False, []))
            room = 0
    return root


def _value(prediction: str | Rational, digits: int) -> str:
    if isinstance(prediction, str):
        return prediction
    whole = prediction.denominator == 1 and abs(prediction) < 10**12
    text = str(prediction) if whole else numbers.decimal(prediction, 10)
    return (text or f"≈ {numbers.rounded(prediction, digits).numeral}").replace("-", "−")


def _note(box: _Box) -> str:
    """A node whose branches are left out says so."""
    return f"{box.note} {_MORE}" if box.note and not box.is_leaf and not box.children else box.note


class _Placed(NamedTuple):
    """A subtree, with the middle of its top node at 0."""

    box: _Box
    branch: list[str]
    title: list[str]
    width: float
    children: list[tuple[float, _Placed]]
    edges: list[tuple[float, float]]  # left and right, at each level


def _place(box: _Box, size: float) -> _Placed:
    branch, title = (wrap(text, 10 * size, size, 3) for text in (box.branch, box.title))
    frame = max(width(line, size) for line in (*title, _note(box))) + 2 * _PAD
    half = max(frame, *(width(line, size) for line in branch)) / 2
    below: list[tuple[float, float]] = []
    children = []
    for child in (_place(child, size) for child in box.children):
        # As far left as it goes without touching those before it, at any level.
        gaps = (right - left for (_, right), (left, _) in zip(below, child.edges, strict=False))
        x = max(gaps, default=0.0) + 1.25 * size
        moved = [(left + x, right + x) for left, right in child.edges]
        below = [((old or new)[0], (new or old)[1]) for old, new in zip_longest(below, moved)]
        children.append((x, child))
    half_way = (len(children) - 1) // 2  # over the middle child, or between the middle two
    middle = (children[half_way][0] + children[~half_way][0]) / 2 if children else 0.0
    edges = [(-half, half), *((left - middle, right - middle) for left, right in below)]
    return _Placed(box, branch, title, frame, [(x - middle, c) for x, c in children], edges)


def _top_down(root: _Box, size: float) -> Scene:
    placed, lead = _place(root, size), 1.25 * size
    left = min(edge[0] for edge in placed.edges) - _PAD
    lines: list[Mark] = []
    marks: list[Mark] = []
    level, top, bottom = [(-left, placed)], _PAD, 0.0
    while level:
        height = (1 + max(len(node.title) for _, node in level)) * lead + _PAD
        below = [(x + offset, child) for x, node in level for offset, child in node.children]
        bottom = top + height
        fork = bottom + size
        after = fork + 1.6 * size + lead * max((len(node.branch) for _, node in below), default=0)
        for x, node in level:
            middle = top + height / 2
            marks.append(Frame((x, middle), node.width, height, _style(node.box)))
            marks += _stack([*node.title, _note(node.box)], x, middle, size)
            for offset, child in node.children:
                end, middle = x + offset, (fork + after) / 2
                lines.append(Line(((x, bottom), (x, fork), (end, fork), (end, after))))
                marks.append(Frame((end, middle), size, lead * len(child.branch), "blank"))
                marks += _stack(child.branch, end, middle, size)
        level, top = below, after
    right = max(edge[1] for edge in placed.edges) + _PAD
    return Scene(right - left, bottom + _PAD, (*lines, *marks))


def _stack(texts: list[str], x: float, middle: float, size: float) -> Iterator[Caption]:
    for k, text in enumerate(texts):
        yield Caption((x, middle + (k - (len(texts) - 1) / 2) * 1.25 * size), text, size=size)


def _style(box: _Box) -> str:
    return "shaded" if box.is_leaf else "plain"


def _outline(root: _Box) -> Scene:
    size, marks = _SIZES[1], list[Mark]()
    rows, right = 0, 0.0

    def add(box: _Box, x: float) -> float:
        nonlocal rows, right
        y, rows = (rows + 0.5) * _ROW, rows + 1
        note = _note(box)
        room = (WIDTH - x - width(note, size) - 7 * _PAD) / 2
        branch, title = (wrap(text, max(room, 20), size, 1)[0] for text in (box.branch, box.title))
        start = x + (width(branch, size) + _PAD if branch else 0)
        frame = width(title, size) + 2 * _PAD
        marks.append(Caption((x, y), branch, "start", size))
        marks.append(Frame((start + frame / 2, y), frame, _ROW - 3, _style(box)))
        marks.append(Caption((start + frame / 2, y), title, size=size))
        marks.append(Caption((start + frame + _PAD, y), note, "start", size))
        right = max(right, start + frame + 2 * _PAD + width(note, size))
        for child in box.children:
            down, stem = add(child, x + _INDENT), x + _PAD
            marks.append(Line(((stem, y + _ROW / 2 - 1.5), (stem, down), (x + _INDENT - 2, down))))
        return y

    add(root, 1.0)
    return Scene(min(right, WIDTH), rows * _ROW, tuple(marks))


def _sketch(box: _Box, first: str = "", rest: str = "") -> Iterator[str]:
    label = f"{box.branch}: {box.title}" if first and box.note else box.title
    yield f"{first}{' '.join(label.split())}  {_note(box)}".rstrip()
    for child in box.children:
        last = child is box.children[-1]
        yield from _sketch(
            child, rest + ("└─ " if last else "├─ "), rest + ("   " if last else "│  ")
        )
