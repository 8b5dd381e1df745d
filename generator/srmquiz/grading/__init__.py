"""Reads one answer and marks it."""
