"""k nearest neighbours, by measuring the distance to every training point.

The page finds the same neighbours sooner, by first ruling out the points that are too far away.
"""

from collections import Counter

import numpy as np


def distances(x: np.ndarray, X: np.ndarray, metric: str) -> np.ndarray:
    if metric == "manhattan":
        return np.abs(X - x).sum(axis=1)
    return np.sqrt(((X - x) ** 2).sum(axis=1))


def predict(x: np.ndarray, X: np.ndarray, y: np.ndarray, k: int, metric: str = "euclidean") -> str:
    # A stable sort gives a tie in distance to the earlier row.
    nearest = np.argsort(distances(x, X, metric), kind="stable")[:k]
    # Of classes with equal votes, this gives the one that was met first, which is the nearest.
    return Counter(y[nearest]).most_common(1)[0][0]


if __name__ == "__main__":
    X = np.array([[1.0, 0], [0, 2], [-2, 1], [3, 3], [0, -3]])
    y, x = np.array(["A", "B", "B", "A", "A"]), np.zeros(2)
    for k in (1, 3, 5):
        print(f"k = {k}:", predict(x, X, y, k))
    print("k = 1, with x1 in a unit ten times smaller:", predict(x, X * [10, 1], y, 1))
