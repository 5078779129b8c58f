"""The sum rule, the product rule and Bayes' rule, on tables of probabilities.

The page repeats tests in logarithms, so that no belief rounds to certainty. The answer is the same.
"""

import numpy as np


def product_rule(prior: np.ndarray, conditional: np.ndarray) -> np.ndarray:
    """P(A, B) from P(A) and P(B given A). A row is a value of A, and a column a value of B."""
    return prior[:, None] * conditional


def sum_rule(joint: np.ndarray) -> np.ndarray:
    """P(B)."""
    return joint.sum(axis=0)


def bayes_rule(prior: np.ndarray, conditional: np.ndarray, b: int) -> np.ndarray:
    """P(A given B = b)."""
    joint = product_rule(prior, conditional)
    return joint[:, b] / sum_rule(joint)[b]


def dependence(joint: np.ndarray) -> float:
    """The probability that must move to make A and B independent."""
    return np.abs(joint - np.outer(sum_rule(joint.T), sum_rule(joint))).sum() / 2


def two_effects(cause: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """P(A, B) from P(C), P(A given C) and P(B given C), if A and B are independent given C."""
    return np.sum([p * np.outer(first[c], second[c]) for c, p in enumerate(cause)], axis=0)


if __name__ == "__main__":
    belief = np.array([0.98, 0.02])  # well, ill
    test = np.array([[0.9, 0.1], [0.1, 0.9]])  # for each of those: negative, positive
    for count in (1, 2, 3):
        belief = bayes_rule(belief, test, 1)  # each posterior is the next prior
        print(f"P(ill) after {count} positive: {belief[1]:.3f}")
    ice, burn = np.array([[0.75, 0.25], [0.25, 0.75]]), np.array([[0.9, 0.1], [0.3, 0.7]])
    for sun in (0.5, 1):
        joint = two_effects(np.array([1 - sun, sun]), ice, burn)
        print(f"P(sun) = {sun}: dependence of ice cream and sunburn {dependence(joint):.3f}")
