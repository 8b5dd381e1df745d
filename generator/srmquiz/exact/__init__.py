"""Exact values: sums of square roots, and how they are read and printed."""
