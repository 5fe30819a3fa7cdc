"""Verdicts on a hand calculation, found by running the method with its values."""
