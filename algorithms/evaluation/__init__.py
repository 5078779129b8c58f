"""Judging a model: its errors, its folds and its features."""
