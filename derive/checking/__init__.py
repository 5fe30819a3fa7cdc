"""Checking a student's work, by running the problem's own methods with their values.

`checker` walks the claims. `matching` and `lookup` find the steps that they name, `chains` and
`links` give them values, and `judging` and `grading` hold those against the runs in the `ledger`.
`diagnosis` looks for the mistake behind a wrong value. `reduction` follows row operations.
"""

from derive.checking.checker import check

__all__ = ["check"]
