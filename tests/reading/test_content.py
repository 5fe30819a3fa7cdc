import pytest

from derive import InputError
from derive.reading.content import Content, decode

SIGNS = [
    "x,y\n1,−2\n2,−3\n",
    "Σx = 4",
    "R₂ → R₂ − 2R₁",
    "A⁻¹ = ½",
    "x̄ ≈ 0.3",
    "√2,1",
    "温度,y\n1,2",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_that_is_full_of_signs_is_never_garbled(encoding):
    assert [decode(Content("a.txt", text.encode(encoding))) for text in SIGNS] == SIGNS


def test_another_alphabet_needs_its_encoding_named():
    text = "Погода,Игра\nСолнце,Да\nДождь,Нет\n"
    content = Content("a.csv", text.encode("cp1251"))
    assert decode(content, "cp1251") == text
    with pytest.raises(InputError, match="--encoding"):
        decode(content)
