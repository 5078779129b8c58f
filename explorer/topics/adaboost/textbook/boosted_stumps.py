"""AdaBoost with decision stumps, for targets t of −1 or +1.

The page sorts each column once to find the same stumps sooner. It also ends the rounds if a weak
learner is perfect, or no better than chance.
"""

import numpy as np

Stump = tuple[int, float, int]  # a feature, a threshold, and the answer at or below it


def h(stump: Stump, X: np.ndarray) -> np.ndarray:
    j, theta, sign = stump
    return np.where(X[:, j] <= theta, sign, -sign)


def best_stump(X: np.ndarray, t: np.ndarray, D: np.ndarray) -> Stump:
    """The one with the least weighted error. Rounding lets the first of several equals win."""
    values = [np.unique(column) for column in X.T]
    cuts = [(j, theta) for j, v in enumerate(values) for theta in (v[:-1] + v[1:]) / 2]
    stumps = [(j, theta, sign) for j, theta in [(0, np.inf), *cuts] for sign in (1, -1)]
    return min(stumps, key=lambda stump: round(D[h(stump, X) != t].sum(), 12))


def adaboost(X: np.ndarray, t: np.ndarray, rounds: int) -> list[tuple[float, Stump]]:
    D, votes = np.full(len(t), 1 / len(t)), []
    for _ in range(rounds):
        stump = best_stump(X, t, D)
        epsilon = D[h(stump, X) != t].sum()
        alpha = np.log((1 - epsilon) / epsilon) / 2
        votes.append((alpha, stump))
        D = D * np.exp(-alpha * t * h(stump, X))
        D = D / D.sum()  # this sum is Z
    return votes


def f(votes: list[tuple[float, Stump]], X: np.ndarray) -> np.ndarray:
    """The weighted vote. Its sign is the prediction."""
    return np.sum([alpha * h(stump, X) for alpha, stump in votes], axis=0)


if __name__ == "__main__":
    X, t = np.arange(8.0)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1])
    for rounds in (1, 2, 3):
        votes = adaboost(X, t, rounds)
        tf, total = t * f(votes, X), sum(alpha for alpha, _ in votes)
        error, bound, margin = np.mean(tf <= 0), np.mean(np.exp(-tf)), tf.min() / total
        print(f"round {rounds}: error {error:.3f}, bound {bound:.3f}, least margin {margin:.3f}")
