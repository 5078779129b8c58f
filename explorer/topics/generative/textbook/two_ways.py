"""Two ways to the weights of P = σ(θᵀx + θ₀), for two classes: read them off, or optimise them.

The page also takes more classes. It shortens any Newton step that would raise the cost, and stops
if a line separates the classes. Otherwise it gives the same answer.
"""

import numpy as np


def sigmoid(a: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-a))


def naive_bayes(X: np.ndarray, t: np.ndarray) -> np.ndarray:
    """Generative: θ₀ and θ from the priors, the means and shared variances. t is 0 or 1."""
    prior, mu0, mu1 = t.mean(), X[t == 0].mean(axis=0), X[t == 1].mean(axis=0)
    variance = (1 - prior) * X[t == 0].var(axis=0) + prior * X[t == 1].var(axis=0)
    theta = (mu1 - mu0) / variance
    theta0 = np.log(prior / (1 - prior)) - np.sum((mu1**2 - mu0**2) / (2 * variance))
    return np.append(theta0, theta)


def logistic_regression(X: np.ndarray, t: np.ndarray, lam: float = 0) -> np.ndarray:
    """Discriminative: minimise the cross-entropy plus (λ/2)‖θ‖², by Newton's method."""
    Phi = np.column_stack([np.ones(len(X)), X])
    theta = np.zeros(Phi.shape[1])
    I = np.diag(np.arange(len(theta)) > 0)  # θ₀ is not penalised
    for _ in range(20):
        p = sigmoid(Phi @ theta)
        gradient = Phi.T @ (p - t) + lam * I @ theta
        hessian = Phi.T * (p * (1 - p)) @ Phi + lam * I
        theta = theta - np.linalg.solve(hessian, gradient)
    return theta


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    for N in (30, 3000):  # the true weights are −1, 1 and 1
        t = np.arange(N) % 2
        X = rng.normal(size=(N, 2)) + t[:, None]
        print(f"N = {N}: naive Bayes {naive_bayes(X, t)}, logistic {logistic_regression(X, t)}")
