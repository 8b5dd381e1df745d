"""A quiz as frozen data, and the files that store it."""
