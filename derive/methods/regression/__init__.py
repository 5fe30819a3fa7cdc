"""Least-squares fits, built on the matrix methods."""
