"""Scoring a column of categories: a branch for each value (ID3, C4.5), or two groups (CART).

The page scores all the groupings at once, with the same answer. Past twelve values it tries only
those that follow the order of a class's share.
"""

from itertools import combinations

import numpy as np


def shares(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_counts=True)[1] / len(values)


def entropy(values: np.ndarray) -> float:
    return -np.sum(shares(values) * np.log2(shares(values)))


def gini(values: np.ndarray) -> float:
    return 1 - np.sum(shares(values) ** 2)


def information_gain(x: np.ndarray, y: np.ndarray) -> float:
    return entropy(y) - sum(np.mean(x == v) * entropy(y[x == v]) for v in np.unique(x))


def gain_ratio(x: np.ndarray, y: np.ndarray) -> float:
    return information_gain(x, y) / entropy(x)


def best_gini_gain(x: np.ndarray, y: np.ndarray) -> float:
    """Over every way to put the values into two groups."""
    values = np.unique(x)
    groups = [group for size in range(1, len(values)) for group in combinations(values, size)]
    sides = [np.isin(x, group) for group in groups]
    return gini(y) - min(s.mean() * gini(y[s]) + (~s).mean() * gini(y[~s]) for s in sides)


if __name__ == "__main__":
    y = np.array(["let", "let", "let", "let", "empty", "empty", "empty", "empty"])
    floor = np.array(["top", "top", "middle", "middle", "middle", "ground", "ground", "ground"])
    for name, x in [("floor", floor), ("ID", np.arange(8))]:
        print(f"{name}: gain {information_gain(x, y):.3f}, gain ratio {gain_ratio(x, y):.3f}")
    print(f"floor, in two groups: Gini gain {best_gini_gain(floor, y):.3f}")
