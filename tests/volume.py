"""How many seeded cases are tried. `make test-all` tries them all, and `make test` the first few."""

import os


def many(count, few=None):
    """`count` in a thorough run, and otherwise `few`, which is a quarter unless it is given."""
    return count if os.environ.get("DERIVE_THOROUGH") else few or count // 4
