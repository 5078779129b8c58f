"""AdaBoost and its weak learners."""
