"""Writes and marks k-means exam questions in exact arithmetic."""
