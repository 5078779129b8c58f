"""Bayesian curve fitting, with the prior w ~ N(0, s²I) and noise of variance σ².

The page factorises Φ and inverts nothing. That gives the same answer, and keeps its digits at high
degrees and with wide priors.
"""

import numpy as np

Gaussian = tuple[np.ndarray, np.ndarray]  # a mean and a covariance


def design_matrix(x: np.ndarray, degree: int) -> np.ndarray:
    return x[:, None] ** np.arange(degree + 1)


def posterior(Phi: np.ndarray, t: np.ndarray, sigma: float, s: float) -> Gaussian:
    """Of the weights. Its mean is the ridge fit with λ = σ²/s²."""
    S = np.linalg.inv(Phi.T @ Phi / sigma**2 + np.eye(Phi.shape[1]) / s**2)
    return S @ Phi.T @ t / sigma**2, S


def predictive(phi: np.ndarray, weights: Gaussian, sigma: float) -> tuple[float, float]:
    """The mean and standard deviation of a new target, at one row φ."""
    m, S = weights
    return m @ phi, np.sqrt(sigma**2 + phi @ S @ phi)


def log_evidence(Phi: np.ndarray, t: np.ndarray, sigma: float, s: float) -> float:
    """ln p(t). Before any point is seen, t is Gaussian with mean 0 and covariance C."""
    C = s**2 * Phi @ Phi.T + sigma**2 * np.eye(len(t))
    return -(t @ np.linalg.solve(C, t) + np.linalg.slogdet(2 * np.pi * C)[1]) / 2


if __name__ == "__main__":
    rng, sigma, s = np.random.default_rng(0), 0.25, 20
    x = rng.uniform(0, 1, 12)
    t = np.sin(2 * np.pi * x) + rng.normal(0, sigma, 12)
    for degree in (1, 3, 9):
        print(f"degree {degree}: log evidence", log_evidence(design_matrix(x, degree), t, sigma, s))
    weights = posterior(design_matrix(x, 3), t, sigma, s)
    for phi in design_matrix(np.array([0.5, 1.5]), 3):
        print("at x = {}: {:.2f} +/- {:.2f}".format(phi[1], *predictive(phi, weights, sigma)))
    print("a plausible curve's weights:", rng.multivariate_normal(*weights))
