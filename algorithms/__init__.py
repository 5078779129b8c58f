"""The mathematics of ML Explorer, in NumPy."""
