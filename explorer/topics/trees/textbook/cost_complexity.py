"""Cost-complexity pruning: the smallest subtree T that minimises R(T) + α × leaves.

These lines prune at one α. The page finds every α at which the subtree changes, by cutting the
weakest link again and again, and gets the same subtrees.
"""

from typing import Any

import numpy as np

Tree = Any  # a class, or (feature, threshold, left tree, right tree)


def gini(y: np.ndarray) -> float:
    return 1 - np.sum((np.bincount(y) / len(y)) ** 2)


def prune(tree: Tree, X: np.ndarray, y: np.ndarray, alpha: float, N: int) -> tuple[Tree, float]:
    """The best subtree and its cost. X and y are the points that reach this node, out of N."""
    leaf, leaf_cost = int(np.bincount(y).argmax()), len(y) / N * gini(y) + alpha
    if not isinstance(tree, tuple):
        return leaf, leaf_cost
    j, theta, left, right = tree
    goes_left = X[:, j] <= theta
    left, left_cost = prune(left, X[goes_left], y[goes_left], alpha, N)
    right, right_cost = prune(right, X[~goes_left], y[~goes_left], alpha, N)
    if leaf_cost <= left_cost + right_cost:  # the splits below do not pay for their leaves
        return leaf, leaf_cost
    return (j, theta, left, right), left_cost + right_cost


if __name__ == "__main__":
    X, y = np.arange(10.0)[:, None], np.array([0, 0, 0, 0, 0, 1, 1, 1, 0, 1])
    full = (0, 4.5, 0, (0, 7.5, 1, (0, 8.5, 0, 1)))
    for alpha in (0.01, 0.1, 0.4):
        print(f"alpha {alpha}:", prune(full, X, y, alpha, len(y))[0])
