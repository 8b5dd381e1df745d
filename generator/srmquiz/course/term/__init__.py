"""Several quizzes of one class, joined from their results folders."""
