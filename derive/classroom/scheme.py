"""The numbers of the marking rule, which a lecturer may change. Nothing here loads SymPy."""

from decimal import Decimal
from typing import Any, NamedTuple

from derive.classroom import fields


class Scheme(NamedTuple):
    answer: Decimal = Decimal("0.3")
    enough: Decimal = Decimal("0.5")
    slip: Decimal = Decimal("0.2")
    rounding: Decimal = Decimal("0.1")
    round_to: Decimal = Decimal("0.1")

    def changed(self, changes: Any) -> Scheme:
        given = fields.table(changes, self._fields, "marking")
        return self._replace(
            **{
                name: fields.amount(value, name, "0.001" if name == "round_to" else "0", 1)
                for name, value in given.items()
                if value is not None
            }
        )


MEANINGS = {
    "answer": "the share of a problem's points that a bare final answer earns",
    "enough": "the share of the steps that counts as full working once the answer is reached",
    "slip": "the share of a problem's points that each slip costs",
    "rounding": "the share that rounding too early costs, once in a problem",
    "round_to": "a problem's mark is rounded to a multiple of this",
}
