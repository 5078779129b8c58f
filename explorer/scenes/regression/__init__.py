"""Polynomial curve fitting."""
