"""From what was handed in, and the instructor's decisions, to a class's marks."""
