"""The registration of each kind of problem: its name, options and examples, as plain data."""
