"""Reads rendered LaTeX back and confirms its links. It shares no code with derive.

`=` must be exact between what is printed on its two sides, and `≈` must hold to the digits printed,
give or take one in the last. A name keeps the value that the page gave it, and row operations must
lead from the matrix before to the one beside them.
"""

from tests.readback.markup import formulas
from tests.readback.parsing import Unreadable
from tests.readback.reader import Reader


def confirm(latex, letters=(), at_least=1):
    r"""Fail unless the page is readable, has no false link, and has `at_least` true ones.

    `letters` are the problem's own symbols as they are printed, such as "k" or [r"\lambda"]. What
    is said of them must hold for every value, or for one that the page has named.

    The reader that is returned has the counts `confirmed`, `rounded` (how many of those were ≈) and
    `row_steps`; the `unsettled` links, which define a name or set a condition; and `holds(link)`.
    """
    reader = Reader(letters)
    try:
        for source, displayed in formulas(latex):
            reader.read(source, displayed)
    except Unreadable as reason:
        raise AssertionError(f"unreadable: {reason}") from None
    if reader.faults:
        raise AssertionError("\n".join(reader.faults[:5]))
    if reader.confirmed < at_least:
        raise AssertionError(f"only {reader.confirmed} links could be confirmed")
    return reader
