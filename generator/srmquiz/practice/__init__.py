"""Practice for a student alone: the history, and what to ask next."""
