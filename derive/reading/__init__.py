"""Typed mathematics, tables and work files in; exact values, data and claims out."""
