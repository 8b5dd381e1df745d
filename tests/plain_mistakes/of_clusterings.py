"""More mistakes in a run: clusterings."""

HABITS = {}
