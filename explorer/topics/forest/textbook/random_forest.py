"""A random forest: each tree grows on a bootstrap sample, and each split sees m of the features.

With m equal to the number of columns, it is bagging. The page grows many trees at once, which is
quicker and draws other random numbers.
"""

import numpy as np

Tree = int | tuple[int, float, "Tree", "Tree"]


def weighted_gini(y: np.ndarray) -> float:
    """The number of rows times their Gini impurity."""
    return len(y) * (1 - np.sum((np.bincount(y) / len(y)) ** 2))


def grow(X: np.ndarray, y: np.ndarray, m: int, rng: np.random.RandomState) -> Tree:
    """A leaf is a class. Any other node is (feature, threshold, left subtree, right subtree)."""
    splits = []
    for j in rng.permutation(np.flatnonzero(np.ptp(X, axis=0) > 0))[:m]:
        values = np.unique(X[:, j])
        for threshold in (values[:-1] + values[1:]) / 2:
            left = X[:, j] <= threshold
            splits.append((weighted_gini(y[left]) + weighted_gini(y[~left]), j, threshold))
    if len(set(y)) == 1 or not splits:
        return int(np.bincount(y).argmax())
    _, j, threshold = min(splits)
    left = X[:, j] <= threshold
    return j, threshold, grow(X[left], y[left], m, rng), grow(X[~left], y[~left], m, rng)


def predict(tree: Tree, x: np.ndarray) -> int:
    while isinstance(tree, tuple):
        j, threshold, left, right = tree
        tree = left if x[j] <= threshold else right
    return tree


def fit_forest(
    X: np.ndarray, y: np.ndarray, B: int, m: int, rng: np.random.RandomState
) -> tuple[list[Tree], float]:
    """B trees and their out-of-bag error, for classes y of 0, 1, 2, …"""
    N, trees = len(y), []
    votes = np.zeros((N, y.max() + 1))
    for _ in range(B):
        drawn = rng.randint(N, size=N)  # with replacement
        trees.append(grow(X[drawn], y[drawn], m, rng))
        for n in np.setdiff1d(np.arange(N), drawn):  # the rows that this tree never saw
            votes[n, predict(trees[-1], X[n])] += 1
    return trees, np.mean((votes.argmax(axis=1) != y)[votes.any(axis=1)])


if __name__ == "__main__":
    rng = np.random.RandomState(0)
    X = rng.normal(size=(60, 2))
    y = (X[:, 0] + X[:, 1] > 0).astype(int)
    trees, oob_error = fit_forest(X, y, B=15, m=1, rng=rng)
    print("votes at (1, 0):", np.bincount([predict(tree, np.array([1, 0])) for tree in trees]))
    print("out-of-bag error:", oob_error)
