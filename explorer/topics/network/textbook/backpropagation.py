"""A network with one hidden layer, trained by backpropagation and gradient descent.

The page finds the same gradients. It standardises the inputs and sizes each step by Adam's rule, so
it needs fewer steps. Its softmax form is this network without the hidden layer.
"""

import numpy as np

Weights = list[np.ndarray]  # W and b of the hidden layer, then Q and q of the outputs


def forward(weights: Weights, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' values and the classes' probabilities, with a row for each point."""
    W, b, Q, q = weights
    H = 1 / (1 + np.exp(-(X @ W + b)))  # the sigmoid
    exps = np.exp(H @ Q + q)
    return H, exps / exps.sum(axis=1, keepdims=True)  # the softmax


def gradients(weights: Weights, X: np.ndarray, T: np.ndarray) -> Weights:
    """Of the cross-entropy −Σ T ln P. A row of T has 1 at the point's class, and 0 elsewhere."""
    H, P = forward(weights, X)
    delta = P - T  # the outputs' errors
    hidden_delta = H * (1 - H) * (delta @ weights[2].T)  # sent back through Q
    return [X.T @ hidden_delta, hidden_delta.sum(axis=0), H.T @ delta, delta.sum(axis=0)]


def train(X: np.ndarray, T: np.ndarray, units: int, rate: float, steps: int) -> Weights:
    rng, D, K = np.random.default_rng(0), X.shape[1], T.shape[1]
    weights = [rng.normal(size=shape) for shape in [(D, units), (units,), (units, K), (K,)]]
    for _ in range(steps):
        weights = [w - rate * g for w, g in zip(weights, gradients(weights, X, T), strict=True)]
    return weights


if __name__ == "__main__":
    X, y = np.array([[-1.0, -1], [1, 1], [-1, 1], [1, -1]]), np.array([0, 0, 1, 1])  # XOR
    weights = train(X, np.eye(2)[y], units=4, rate=0.5, steps=1000)
    print("P(class 1) at the four points:", forward(weights, X)[1][:, 1].round(3))
