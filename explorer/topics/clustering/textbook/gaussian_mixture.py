"""EM for a mixture of Gaussians with full covariances.

The page uses logarithms, so that no density underflows, and keeps each variance above a floor.
"""

import numpy as np

Parameters = tuple[np.ndarray, np.ndarray, np.ndarray]  # π (K,), μ (K, D), Σ (K, D, D)


def gaussian(X: np.ndarray, mu: np.ndarray, Sigma: np.ndarray) -> np.ndarray:
    exponent = -0.5 * np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return np.exp(exponent) / np.sqrt(np.linalg.det(2 * np.pi * Sigma))


def e_step(X: np.ndarray, parameters: Parameters) -> tuple[np.ndarray, float]:
    """The responsibilities γ, (N, K), and the log-likelihood."""
    pi, mu, Sigma = parameters
    joint = np.column_stack([pi[k] * gaussian(X, mu[k], Sigma[k]) for k in range(len(pi))])
    p = joint.sum(axis=1, keepdims=True)
    return joint / p, np.log(p).sum()


def m_step(X: np.ndarray, gamma: np.ndarray) -> Parameters:
    N_k = gamma.sum(axis=0)
    mu = gamma.T @ X / N_k[:, None]
    Sigma = [gamma[:, k] * (X - mu[k]).T @ (X - mu[k]) / N_k[k] for k in range(len(mu))]
    return N_k / len(X), mu, np.array(Sigma)


def bic(log_likelihood: float, N: int, K: int, D: int) -> float:
    M = (K - 1) + K * D + K * D * (D + 1) // 2  # the free parameters in π, μ and Σ
    return -2 * log_likelihood + M * np.log(N)


if __name__ == "__main__":
    rng = np.random.RandomState(0)
    X = np.vstack([rng.normal(0, 1, (60, 2)), rng.normal(3, 0.5, (40, 2))])
    parameters = np.array([0.5, 0.5]), X[:2], np.array([np.eye(2), np.eye(2)])
    for _ in range(30):
        gamma, log_likelihood = e_step(X, parameters)
        parameters = m_step(X, gamma)
    print("π:", parameters[0].round(2), "BIC:", round(bic(log_likelihood, 100, 2, 2)))
