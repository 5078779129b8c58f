"""AdaBoost with its weak learners, and gradient boosting."""
