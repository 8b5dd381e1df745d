"""More mistakes in a run: odd cases."""

HABITS = {}
