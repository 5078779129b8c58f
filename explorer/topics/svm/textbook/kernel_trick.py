"""Kernels: each is a dot product of features, k(x, z) = φ(x)·φ(z), found without the features."""

import numpy as np


def polynomial_kernel(X: np.ndarray, Z: np.ndarray, degree: int) -> np.ndarray:
    return (X @ Z.T + 1) ** degree


def rbf_kernel(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    squared_distances = np.sum((X[:, None] - Z[None, :]) ** 2, axis=2)
    return np.exp(-gamma * squared_distances)


def quadratic_features(X: np.ndarray) -> np.ndarray:
    """The φ of the polynomial kernel of degree 2."""
    x1, x2, r = X[:, 0], X[:, 1], np.sqrt(2)
    return np.column_stack([np.ones(len(X)), r * x1, r * x2, x1**2, r * x1 * x2, x2**2])


def lift(X: np.ndarray) -> np.ndarray:
    """A smaller φ: a plane among these three features is a circle among the points."""
    return np.column_stack([X, np.sum(X**2, axis=1)])


if __name__ == "__main__":
    X, t = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1, 1, -1, -1])  # XOR
    K, Phi = polynomial_kernel(X, X, 2), quadratic_features(X)
    print("K is a matrix of dot products:", np.allclose(K, Phi @ Phi.T))
    alpha, b = np.full(4, 1 / 8), 0  # the solution of the dual
    print("y(x) at the four points:", K @ (alpha * t) + b)
