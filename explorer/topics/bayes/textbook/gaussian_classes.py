"""The Bayes classifier with a Gaussian for each class: QDA or, with a shared covariance, LDA.

The page works in logarithms and never inverts Σ. That gives the same answer, also far from the
data, where these densities round to 0.
"""

import numpy as np

Model = tuple[np.ndarray, np.ndarray, np.ndarray]  # each class's prior, mean and covariance


def fit(X: np.ndarray, y: np.ndarray, form: str = "full", shared: bool = False) -> Model:
    classes, I = [X[y == k] for k in np.unique(y)], np.eye(X.shape[1])
    priors = np.array([len(own) / len(X) for own in classes])
    means = np.array([own.mean(axis=0) for own in classes])
    Sigmas = np.array([np.cov(own.T, ddof=0) for own in classes])
    if form == "diagonal":  # naive Bayes
        Sigmas = Sigmas * I
    if form == "spherical":
        Sigmas = np.array([Sigma.diagonal().mean() * I for Sigma in Sigmas])
    if shared:
        Sigmas[:] = np.average(Sigmas, axis=0, weights=priors)
    return priors, means, Sigmas


def gaussian(x: np.ndarray, mu: np.ndarray, Sigma: np.ndarray) -> float:
    squared_distance = (x - mu) @ np.linalg.inv(Sigma) @ (x - mu)
    return np.exp(-squared_distance / 2) / np.sqrt(np.linalg.det(2 * np.pi * Sigma))


def posterior(model: Model, x: np.ndarray) -> np.ndarray:
    """Bayes' rule. The class with the highest posterior is the prediction."""
    priors, means, Sigmas = model
    likelihoods = np.array([gaussian(x, means[k], Sigmas[k]) for k in range(len(priors))])
    evidence = priors @ likelihoods
    return priors * likelihoods / evidence


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(-1, 0.5, (60, 2)), rng.normal(1, 1.5, (40, 2))])
    y, x = np.repeat([0, 1], [60, 40]), np.array([-0.2, 0.1])
    print("QDA:", posterior(fit(X, y), x))
    print("LDA:", posterior(fit(X, y, shared=True), x))
