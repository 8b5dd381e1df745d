"""A student's working, and the named mistakes in it."""
