"""Worked solutions, exact at every step."""
