"""Least squares and ridge, by the normal equations (ΦᵀΦ + λI)w = Φᵀt.

The page factorises Φ and never forms ΦᵀΦ. That gives the same answer, and keeps its digits at high
degrees, where these lines lose them.
"""

import numpy as np


def design_matrix(x: np.ndarray, degree: int) -> np.ndarray:
    """Φ: a row for each point, holding 1, x, x², …"""
    return x[:, None] ** np.arange(degree + 1)


def fit(Phi: np.ndarray, t: np.ndarray, lam: float = 0) -> np.ndarray:
    """The w that minimises ½‖Φw − t‖² + (λ/2)‖w‖². With λ = 0 this is least squares."""
    I = np.eye(Phi.shape[1])
    I[0, 0] = 0  # w₀ is not penalised
    return np.linalg.solve(Phi.T @ Phi + lam * I, Phi.T @ t)


def rms_error(w: np.ndarray, x: np.ndarray, t: np.ndarray) -> float:
    y = design_matrix(x, len(w) - 1) @ w
    return np.sqrt(np.mean((y - t) ** 2))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    x, x_test = np.linspace(0, 1, 10), rng.uniform(0, 1, 1000)
    t = np.sin(2 * np.pi * x) + rng.normal(0, 0.25, len(x))
    t_test = np.sin(2 * np.pi * x_test) + rng.normal(0, 0.25, len(x_test))
    for degree, lam in [(1, 0), (3, 0), (9, 0), (9, 1e-4)]:
        w = fit(design_matrix(x, degree), t, lam)
        train, test = rms_error(w, x, t), rms_error(w, x_test, t_test)
        print(f"degree {degree}, lambda {lam}: training error {train:.3f}, test error {test:.3f}")
