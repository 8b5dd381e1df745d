"""Exact results on the user's own data, as JSON and as documents."""
