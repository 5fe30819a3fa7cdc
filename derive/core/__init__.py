"""What every other folder shares: exact values, formulas, steps, claims, errors, limits."""
