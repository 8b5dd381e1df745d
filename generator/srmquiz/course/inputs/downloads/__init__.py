"""Reads the answers that Moodle and Canvas give back for our question banks."""
