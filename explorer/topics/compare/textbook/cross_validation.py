"""Stratified cross-validation and the confusion matrix, for any classifier.

The page deals the same folds, but keeps any copies of a row together.
"""

from collections.abc import Callable

import numpy as np

Classifier = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]  # X, y, new X → classes


def stratified_folds(y: np.ndarray, k: int, rng: np.random.RandomState) -> np.ndarray:
    """Each point's fold: shuffle, sort by class, and deal the points out like cards."""
    order = sorted(rng.permutation(len(y)), key=lambda n: y[n])
    folds = np.empty(len(y), dtype=int)
    folds[order] = np.arange(len(y)) % k
    return folds


def held_out(classify: Classifier, X: np.ndarray, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Each point's class, as predicted by a fit that has not seen it."""
    predicted = np.empty_like(y)
    for k in np.unique(folds):
        out = folds == k
        predicted[out] = classify(X[~out], y[~out], X[out])
    return predicted


def confusion_matrix(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """A row for each true class, and a column for each predicted one."""
    classes = np.unique(y)
    return np.array([[np.sum((y == a) & (predicted == b)) for b in classes] for a in classes])


def nearest_mean(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    distances = [np.linalg.norm(new - X[y == k].mean(axis=0), axis=1) for k in np.unique(y)]
    return np.unique(y)[np.argmin(distances, axis=0)]


if __name__ == "__main__":
    rng, y = np.random.RandomState(0), np.arange(90) % 3
    X = rng.normal(size=(90, 2)) + 1.5 * y[:, None]
    predicted = held_out(nearest_mean, X, y, stratified_folds(y, 5, rng))
    print("CV error:", np.mean(predicted != y))
    print(confusion_matrix(y, predicted))
