"""A teaching week: problem sheets with variants and keys, then marks and feedback."""
