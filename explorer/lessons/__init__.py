"""Experiments and lessons: their files, their reader, handouts."""
