"""Bias and variance, measured by fitting one model to many samples of a known curve.

The page gets all the fits from one singular value decomposition, with the same answer.
"""

import numpy as np


def ridge_curve(
    x: np.ndarray, t: np.ndarray, degree: int, lam: float, places: np.ndarray
) -> np.ndarray:
    """A polynomial fitted to (x, t), and evaluated at the places."""
    powers = np.arange(degree + 1)
    Phi, I = x[:, None] ** powers, np.diag(powers > 0)  # w₀ is not penalised
    w = np.linalg.solve(Phi.T @ Phi + lam * I, Phi.T @ t)
    return places[:, None] ** powers @ w


def bias_and_variance(curves: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Bias² and variance, from a row for each sample's fit."""
    average = curves.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((curves - average) ** 2)


if __name__ == "__main__":
    rng, sigma = np.random.default_rng(0), 0.3
    x, places = np.linspace(0, 1, 12), np.linspace(0, 1, 100)
    samples = np.sin(2 * np.pi * x) + rng.normal(0, sigma, size=(200, len(x)))
    for ln_lam in (-18, -10, -2, 2):
        curves = np.array([ridge_curve(x, t, 9, np.exp(ln_lam), places) for t in samples])
        bias2, variance = bias_and_variance(curves, np.sin(2 * np.pi * places))
        total = bias2 + variance + sigma**2
        print(f"ln lambda {ln_lam}: {bias2=:.3f}, {variance=:.3f}, expected error {total:.3f}")
