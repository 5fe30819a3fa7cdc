"""Scripts with known slips, worked in SymPy and so without any of the product's mathematics."""

import json

from sympy import Matrix

SHEET = """
title = "Week 3"

[[problem]]
kind = "fit"
random = {}
points = 10

[[problem]]
kind = "inverse"
random = { size = 3 }
points = 5

[[problem]]
kind = "solve"
random = { size = 3 }
points = 5
"""


def drawn(folder):
    """Each variant's problems, from the record alone."""
    record = json.loads((folder / "keys" / "problems.json").read_text())
    return [variant["problems"] for variant in record["variants"]]


def matrix(text):
    return Matrix([row.split() for row in text.split(";")])


def typed(M):
    return "[" + "; ".join(" ".join(map(str, row)) for row in M.tolist()) + "]"


def fit(problem, style="right"):
    x, y = matrix(problem["x"]).T, matrix(problem["y"]).T
    X = Matrix.ones(len(x), 1).row_join(x)
    gram, moment = X.T * X, X.T * y
    if style == "slip":
        moment[1] += 37
    if style == "trivial":
        gram = Matrix.eye(2)
    a = gram.inv() * moment
    answer = [f"a0 = {a[0]}", f"a1 = {a[1]}"]
    if style == "bare":
        return answer
    steps = {"X": X, "X'X": gram, "X'y": moment}
    lines = [f"{name} = {typed(value)}" for name, value in steps.items()]
    return [*lines, f"det = {gram.det()}", f"inverse = {typed(gram.inv())}", *answer]


def inverse(problem, style="right"):
    A = matrix(problem["A"])
    C, det = A.cofactor_matrix(), A.det()
    adjugate = C if style == "slip" else C.T
    answer = [f"inverse = {typed(adjugate / det)}"]
    if style == "bare":
        return answer
    lines = [f"C{i + 1}{j + 1} = {C[i, j]}" for i in range(3) for j in range(3)]
    return [*lines, f"det = {det}", f"adj = {typed(adjugate)}", *answer]


def solve(problem, style="right"):
    M = matrix(problem["A"]).row_join(matrix(problem["b"]))
    lines = []
    for c in range(3):
        r = next(i for i in range(c, 3) if M[i, c])
        if r != c:
            M.row_swap(r, c)
            lines += [f"R{c + 1} <-> R{r + 1}", typed(M)]
        if M[c, c] != 1:
            lines.append(f"R{c + 1} -> ({1 / M[c, c]})R{c + 1}")
            M[c, :] /= M[c, c]
            lines.append(typed(M))
        for i in (i for i in range(3) if i != c and M[i, c]):
            lines.append(f"R{i + 1} -> R{i + 1} + ({-M[i, c]})R{c + 1}")
            M[i, :] -= M[i, c] * M[c, :]
            if style == "slip":
                M[i, 3], style = M[i, 3] + 41, "slipped"
            lines.append(typed(M))
    answer = [f"x{k + 1} = {M[k, 3]}" for k in range(3)]
    return answer if style == "bare" else lines + answer


def script(variant, problems, styles=("right",) * 3):
    lines = [f"variant = {variant}"]
    for number, (problem, style) in enumerate(zip(problems, styles, strict=True), 1):
        work = {"fit": fit, "inverse": inverse, "solve": solve}[problem["kind"]]
        lines += ["", f"problem {number}", *(work(problem, style) if style else [])]
    return "\n".join(lines) + "\n"
