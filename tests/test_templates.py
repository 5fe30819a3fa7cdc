"""The ids in the source and the templates that word them keep in step."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORDING = "\n".join(path.read_text("utf-8") for path in ROOT.glob("templates/**/*.j2"))
NODES = [
    node
    for folder in ("core", "methods", "checking", "api/posing")
    for path in (ROOT / "derive" / folder).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
# Steps that only the checker or the JSON has, or that a template reaches through their parent.
UNWORDED = {
    "algebraic", "all_eigenvectors", "along", "averaged_spread", "coefficient_covariance", "counts",
    "covariances", "eigenspace", "eigenvalues", "elementary", "f_tail", "factor", "geometric",
    "given", "growth_factor", "homogeneous", "letters", "minors", "null_vector", "particular",
    "projection_on", "renamed", "replaced_matrix", "root_mean_square", "root_product", "row_space",
    "share", "shifted_rank", "solutions", "squared_length", "system_rank", "t_tail", "threshold",
    "title", "trace", "upper",
}  # fmt: skip


def stems(folder):
    return {path.stem for path in (ROOT / "templates" / folder).glob("*.j2")}


def text(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def is_rule(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "Rule" and text(node.args[0])


def may_be_asked(call):
    return any(k.arg == "asked" and ast.unparse(k.value) != "False" for k in call.keywords)


def test_every_rule_has_its_wording():
    rules = {text(node.args[0]) for node in NODES if is_rule(node)}
    assert stems("rules") <= rules
    assert {rule for rule in rules - stems("rules") if f'"{rule}"' not in WORDING} == UNWORDED


def test_every_rule_that_a_worksheet_asks_has_its_prompt():
    rules = {text(node.args[0]) for node in NODES if is_rule(node)}
    asked = {text(node.args[0]) for node in NODES if is_rule(node) and may_be_asked(node)}
    later = {  # SSE._replace(asked=stats)
        ast.unparse(node.func.value)
        for node in NODES
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        if may_be_asked(node)
    }
    for node in NODES:
        if isinstance(node, ast.Assign) and is_rule(node.value):
            name = text(node.value.args[0])
            asked |= {name} if ast.unparse(node.targets[0]) in later else set()
    assert asked <= stems("worksheet/prompts") <= rules


def test_every_mistake_has_its_wording():
    """A mistake is offered as a tuple of its id and a value, and nearly every id has a hyphen."""
    offered = {
        text(node.elts[0])
        for node in NODES
        if isinstance(node, ast.Tuple) and len(node.elts) > 1 and not text(node.elts[1])
        if re.fullmatch(r"[a-z]+(-\w+)+", text(node.elts[0]) or "")
    }
    assert {id for id in offered if f'"{id}"' not in WORDING} <= stems("mistakes")
    assert len(offered) > 40 and stems("mistakes") <= set(map(text, NODES))
