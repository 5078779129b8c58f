"""The margin of any line, and the widest margin by trying every direction.

The page finds the widest by solving the SVM's dual, which reaches the same answer exactly.
"""

import numpy as np


def margin(w: np.ndarray, b: float, X: np.ndarray, t: np.ndarray) -> float:
    """The distance from w·x + b = 0 to the nearest point; negative if one is on the wrong side."""
    return np.min(t * (X @ w + b)) / np.linalg.norm(w)


def widest_margin(X: np.ndarray, t: np.ndarray) -> tuple[np.ndarray, float]:
    lines = []
    for angle in np.radians(np.arange(0, 360, 0.1)):
        w = np.array([np.cos(angle), np.sin(angle)])
        # In this direction, the best line lies halfway between the two classes.
        b = -(np.min(X[t > 0] @ w) + np.max(X[t < 0] @ w)) / 2
        lines.append((w, b))
    return max(lines, key=lambda line: margin(line[0], line[1], X, t))


if __name__ == "__main__":
    X, t = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
    print("margin of the line x1 = 2:", margin(np.array([1.0, 0]), -2, X, t))
    w, b = widest_margin(X, t)
    print("widest margin:", margin(w, b, X, t), "with w:", w, "b:", b)
