"""Reading answers, marking them, and reporting on a class."""
