import os
import subprocess
import sys

WORK = """
import derive
for solution in (
    derive.inverse("2 3 1; 4 7 5; 6 1 9", method="gauss"),
    derive.solve("k 1; 2 k", "1/2; sqrt(2)"),
    derive.eigen("1 2 3; 4 5 6; 7 8 10"),
    derive.fit(x=[1, 2, 3], y=[2, 4, 9], model="exponential"),
    derive.tree(counts="9 5", split=["2 3; 4 0; 3 2"]),
):
    print(solution.render("json"))
"""


def test_results_do_not_depend_on_the_type_of_sympys_rationals(capsys):
    other = os.environ | {"SYMPY_GROUND_TYPES": "python", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", WORK], env=other, encoding="utf-8")
    exec(WORK)
    assert printed == capsys.readouterr().out
