"""Gradient boosting with stumps: fit each one to the residuals, and add a share ν of it.

The page also takes deeper trees and many features.
"""

import numpy as np

Stump = tuple[float, float, float]  # the threshold, and the means to its left and right


def predict_stump(stump: Stump, x: np.ndarray) -> np.ndarray:
    threshold, left, right = stump
    return np.where(x <= threshold, left, right)


def fit_stump(x: np.ndarray, r: np.ndarray) -> Stump:
    """The stump with the least squared error."""
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    stumps = [(theta, r[x <= theta].mean(), r[x > theta].mean()) for theta in thresholds]
    return min(stumps, key=lambda stump: np.sum((r - predict_stump(stump, x)) ** 2))


def boost(x: np.ndarray, t: np.ndarray, rounds: int, rate: float) -> list[Stump]:
    F, stumps = np.full(len(t), t.mean()), []
    for _ in range(rounds):
        residuals = t - F  # minus the gradient of J = ½ Σ (t − F)² with respect to F
        stumps.append(fit_stump(x, residuals))
        F = F + rate * predict_stump(stumps[-1], x)
    return stumps


def predict(mean: float, stumps: list[Stump], rate: float, x: np.ndarray) -> np.ndarray:
    return mean + rate * np.sum([predict_stump(stump, x) for stump in stumps], axis=0)


if __name__ == "__main__":
    x, t = np.array([1.0, 2, 3, 4, 5, 6]), np.array([1.0, 2, 6, 7, 8, 3])
    for rounds in (1, 5, 50):
        F = predict(t.mean(), boost(x, t, rounds, rate=0.5), 0.5, x)
        print("rounds:", rounds, "F:", F.round(2), "J:", np.sum((t - F) ** 2) / 2)
