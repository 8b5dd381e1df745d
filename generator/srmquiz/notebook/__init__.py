"""What the functions in `api` take from a notebook, and how their results display there."""
