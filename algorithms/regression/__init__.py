"""Fitting a number: least squares, penalties, priors and gradient descent."""
