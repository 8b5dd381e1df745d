"""Principal components analysis."""
