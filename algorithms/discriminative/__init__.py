"""Classifiers that learn the boundary directly: logistic regression and small networks."""
