"""Decision trees: grown quickly from sorted rows, then worked node by node."""
