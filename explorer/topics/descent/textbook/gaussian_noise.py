"""The log-likelihood of a line under Gaussian noise. It is highest where J is lowest."""

import numpy as np


def cost(X: np.ndarray, t: np.ndarray, theta: np.ndarray) -> float:
    return np.sum((X @ theta - t) ** 2) / 2


def log_likelihood(X: np.ndarray, t: np.ndarray, theta: np.ndarray, sigma: float) -> float:
    errors = t - X @ theta
    densities = np.exp(-(errors**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi * sigma**2)
    return np.sum(np.log(densities))  # the points are independent, so their densities multiply


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(20), rng.uniform(-1, 1, 20)])
    t = X @ [1, 2] + rng.normal(0, 0.3, 20)
    best = np.linalg.solve(X.T @ X, X.T @ t)  # least squares
    for tilt in (-0.4, -0.2, 0, 0.2, 0.4):
        theta = best + np.array([0, tilt])
        J, ln_p = cost(X, t, theta), log_likelihood(X, t, theta, sigma=0.3)
        print(f"slope {theta[1]:.2f}: J = {J:.3f}, log-likelihood = {ln_p:.2f}")
