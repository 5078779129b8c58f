"""Principal components, as the eigenvectors of the covariance matrix.

Where some variances are tiny beside the rest, the page takes the SVD of the centred points, which
keeps more of their digits.
"""

import numpy as np


def pca(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The variances λ, the largest first, and the components u, a row each."""
    centred = X - X.mean(axis=0)
    S = centred.T @ centred / len(X)
    eigenvalues, eigenvectors = np.linalg.eigh(S)  # the smallest first, a column each
    return eigenvalues[::-1], eigenvectors.T[::-1]


def scores(X: np.ndarray, U: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) @ U.T


def reconstruction_error(X: np.ndarray, U: np.ndarray) -> float:
    """The mean squared distance of the points from their projections on the rows of U."""
    rebuilt = X.mean(axis=0) + scores(X, U) @ U
    return np.sum((X - rebuilt) ** 2) / len(X)


if __name__ == "__main__":
    X = np.array([[2.0, 2], [-2, -2], [1, -1], [-1, 1]])
    variances, U = pca(X)
    print("Variances:", variances, "First component:", U[0].round(3))
    print("The error of one component is the other's variance:", reconstruction_error(X, U[:1]))
