"""Logistic regression for targets t = ±1, by gradient descent and by Newton's method.

The page's Newton's method also rescales the features, and shortens a step that would overshoot.
"""

import numpy as np


def sigmoid(a: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(a / 2)) / 2  # 1 / (1 + exp(−a)), written so that it cannot overflow


def fit_logistic(X: np.ndarray, t: np.ndarray, l2: float, steps: int, newton: bool) -> np.ndarray:
    """The intercept, and then the weights."""
    Phi = np.column_stack([np.ones(len(X)), X])
    penalty = np.diag([0] + [l2] * X.shape[1])  # the intercept is not penalised
    rate = 1 / (np.linalg.eigvalsh(Phi.T @ Phi).max() / 4 + l2)  # no such step raises the cost
    w = np.zeros(Phi.shape[1])
    for _ in range(steps):
        p = sigmoid(Phi @ w)
        gradient = Phi.T @ (p - (t > 0)) + penalty @ w
        if newton:
            hessian = (Phi.T * p * (1 - p)) @ Phi + penalty
            w = w - np.linalg.solve(hessian, gradient)
        else:
            w = w - rate * gradient
    return w


if __name__ == "__main__":
    X, t = np.array([[0.0], [1], [2], [3], [4], [5]]), np.array([-1, -1, 1, -1, 1, 1])
    print("6 steps of Newton's method:", fit_logistic(X, t, 0, 6, newton=True))
    for steps in (6, 600):
        print(steps, "steps of gradient descent:", fit_logistic(X, t, 0, steps, newton=False))
