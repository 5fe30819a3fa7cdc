"""Checking a student's work, by running the problem's own methods with their values.

checker                              walks the claims
matching, lookup, aliases, guesses   find the step that each one means
topics, outcomes                     and what it means under a tree's headings
chains, links, vectors, conditions   give its sides their values
replay, ledger, page                 run the methods with the student's values so far
judging, grading, figures            hold the claim against those runs
diagnosis, slips, explaining         look for the mistake behind a wrong value
systems, components, rearranging     follow equations that are worked by hand
stages, reduction, moves, inference  follow a row reduction
"""

from derive.checking.checker import check

__all__ = ["check"]
