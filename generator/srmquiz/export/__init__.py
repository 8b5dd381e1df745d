"""Turns a key into the files that students, instructors and learning platforms get."""
