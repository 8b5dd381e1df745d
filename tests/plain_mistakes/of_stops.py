"""More mistakes in a run: stops."""

HABITS = {}
