"""The lasso, ridge and the elastic net by coordinate descent: soft-threshold each weight in turn.

The page searches for the weights' signs and then solves for them exactly. That gives the same
answer, and far sooner when columns are alike, as the powers of x are.
"""

import numpy as np


def soft_threshold(c: float, lam: float) -> float:
    """c moved towards 0 by λ, but not past it."""
    return np.sign(c) * max(abs(c) - lam, 0)


def fit(X: np.ndarray, t: np.ndarray, l1: float, l2: float = 0) -> tuple[float, np.ndarray]:
    """The w₀ and w that minimise ½‖w₀ + Xw − t‖² + λ₁‖w‖₁ + (λ₂/2)‖w‖²."""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean  # w₀ is not penalised, so the fit passes through the means
    w = np.zeros(X.shape[1])
    for _ in range(100_000):
        before = w.copy()
        for j, x in enumerate(X.T):
            r = t - X @ w + w[j] * x  # what the other columns leave of the target
            w[j] = soft_threshold(x @ r, l1) / (x @ x + l2)
        if np.abs(w - before).max() < 1e-10:
            break
    return t_mean - x_mean @ w, w


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 5))
    t = 2 * X[:, 0] - X[:, 1] + rng.normal(0, 0.5, 30)  # three columns are of no use
    for lam in (0, 5, 20, 60):
        lasso, ridge = fit(X, t, lam)[1], fit(X, t, 0, lam)[1]
        print(f"lambda {lam}: lasso {lasso.round(2)}, ridge {ridge.round(2)}")
