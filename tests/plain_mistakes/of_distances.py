"""More mistakes in a run: distances."""

HABITS = {}
