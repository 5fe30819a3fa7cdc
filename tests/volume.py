"""How many seeded cases are tried: all by `make test-all`, and the first few by `make test`."""

import os

THOROUGH = bool(os.environ.get("DERIVE_THOROUGH"))


def many(count, few=None):
    """`count` in a thorough run, and otherwise `few`, which is a quarter unless it is given."""
    return count if THOROUGH else few or count // 4
