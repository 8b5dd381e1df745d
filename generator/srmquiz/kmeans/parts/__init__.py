"""Parts that several topics ask."""
