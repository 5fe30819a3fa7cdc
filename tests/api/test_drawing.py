"""Random problems: different, pleasant all the way through, and of the shape that was asked for."""

import json
import re
from itertools import islice
from random import Random
from statistics import median

import pytest
from sympy import Matrix, symbols

import derive
from derive.api.drawing import NO_RECIPE, RECIPES, draw, variants
from derive.api.registry import KINDS
from tests.volume import many

STATISTICS = {"sse", "sst", "ssr", "r_squared"}


def some(kind, count=6, options=None, **wishes):
    return list(islice(variants(kind, Random(5), wishes, options or {}), count))


def matrix(text):
    return Matrix([row.split() for row in text.split(";")])


def denominators(value):
    return [int(digits) for digits in re.findall(r"/(\d+)", json.dumps(value))]


def flat(steps):
    for step in steps:
        yield from flat(step.get("steps", ()))
        yield step


def test_every_kind_can_be_drawn():
    assert {kind for kind, recipe in RECIPES.items() if recipe is not NO_RECIPE} == KINDS.keys()


def test_a_kind_with_no_recipe_says_so(monkeypatch):
    monkeypatch.setitem(RECIPES, "det", NO_RECIPE)
    with pytest.raises(derive.InputError, match="no random problems"):
        draw("det", Random(1))


@pytest.mark.parametrize("kind", KINDS)
def test_variants_differ_and_have_small_denominators(kind):
    drawn = some(kind, many(200))
    assert len({json.dumps(arguments) for arguments in drawn}) == many(200)
    for arguments in drawn if kind != "tree" else ():
        data = getattr(derive, kind)(**arguments).data()
        steps = [step for step in flat(data["steps"]) if step["rule"] not in STATISTICS]
        values = [value for name, value in data["result"].items() if name not in STATISTICS]
        for step in steps:
            if step["rule"] == "inverse" and kind in ("fit", "lstsq"):
                det = next(int(other["value"]) for other in steps if other["rule"] == "det")
                assert all(det % q == 0 for q in denominators(step["value"]))
            else:
                values.append(step["value"])
        assert max(denominators(values), default=1) <= 20, arguments


def test_a_class_gets_about_the_same_work_and_different_answers():
    drawn = some("inverse", 30, {"method": "gauss"})
    solutions = [derive.inverse(**arguments).data() for arguments in drawn]
    counts = [sum(len(s.get("operations", ())) for s in flat(d["steps"])) for d in solutions]
    assert 0.6 * median(counts) <= min(counts) <= max(counts) <= 1.4 * median(counts)
    assert len({matrix(arguments["A"]).det() for arguments in some("det", 30)}) == 30


def test_a_seed_gives_the_same_problems_however_many_are_asked_for():
    assert some("solve", 12)[:4] == some("solve", 4)
    assert draw("det", Random(1)) == draw("det", Random(1)) != draw("det", Random(2))


@pytest.mark.parametrize("size", [2, 3, 5])
def test_singular_or_not(size):
    for singular in (True, False):
        for arguments in some("inverse", size=size, singular=singular):
            A = matrix(arguments["A"])
            assert (A.shape, A.rank()) == ((size, size), size - singular)


@pytest.mark.parametrize(
    ("solutions", "ranks"), [("unique", (3, 3)), ("infinite", (2, 2)), ("none", (2, 3))]
)
def test_the_number_of_solutions(solutions, ranks):
    for arguments in some("solve", solutions=solutions):
        A, b = matrix(arguments["A"]), matrix(arguments["b"])
        assert (A.rank(), A.row_join(b).rank()) == ranks


def test_a_parameter_has_one_whole_special_value():
    k = symbols("k")
    for arguments in some("det", parameter=True):
        (root,) = matrix(arguments["A"]).det().as_poly(k).all_roots()
        assert root.is_integer


@pytest.mark.parametrize(
    ("shape", "values", "vectors"), [("distinct", 3, 3), ("repeated", 2, 3), ("defective", 2, 2)]
)
def test_eigenvalues(shape, values, vectors):
    for arguments in some("eigen", 2, eigenvalues=shape):
        spaces = matrix(arguments["A"]).eigenvects()
        assert all(value.is_integer for value, _, _ in spaces)
        assert (len(spaces), sum(len(basis) for _, _, basis in spaces)) == (values, vectors)


def test_a_swap_is_needed_only_when_asked_for():
    for swap in (True, False):
        for arguments in some("lu", swap=swap):
            A = matrix(arguments["A"])
            assert swap == (0 in (A[:1, :1].det(), A[:2, :2].det()))


@pytest.mark.parametrize("ties", [False, True])
def test_a_tree_has_ties_only_when_asked_for(ties):
    def tied(node):
        return bool(node.tied) or any(map(tied, node.children))

    for arguments in some("tree", ties=ties):
        result = derive.tree(**arguments).result
        assert (tied(result.tree), result.depth) == (ties, 2)


@pytest.mark.parametrize(
    ("kind", "wishes", "options"),
    [
        ("fit", {}, {"degree": 2}),
        ("fit", {}, {"degree": 3}),
        ("fit", {"features": 2}, {}),
        ("fit", {"sums": True}, {}),
        ("fit", {}, {"x": [1, 2, 3, 4], "ridge": 2}),
        ("fit", {}, {"weights": [1, 2, 1, 2], "stats": True}),
        ("lstsq", {}, {"method": "qr"}),
    ],
)
def test_a_fit_is_not_exact_and_has_simple_coefficients(kind, wishes, options):
    result = getattr(derive, kind)(**draw(kind, Random(2), wishes, options)).result
    assert all(a != 0 and a.q <= 20 for a in (result.x if kind == "lstsq" else result.coefficients))
    assert kind == "lstsq" or result.sse > 0


def test_harder_problems_on_request():
    drawn = some("inverse", 10, difficulty="hard")
    assert max(abs(matrix(arguments["A"]).det()) for arguments in drawn) > 20
    assert {abs(matrix(a["A"]).det()) for a in some("inverse", denominator=1)} == {1}


@pytest.mark.parametrize(
    ("kind", "wishes", "options", "cause"),
    [
        ("rref", {"rank": 4}, {}, "cannot have rank 4"),
        ("solve", {"rows": 2, "solutions": "unique"}, {}, "cannot have a unique solution"),
        ("fit", {"size": 3}, {"degree": 2}, "would fit 3 points exactly"),
        ("fit", {}, {"ridge": "sqrt(2)"}, "as its ridge"),
        ("tree", {"depth": 3, "features": 2}, {}, "cannot be 3 deep"),
        ("qr", {"rows": 2}, {}, "cannot be independent"),
        ("det", {"size": 40}, {}, "from 2 to 6"),
        ("det", {}, {"A": "1 2; 3 4"}, "takes no A"),
        ("det", {"size": 2, "largest": 1}, {}, "different problems of this shape were found"),
    ],
)
def test_an_impossible_request_says_why(kind, wishes, options, cause):
    with pytest.raises(derive.InputError, match=cause):
        some(kind, 50, options, **wishes)
