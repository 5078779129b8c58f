"""Least squares as a classifier: fit each class's indicator, and predict the largest output."""

import numpy as np


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def fit(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A column of weights for each class."""
    Phi, T = with_ones(X), y[:, None] == np.unique(y)
    return np.linalg.solve(Phi.T @ Phi, Phi.T @ T)


def predict(W: np.ndarray, X: np.ndarray) -> np.ndarray:
    return np.argmax(with_ones(X) @ W, axis=1)


if __name__ == "__main__":
    X, y = np.array([[-3.0], [-2], [-1], [1], [2], [3]]), np.array([0, 0, 0, 1, 1, 1])
    print("six points:", predict(fit(X, y), X))
    far = fit(np.vstack([X, [[20], [21], [22]]]), np.append(y, [1, 1, 1]))
    print("with three more of class 1, far on its own side:", predict(far, X))
