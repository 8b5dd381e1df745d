"""What a class hands in, and who is in it."""
