"""docs/limits.md gives every limit, and a fit past one is refused before the work is done."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import derive
from derive.core import limits

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"


def test_the_page_gives_every_limit():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", PAGE.read_text())
    listed = {name: int(number.replace(",", "")) for number, name in rows}
    assert listed == {name: value for name, value in vars(limits).items() if name.isupper()}


def some(draw, count):
    rng = Random(1)
    return [draw(rng) for _ in range(count)]


@pytest.mark.parametrize(
    ("x", "degree", "cause"),
    [
        (some(lambda rng: f"{rng.randint(1, 9)}e{rng.randint(-90, 90)}", 40), 15, "40,000 digits"),
        (some(lambda rng: Fraction(1, rng.randrange(10**9)), 5000), 2, "40,000 digits"),
        (some(lambda rng: f"sqrt({rng.choice([2, 3, 5, 7, 11, 13])})", 30), 5, "as decimals"),
        ({name: range(9) for name in "abcde"}, 3, "56, where the limit is 20"),
    ],
)
def test_a_fit_that_would_take_too_long_is_refused(x, degree, cause):
    size = 9 if isinstance(x, dict) else len(x)
    with pytest.raises(derive.InputError, match=cause):
        derive.fit(x=x, y=range(size), degree=degree)


def test_a_fraction_is_not_taken_for_a_month():
    line = derive.fit(x=[Fraction(3, 2023), "15/2048"], y=[Fraction(6, 2023), "15/1024"])
    assert line.result.coefficients == [0, 2]


def test_a_long_file_is_refused_from_its_first_rows(tmp_path):
    """The unclosed quote at its end would be reported, if the file were read that far."""
    table = tmp_path / "long.csv"
    table.write_text("a,b,c,d,e,y\n" + "1,2,3,4,5,6\n7,5,3,1,2,8\n" * 250_000 + '"')
    with pytest.raises(derive.InputError, match="coefficients"):
        derive.fit(table, degree=3)
