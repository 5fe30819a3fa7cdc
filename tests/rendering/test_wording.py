import pytest

import derive
from derive.core.exact import rational as q
from derive.core.exact import sqrt, symbol
from derive.core.formula import Listing, Name, Neg, Power, Product, Relation, Root, Sum, minus
from derive.core.matrix import Matrix
from derive.rendering.formats import Page, write
from derive.rendering.numbers import Style
from derive.rendering.wording import Voice, compose


@pytest.fixture
def say(tmp_path):
    def text(source, numbers="auto", **context):
        (tmp_path / "t.j2").write_text(source, encoding="utf-8")
        document = compose("t.j2", context, Voice(style=Style(numbers), templates=tmp_path))
        return " ".join(write(document, "text", Page()).content.split())

    return text


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        (Power(q(-3), 2), "(−3)²"),
        (Neg(Power(q(3), 2)), "−3²"),
        (Sum((q(1), q(-3))), "1 + (−3)"),
        (minus(q(1), Sum((q(2), q(3)))), "1 − (2 + 3)"),
        (Product((q(2), q(-3))), "2(−3)"),
        (Product((q(2), q(3))), "2·3"),
        (Power(q(1, 3), 2), "(1/3)²"),
        (Sum((Root(3, 3), Root(3, 5))), "∛3 + (3)^(1/5)"),
        (Product((q(2), symbol("k") + 1)), "2(k + 1)"),
        (Sum((q(1, 3), q(1, 2))), "1/3 + 1/2"),
        (Sum((q(1, 4), q(1, 2))), "0.25 + 0.5"),
    ],
)
def test_brackets_and_notation(say, formula, printed):
    assert say("{{ x }}", x=formula) == printed


def test_a_negative_centre_needs_no_brackets(say):
    assert say("${{ x }} ± 1$", x=q(-3)) == "−3 ± 1"


def test_a_number_in_bold_stays_in_line_with_its_column(tmp_path):
    (tmp_path / "t.j2").write_text("| a | b |\n| **16** | **all** |\n", encoding="utf-8")
    assert compose("t.j2", {}, Voice(templates=tmp_path)).blocks[0].align == "rl"


def test_a_reduction_says_what_each_stage_does_and_explains_its_pivot_once():
    text = " ".join(derive.det("1 2 1; 2 5 0; 1 3 4", method="gauss").render().split())
    assert "clear column 1. The pivot is" in text and "clear column 2 below it." in text
    assert text.count("The pivot is") == 1


def test_an_equals_sign_beside_a_rounded_value_gives_way(say):
    assert say("$a = {{ x }}$", x=q(1, 3)) == "a = 1/3"
    assert say("$a = {{ x }}$", "decimal", x=q(1, 3)) == "a ≈ 0.3333"
    assert say("$${{ x }} + 1 = b = c$$", "decimal", x=sqrt(q(2))) == "1.414 + 1 ≈ b = c"
    assert say("$a = {{ inline(x) }}$", "decimal", x=q(1, 3)) == "a ≈ 0.3333"
    both = Listing(tuple(Relation(Name(name), "=", q(1, 3)) for name in "xy"))
    assert say("{{ both }}", "decimal", both=both) == "(x ≈ 0.3333, y ≈ 0.3333)"


def test_a_rounded_substitution_gets_the_digits_that_it_needs(say):
    a, b = q(10**6 + 1000, 3 * 10**6), q(1, 3)
    text = say("{{ display(*chain) }}", "decimal", chain=[Name("d"), minus(a, b), a - b])
    assert text == "d ≈ 0.3336667 − 0.3333333 ≈ 0.0003333"


def test_a_substitution_that_no_digits_can_save_is_left_out(say):
    a, b = q(1, 3) + q(1, 7 * 10**20), q(1, 3)
    text = say("{{ display(*chain) }}", "decimal", chain=[Name("d"), minus(a, b), a - b])
    assert text.startswith("d ≈ 1.429") and "0.333" not in text


def test_long_fractions_stay_exact_over_a_common_denominator(say):
    A = Matrix([[q(123457, 9876547), q(-765431, 9876547)]])
    assert "1/9876547" in say("{{ A }}", A=A)


def test_only_an_equation_that_is_referred_to_is_labelled(say):
    source = '{{ display(1, key="a") }}\n{{ display(2, key="b") }}\nSee {{ ref("b") }}.'
    assert say(source) == "1 2 (i) See (i)."


def test_a_value_is_never_markup(say):
    text = "**a** $x$ {{ 1 }} \ue0000\ue001"
    assert say("{{ t }}", t=text).startswith("**a** $x$ {{ 1 }}")


def test_a_fault_in_a_users_template_names_its_place(say):
    with pytest.raises(derive.InputError, match=r"t\.j2, line 2.*nothing"):
        say("Fine.\n{{ nothing }}")


@pytest.mark.parametrize(
    "source",
    [
        r"$\bar{xy}$",
        r"$\hat{a_1}$",
        r"$\sqrt[3]{x}$",
        r"$\frac12 x$",
        "${x^2}^3$",
        "$x_1_2$",
        "One.\n:::\nTwo.",
        "::: aside Title\n:::",
    ],
)
def test_wording_that_would_be_misread_is_refused(say, source):
    with pytest.raises(derive.InputError, match="Template"):
        say(source)


def test_a_cell_may_be_empty(say):
    assert say("| | a |\n| $|x|$ | |") == "a ─── ─ |x|"


def test_a_byte_order_mark_is_not_wording(say):
    assert say("\ufeff- item") == "• item"


def test_a_users_templates_are_read_again_for_each_document(say, tmp_path):
    source = '{% from "common.j2" import heading %}{{ heading() }}'
    assert say(source).startswith("Step 1.")
    (tmp_path / "common.j2").write_text("{% macro heading() %}First{% endmacro %}")
    assert say(source) == "First"


def test_a_damaged_cache_only_costs_time(say, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    say("Fine.")
    [compiled] = (tmp_path / "derive").iterdir()
    compiled.write_bytes(compiled.read_bytes()[:30])
    assert say("Fine.") == "Fine."
