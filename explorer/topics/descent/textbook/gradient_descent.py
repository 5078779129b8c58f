"""Batch gradient descent and LMS, on J(θ) = ½Σ(θᵀxₙ − tₙ)².

The page takes the same steps, and also stops if they converge or diverge.
"""

import numpy as np


def cost(X: np.ndarray, t: np.ndarray, theta: np.ndarray) -> float:
    return np.sum((X @ theta - t) ** 2) / 2


def batch(X: np.ndarray, t: np.ndarray, theta: np.ndarray, alpha: float, steps: int) -> np.ndarray:
    """Each step uses all the points."""
    for _ in range(steps):
        gradient = X.T @ (X @ theta - t)
        theta = theta - alpha * gradient
    return theta


def lms(
    X: np.ndarray, t: np.ndarray, theta: np.ndarray, alpha: float, updates: int, decay: float = 0
) -> np.ndarray:
    """Each update uses one point, going round and round them."""
    for k in range(updates):
        n = k % len(X)
        theta = theta + alpha / (1 + decay * k) * (t[n] - theta @ X[n]) * X[n]
    return theta


def limit(X: np.ndarray) -> float:
    """Batch descent converges with any smaller α."""
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(20), rng.uniform(0, 1, 20)])  # x₀ = 1 makes θ₀ the intercept
    t, start = X @ [1, 2] + rng.normal(0, 0.3, 20), np.zeros(2)
    for share in (0.1, 0.9, 1.1):
        print(f"{share} of the limit: J =", cost(X, t, batch(X, t, start, share * limit(X), 100)))
    print("LMS: J =", cost(X, t, lms(X, t, start, 0.4, 400, decay=0.02)))
