"""Finds small data sets, and rules, that show a wanted outcome."""
