"""A decision tree on numeric features: take the split with the highest gain, and recurse.

The page sorts each column once and grows a level at a time, which gives the same tree far sooner.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Impurity = Callable[[np.ndarray], float]
Tree = Any  # a class, or (feature, threshold, left tree, right tree)


def gini(y: np.ndarray) -> float:
    p = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - np.sum(p**2)


def entropy(y: np.ndarray) -> float:
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log2(p))


def gain(y: np.ndarray, left: np.ndarray, I: Impurity) -> float:
    return I(y) - left.mean() * I(y[left]) - (~left).mean() * I(y[~left])


def grow(X: np.ndarray, y: np.ndarray, depth: int, I: Impurity = gini) -> Tree:
    values = [np.unique(column) for column in X.T]
    splits = [(j, theta) for j, v in enumerate(values) for theta in (v[:-1] + v[1:]) / 2]
    if depth == 0 or I(y) == 0 or not splits:
        return int(np.bincount(y).argmax())  # a leaf predicts its commonest class
    # Rounding lets the first of several equal gains win.
    j, theta = max(splits, key=lambda split: round(gain(y, X[:, split[0]] <= split[1], I), 12))
    left = X[:, j] <= theta
    branches = [grow(X[own], y[own], depth - 1, I) for own in (left, ~left)]
    return j, float(theta), *branches


def predict(tree: Tree, x: np.ndarray) -> int:
    while isinstance(tree, tuple):
        j, theta, left, right = tree
        tree = left if x[j] <= theta else right
    return tree


if __name__ == "__main__":
    X, y = np.array([[1, 1], [2, 4], [3, 2], [4, 1], [5, 3], [6, 4]]), np.array([0, 0, 0, 0, 1, 1])
    tree = grow(X, y, depth=2, I=entropy)
    print("tree:", tree, "class at (5, 4):", predict(tree, np.array([5, 4])))
