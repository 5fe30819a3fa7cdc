"""Plots as scenes, and scenes as SVG or TikZ."""
