"""Classifiers that keep the training points, and ask the nearest."""
