"""One method for every loss: gradient descent needs only its slope at each margin m = t·y(x).

The page has an exact solver for each loss. Descent comes close to the same lines.
"""

from collections.abc import Callable

import numpy as np

SLOPES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "hinge": lambda m: np.where(m < 1, -1.0, 0.0),  # of max(0, 1 − m)
    "logistic": lambda m: -1 / (1 + np.exp(m)),  # of ln(1 + exp(−m))
    "exponential": lambda m: -np.exp(-m),  # of exp(−m)
    "squared": lambda m: -2 * (1 - m),  # of (1 − m)²
}


def fit_line(X: np.ndarray, t: np.ndarray, loss: str, l2: float = 0.1) -> np.ndarray:
    """The intercept, and then the weights. The features should be standardised."""
    Phi = np.column_stack([np.ones(len(X)), X])
    penalty = np.array([0] + [l2] * X.shape[1])
    w = np.zeros(Phi.shape[1])
    for rate in np.linspace(0.5, 0, 5000) / Phi.size:  # it falls, so that the hinge's steps settle
        margins = t * (Phi @ w)
        w = w - rate * (Phi.T @ (SLOPES[loss](margins) * t) + penalty * w)
    return w


if __name__ == "__main__":
    X = np.array([[-1.5], [-1], [-0.5], [0.25], [0.5], [1], [1.5]])
    t = np.array([-1, -1, -1, 1, 1, 1, -1])  # the last point is an outlier
    for loss in SLOPES:
        b, w = fit_line(X, t, loss)
        print(f"{loss}: the boundary is at x = {-b / w:.2f}")
