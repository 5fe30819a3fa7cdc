"""The problem registry, the public functions and `Solution`."""
