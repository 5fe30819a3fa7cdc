"""Checking a student's work, by running the problem's own methods with their values.

`checker` walks the claims. `matching` and `lookup` find the steps that they name, `chains` and
`links` give them values, and `judging` and `grading` hold those against the runs in the `ledger`.
`diagnosis` and `slips` look for the mistake behind a wrong value, and `explaining` records it.
`stages`, `reduction`, `moves` and `inference` follow a row reduction.
"""

from derive.checking.checker import check

__all__ = ["check"]
