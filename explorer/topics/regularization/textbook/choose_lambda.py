"""Choosing λ by cross-validation, here for ridge. For the lasso, use its fit for `ridge`."""

import numpy as np


def ridge(X: np.ndarray, t: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ t)
    return t_mean - x_mean @ w, w


def cv_error(X: np.ndarray, t: np.ndarray, lam: float, folds: np.ndarray) -> float:
    """The mean of the folds' RMS errors. Each is predicted by a fit to the others."""
    errors = []
    for k in np.unique(folds):
        out = folds == k
        w0, w = ridge(X[~out], t[~out], lam)
        errors.append(np.sqrt(np.mean((w0 + X[out] @ w - t[out]) ** 2)))
    return float(np.mean(errors))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = rng.normal(size=(25, 12))
    t = 2 * X[:, 0] - X[:, 1] + rng.normal(0, 1.5, 25)
    folds = rng.permutation(25) % 5
    errors = {ln_lam: cv_error(X, t, np.exp(ln_lam), folds) for ln_lam in range(-4, 7)}
    for ln_lam, error in errors.items():
        print(f"ln lambda {ln_lam:2}: CV error {error:.3f}")
    print("best ln lambda:", min(errors, key=lambda ln_lam: errors[ln_lam]))
