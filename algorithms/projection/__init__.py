"""Directions on which to see many columns."""
