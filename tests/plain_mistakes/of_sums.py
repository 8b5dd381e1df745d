"""More mistakes in a run: sums."""

HABITS = {}
