"""Matrix methods."""
