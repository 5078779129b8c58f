"""k-means by Lloyd's algorithm, with k-means++ and restarts.

The page also gives an empty cluster a new centre, and its k-means++ draws a few points for each
centre and keeps the best.
"""

import numpy as np


def squared_distances(X: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return np.sum((X[:, None] - mu[None, :]) ** 2, axis=2)  # (N, K)


def kmeans(X: np.ndarray, mu: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """From the starting centres μ: the final ones, each point's cluster c, and the cost J."""
    c = squared_distances(X, mu).argmin(axis=1)
    while True:
        mu = np.array([X[c == k].mean(axis=0) if k in c else mu[k] for k in range(len(mu))])  # move
        before, c = c, squared_distances(X, mu).argmin(axis=1)  # assign
        if (c == before).all():
            return mu, c, np.sum((X - mu[c]) ** 2)


def kmeans_plus_plus(X: np.ndarray, K: int, rng: np.random.RandomState) -> np.ndarray:
    mu = X[[rng.randint(len(X))]]
    while len(mu) < K:
        D2 = squared_distances(X, mu).min(axis=1)
        mu = np.vstack([mu, X[rng.choice(len(X), p=D2 / D2.sum())]])
    return mu


def best_of(restarts: int, X: np.ndarray, K: int) -> tuple[np.ndarray, np.ndarray, float]:
    rng = np.random.RandomState(0)
    runs = [kmeans(X, kmeans_plus_plus(X, K, rng)) for _ in range(restarts)]
    return min(runs, key=lambda run: run[2])


if __name__ == "__main__":
    X = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    print("J from a poor start:", kmeans(X, X[:2])[2])
    print("J, best of 10 restarts:", best_of(10, X, 2)[2])
