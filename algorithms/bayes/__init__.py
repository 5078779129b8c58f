"""Probability, and the classifiers that Bayes' rule gives."""
