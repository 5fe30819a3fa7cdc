import pytest

from derive.core.formula import Name, Power, Root, Series, Transpose, call, times
from derive.core.names import spelling, typed

X, x, y = Name("X"), Name("x"), Name("y")
NAMES = [
    (times(Transpose(X), X), ["X'X", "X^T X", "XᵀX", r"X^{\top}X", "X.T*X", r"X^\mathsf{T} X"]),
    (times(Transpose(X), y), ["X'y", "X^Ty", "X^t y", r"X^{T}\mathbf{y}", "X^T·y"]),
    (Name("C", "12"), ["C12", "C_12", "C_{12}", "C₁₂", "C(1,2)", "C_{1,2}"]),
    (Name("C", "21"), ["C21", "C[2, 1]"]),
    (Power(Name("A"), -1), ["A^-1", "A^{-1}", "A⁻¹", "A**-1", "A^(−1)"]),
    (call("det", Name("A")), ["det A", r"\det(A)", r"\det\left(A\right)"]),
    (call("adj", Name("A")), [r"\operatorname{adj}(A)", r"\mathrm{adj}\,A", r"\text{adj} A"]),
    (Series(times(x, y)), ["Σxy", "∑ x·y", r"\sum_{i=1}^{n} x_i y_i", "sum of xy", "Σxᵢyᵢ"]),
    (Series(Power(x, 2)), ["Σx²", "sum x^2", r"\sum x_i^2", "sum(x**2)"]),
    (Name("x", accent="bar"), ["x̄", "xbar", r"\bar{x}", r"\overline x", "x_bar"]),
    (Name("y", accent="hat"), ["ŷ", "y hat", r"\hat y", r"\widehat{y}"]),
    (Name("β", "0"), ["β₀", "beta0", r"\beta_0", r"\beta_{0}"]),
    (Name("β", "1", "hat"), [r"\hat\beta_1", r"\hat{\beta}_1", r"\hat{\beta_1}", "β̂₁"]),
    (Power(Name("R"), 2), ["R²", "R^2", "$R^{2}$"]),
]


@pytest.mark.parametrize(("name", "ways"), NAMES, ids=[typed(name) for name, _ in NAMES])
def test_every_way_to_type_a_name_has_its_spelling(name, ways):
    assert {way: spelling(way) for way in ways} == dict.fromkeys(ways, spelling(typed(name)))


def test_different_names_stay_different():
    assert len({spelling(typed(name)) for name, _ in NAMES}) == len(NAMES)


def test_a_typed_root_keeps_its_index():
    assert [typed(Root(12)), typed(Root(12, 3))] == ["sqrt(12)", "(12)^(1/3)"]
