"""Measures the questions against what a good question is."""
