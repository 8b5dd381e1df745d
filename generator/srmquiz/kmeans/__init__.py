"""The k-means engine. Pure: no files and no wording."""
