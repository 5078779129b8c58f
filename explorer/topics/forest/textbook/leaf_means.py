"""A regression tree: a leaf predicts its targets' mean, and a split lowers the squared error most.

The page finds the same splits more quickly, from running sums.
"""

import numpy as np

Tree = float | tuple[int, float, "Tree", "Tree"]


def squared_error(t: np.ndarray) -> float:
    return np.sum((t - t.mean()) ** 2)


def grow(X: np.ndarray, t: np.ndarray, depth: int) -> Tree:
    """A leaf is a number. Any other node is (feature, threshold, left subtree, right subtree)."""
    splits = []
    for j in range(X.shape[1]):
        values = np.unique(X[:, j])
        for threshold in (values[:-1] + values[1:]) / 2:
            left = X[:, j] <= threshold
            splits.append((squared_error(t[left]) + squared_error(t[~left]), j, threshold))
    if depth == 0 or np.ptp(t) == 0 or not splits:
        return t.mean()
    _, j, threshold = min(splits)
    left = X[:, j] <= threshold
    return j, threshold, grow(X[left], t[left], depth - 1), grow(X[~left], t[~left], depth - 1)


def predict(tree: Tree, x: np.ndarray) -> float:
    while isinstance(tree, tuple):
        j, threshold, left, right = tree
        tree = left if x[j] <= threshold else right
    return tree


if __name__ == "__main__":
    X, t = np.array([[1.0], [2], [3], [4], [5], [6]]), np.array([1.0, 2, 6, 7, 8, 3])
    tree = grow(X, t, depth=2)
    print("predictions:", np.array([predict(tree, x) for x in X]))
