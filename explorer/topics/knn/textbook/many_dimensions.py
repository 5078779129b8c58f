"""How much nearer the nearest point is than the farthest, as features are added.

Of more than 200 points, the page averages over at most 200.
"""

import numpy as np


def distance_ratio(X: np.ndarray) -> float:
    ratios = []
    for n, x in enumerate(X):
        to_others = np.linalg.norm(np.delete(X, n, axis=0) - x, axis=1)
        ratios.append(to_others.min() / to_others.max())
    return float(np.mean(ratios))


if __name__ == "__main__":
    rng = np.random.RandomState(0)
    for D in (1, 2, 10, 100, 1000):
        print(f"{D} dimensions: {distance_ratio(rng.normal(size=(100, D))):.3f}")
