import random

import pytest

from derive.rendering.boxes import Array, Fenced, Fraction, Operator, Row, Scripts, Word, sign
from derive.rendering.document import Equation, Math, Paragraph, Table
from derive.rendering.fitting.measuring import printed
from derive.rendering.fitting.pages import fit
from derive.rendering.fitting.tree import Aligned, Grid, Line
from tests.rendering.pages import A, X, digits, equals, joined, matrix, operation, page


def fitted(*blocks):
    return fit(page(*blocks), printed()).blocks


def within(node, kind):
    """Every node of one type, in reading order."""
    if type(node) is kind:
        return [node]
    return (
        [found for part in node for found in within(part, kind)] if isinstance(node, tuple) else []
    )


def numbered(rows, columns, width=12, **marks):
    entries = iter(range(10 ** (width - 1), 10**width))
    return matrix(rows, columns, lambda: str(next(entries)), **marks)


def test_a_short_chain_stays_on_one_line():
    chain = Row(("1", sign("="), "2"))
    assert fitted(equals(X, "1", "2", label="i")) == (Aligned((Line(X, "=", chain),), "i"),)


def test_a_long_sum_breaks_before_a_plus_and_keeps_its_terms_whole():
    terms = [Row((str(1000 + n), sign("·"), Fenced(joined("+", [X, "1"])))) for n in range(30)]
    (block,) = fitted(equals(X, joined("+", terms)))
    assert len(block.lines) > 3 and block.size == 0
    assert all(line.right.items[0] == sign("+") for line in block.lines[1:])
    assert [item for line in block.lines for item in line.right.items] == list(
        joined("+", terms).items
    )


def test_a_product_that_breaks_says_that_it_multiplies():
    (block,) = fitted(equals(A, Row((numbered(2, 4), numbered(4, 4)))))
    assert [len(within(line, Array)) for line in block.lines] == [1, 1]
    assert block.lines[1].right.items[0] == sign("·")


def test_a_fraction_too_wide_to_stack_keeps_its_parts_bracketed():
    long = joined("+", ["123456"] * 20)
    signs = within(fitted(Equation(Fraction(long, joined("−", [X, "1"])))), Operator)
    assert "".join(symbol for symbol, _ in signs) == "(" + "+" * 19 + ")/−"


def test_a_long_number_keeps_every_digit():
    number = digits(random.Random(1), 1000)
    note, block = fitted(Equation(number))
    runs = [item for line in block.lines for item in within(line.right, str) if item[-1].isdigit()]
    assert "".join(runs) == number
    assert "⋯" in note.content[0]


def test_type_shrinks_before_a_matrix_is_split_and_never_below_eight_points():
    blocks = [fitted(equals(A, numbered(3, columns, 4)))[-1] for columns in range(8, 24)]
    sizes = [block.size or 11 for block in blocks]
    assert sizes == sorted(sizes, reverse=True) and set(sizes) == {8, 9, 10, 11}
    assert {block.size for block in blocks if len(block.lines) > 1} == {8}


def test_the_blocks_of_a_split_matrix_make_up_the_whole():
    whole = numbered(20, 40, bar=20, pivot=(3, 17))
    note, first, _ = fitted(*[Equation(None, (("→", whole),), beside=(operation(2, "3"),))] * 2)
    assert isinstance(note, Paragraph)  # said once, for both
    blocks = [array for array in within(first, Array) if len(array.rows) == 20]
    assert (
        tuple(sum(parts, ()) for parts in zip(*(b.rows for b in blocks), strict=True)) == whole.rows
    )
    assert "".join(block.brackets for block in blocks).split() == ["[", "]"]
    assert [b.rows[3][b.pivot[1]] for b in blocks if b.pivot] == [whole.rows[3][17]]
    assert [b.rows[0][b.bar - 1] for b in blocks if b.bar] == [whole.rows[0][19]]
    assert first.lines[0].right == Row((operation(2, "3"),))


def test_a_matrix_taller_than_a_page_keeps_every_row():
    whole = numbered(200, 3)
    blocks = [array for array in within(fitted(equals(A, whole)), Array) if array.brackets == "[]"]
    assert len(blocks) > 3
    assert sum((block.rows for block in blocks), ()) == whole.rows


def test_an_entry_wider_than_the_page_is_named_and_written_below():
    long = joined("+", ["123456"] * 20)
    _, shown, below = fitted(equals(A, Array(((long, "1"), ("2", "3")))))
    name = Scripts(Word("entry"), "1")
    assert within(shown, Array)[0].rows == ((name, "1"), ("2", "3"))
    assert below.lines[0].left == name
    assert within(below, str).count("123456") == 20


@pytest.mark.parametrize(("rows", "columns"), [(3, 30), (150, 3), (100, 12)])
def test_the_parts_of_a_table_keep_each_cell_with_its_row_and_column(rows, columns):
    header = tuple((f"column {j}",) for j in range(columns))
    body = tuple(tuple((Math(entry),) for entry in row) for row in numbered(rows, columns).rows)

    def places(tables):
        return {
            (row[0], *cell)
            for t in tables
            for row in t.rows
            for cell in zip(t.header, row, strict=True)
        }

    grids = within(fitted(Table(header, body)), Grid)
    assert len(grids) > 1
    assert places(grids) == places([Table(header, body)])


def test_long_names_wrap_before_a_table_is_split():
    (grid,) = fitted(Table((("n",), *[("a long name of forty characters or so",)] * 4), ()))
    assert [bool(width) for width in grid.widths] == [False, True, True, True, True]


def test_notes_can_be_reworded(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/notes.txt").write_text("<% macro split_number() %>Suite.<% endmacro %>")
    assert fit(page(Equation("1" * 500)), printed(), tmp_path).blocks[0] == Paragraph(("Suite.",))


def test_the_factor_after_a_split_matrix_starts_a_line_with_its_sign():
    (aligned,) = within(fitted(Equation(Row((numbered(2, 40), numbered(2, 1))))), Aligned)
    assert len(aligned.lines) > 2
    assert aligned.lines[-1].right.items == (sign("·"), numbered(2, 1))
