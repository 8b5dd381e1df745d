"""More mistakes in a run: verdicts."""

HABITS = {}
