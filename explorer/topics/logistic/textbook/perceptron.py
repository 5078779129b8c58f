"""The perceptron, for targets t = ±1."""

import numpy as np


def fit_perceptron(X: np.ndarray, t: np.ndarray, epochs: int = 100) -> tuple[np.ndarray, int]:
    """The intercept and then the weights, and the number of updates."""
    Phi = np.column_stack([np.ones(len(X)), X])  # x₀ = 1
    w, updates = np.zeros(Phi.shape[1]), 0
    for _ in range(epochs):
        before = updates
        for x, target in zip(Phi, t, strict=True):
            if target * (w @ x) <= 0:
                w = w + target * x
                updates += 1
        if updates == before:  # a whole pass with no mistake
            break
    return w, updates


if __name__ == "__main__":
    X, t = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
    print("separable:", *fit_perceptron(X, t))
    X, t = np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([-1, -1, 1, 1])
    print("XOR, until the epochs run out:", *fit_perceptron(X, t))
