"""What the topics on linkage and dendrograms are built from."""
