"""A lesson as one file, with its replies recorded."""
