"""The kinds of answer: how each is stored, read from a student's text, compared and printed."""
