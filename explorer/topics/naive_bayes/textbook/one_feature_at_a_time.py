"""Naive Bayes, with a Gaussian for each numeric feature and smoothed counts for each category.

The page also offers kernel densities and histograms. It adds logarithms, since a long product can
round to 0, and gets the same answer.
"""

from collections.abc import Sequence

import numpy as np


def gaussian_factor(value: float, seen: np.ndarray) -> float:
    """p(xⱼ given k), from the values that were seen in class k."""
    mean, variance = seen.mean(), seen.var()
    return np.exp(-((value - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def category_factor(value: float, seen: np.ndarray, V: int, s: float) -> float:
    """The same for one of V categories. Smoothing adds s to every count."""
    return (np.sum(seen == value) + s) / (len(seen) + s * V)


def posterior(
    X: np.ndarray, y: np.ndarray, x: np.ndarray, categorical: Sequence[int] = (), s: float = 1
) -> np.ndarray:
    joints = []
    for k in np.unique(y):
        joint = np.mean(y == k)  # the prior
        for j, seen in enumerate(X[y == k].T):
            if j in categorical:
                joint *= category_factor(x[j], seen, len(np.unique(X[:, j])), s)
            else:
                joint *= gaussian_factor(x[j], seen)
        joints.append(joint)
    return np.array(joints) / np.sum(joints)


if __name__ == "__main__":
    # The temperature and the sky (0 clear, 1 cloudy, 2 rain), and whether we cycled.
    X = np.array([[21, 0], [17, 0], [19, 1], [14, 1], [9, 1], [15, 2], [6, 2]])
    y, x = np.array([1, 1, 1, 1, 0, 0, 0]), np.array([20, 2])
    print("no smoothing:", posterior(X, y, x, categorical=[1], s=0))
    print("Laplace smoothing:", posterior(X, y, x, categorical=[1], s=1))
